"""docs/guides/self-hosting.md, with its folders in a temporary one and a real nginx."""

import datetime
import io
import os
import signal
import ssl
import zipfile
from contextlib import contextmanager

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from scripts import tools
from scripts.emulators import free_ports, listening, running
from tests.support import manual
from tests.support.emulators import eventually, need
from tests.support.reader import reader_in

HOST = "memory.example.com"
SERVE = manual.example("guides/self-hosting.md", "sh", "corememory serve")
MAKE_A_KEY = manual.example("guides/self-hosting.md", "sh", "corememory token")
AROUND_THE_SERVER = """
daemon off;
master_process off;
user root;  # Ignored unless the tests run as root, where the default group may not exist.
pid nginx.pid;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path temp; proxy_temp_path temp;
    fastcgi_temp_path temp; scgi_temp_path temp; uwsgi_temp_path temp;
    {}
}}
"""


@pytest.fixture
def reader(tmp_path):
    with reader_in(tmp_path) as reader:
        reader.replacements |= {"/var/lib/": f"{tmp_path}/", "/backups/": f"{tmp_path}/backups/"}
        yield reader


def as_backend(key):
    return {"Authorization": f"Bearer {key.strip()}", "X-Corememory-User": "ada"}


def test_a_restored_backup_has_the_memories_and_keys_of_its_moment(reader):
    def start():
        return int(reader.sh(f"{SERVE}echo $!").split()[-1])

    server = start()
    headers = as_backend(reader.sh(MAKE_A_KEY))

    def call(operation, **arguments):
        url = f"http://127.0.0.1:{reader.port}/v1/{operation}"
        return httpx.post(url, json=arguments, headers=headers, timeout=120).raise_for_status().json()

    call("create_memory", content="I live in Porto.")
    reader.sh(manual.example("guides/self-hosting.md", "sh", "corememory backup"))
    call("create_memory", content="I moved to Oslo.")
    os.kill(server, signal.SIGTERM)
    eventually(lambda: not listening(int(reader.port)))
    reader.sh(manual.example("guides/self-hosting.md", "sh", "cp -a"))
    start()
    assert [memory["content"] for memory in call("list_memories")["memories"]] == ["I live in Porto."]
    assert call("get_profile")["core"]["location"]["city"] == "Porto"


def write_certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string(f"CN={HOST}"), datetime.timedelta(days=1)
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    unsigned = unsigned.add_extension(x509.SubjectAlternativeName([x509.DNSName(HOST)]), critical=False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / "memory.pem").write_bytes(unsigned.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "memory.key").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))


class ToLoopback(httpx.HTTPTransport):
    """Sends each request to a local port, as if the site's name resolved to it."""

    def __init__(self, port, certificate):
        super().__init__(verify=ssl.create_default_context(cafile=certificate))
        self.port = port

    def handle_request(self, request):
        url = request.url.copy_with(host="127.0.0.1", port=self.port)
        extensions = request.extensions | {"sni_hostname": HOST}
        sent = httpx.Request(
            request.method, url, headers=request.headers, stream=request.stream, extensions=extensions
        )
        return super().handle_request(sent)


@contextmanager
def proxy(folder, server_port):
    """The page's nginx configuration at work. Yields a browser that visits the site through it."""
    nginx, (port,) = need(tools.nginx), free_ports(1)
    folder.mkdir()
    write_certificate(folder)
    server = manual.example("guides/self-hosting.md", "nginx").replace("8765", server_port)
    server = server.replace("listen 443", f"listen 127.0.0.1:{port}").replace("/etc/ssl", str(folder))
    (folder / "nginx.conf").write_text(AROUND_THE_SERVER.format(server))
    command = [nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    transport = ToLoopback(port, folder / "memory.pem")
    with (
        running(command, lambda: listening(port), folder / "log", os.environ),
        httpx.Client(transport=transport, base_url=f"https://{HOST}", timeout=120) as browser,
    ):
        yield browser


def test_the_api_and_signing_in_work_through_the_proxy_which_logs_no_address(reader, tmp_path):
    with proxy(tmp_path / "nginx", reader.port) as browser:
        reader.sh(SERVE)
        headers = as_backend(reader.sh(MAKE_A_KEY))
        assert browser.get("/health").status_code == 200
        assert browser.get("/health", headers={"Host": "other.example.com"}).is_client_error
        metadata = browser.get("/.well-known/oauth-authorization-server").json()
        assert metadata["token_endpoint"] == f"https://{HOST}/oauth/token"

        saved = browser.post("/v1/create_memory", json={"content": "I live in Porto."}, headers=headers)
        assert saved.status_code == 200
        large = browser.post("/v1/create_memory", json={"content": "a" * 9 * 2**20}, headers=headers)
        assert (large.status_code, large.json()["error"]["code"]) == (413, "too_large")

        link = reader.sh("corememory login --user ada --data /var/lib/corememory").strip()
        assert browser.get(link).status_code == 303
        archive = browser.get("/v1/export").raise_for_status().content
        assert b"Porto" in zipfile.ZipFile(io.BytesIO(archive)).read("memories.jsonl")
    assert not (tmp_path / "nginx/access.log").read_text()
