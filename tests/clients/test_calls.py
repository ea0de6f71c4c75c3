"""What the three clients do alike: Python, async Python and TypeScript."""

import asyncio
import json
import shutil
import time
from email.utils import formatdate
from pathlib import Path
from types import SimpleNamespace

import pytest

from corememory_client import AsyncClient, Client, CoreMemoryError
from tests.support.emulators import run_node
from tests.support.server import corememory
from tests.support.unsteady import HANG, LOSE

NOTE = {"content": "I live in Porto."}
CHAT = {"messages": [{"role": "user", "content": "I keep bees."}]}


def in_python(url, key, timeout, retries, uid, space, operation, arguments):
    with Client(url, key, timeout=timeout, retries=retries) as memory:
        return run_method(memory.user(uid, space=space), operation, arguments)


def in_async_python(url, key, timeout, retries, uid, space, operation, arguments):
    async def main():
        async with AsyncClient(url, key, timeout=timeout, retries=retries) as memory:
            return await run_method(memory.user(uid, space=space), operation, arguments)

    return asyncio.run(main())


def run_method(user, operation, arguments):
    method = getattr(user, operation, None)
    return method(**arguments) if method else user.call(operation, arguments)


def outcome_in_python(client, asked):
    try:
        return {"result": client(**asked).wire()}
    except CoreMemoryError as error:
        seen = {name: getattr(error, name) for name in ("code", "message", "status", "retry_after")}
        lists = {"paths": [each.path for each in error.violations], "scopes": [*error.required_scopes]}
        return {"error": {"kind": type(error).__name__, "request": error.request_id, **seen, **lists}}


@pytest.fixture(params=["python", "async", "typescript"])
def attempt(request, backend, uid):
    """Makes a call, and gives `result` or `error`."""
    usual = {"url": backend.url, "key": backend.key, "timeout": 60, "retries": 2, "uid": uid, "space": None}

    def attempt(operation, arguments=None, **settings):
        asked = usual | settings | {"operation": operation, "arguments": arguments or {}}
        if request.param == "typescript":
            script = shutil.copy(Path(__file__).with_name("call.mjs"), request.getfixturevalue("node_app"))
            return run_node(script, json.dumps(asked))
        return outcome_in_python(in_python if request.param == "python" else in_async_python, asked)

    return attempt


@pytest.fixture
def result(attempt):
    def result(*call, **settings):
        outcome = attempt(*call, **settings)
        assert "error" not in outcome
        return outcome["result"]

    return result


@pytest.fixture
def error(attempt):
    return lambda *call, **settings: SimpleNamespace(**attempt(*call, **settings)["error"])


@pytest.fixture(scope="module")
def owners_token(backend):
    return corememory("token", "--user", "owner", "--data", backend.data).stdout


def contents(user, **arguments):
    return [memory.content for memory in user.list_memories(**arguments).memories]


def test_a_backend_key_acts_for_the_named_user_whatever_their_id(result, memory, uid):
    odd = f"zoë 100%61 東京 {uid}"
    result("create_memory", NOTE, uid=odd)
    assert result("get_profile", uid=odd)["core"]["location"]["city"] == "Porto"
    assert (contents(memory.user(odd)), contents(memory.user(uid))) == ([NOTE["content"]], [])


def test_a_handles_space_holds_unless_a_call_names_another_or_concerns_the_account(result, owners_token, uid):
    owner = {"key": owners_token, "uid": None, "space": uid}
    result("create_memory", NOTE, **owner)
    assert len(result("list_memories", **owner)["memories"]) == 1
    assert result("list_memories", {"space": "default"}, **owner)["memories"] == []
    assert uid in [space["name"] for space in result("list_spaces", **owner)["spaces"]]


def test_a_refusal_is_typed_and_carries_the_servers_details(error):
    invalid = error("create_memory", NOTE | {"weight": 7, "colour": "red"})
    assert (invalid.kind, invalid.status, set(invalid.paths)) == ("InvalidInput", 400, {"weight", "colour"})
    assert invalid.request
    forbidden = error("delete_memory", {"id": "any"})
    assert (forbidden.kind, forbidden.scopes) == ("Forbidden", ["memory:delete"])
    assert error("get_memory", {"id": "none"}).kind == "NotFound"


def test_a_wrong_key_a_missing_user_and_a_wrong_address_each_name_the_cause(error, backend, nowhere):
    wrong = error("get_profile", key=backend.key[:-4] + "0000")
    assert wrong.kind == "Unauthenticated" and "key is unknown" in wrong.message
    assert error("get_profile", uid=None).paths == ["X-Corememory-User"]
    assert error("get_profile", uid="").paths == ["user"]
    for url in ("localhost:8765", nowhere.replace("//", "//me:secret@")):
        assert error("get_profile", url=url).paths == ["url"]
    split = error("get_profile", key="sec\nret")
    assert split.paths == ["key"] and "sec" not in split.message
    down = error("get_profile", url=nowhere, retries=0)
    assert down.kind == "Unreachable" and nowhere in down.message


@pytest.mark.parametrize("status", [200, 302, 404])
def test_a_reply_from_something_else_is_not_taken_for_ours(error, proxy, status):
    proxy.faults = [(status, {"Location": "/v1/get_profile"}, "<html>Hello</html>")]
    foreign = error("get_profile", url=proxy.url)
    assert foreign.kind == "UnexpectedReply" and "Check the address" in foreign.message


def test_a_later_servers_fields_operations_and_codes_come_through(result, error, proxy, memory, uid):
    later = memory.user(uid).create_memory(**NOTE).wire()
    later["memory"] |= {"type": "hologram", "mood": {"joy": 1}}
    refusal = {"error": {"code": "unpaid", "message": "Pay first."}}
    proxy.faults = [(200, {}, later), (200, {}, {"dreams": 3}), (402, {}, refusal)]
    assert result("get_memory", {"id": "any"}, url=proxy.url) == later
    assert result("count_dreams", url=proxy.url) == {"dreams": 3}
    assert error("get_profile", url=proxy.url).code == "unpaid"


@pytest.mark.parametrize(("operation", "arguments"), [("create_memory", NOTE), ("memory_ingest", CHAT)])
def test_a_write_whose_reply_is_lost_is_repeated_and_lands_once(
    result, proxy, memory, uid, operation, arguments
):
    proxy.faults = [LOSE]
    result(operation, arguments, url=proxy.url)
    assert len(proxy.requests) == 2
    assert len(contents(memory.user(uid))) == 1


def test_two_calls_that_say_the_same_are_two_writes_unless_they_share_a_request_id(result, memory, uid):
    for arguments in (NOTE, NOTE, NOTE | {"request_id": "one"}, NOTE | {"request_id": "one"}):
        result("create_memory", arguments)
    assert len(contents(memory.user(uid))) == 3


@pytest.mark.parametrize(
    ("fault", "kind"),
    [(LOSE, "Unreachable"), (HANG, "TimedOut"), ((503, {}, "Busy"), "Unavailable")],
    ids=["lost", "hung", "503"],
)
def test_any_other_write_that_may_have_landed_is_not_repeated(error, proxy, fault, kind):
    proxy.faults = [fault]
    timeout = 0.5 if fault is HANG else 60
    assert error("create_memories", {"memories": [NOTE]}, url=proxy.url, timeout=timeout).kind == kind
    assert len(proxy.requests) == 1


def test_a_read_is_repeated_as_often_as_allowed_but_not_after_a_fault_of_the_server(result, error, proxy):
    proxy.faults = [(502, {}, "Bad gateway"), LOSE]
    assert result("list_memories", url=proxy.url)["memories"] == []
    proxy.faults = [LOSE, LOSE]
    assert error("list_memories", url=proxy.url, retries=1).kind == "Unreachable"
    proxy.faults = [(500, {}, {"error": {"code": "internal", "message": "The server failed."}})]
    assert error("list_memories", url=proxy.url).code == "internal"
    assert len(proxy.requests) == 3 + 2 + 1


def test_a_rate_limit_is_waited_out_even_for_a_write_unless_the_wait_is_long(result, error, proxy):
    limited = {"error": {"code": "rate_limited", "message": "Slow down."}}
    proxy.faults = [(429, {"Retry-After": "1"}, limited)]
    assert result("create_memories", {"memories": [NOTE]}, url=proxy.url)["results"][0]["id"]
    assert proxy.requests[1].at - proxy.requests[0].at >= 1

    proxy.faults = [(429, {"Retry-After": formatdate(time.time() + 600, usegmt=True)}, limited)]
    refused = error("list_memories", url=proxy.url)
    assert refused.kind == "RateLimited" and 500 < refused.retry_after <= 600
    assert len(proxy.requests) == 3
