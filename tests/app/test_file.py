"""Reading `corememory.yaml`, and every process's way to it."""

import json
import os
import subprocess
import sys

import jsonschema
import pytest
import yaml

from corememory import CoreMemory, wiring
from corememory.app_file import read_app_file
from corememory.base.errors import InvalidInput
from corememory.base.settings import load_settings
from corememory.cli.doctor_checks import Advice, check_app
from scripts.tools import ROOT
from tests.support.coaching import YAML, coaching, tell

TEMPLATE = "templates:\n  - template_name: Run\n    fields: [{name: km}]\n"
BAD = [
    ("fields:\n  diet:\n    type: colour\n", 3, "fields.diet.type: Input should be 'string'"),
    ("fields:\n  a: {}\n  b:\n    choises: [x]\n", 4, "fields.b.choises: is not a known field"),
    ("remember: [a]\nfeilds: {}\n", 2, "feilds: is not a known field"),
    ("fields:\n  a: {}\n  raceDate: {}\n", 3, "fields.raceDate: a field's name must be in snake case"),
    ("fields:\n  ai_instructions: {}\n", 2, "the built-in profile has this field"),
    ("fields:\n  a: {}\n  b: {}\n  a: {type: list}\n", 4, "`a` is given twice"),
    ("fields:\n  a:\n    type: number\n    choices: [1]\n", 4, "only a string or a list has choices"),
    ("fields:\n  a:\n    choices: [Vegan, vegan]\n", 3, "the same choice twice"),
    ("fields:\n  a:\n    sensitive: maybe\n", 3, "fields.a.sensitive"),
    ("ignore:\n  - politics\n  - ''\n", 3, "ignore.1: must not be empty"),
    ("fields:\n" + "".join(f"  f{n}: {{}}\n" for n in range(51)), 1, "at most 50"),
    ("fields:\n  a: {type: list\nignore: [x]\n", 3, "from line 2"),
    ("fields:\n\ta: {}\n", 2, "cannot start any token"),
    ("fields: !!python/name:os.system\n", 1, "constructor"),
    ("fields:\n  a: string\n", 2, "fields.a: must be a mapping, such as"),
    ("fields:\n  a: {description: Their level, as CEFR}\n", 2, "quote the text"),
    ("remember: [Politics]\nignore: [politics]\n", 2, "is also under `remember`"),
    ("- fields\n", 1, "it must be a mapping"),
    (TEMPLATE + "  - template_name: Swim\n", 4, "templates.1.fields: needs a field"),
    (TEMPLATE + "    id: recipe\n", 4, "`recipe` is taken"),
    (TEMPLATE + "    composed_from: [nothing]\n", 4, "there is no template `nothing`"),
    (TEMPLATE + "    related_templates: [{template_id: nothing}]\n", 4, "is not a template"),
]


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "corememory.yaml").write_bytes(text.encode(encoding))
        return tmp_path / "corememory.yaml"

    return write


@pytest.mark.parametrize(("text", "line", "cause"), BAD)
def test_a_bad_file_is_refused_with_its_line(file, text, line, cause):
    with pytest.raises(InvalidInput) as refusal:
        read_app_file(file(text))
    assert f"corememory.yaml, line {line}: " in refusal.value.message and cause in refusal.value.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_is_read_however_an_editor_saved_it(file, encoding):
    text = YAML.replace("\n", "\r\n") + "# Café\r\ntemplates:\r\n"
    assert read_app_file(file(text, encoding)).digest == coaching().digest


def test_choices_are_taken_as_they_are_written(file):
    app = read_app_file(file("fields:\n  on: {choices: [yes, no, 10, 2026-01-01]}\n"))
    assert app.fields["on"].choices == ["yes", "no", "10", "2026-01-01"]


def test_the_published_schema_accepts_the_examples_and_flags_a_slip():
    schema = json.loads((ROOT / "docs/corememory.schema.json").read_text())
    for text in (YAML, TEMPLATE, *(path.read_text() for path in ROOT.glob("examples/*/corememory.yaml"))):
        jsonschema.validate(yaml.safe_load(text), schema)
    for text, _, _ in BAD[:4]:
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(yaml.safe_load(text), schema)


@pytest.mark.parametrize(
    ("command", "env"),
    [
        (["-m", "corememory", "serve", "--port", "0", "--data", "data"], {}),
        ([str(ROOT / "main.py")], {"ADMIN_PORT": "1", "COREMEMORY_APP": "{file}"}),
    ],
    ids=["the start", "the deploy"],
)
def test_a_bad_file_stops(file, command, env):
    path = file(BAD[0][0])
    env = os.environ | {name: value.format(file=path) for name, value in env.items()}
    run = subprocess.run(
        [sys.executable, *command], cwd=path.parent, env=env, capture_output=True, text=True, timeout=120
    )
    assert run.returncode != 0 and "corememory.yaml, line 3: fields.diet.type" in run.stderr


def test_the_functions_take_the_file_beside_main_and_miss_a_named_one(file, tmp_path):
    assert not wiring.deployed_app(load_settings(), tmp_path).fields
    assert wiring.deployed_app(load_settings(), file(YAML).parent).digest == coaching().digest
    with pytest.raises(InvalidInput, match="COREMEMORY_APP: .*other.yaml cannot be read"):
        wiring.deployed_app(load_settings(app="other.yaml"), tmp_path)


def test_a_process_with_no_file_follows_the_one_that_has_it(file, tmp_path):
    def opened(**settings):
        return CoreMemory.local(tmp_path / "data", embedder="none", background=False, **settings)

    with opened(app=file(YAML)), opened() as beside:
        tell(beside.user("ada"), "seventy kilos today", "weight_kg", 70)
        assert beside.user("ada").get_profile().app == {"weight_kg": 70}
        with opened(app=file("fields: {shoes: {}}")) as restarted:
            assert restarted.user("ada").get_profile().app == {}
            tell(beside.user("ada"), "I run in Vomeros", "shoes", "Vomeros")
            assert beside.user("ada").get_profile().app == {"shoes": "Vomeros"}
    with opened(app=file("")), opened() as beside:
        assert "app" not in beside.user("ada").get_profile()


def test_doctor_checks_the_file_in_its_folder(file, monkeypatch, sqlite_world):
    monkeypatch.chdir(file(YAML).parent)
    with pytest.raises(Advice, match="valid, and not in use yet"):
        check_app(sqlite_world.services)
    file(BAD[0][0])
    with pytest.raises(InvalidInput, match="line 3"):
        check_app(sqlite_world.services)
