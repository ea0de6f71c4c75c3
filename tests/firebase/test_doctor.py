import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from corememory.api.tasks import run_task
from corememory.base.errors import Unavailable
from corememory.cli import doctor_checks
from corememory.cli.main import app
from tests.support.installs import run
from tests.support.stand_ins import is_closed, stand_in


def verdicts(output):
    return {name: verdict for verdict, name, *_ in map(str.split, output.splitlines())}


@pytest.mark.parametrize(
    ("status", "content", "advice"),
    [(200, '{"ok": true}', None), (200, "Sure!", "JSON schemas"), (401, "", "COREMEMORY_MODEL_KEY")],
)
def test_the_doctor_tries_the_model_and_says_what_to_fix(tmp_path, status, content, advice):
    with stand_in(lambda _: (status, {"choices": [{"message": {"content": content}}]})) as server:
        env = {
            "COREMEMORY_MODEL": "openai:m",
            "COREMEMORY_MODEL_URL": server.url,
            "COREMEMORY_EMBEDDER": "none",
        }
        result = CliRunner().invoke(app, ["doctor", "--data", str(tmp_path)], env=env)
    found = verdicts(result.output)
    assert all(is_closed(each.body["response_format"]["json_schema"]["schema"]) for each in server.requests)
    assert found["context"] == ("skipped" if advice else "ok")
    assert [found[name] for name in ("store", "indexes", "queue", "embedder")] == [
        "ok",
        "ok",
        "ok",
        "skipped",
    ]
    assert (found["model"], result.exit_code) == (("FAILED", 1) if advice else ("ok", 0))
    assert advice is None or advice in result.output
    assert found["judge"] == ("skipped" if advice else "warning")
    assert advice or "COREMEMORY_JUDGE=rules" in result.output


def test_the_doctor_names_the_index_that_a_store_lacks(sqlite_world, monkeypatch):
    query = sqlite_world.store.query

    def without_one(asked):
        if asked.collection.endswith("/tags"):
            raise Unavailable("Firestore lacks an index.")
        return query(asked)

    monkeypatch.setattr(sqlite_world.store, "query", without_one)
    with pytest.raises(Unavailable, match=r"tags \(sensitive, -count, name\).*corememory init"):
        doctor_checks.check_indexes(sqlite_world.services)


def test_the_doctor_notices_functions_that_never_run(firestore_world):
    firestore_world.services.triggers = True
    for check in (doctor_checks.check_queue, doctor_checks.check_triggers, doctor_checks.check_functions):
        with pytest.raises(Unavailable, match="run.invoker"):
            check(firestore_world.services, patience=0)
    assert not [
        path for path in firestore_world.documents(doctor_checks.PROBE_USER) if path.startswith("memories")
    ]


def test_the_doctor_reports_a_model_that_only_the_functions_cannot_reach(firestore_world, monkeypatch):
    def refuse(prompt):
        raise Unavailable("The account lacks aiplatform.endpoints.predict.")

    deployed = replace(firestore_world.services, model=SimpleNamespace(generate=refuse))
    firestore_world.services.triggers = True
    monkeypatch.setattr(firestore_world.queue, "enqueue", lambda task: run_task(deployed, task))
    with pytest.raises(Unavailable, match="functions' own account.*endpoints.predict"):
        doctor_checks.check_functions(firestore_world.services, patience=0)


def test_the_doctor_sees_the_queue_and_the_triggers_work_under_the_emulators(suite, tmp_path):
    command = [sys.executable, "-m", "corememory", "doctor", "--project", suite.project]
    found = verdicts(run(*command, cwd=tmp_path, env=suite.env | {"COREMEMORY_EMBEDDER": "none"}))
    assert [found[name] for name in ("store", "indexes", "queue", "triggers")] == [
        "ok",
        "skipped",
        "ok",
        "ok",
    ]
    assert found["functions"] == "ok"
