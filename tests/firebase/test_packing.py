"""What `firebase deploy` would upload and create."""

import json
import re
import sys
import zipfile

import pytest
import yaml

from corememory.adapters.cloud_tasks import DISPATCH_DEADLINE, QUEUES
from corememory.base.settings import Settings
from corememory.functions.declaring import DEFAULTS
from corememory.transfer.erase import IN_FLIGHT
from scripts.tools import ROOT
from tests.support.emulators import run_node
from tests.support.installs import DISCOVER, clean_install, copy_project, files_in, run

pytestmark = pytest.mark.xdist_group("packing")
IS_LIGHT = """
import sys
heavy = {"google.cloud.tasks_v2", "google.genai", "mcp", "numpy", "onnxruntime", "pydantic"}
assert not heavy & sys.modules.keys(), heavy & sys.modules.keys()
"""
CHOSEN = {
    "COREMEMORY_ROOT": "brain",
    "COREMEMORY_DATABASE": "memory",
    "COREMEMORY_REGION": "europe-west1",
    "COREMEMORY_SERVICE_ACCOUNT": "corememory@demo-p.iam.gserviceaccount.com",
    "COREMEMORY_MAX_INSTANCES": "7",
    "COREMEMORY_MIN_INSTANCES": "1",
    "COREMEMORY_MODEL": "openai:m",
}
CALLABLES = {"get_profile", "profile_update", "suggest_templates", "corememory_call"}


@pytest.fixture(scope="module")
def endpoints():
    return yaml.safe_load(run(sys.executable, "-c", DISCOVER + IS_LIGHT, cwd=ROOT, env=CHOSEN))["endpoints"]


def having(endpoints, trigger):
    return {name: endpoint[trigger] for name, endpoint in endpoints.items() if trigger in endpoint}


def test_a_plain_deploy_touches_our_codebase_and_nothing_else():
    config = json.loads((ROOT / "firebase.json").read_text())
    assert list(config) == ["functions"]
    assert [functions["codebase"] for functions in config["functions"]] == ["corememory"]


def test_the_functions_are_declared_with_the_same_defaults_as_the_settings():
    assert Settings(**DEFAULTS) == Settings()


def test_a_bad_setting_fails_the_deploy():
    with pytest.raises(AssertionError, match="COREMEMORY_MODEL: must be one of"):
        run(sys.executable, "-c", DISCOVER, cwd=ROOT, env={"ADMIN_PORT": "1", "COREMEMORY_MODEL": "gemini"})


def test_triggers_retry_and_follow_the_root_and_the_database(endpoints):
    triggers = having(endpoints, "eventTrigger").values()
    assert {t["eventFilterPathPatterns"]["document"] for t in triggers} == {
        f"brain/{{uid}}/{space}{collection}/{{id}}"
        for space in ("", "spaces/{space}/")
        for collection in ("memories", "links")
    }
    assert {(t["retry"], t["eventFilters"]["database"]) for t in triggers} == {(True, "memory")}


def test_every_function_has_its_limits_and_ends_before_its_task_or_an_erasure_gives_up_on_it(endpoints):
    for endpoint in endpoints.values():
        assert (endpoint["region"], endpoint["maxInstances"]) == (["europe-west1"], 7)
        assert endpoint["serviceAccountEmail"] == CHOSEN["COREMEMORY_SERVICE_ACCOUNT"]
        assert endpoint["availableMemoryMb"] and endpoint["concurrency"]
        assert endpoint["timeoutSeconds"] < min(DISPATCH_DEADLINE, IN_FLIGHT).total_seconds()


def test_only_the_api_and_the_callables_are_public(endpoints):
    assert having(endpoints, "httpsTrigger") == {"corememory_api": {"invoker": ["public"]}}
    assert having(endpoints, "callableTrigger").keys() == CALLABLES


def test_each_queue_has_a_function_of_its_name_that_backs_off(endpoints):
    queues = having(endpoints, "taskQueueTrigger")
    assert queues.keys() == set(QUEUES.values())
    for name, queue in queues.items():
        assert name.isalnum() and "invoker" not in queue
        assert queue["retryConfig"]["minBackoffSeconds"] >= 1


def test_only_the_functions_that_call_the_model_are_given_its_key(endpoints):
    given = {name for name, e in endpoints.items() if e["secretEnvironmentVariables"]}
    assert given == {QUEUES["job"], "corememory_api", "corememory_call"}


def test_terraform_lets_the_account_call_each_private_function(endpoints):
    private = {name.replace("_", "-") for name in endpoints.keys() - CALLABLES - {"corememory_api"}}
    assert set(re.findall(r'"(corememory[a-z-]+)"', (ROOT / "infra/access.tf").read_text())) == private | {
        "corememory-user-deleted"
    }


def test_only_the_api_keeps_instances_running(endpoints):
    assert [name for name, endpoint in endpoints.items() if endpoint["minInstances"]] == ["corememory_api"]


def test_the_upload_is_whole_holds_no_secret_and_loads_from_its_requirements_alone(tmp_path, endpoints):
    project = copy_project(tmp_path / "project")
    needed = {name for name in files_in(project) if name.startswith(("functions/", "shared/"))}
    for stray in (
        ".env",
        "app-firebase-adminsdk-1.json",
        "venv/pyvenv.cfg",
        ".data/x",
        "infra/terraform.tfstate",
    ):
        (project / stray).parent.mkdir(exist_ok=True)
        (project / stray).write_text("secret")
    upload = tmp_path / "upload"
    with zipfile.ZipFile(
        run_node(ROOT / "tests/firebase/pack.mjs", project, env={"TMPDIR": str(tmp_path)})
    ) as packed:
        packed.extractall(upload)
    assert files_in(upload) == needed | {"main.py", "requirements.txt"}

    python = clean_install(tmp_path, "--requirements", upload / "requirements.txt") / "python"
    uses = """
from corememory.api.http import create_app
from corememory.functions.runtime import services
import google.cloud.tasks_v2, google.genai
assert create_app(services()).test_client().get("/openapi.json").status_code == 200
"""
    nowhere = {"GCLOUD_PROJECT": "demo-p", "FIRESTORE_EMULATOR_HOST": "127.0.0.1:1"}
    manifest = tmp_path / "manifest.json"
    manifest.write_text(
        json.dumps(yaml.safe_load(run(python, "-c", DISCOVER + uses, cwd=upload, env=nowhere)))
    )
    assert (
        set(run_node(ROOT / "tests/firebase/validate.mjs", project, manifest, "infra/firestore.indexes.json"))
        == endpoints.keys()
    )
