"""The generated rules and indexes, and what adding them does to an app's own."""

import json
import subprocess

import pytest

from corememory.app.naming import trigger_name
from corememory.base.errors import InvalidInput
from corememory.base.settings import DEPLOYED, Settings
from corememory.deploying.codebase import plan_init
from corememory.deploying.rules import reaches
from corememory.wiring import all_indexes
from scripts import tools
from scripts.firebase_files import app_files, own_files
from tests.support.emulators import clean_env, need

SPEC = json.loads((tools.ROOT / "infra/firestore.indexes.json").read_text())
DEFAULTS = Settings.model_construct(**DEPLOYED)
APP_RULES = """\
rules_version = '2';
service cloud.firestore {
  match /databases/{database}/documents {
    match /users/{uid}/memories/{id} {
      allow read: if request.auth.uid == uid;
    }
  }
}
"""
APP_INDEX = {
    "collectionGroup": "claims",
    "queryScope": "COLLECTION",
    "fields": [{"fieldPath": "policy", "order": "ASCENDING"}, {"fieldPath": "at", "order": "DESCENDING"}],
}
APP_OVERRIDE = {"collectionGroup": "audit", "fieldPath": "at", "ttl": True, "indexes": []}


def served(spec, shape):
    """Firestore's rule for which index a query needs, written apart from the generator."""
    scope = "COLLECTION_GROUP" if shape.group else "COLLECTION"
    filters = {(name, "ASCENDING") for name in shape.equal}
    filters |= {(shape.contains, "CONTAINS")} if shape.contains else set()
    tail = [(name.lstrip("-"), "DESCENDING" if name[0] == "-" else "ASCENDING") for name in shape.order]
    tail += [("vector", 768)] if shape.vector else []

    def mode(field):
        return field.get("order") or field.get("arrayConfig") or field["vectorConfig"]["dimension"]

    if len(filters) + len(tail) == 1 and not shape.vector:
        ((name, wanted),) = [*filters, *tail]
        for override in spec["fieldOverrides"]:
            if override["collectionGroup"] == shape.collection and override["fieldPath"] == name:
                return (wanted, scope) in [(mode(kept), kept["queryScope"]) for kept in override["indexes"]]
        return not shape.group
    for index in spec["indexes"]:
        if (index["collectionGroup"], index["queryScope"]) == (shape.collection, scope):
            fields = [(field["fieldPath"], mode(field)) for field in index["fields"]]
            if set(fields[: len(filters)]) == filters and fields[len(filters) :] == tail:
                return True
    return False


def test_the_generated_files_are_current():
    assert not own_files(DEFAULTS).files, "Run `make firebase-files`"


def test_every_query_shape_has_an_index():
    assert any(shape.vector for shape in all_indexes())
    assert [shape for shape in all_indexes() if not served(SPEC, shape)] == []


def test_no_composite_index_is_spare():
    for index in SPEC["indexes"]:
        without = SPEC | {"indexes": [other for other in SPEC["indexes"] if other != index]}
        assert not all(served(without, shape) for shape in all_indexes()), index


def test_the_indexes_fit_the_limits_of_a_free_database():
    assert len(SPEC["indexes"]) <= 200 and len(SPEC["fieldOverrides"]) <= 200


@pytest.fixture
def app(tmp_path):
    config = {"firestore": {"rules": "app.rules", "indexes": "app.json"}}
    (tmp_path / "firebase.json").write_text(json.dumps(config))
    (tmp_path / "app.rules").write_text(APP_RULES)
    (tmp_path / "app.json").write_text(json.dumps({"indexes": [APP_INDEX], "fieldOverrides": [APP_OVERRIDE]}))
    return tmp_path


def test_an_app_keeps_its_rules_and_every_index_that_its_collections_had(app):
    app_files(app, DEFAULTS, ["links"]).apply()
    rules, spec = (app / "app.rules").read_text(), json.loads((app / "app.json").read_text())
    start, end = rules.index("    // BEGIN"), rules.index("// END corememory\n") + len("// END corememory\n")
    assert rules[:start] + rules[end:] == APP_RULES
    assert APP_INDEX in spec["indexes"]
    assert all(served(spec, shape) for shape in all_indexes())
    assert [entry["fieldPath"] for entry in spec["fieldOverrides"] if entry.get("ttl")] == ["at"]
    exempt = {entry["collectionGroup"] for entry in spec["fieldOverrides"] if not entry["indexes"]}
    assert "index" in exempt and not exempt & {"memories", "claims", "links"}


def test_adding_to_an_app_twice_changes_nothing_more(app):
    app_files(app, DEFAULTS).apply()
    assert not app_files(app, DEFAULTS).files


def test_an_index_file_may_have_comments_as_firebase_init_writes_it(app):
    (app / "app.json").write_text('{\n  // "indexes": [\n  "indexes": [], /* none */ "note": "a//b"\n}')
    assert json.loads(app_files(app, DEFAULTS).files[app / "app.json"])["note"] == "a//b"


def test_an_app_with_no_files_for_the_database_is_told_how_to_get_them(app):
    with pytest.raises(InvalidInput, match="database memory.*firebase init firestore"):
        app_files(app, Settings.model_construct(database="memory"))


@pytest.mark.parametrize(
    ("rule", "found"),
    [
        ("match /{document=**} { allow read: if request.auth != null; }", ["/{document=**}"]),
        ("match /{path=**}/memories/{id} { allow read; }", ["/{path=**}/memories/{id}"]),
        ("match /{document=**} { allow read, write: if false; }", []),
        ("match /{document=**} { allow read: if false; allow write: if false; }", []),
        ("match /{document=**} { allow write: if false; allow read; }", ["/{document=**}"]),
        ("match /{all=**} { allow read: if false || true; }", ["/{all=**}"]),
        ("match /users/{uid} { match /{rest=**} { allow read; } }", []),
        ("/* match /{document=**} { allow read; } */", []),
    ],
)
def test_an_apps_rule_that_would_open_our_documents_is_pointed_out(rule, found):
    assert (
        reaches(f"service cloud.firestore {{ match /databases/{{d}}/documents {{ {rule} }} }}", "corememory")
        == found
    )


def test_the_terraform_is_valid_and_knows_the_name_of_each_optional_trigger(app):
    terraform, infra = need(tools.terraform), app / "corememory/infra"
    plan_init(app, {}).changes.apply()
    collections = ["users/{uid}/Daily_Notes/{id}", "orgs/*/members/{uid}/" + "long-name" * 2 + "s/*/x"]
    mirrors = [{"collection": collection, "content": "text"} for collection in collections]
    (app / "corememory/corememory.yaml").write_text(json.dumps({"mirror": mirrors}))

    def step(*arguments, typed=None):
        command = [terraform, *arguments]
        done = subprocess.run(
            command, cwd=infra, env=clean_env(), input=typed, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    step("fmt", "-check")
    step("init", f"-plugin-dir={terraform.parents[1] / 'plugins'}")
    step("validate")
    services = json.loads(
        json.loads(step("console", "-var=project=demo-p", typed="jsonencode(local.private_services)"))
    )
    names = [*map(trigger_name, collections), "corememory_user_deleted"]
    assert services[-3:] == [name.replace("_", "-") for name in names]
