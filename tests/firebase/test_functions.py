"""The triggers, the task functions and the schedule, with requests as Google's services send them."""

import sys
import uuid
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import flask
import httpx
import pytest
from cloudevents.conversion import to_binary
from cloudevents.http import CloudEvent
from google.events.cloud.firestore import Document, DocumentEventData

from corememory.app.definition import AppDefinition
from corememory.base.errors import Unavailable
from corememory.base.times import parse_time
from corememory.functions import runtime, tasks, triggers
from corememory.ports.queue import Task
from corememory.ports.store import put
from corememory.storage.app_copy import app_of
from corememory.storage.markers import mark
from scripts.emulators import free_ports, listening, running
from scripts.tools import ROOT
from tests.support.emulators import clean_env

SECRET = "my diagnosis"


def event(document, name=None):
    attributes = {
        "type": "google.cloud.firestore.document.v1.written",
        "source": "//firestore.googleapis.com/projects/demo-p/databases/(default)",
        "datacontenttype": "application/protobuf",
        "document": document,
    }
    payload = name and DocumentEventData(
        value=Document(name=f"projects/demo-p/databases/(default)/documents/{name}")
    )
    return CloudEvent(attributes, payload and DocumentEventData.serialize(payload))


def request(function, body):
    with flask.Flask(__name__).test_request_context(method="POST", json=body):
        return function(flask.request)


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.fixture
def space(sqlite_world, monkeypatch):
    """A user with one memory that an app wrote, and that nothing has noticed yet."""
    monkeypatch.setattr(runtime, "_services", lambda: sqlite_world.services)
    space = sqlite_world.space("ada")
    space.commit(put(space.path("memories", "café 1%"), {"content": "I live in Porto."}))
    return space


def total(space):
    core = space.store.get(space.path("system", "core"))
    return core and core.data["statistics"]["total_memories"]


def test_an_event_too_large_for_a_payload_still_names_its_memory(space):
    triggers.corememory_memory_written(event(space.path("memories", "caf%C3%A9%201%25")))
    assert total(space) == 1


@pytest.mark.parametrize(
    ("old", "new", "folded"), [(None, "a", 0), ("a", "b", 0), ("a", "a", 1), ("a", None, 1)]
)
def test_a_trigger_adds_a_marker_unless_the_servers_own_write_brought_one(space, old, new, folded):
    def version(write):
        source = {"map_value": {"fields": {"write": {"string_value": write}}}}
        return write and Document(name=space.path("memories", "café 1%"), fields={"source": source})

    written = event("")
    written.data = DocumentEventData.serialize(DocumentEventData(old_value=version(old), value=version(new)))
    triggers.corememory_memory_written(written)
    assert (total(space) or 0) == folded


def test_a_trigger_is_retried_after_an_outage_and_not_after_a_bug(space, monkeypatch, caplog):
    written = event("", space.path("memories", "café 1%"))
    monkeypatch.setattr(space.store, "commit", failing(Unavailable(SECRET)))
    with pytest.raises(runtime.TryAgain, match="^Unavailable$"):
        triggers.corememory_memory_written(written)
    monkeypatch.setattr(space.store, "commit", failing(KeyError(SECRET)))
    triggers.corememory_memory_written(written)
    assert "KeyError" in caplog.text and written["id"] in caplog.text and SECRET not in caplog.text


def test_a_command_with_no_file_learns_of_the_mirrors_after_the_first_trigger(space):
    services = space.services
    services.app = AppDefinition.parse({"mirror": [{"collection": "users/{uid}/notes", "content": "text"}]})
    triggers.corememory_memory_written(event("", space.path("memories", "café 1%")))
    services.app = services.stored_app = None
    assert [mirror.content for mirror in app_of(services).mirror] == ["text"]


def test_a_task_that_comes_early_waits_out_its_window(space):
    space.commit(*mark(space, "memory", ["café 1%"]))
    task = Task(kind="fold", uid=space.uid, name="t", not_before=space.now() + timedelta(seconds=5))
    assert request(tasks.corememoryfold, {"data": task.wire()}).status_code == 200
    assert parse_time(space.store.get(space.path("system", "fold")).data["changed_at"]) >= task.not_before


def test_a_failed_task_is_sent_again_and_an_unreadable_one_is_not(space, monkeypatch):
    monkeypatch.setattr(space.store, "get_many", failing(KeyError(SECRET)))
    reply = request(tasks.corememoryupkeep, {"data": Task(kind="sweep", uid=space.uid, name="t").wire()})
    assert reply.status_code == 500 and SECRET not in reply.get_data(as_text=True)
    assert request(tasks.corememoryupkeep, {"data": {"kind": "dance"}}).status_code == 200


def test_the_schedule_repairs_a_lost_event(space, sqlite_world):
    assert request(tasks.corememory_sweep, {}).status_code == 200
    for task in list(sqlite_world.queue.tasks):
        assert request(tasks.corememoryupkeep, {"data": task.wire()}).status_code == 200
    assert total(space) == 1


@contextmanager
def served(function, signature, folder, env):
    (port,) = free_ports(1)
    command = [Path(sys.executable).with_name("functions-framework"), "--source", ROOT / "main.py"]
    command += [f"--target={function}", f"--signature-type={signature}", "--host=127.0.0.1", f"--port={port}"]
    with running(
        command, lambda: listening(port), folder / "log", clean_env() | env | {"COREMEMORY_EMBEDDER": "none"}
    ):
        yield f"http://127.0.0.1:{port}"


def test_functions_framework_alone_serves_a_trigger(firestore_host, tmp_path):
    project = f"demo-{uuid.uuid4().hex[:8]}"
    documents = f"http://{firestore_host}/v1/projects/{project}/databases/(default)/documents"
    memory, admin = "corememory/ada/memories/home", {"Authorization": "Bearer owner"}
    fields = {"content": {"stringValue": "I live in Porto."}}
    httpx.patch(
        f"{documents}/{memory}", json={"fields": fields}, headers=admin, timeout=60
    ).raise_for_status()

    env = {
        "GCLOUD_PROJECT": project,
        "FIRESTORE_EMULATOR_HOST": firestore_host,
        "CLOUD_TASKS_EMULATOR_HOST": f"127.0.0.1:{free_ports(1)[0]}",
    }
    with served("corememory_memory_written", "cloudevent", tmp_path, env) as url:
        headers, body = to_binary(event(memory, memory), data_marshaller=bytes)
        assert httpx.post(url, headers=headers, content=body, timeout=120).status_code == 200
    assert "Porto" in httpx.get(f"{documents}/corememory/ada/system/core", headers=admin, timeout=60).text


def test_with_app_check_on_a_callable_refuses_a_signed_in_user_who_lacks_it(suite, sign_up, tmp_path):
    headers = {"Authorization": f"Bearer {sign_up().token}"}
    for app_check, status in (("true", 401), ("false", 200)):
        with served("get_profile", "http", tmp_path, suite.env | {"COREMEMORY_APP_CHECK": app_check}) as url:
            assert httpx.post(url, json={"data": None}, headers=headers, timeout=120).status_code == status
