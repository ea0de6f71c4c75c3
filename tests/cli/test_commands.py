import json
import resource
import subprocess
import threading
from http.client import HTTPConnection

import httpx
import pytest

from tests.support.emulators import eventually
from tests.support.server import COMMAND, corememory, environment, serving


def test_call_prints_json_and_finishes_the_work_that_follows(tmp_path):
    options = ("--user", "ada", "--data", tmp_path)
    job = json.loads(corememory("call", "rebuild_profile", *options).stdout)["job"]
    status = json.loads(corememory("call", "get_status", *options).stdout)
    assert [(row["id"], row["status"]) for row in status["jobs"]] == [(job["id"], "completed")]
    assert (status["model"], status["embedder"], status["pending"]) == ("none", "none", 0)


def test_a_refused_call_or_a_bad_setting_exits_with_its_cause(tmp_path):
    options = ("--user", "ada", "--data", tmp_path)
    refused = corememory("call", "create_memory", '{"content": ""}', *options)
    assert (refused.returncode, json.loads(refused.stdout)["error"]["code"]) == (1, "invalid_input")
    misconfigured = corememory("profile", *options, model="gemini")
    assert (misconfigured.returncode, misconfigured.stderr.count("\n")) == (1, 1)
    assert "COREMEMORY_MODEL: must be one of" in misconfigured.stderr


def test_the_demo_prints_a_profile_and_serves_it_to_a_token_made_beside_it(tmp_path):
    with serving(tmp_path / "data", "demo") as server:
        assert "Porto" in server.printed
        assert httpx.get(f"{server.url}/health").status_code == 200
        token = corememory("token", "--user", "demo", "--data", tmp_path / "data").stdout.strip()
        assert server.post("get_profile", token).json()["core"]["name"] == "Noor Halvorsen"
        taken = corememory("serve", "--port", server.url.rpartition(":")[2], "--data", tmp_path / "data")
        assert "Choose another with --port" in taken.stderr


def test_killing_the_server_in_mid_import_loses_no_acknowledged_write(tmp_path):
    data, acknowledged = tmp_path / "data", []
    token = corememory("token", "--user", "ada", "--data", data).stdout.strip()

    def send(server):
        for batch in range(500):
            memories = [{"content": f"Note {batch} {number}", "tags": ["bulk"]} for number in range(50)]
            try:
                results = server.post("create_memories", token, memories=memories).json()["results"]
            except httpx.TransportError:
                return
            acknowledged.extend(result["id"] for result in results)

    with serving(data) as server:
        sender = threading.Thread(target=send, args=(server,))
        sender.start()
        eventually(lambda: len(acknowledged) >= 400 and server.post("get_status", token).json()["pending"])
        server.process.kill()
        sender.join()

    def finished():
        status = server.post("get_status", token).json()
        return not status["pending"] and {job["status"] for job in status["jobs"]} == {"completed"}

    with serving(data) as server:
        eventually(finished)
        stored, page = [], {"next_cursor": None}
        while not stored or page["next_cursor"]:
            page = server.post("list_memories", token, limit=100, cursor=page["next_cursor"]).json()
            stored += [memory["id"] for memory in page["memories"]]
        assert set(acknowledged) <= set(stored)
        tags = server.post("get_profile", token).json()["statistics"]["common_tags"]
        assert tags == [{"tag": "bulk", "count": len(stored)}]
    assert "Note" not in (tmp_path / "server.log").read_text()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="NOT TESTED. Filling the disk needs Linux.")
def test_a_full_disk_refuses_writes_serves_reads_and_loses_nothing(tmp_path):
    data, statuses = tmp_path / "data", []
    token = corememory("token", "--user", "ada", "--data", data).stdout.strip()
    with serving(data) as server:
        unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1_000_000, unlimited[1]))
        while statuses.count(503) < 3 and len(statuses) < 200:
            statuses.append(server.post("create_memory", token, content="Word " * 4000).status_code)
        assert set(statuses) == {200, 503}
        assert server.post("get_profile", token).status_code == 200
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
        assert server.post("create_memory", token, content="Room again").status_code == 200
        profile = server.post("get_profile", token, format="summary").json()
        assert profile["total_memories"] == statuses.count(200) + 1


def test_users_text_neither_steers_the_terminal_nor_fails_in_its_encoding(tmp_path, monkeypatch):
    options, text = ("--user", "ada", "--data", tmp_path), "I live in Łódź. \x9b2J \u202e \x7f 🐝"
    printed = corememory("call", "create_memory", json.dumps({"content": text}), *options).stdout
    assert json.loads(printed)["memory"]["content"] == text
    assert "Łódź" in printed and not set("\x9b\u202e\x7f") & set(printed)
    for encoding in ("ascii", "cp1252"):
        command = [*COMMAND, "profile", *map(str, options)]
        shown = subprocess.run(
            command, env=environment() | {"PYTHONIOENCODING": encoding}, capture_output=True
        )
        assert (shown.returncode, shown.stderr) == (0, b"") and b"City" in shown.stdout


def test_an_erased_user_or_an_oversize_request_takes_the_server_from_nobody(tmp_path):
    data = tmp_path / "data"
    corememory("call", "erase_account", '{"confirm": "ada"}', "--user", "ada", "--data", data)
    with serving(data, arguments=["--user", "ada"]) as server:
        assert "/sign-in?code=" in server.printed
        connection = HTTPConnection(server.url.removeprefix("http://"), timeout=60)
        connection.request("POST", "/v1/create_memory", headers={"Content-Length": str(500 * 2**20)})
        reply = connection.getresponse()
        assert (reply.status, json.load(reply)["error"]["code"]) == (413, "too_large")
        connection.close()


def test_a_command_in_the_default_folder_says_so_if_the_user_has_nothing_there(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    first = corememory("call", "create_memory", '{"content": "Hello."}', "--user", "ada")
    assert first.returncode == 0 and str(tmp_path) in first.stderr and "--data" in first.stderr
    assert corememory("token", "--user", "ada").stderr == ""
