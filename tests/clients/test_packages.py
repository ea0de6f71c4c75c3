"""The packages, installed outside the checkout in the ways that the manual gives, run its examples."""

import re
import shlex
import sys

import pytest

from scripts import tools
from tests.support import clients, manual
from tests.support.console import chromium
from tests.support.emulators import need
from tests.support.installs import clean_install, files_in, run, uv
from tests.support.local_servers import serving_folder
from tests.support.server import COMMAND

MISUSE = """
import { Client } from "corememory-client";
const ada = new Client().user("ada");
await ada.create_memory({ text: "Hello" });
await ada.get_memory({ id: "a" }).then(({ memory }) => memory.weight.length);
ada.pages("get_profile");
await ada.memory_ingest({ messages: [{ role: String("model"), parts: [{ text: "As Gemini gives it" }] }] });
"""
ODD_CALLS = """
import { Client } from "corememory-client";
const user = new Client({ key: async () => `${KEY}\\n` }).user("odd");
const outcome = (call: Promise<unknown>) =>
  call.then(() => "done", (error) => error.violations?.[0].path ?? error.name);
const { memory } = await user.create_memory({ content: "Hi", created_at: new Date(0), title: undefined });
console.log(memory.created_at);
console.log(await outcome(user.update_memory({ id: memory.id, patch: { weight: NaN } })));
console.log(await outcome(user.list_memories({ since: new Date("never") })));
const stop = new AbortController();
const call = user.list_memories({}, { signal: stop.signal });
stop.abort();
console.log(await outcome(call));
"""
IN_A_PAGE = """async ([url, key, nowhere]) => {
  const { Client } = await import("/dist/index.js");
  const me = new Client({ url, key }).user();
  await me.create_memory({ content: "I live in Porto." });
  const lost = new Client({ url: nowhere, key, retries: 0 }).user();
  const failure = await lost.get_profile().catch((error) => error);
  return [(await me.get_profile()).core.location.city, failure.code, failure.message];
}"""


def install_line(program, having):
    lines = "".join(
        block.code for block in manual.examples("guides/clients.md", "sh", " install ")
    ).splitlines()
    (line,) = [line for line in lines if line.startswith(program) and having in line]
    return line


@pytest.fixture(scope="module")
def python_checkout(tmp_path_factory):
    return clients.built_checkout(tmp_path_factory.mktemp("checkout"), typescript=False)


@pytest.fixture(scope="module")
def connected(backend):
    """The environment that the manual's lines make, for our port and folder."""
    lines = manual.example("guides/clients.md", "sh", "export")
    command = f'corememory() {{ {shlex.join(COMMAND)} "$@" --data {shlex.quote(str(backend.data))}; }}\n'
    script = command + lines.replace("http://127.0.0.1:8765", backend.url) + "env"
    return dict(re.findall(r"^(COREMEMORY_\w+)=(.*)$", run("bash", "-ec", script, cwd=backend.data), re.M))


@pytest.mark.parametrize("source", ["clients/dist", "clients/python"])
def test_the_python_client_needs_only_httpx_and_pydantic(tmp_path, python_checkout, connected, source):
    uv("venv", "--python", sys.executable, cwd=tmp_path)
    line = f"{shlex.quote(sys.executable)} -m uv {install_line('pip', source)} --python .venv"
    run("bash", "-ec", line, cwd=tmp_path, env={"CHECKOUT": str(python_checkout)})
    (packages,) = tmp_path.glob(".venv/lib/*/site-packages")
    assert files_in(packages / "corememory_client") == files_in(
        python_checkout / "clients/python/corememory_client"
    )
    (metadata,) = packages.glob("corememory_client-*/METADATA")
    assert re.findall(r"^Requires-Dist: (\w+)", metadata.read_text(), re.M) == ["httpx", "pydantic"]
    clients.check_python_examples(tmp_path / ".venv/bin/python", connected)


def test_the_python_client_installs_and_imports_beside_langchain_mcp_adapters(tmp_path, python_checkout):
    wanted = [*python_checkout.glob("clients/dist/*.whl"), "langchain-mcp-adapters"]
    python = clean_install(tmp_path, "--constraints", tools.FRAMEWORKS["langgraph"], *wanted) / "python"
    both = "import corememory_client, langchain_mcp_adapters.client; print(corememory_client.__file__)"
    assert run(python, "-c", both, cwd=tmp_path).startswith(str(tmp_path))


@pytest.mark.parametrize("source", ["clients/dist", "clients/typescript"])
def test_the_typescript_client_needs_no_other_package(tmp_path, typescript_checkout, connected, source):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    line = f"{install_line('npm', source)} --offline --no-audit"
    run("bash", "-ec", line, cwd=tmp_path, env={"CHECKOUT": str(typescript_checkout)})
    (installed,) = tmp_path.glob("node_modules/[!.]*")
    assert installed.name == "corememory-client" and not installed.is_symlink()
    clients.check_typescript_examples(tmp_path, connected)


def test_typescript_refuses_a_wrong_argument_a_wrong_field_and_paging_what_has_no_pages(node_app):
    with pytest.raises(AssertionError) as refused:
        clients.run_typescript(node_app, MISUSE, {})
    assert set(re.findall(r"example\.ts\((\d+),\d+\): error", str(refused.value))) == {"4", "5", "6"}


def test_typescript_sends_dates_refuses_what_json_would_turn_to_null_and_can_be_aborted(node_app, backend):
    printed = clients.run_typescript(node_app, f'const KEY = "{backend.key}";{ODD_CALLS}', backend.env)
    assert printed == ["1970-01-01T00:00:00Z", "patch", "since", "AbortError"]


def test_the_typescript_client_works_in_a_browser(node_app, backend, page_port, nowhere, uid):
    need(tools.chromium)
    token = run(*COMMAND, "token", "--user", uid, "--data", backend.data, cwd=node_app)
    with (
        serving_folder(node_app / "node_modules/corememory-client", page_port) as site,
        chromium() as browser,
    ):
        page = browser.new_page()
        page.goto(site.url)
        city, code, message = page.evaluate(IN_A_PAGE, [backend.url, token, nowhere])
    assert (city, code) == ("Porto", "unreachable") and "COREMEMORY_ALLOWED_ORIGINS" in message


def test_no_lock_file_names_a_registry():
    for lock in [*tools.FRAMEWORKS.values(), tools.TYPESCRIPT_CLIENT / "package-lock.json"]:
        assert not re.search(r'"resolved"|index-url|find-links', lock.read_text()), lock
