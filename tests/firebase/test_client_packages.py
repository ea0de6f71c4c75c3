"""The clients, installed from their built packages, against the Emulator Suite."""

import json
import shutil
from pathlib import Path

import pytest

from scripts import tools
from scripts.emulators import free_ports
from tests.support import clients, manual
from tests.support.emulators import run_node
from tests.support.installs import clean_install, run
from tests.support.server import COMMAND

THE_APPS_OWN = """
export const functions: import("firebase/functions").Functions;
export const db: import("firebase/firestore").Firestore;
export const uid: string;
"""


@pytest.fixture(scope="module")
def env(suite):
    key = run(*COMMAND, "token", "--backend", "--project", suite.project, cwd=tools.ROOT, env=suite.env)
    return suite.env | {
        "COREMEMORY_URL": suite.url(),
        "COREMEMORY_KEY": key,
        "PORTS": json.dumps(suite.ports),
    }


@pytest.fixture(scope="module")
def app(suite, tmp_path_factory):
    checkout = clients.built_checkout(tmp_path_factory.mktemp("checkout"), typescript=True)
    app = clients.node_app(tmp_path_factory.mktemp("app"), checkout, tools.NODE_MODULES / "firebase")
    for name in ("signed_in.mjs", "client.mjs"):
        shutil.copy(Path(__file__).with_name(name), app)
    (app / "signed_in.d.mts").write_text(THE_APPS_OWN)
    return app


def test_the_manuals_python_examples_run(env, tmp_path):
    wheels = clients.built_checkout(tmp_path, typescript=False).glob("clients/dist/*.whl")
    clients.check_python_examples(clean_install(tmp_path, *wheels) / "python", env)


def test_the_manuals_typescript_examples_run(env, app):
    clients.check_typescript_examples(app, env)
    code = manual.example("guides/clients.md", "ts", "corememory-client/firebase")
    # Firestore's connection would keep Node.js running.
    ending = code.replace("stop();", "stop(); (globalThis as any).process.exit(0);")
    whole = f'import {{ db, functions, uid }} from "./signed_in.mjs";\n{ending}'
    assert clients.run_typescript(app, whole, env) == clients.promised(code)


def test_an_app_calls_and_listens_in_a_space_and_gets_typed_errors(env, app):
    assert run_node(app / "client.mjs", str(free_ports(1)[0]), env=env) == {
        "before": None,
        "live": "Oslo",
        "inDefaultSpace": None,
        "someoneElses": "permission-denied",
        "otherRoot": "permission-denied",
        "overHttp": ["I live in Oslo."],
        "invalid": ["InvalidInput", "weight"],
        "missing": ["NotFound"],
        "down": ["Unreachable"],
        "signedOut": ["Unauthenticated"],
    }
