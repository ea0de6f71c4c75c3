"""docs/guides/deployment.md, as far as it can be checked with no Google project.

tests/firebase/test_existing_app.py installs and runs what `init` makes.
"""

import json
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from scripts.tools import ROOT
from tests.support import manual
from tests.support.emulators import run_node
from tests.support.reader import reader_in


@pytest.fixture
def reader(tmp_path):
    """A reader in the folder of a Firebase app."""
    with reader_in(tmp_path) as reader:
        shutil.copytree(ROOT / "tests/firebase/sample_app", reader.folder, dirs_exist_ok=True)
        yield reader


def test_the_steps_are_the_commands_that_init_prints(reader):
    said = reader.sh(manual.example("guides/deployment.md", "sh", "corememory init"))
    steps = [
        manual.example("guides/deployment.md", "sh", "-m venv"),
        manual.example("guides/deployment.md", "sh", "gcloud"),
        manual.example("guides/deployment.md", "sh", "functions:corememory"),
        manual.example("guides/deployment.md", "sh", "functions_deployed"),
        manual.example("guides/deployment.md", "sh", "doctor"),
    ]
    shown = "".join(steps).replace("python3.11", f"python3.{sys.version_info.minor}")
    assert re.findall(r"(?m)^     (.*)$", said) == shown.splitlines()


def test_the_checkout_adds_its_rules_to_an_app(reader):
    app = shutil.copytree(ROOT / "tests/firebase/sample_app", reader.home / "my-app")
    reader.replacements |= {
        "make firebase-files": 'command make -C "$CHECKOUT" -o venv/.dev firebase-files',
        "../my-app": str(app),
    }
    reader.follow(manual.examples("guides/deployment.md", "sh", "make firebase-files"))
    assert "BEGIN corememory" in (app / "firestore.rules").read_text()


def test_the_firebase_cli_knows_each_command_and_option():
    text = manual.path_of("guides/deployment.md").read_text("utf-8")
    commands = [shlex.split(line) for line in re.findall(r"(?<![\w-])firebase ([^`)\n]+)", text)]
    assert {"deploy", "target:apply", "functions:secrets:set"} <= {name for name, *_ in commands}
    wrong = [["deploi"], ["deploy", "--onli"]]
    script = Path(__file__).with_name("firebase_commands.mjs")
    assert run_node(script, json.dumps(commands + wrong)) == ["deploi", "--onli"]


def test_the_hosting_commands_name_the_target_of_their_file():
    commands = manual.example("guides/deployment.md", "sh", "hosting:sites:create")
    hosting = json.loads((ROOT / re.search(r"--config (\S+)", commands)[1]).read_text())["hosting"]
    assert f"target:apply hosting {hosting['target']} SITE" in commands
