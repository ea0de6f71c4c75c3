"""The deployed functions under the Emulator Suite, as apps reach them."""

import json
from pathlib import Path

import httpx
import pytest

from tests.support.emulators import eventually, run_node
from tests.support.shorthand import alternating

SECRET = "my diagnosis"


def post(suite, function, user, body):
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {user.token}"}
    content = body if isinstance(body, str) else json.dumps(body)
    return httpx.post(suite.url(function), content=content, headers=headers, timeout=120)


def call(suite, user, operation, **arguments):
    reply = post(suite, "corememory_call", user, {"data": {"operation": operation, "arguments": arguments}})
    assert reply.status_code == 200, reply.text
    return reply.json()["result"]


@pytest.fixture(scope="module")
def seen(suite):
    return run_node(Path(__file__).with_name("app.mjs"), json.dumps(suite.ports), env=suite.env)


def test_an_app_that_writes_and_deletes_a_memory_sees_the_core_follow(seen):
    assert "Porto" in seen["first"]["summary"]
    assert "host" not in seen["first"]
    assert "Porto" not in json.dumps(seen["afterDeletion"])


def test_the_three_callables_answer_the_owner(seen):
    assert seen["update"]["changed"] == ["/preferred_name"]
    assert seen["profile"]["core"]["preferred_name"] == "Ada"
    assert seen["profile"]["core"]["work"]["organization"] == "Northwind"
    assert "restaurant_review" in [found["template_id"] for found in seen["templates"]["suggestions"]]


def test_a_refusal_reaches_the_app_with_our_code_and_violations(seen):
    assert seen["refusal"]["code"] == "functions/invalid-argument"
    assert seen["refusal"]["details"]["code"] == "invalid_input"
    assert "timezone" in seen["refusal"]["details"]["violations"][0]["path"]


def test_a_second_user_and_a_signed_out_caller_read_none_of_it(seen):
    assert seen["reads"] == [{"code": "permission-denied"}] * 8
    assert seen["bobsProfile"]["total_memories"] == 0
    assert seen["bobsRead"]["code"] == "functions/not-found"
    assert seen["signedOut"]["code"] == "functions/unauthenticated"


def test_a_chat_is_read_and_judged_after_a_pause_and_reaches_the_profile(suite, suite_model, sign_up):
    user = sign_up()
    suite_model.claims = {"took me on": [{"predicate": "works_at", "object": "fjordlys"}]}
    suite_model.doubts = lambda check: check["object"] == "Tortuga"
    turns = [
        "hi",
        "Where do you live?",
        "bergen",
        "And work?",
        "fjordlys took me on",
        "Ahoy!",
        "I live in Tortuga.",
    ]
    call(suite, user, "memory_ingest", messages=alternating(turns))
    eventually(lambda: call(suite, user, "get_profile")["core"].get("work"), seconds=180)
    core = call(suite, user, "get_profile")["core"]
    assert (core["work"], core["location"]) == ({"organization": "fjordlys"}, {"city": "bergen"})


def test_the_hundredth_update_queues_a_cloud_task_and_its_job_completes(suite, sign_up):
    user = sign_up()

    def write(first, last):
        call(
            suite,
            user,
            "create_memories",
            memories=[{"content": f"Day {n}: a walk."} for n in range(first, last)],
        )

    def settled(jobs):
        status = call(suite, user, "get_status")
        return status["pending"] == 0 and [job["status"] for job in status["jobs"]] == ["completed"] * jobs

    def job_tasks():
        return suite.log.read_text().count('Beginning execution of "us-central1-corememoryjob"')

    write(0, 99)
    eventually(lambda: settled(1), 240)  # The early rebuild of a new user.
    before = job_tasks()
    write(99, 100)
    eventually(lambda: settled(2), 240)
    profile = call(suite, user, "get_profile")
    assert job_tasks() > before
    assert profile["update_count"] == 100 and profile["last_full_rebuild"]


def test_integers_as_apples_sdk_wraps_them_are_integers(suite, sign_up):
    def wrapped(number):
        return {"@type": "type.googleapis.com/google.protobuf.Int64Value", "value": str(number)}

    user = sign_up()
    memory = call(suite, user, "create_memory", content="Hello", context={"turn": wrapped(3)})["memory"]
    assert memory["context"]["turn"] == 3
    assert call(
        suite,
        user,
        "update_memory",
        id=memory["id"],
        patch={"title": "Hi"},
        expected_version=wrapped(memory["version"]),
    )


def test_a_malformed_call_is_invalid_input_and_leaves_no_text_in_the_log(suite, sign_up):
    user = sign_up()
    for body in (
        "{" + SECRET,
        "[" * 5000,
        [SECRET],
        {"content": SECRET},
        {"data": {}, "content": SECRET},
        {"data": SECRET},
        {"data": {"operation": "get_status", "user": SECRET}},
        {"data": {"operation": "create_memory", "arguments": {"content": SECRET, "weight": SECRET}}},
    ):
        reply = post(suite, "corememory_call", user, body)
        assert (reply.status_code, reply.json()["error"]["details"]["code"]) == (400, "invalid_input"), body
    eventually(lambda: '"outcome":"invalid_input"' in suite.log.read_text().replace(" ", ""))
    assert SECRET not in suite.log.read_text()


def test_the_http_api_takes_a_firebase_id_token(suite, sign_up):
    user = sign_up()
    created = post(suite, "corememory_api/v1/create_memory", user, {"content": "Olá"})
    assert created.json()["memory"]["content"] == "Olá"
    user.token = "nonsense"
    assert post(suite, "corememory_api/v1/get_profile", user, {}).json()["error"]["code"] == "unauthenticated"
