"""`corememory init`: what it changes, and when it changes nothing."""

import json
import re
import shutil

import pytest
from typer.testing import CliRunner

from corememory.app_file import read_app_file
from corememory.cli.main import app as cli
from corememory.deploying.env_files import settings_in
from scripts.tools import ROOT

RULES = "service cloud.firestore {{ match /databases/{{db}}/documents {{ {} }} }}"


@pytest.fixture
def app(tmp_path):
    return shutil.copytree(ROOT / "tests/firebase/sample_app", tmp_path / "my app")


def init(app, *options, env=None):
    """What it says, or its error."""
    result = CliRunner().invoke(cli, ["init", str(app), *options], env=env)
    return result.exception.message if result.exception else result.output


def contents(app):
    return {path: path.is_file() and path.read_bytes() for path in app.rglob("*")}


def test_a_dry_run_shows_the_changes_and_a_repeat_makes_none(app):
    before = contents(app)
    planned = init(app, "--dry-run")
    assert contents(app) == before
    said = init(app)
    changed = {path for path, content in contents(app).items() if content and content != before.get(path)}
    for path in changed:
        verb = "update" if path in before else "create"
        assert (
            f"would {verb} {path.relative_to(app)}\n" in planned
            and f"{verb}d {path.relative_to(app)}\n" in said
        )
    assert len(changed) == planned.count("would ") > 10 and "firebase deploy" in said
    functions = json.loads((app / "firebase.json").read_text())["functions"]
    assert [each["source"] for each in functions] == ["functions", "corememory"]
    after = contents(app)
    assert "up to date" in init(app) and contents(app) == after


def test_an_upgrade_replaces_the_code_and_keeps_what_the_developer_wrote(app):
    init(app, "--region", "europe-west1", "--root", "brain", env={"COREMEMORY_DATABASE": "of-this-shell"})
    folder, rules = app / "corememory", app / "firestore.rules"
    (wheel,) = folder.glob("*.whl")
    old = wheel.rename(folder / "corememory-0.0.1+h1-py3-none-any.whl")
    current = rules.read_text()
    rules.write_text(current.replace("corememoryOwner", "anOlderName"))
    (folder / "corememory.yaml").write_text("ignore: [politics]\n")
    (folder / ".env").write_text((folder / ".env").read_text().replace('USERS="true"', "USERS=false"))
    init(app)
    assert wheel.exists() and not old.exists() and rules.read_text() == current and "/brain/{uid}" in current
    assert read_app_file(folder / "corememory.yaml").ignore == ["politics"]
    variables = (folder / "infra/settings.auto.tfvars").read_text().split()
    assert {'"europe-west1"', '"(default)"', "false"} <= set(variables)


def test_a_change_of_root_warns_that_the_memories_stay_behind(app):
    assert "stay there" not in init(app, "--root", "brain") + init(app, "--root", "brain")
    assert "Warning: Any memories in the root `brain` stay there" in init(app, "--root", "mind")


def test_the_examples_in_the_new_definition_are_valid(app):
    init(app)
    path = app / "corememory/corememory.yaml"
    assert read_app_file(path).is_empty
    lines = (line[2:] for line in path.read_text().splitlines()[1:] if not line[2:3].isupper())
    path.write_text("\n".join(lines))
    defined = read_app_file(path)
    assert len(defined.mirror) == 2 and defined.fields and defined.ignore


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        ("firebase.json", None, "has no firebase.json"),
        ("firebase.json", '{"functions": {,}}', "is not JSON.*line 1"),
        ("firebase.json", '{"functions": "yes"}', "`functions` must be an object"),
        ("firebase.json", '{"hosting": {}}', "firebase init firestore"),
        ("firestore.rules", None, "firestore.rules cannot be read"),
        ("firestore.rules", "service firebase.storage {}", "cannot be merged.*no `match /databases"),
        ("firestore.rules", RULES.format("match /a/{b} {"), "cannot be merged.*braces"),
        ("firestore.rules", RULES.format("// BEGIN corememory\n"), "cannot be merged.*pair up"),
        ("firestore.rules", RULES.format("match /{all=**} { allow read; }"), "also matches corememory/"),
        ("firestore.rules", RULES.format("match /{p=**}/memories/{m} { allow read; }"), "also matches"),
        ("firestore.rules", RULES.format("match /{a}/{b}/links/{m} { allow read; }"), "also matches"),
        ("firestore.indexes.json", '{"indexes": [1]}', "not a list of indexes"),
        ("functions/index.js", "exports.get_profile = onCall(f);", "function `get_profile`"),
        ("functions/index.js", "module.exports = { a, profile_update };", "function `profile_update`"),
        ("functions/src/a.ts", "export const suggest_templates = onCall(f);", "function `suggest_templates`"),
        ("functions/src/a.ts", "export { b, mine as get_profile } from './b';", "function `get_profile`"),
        (
            "functions/main.py",
            "@https_fn.on_call(\n)\ndef get_profile(request): ...",
            "function `get_profile`",
        ),
        ("corememory/main.py", "print('mine')", "was not made by"),
        ("corememory/corememory.yaml", "mirror: [{collection: notes, content: text}]", "must have one {uid}"),
        ("firestore.rules", RULES.format("match /{p=**}/tokens/{t} { allow write; }"), "also matches"),
        ("corememory/.env", "COREMEMORY_REGION=Europe West", "must be a Google Cloud region"),
        ("corememory/.env", "COREMEMORY_MAX_INSTANCES=many", "COREMEMORY_MAX_INSTANCES"),
    ],
)
def test_what_cannot_work_is_named_and_no_file_changes(app, name, text, error):
    (app / name).parent.mkdir(exist_ok=True)
    (app / name).unlink() if text is None else (app / name).write_text(text)
    before = contents(app)
    assert re.search(error, init(app))
    assert contents(app) == before


def test_a_file_that_cannot_be_written_leaves_the_others_as_they_were(app):
    init(app)
    shutil.rmtree(app / "corememory/infra")
    (app / "corememory/infra").write_text("in the way")
    before = contents(app)
    assert "cannot be written" in init(app, "--root", "brain") and contents(app) == before


def test_what_only_looks_like_a_clash_is_none(app):
    calls = "// exports.get_profile = 1\nconst get_profile = call();\nexport { get_profile as mine };"
    (app / "functions/index.js").write_text(calls)
    own = "match /{path=**}/likes/{id} { allow read: if resource.data.site == 'https://a.example/{'; }"
    (app / "firestore.rules").write_bytes(b"\xef\xbb\xbf// Ours\r\n" + RULES.format(own).encode())
    assert "Next, in" in init(app)
    rules = (app / "firestore.rules").read_bytes()
    assert own.encode() in rules and rules.count(b"\n") == rules.count(b"\r\n") > 50


def test_force_turns_a_clash_into_a_warning(app):
    (app / "functions/index.js").write_text("exports.get_profile = onCall(f);")
    assert "Warning: " in init(app, "--force") and (app / "corememory/main.py").exists()


def test_a_projects_own_settings_win_over_the_shared_ones(app):
    (app / ".firebaserc").write_text('{"projects": {"live": "demo-b"}}')
    for suffix, region in {"": "shared", ".demo-a": "a", ".live": "b", ".local": "local"}.items():
        (app / f"functions/.env{suffix}").write_text(f"OTHER=1\nCOREMEMORY_REGION={region} # Near.\n")
    found = [settings_in(app / "functions", project) for project in ("demo-a", "demo-b", "demo-c")]
    found.append(settings_in(app / "functions", "demo-a", emulated=True))
    assert found == [{"COREMEMORY_REGION": region} for region in ("a", "b", "shared", "local")]
