"""From a built wheel to a running app that had functions, rules and notes of its own."""

import json
import shutil
import sys
import zipfile

import pytest
import yaml

from corememory import CoreMemory
from corememory.base.settings import Settings
from scripts import tools
from scripts.emulators import run_project
from tests.support.emulators import clean_env, eventually, need, run_node
from tests.support.installs import DISCOVER, clean_install, copy_project, files_in, run, uv
from tests.support.world import World

pytestmark = pytest.mark.xdist_group("existing app")
HERE = tools.ROOT / "tests/firebase"
MIRROR = "mirror:\n  - collection: users/{uid}/notes\n    content: text\n    created_at: createdAt\n"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """After `init` and the first two steps that it prints."""
    need(tools.node)
    folder = tmp_path_factory.mktemp("existing")
    project, app = copy_project(folder / "project"), shutil.copytree(HERE / "sample_app", folder / "app")
    uv("build", "--wheel", cwd=project)
    pins = ["--constraints", tools.ROOT / "requirements.txt"]
    run(clean_install(folder, *pins, *project.glob("dist/*.whl")) / "corememory", "init", app, cwd=folder)
    for gone in (project, folder / "environment"):
        shutil.rmtree(gone)
    with (app / "corememory/corememory.yaml").open("a") as file:
        file.write(MIRROR)
    uv("venv", "--python", sys.executable, "venv", cwd=app / "corememory")
    install = ["--compile-bytecode", "--python", "venv", "--requirements", "requirements.txt"]
    uv("pip", "install", *install, cwd=app / "corememory")
    (app / "functions/node_modules").symlink_to(tools.ROOT / "tests/node_modules")
    return app


def test_the_folder_passes_the_firebase_clis_checks_and_loads_from_its_requirements(app, tmp_path):
    with zipfile.ZipFile(run_node(HERE / "pack.mjs", app, env={"TMPDIR": str(tmp_path)})) as packed:
        packed.extractall(tmp_path / "upload")
    (wheel,) = (app / "corememory").glob("*.whl")
    assert files_in(tmp_path / "upload") == {"main.py", "requirements.txt", "corememory.yaml", wheel.name}

    # As a CLI that passes no `.env` lists them.
    env = {"ADMIN_PORT": "1", "GCLOUD_PROJECT": "demo-p"}
    listed = yaml.safe_load(run("venv/bin/python", "-c", DISCOVER, cwd=app / "corememory", env=env))
    accounts = {endpoint["serviceAccountEmail"] for endpoint in listed["endpoints"].values()}
    assert accounts == {"corememory@demo-p.iam.gserviceaccount.com"}
    (tmp_path / "manifest.json").write_text(json.dumps(listed))
    names = run_node(HERE / "validate.mjs", app, tmp_path / "manifest.json", "firestore.indexes.json")
    assert {"get_profile", "corememory_mirror_users_notes", "corememory_user_deleted"} <= set(names)

    newer = wheel.rename(wheel.with_name("corememory-9.0+h1-py3-none-any.whl"))
    with pytest.raises(AssertionError, match="The venv has another release"):
        run("venv/bin/python", "-c", DISCOVER, cwd=app / "corememory", env=env)
    newer.rename(wheel)


def test_the_apps_notes_change_the_live_profile_and_deleting_the_user_erases_it(app, monkeypatch):
    need(tools.firestore_jar), need(tools.java)
    (app / "corememory/.env.local").write_text("COREMEMORY_EMBEDDER=none\n")
    with run_project(app, clean_env(), Settings()) as suite:
        seen = run_node(HERE / "notes_app.mjs", env=suite.env | {"PORTS": json.dumps(suite.ports)})
        assert (seen["greeting"], seen["strangersNote"]) == ("Hello, Ada", "permission-denied")
        assert "Porto" in seen["written"] and "Porto" not in seen["edited"]
        assert "Tartu" not in seen["deleted"] and "Northwind" in seen["deleted"]
        assert seen["status"]["mirrored"] == {"copied": 1, "no_text": 1, "refused": 0, "forgotten": 0}

        monkeypatch.setenv("FIRESTORE_EMULATOR_HOST", suite.host("firestore"))
        with CoreMemory.firestore(suite.project, background=False, embedder="none") as memory:
            world = World(memory.services)
            eventually(lambda: list(world.documents(seen["uid"])) == ["system/erased"])
