"""The manual's examples that need the Emulator Suite."""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import httpx
import pytest

from corememory import CoreMemory
from corememory.base.errors import Forbidden
from corememory.deploying.codebase import plan_init
from corememory.ports.store import put
from scripts import tools
from scripts.emulators import free_ports, listening, running
from tests.support import clients, manual
from tests.support.installs import run
from tests.support.reader import reader_in

UNTIL_THE_PROFILE_HAS_A_CITY = """
await new Promise((resolve) => {
  const path = `corememory/${uid}/system/core`;
  const done = onSnapshot(doc(db, path), (core) => core.data()?.core.location && resolve(done()));
});
"""
DOCUMENTS = {
    "users/ada/notes/n": {"text": "I live in Porto.", "createdAt": "2024-03-09T10:00:00Z"},
    "users/ada/diary/d": {"entry": "I keep bees."},
    "chats/c/messages/1": {"ownerId": "ada", "body": {"text": "I row."}, "sender": "customer"},
    "chats/c/messages/2": {"ownerId": "ada", "body": {"text": "Lovely."}, "sender": "model"},
}


@pytest.fixture
def reader(tmp_path):
    """A reader in an app's folder after `corememory init`, whose functions use this environment."""
    with reader_in(tmp_path) as reader:
        shutil.copytree(tools.ROOT / "tests/firebase/sample_app", reader.folder, dirs_exist_ok=True)
        plan_init(reader.folder, {}, (), force=False).changes.apply()
        (reader.folder / "corememory/venv").symlink_to(sys.prefix)
        yield reader


@pytest.fixture
def opened(suite, monkeypatch):
    monkeypatch.setenv("FIRESTORE_EMULATOR_HOST", suite.host("firestore"))
    return lambda project: CoreMemory.firestore(project, background=False, embedder="none")


def test_the_example_app_is_served(tmp_path):
    (port,) = free_ports(1)
    line = manual.example("guides/firebase.md", "sh", "http.server").replace("8000", str(port))
    (tmp_path / "examples").symlink_to(tools.ROOT / "examples")
    with running(shlex.split(line), lambda: listening(port), tmp_path / "log", os.environ):
        assert "app.js" in httpx.get(f"http://127.0.0.1:{port}").text


def test_a_web_app_writes_listens_calls_and_erases(suite, opened, tmp_path):
    blocks = [block.code for block in manual.examples("guides/firebase.md", "js")]
    steps = "".join(code + UNTIL_THE_PROFILE_HAS_A_CITY * ("onSnapshot" in code) for code in blocks)
    start, end = 'import { auth, db, functions, uid } from "./signed_in.mjs";', "process.exit(0);"
    (tmp_path / "app.mjs").write_text(f"{start}\nconsole.log(uid);\n{steps}{end}")
    (tmp_path / "node_modules").symlink_to(tools.NODE_MODULES)
    shutil.copy(Path(__file__).with_name("signed_in.mjs"), tmp_path)
    env = suite.env | {"PORTS": json.dumps(suite.ports)}
    uid, *printed = run("timeout", "240", tools.node(), "app.mjs", cwd=tmp_path, env=env).splitlines()

    # The listener may fire before the first memory is in the profile, and again after each change.
    assert [line for line in dict.fromkeys(printed) if line != "undefined"] == clients.promised(steps)
    with opened(suite.project) as memory, pytest.raises(Forbidden):
        memory.user(uid).get_profile()


def test_a_key_made_in_the_apps_folder_works_at_once(suite, reader):
    reader.env |= suite.env
    reader.replacements["PROJECT"] = suite.project
    key = reader.sh(manual.example("guides/deployment.md", "sh", "token --backend")).strip()
    headers = {"Authorization": f"Bearer {key}", "X-Corememory-User": "newcomer"}
    reply = httpx.post(f"{suite.url()}/v1/list_memories", json={}, headers=headers, timeout=120)
    assert reply.json()["memories"] == []


def test_backfill_copies_the_mirrored_collections_and_another(suite, reader, opened):
    """In a project of its own, since the suite's has another corememory.yaml."""
    reader.replacements |= {
        "PROJECT": "demo-mirror",
        "127.0.0.1:8080": suite.host("firestore"),
        "127.0.0.1:9499": suite.host("tasks"),
    }
    notes, chat = (block.code for block in manual.examples("guides/mirror.md", "yaml"))
    (reader.folder / "corememory/corememory.yaml").write_text(notes + chat.removeprefix("mirror:\n"))
    with opened("demo-mirror") as memory:
        memory.services.store.commit([put(path, data) for path, data in DOCUMENTS.items()])
        reader.sh(manual.example("guides/mirror.md", "sh", "FIRESTORE_EMULATOR_HOST"))
        reader.follow(manual.examples("guides/mirror.md", "sh", "corememory backfill"))
        copied = {each.content: each for each in memory.user("ada").list_memories().memories}
    assert set(copied) == {"I live in Porto.", "I keep bees.", "I row.", "Lovely."}
    assert copied["I live in Porto."].created_at.year == 2024
    contexts = [copied[text].context for text in ("I row.", "Lovely.")]
    assert [(each.role, each.conversation_id) for each in contexts] == [("user", "c"), ("assistant", "c")]
