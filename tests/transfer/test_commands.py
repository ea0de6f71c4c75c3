import json
import stat
from pathlib import Path

import pytest
from typer.testing import CliRunner

from corememory.cli.main import app

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("COREMEMORY_EMBEDDER", "none")

    def invoke(command, *arguments, user="ada"):
        where = ["--user", user, "--data", str(tmp_path / "data")]
        return CliRunner().invoke(app, [command, *map(str, arguments), *where], catch_exceptions=False)

    return invoke


def test_import_names_each_refusal_exits_with_1_and_leaves_nothing_pending(run, tmp_path):
    path = tmp_path / "[bold]\x1b.jsonl"
    path.write_text('{"content": "I row."}\n{"content": ""}\n')
    result = run("import", path)
    assert result.exit_code == 1 and "1 created, 0 updated, 0 skipped, 1 refused" in result.stdout
    assert "[bold] .jsonl, line 2: content: must not be empty" in result.stderr
    assert "Importing" in result.stderr
    assert json.loads(run("call", "get_status").stdout)["pending"] == 0


def test_an_import_is_exported_restored_and_undone_by_command(run, tmp_path):
    assert "3 model calls" in run("import", SAMPLES / "memories.jsonl", "--dry-run").stdout
    report = json.loads(run("import", SAMPLES / "memories.jsonl", "--json").stdout)
    assert report["created"] == 3
    archive = tmp_path / "ada.zip"
    assert run("export", archive).exit_code == 0 and stat.S_IMODE(archive.stat().st_mode) == 0o600
    restored = run("import", archive, user="bo")
    assert restored.exit_code == 0 and "(export): 3 created" in restored.stdout
    assert "3 deleted" in run("import", "--undo", report["import_id"], user="bo").stdout
    assert "3 created" in run("import", SAMPLES / "memories.jsonl", user="bo").stdout


def test_the_report_counts_what_has_no_date(run):
    assert "No date in 1: the time of the file" in run("import", SAMPLES / "note.txt").stdout


def test_each_user_of_a_mem0_file_gets_their_own_facts_in_one_run(run, tmp_path):
    said = [("ada", "Name is Ada Kask"), ("bo", "Works as a baker at Rukis"), ("a/b", "Hi"), (None, "Hi")]
    path = tmp_path / "mem0.json"
    path.write_text(json.dumps([{"id": n, "memory": m, "user_id": uid} for n, (uid, m) in enumerate(said)]))
    arguments = ["import", str(path), "--all-users", "--role", "user", "--data", str(tmp_path / "data")]
    assert "2 created, 0 updated, 0 skipped, 2 refused" in CliRunner().invoke(app, arguments).stdout
    for user, expected in (("ada", {"Ada Kask"}), ("bo", {"baker", "Rukis"})):
        facts = json.loads(run("call", "list_facts", user=user).stdout)["facts"]
        assert {fact["object"] for fact in facts} == expected
    assert "0 created, 0 updated, 2 skipped" in CliRunner().invoke(app, arguments).stdout
    assert run("import", path, "--all-users").exit_code == 2
