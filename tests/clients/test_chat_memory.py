"""The part that the Python adapters share, with each kind of user handle."""

import asyncio
import inspect
import threading
import time
from types import SimpleNamespace

import pytest

from corememory import CoreMemory
from corememory_client import AsyncClient, Client
from corememory_client.chat import ChatMemory, Said, focus_of, latest_turn
from tests.support.emulators import eventually
from tests.support.unsteady import HANG

TURN = [
    Said(role="user", content="I live in Porto.", id="0"),
    Said(role="assistant", content="", id="1"),
    Said(role="assistant", content="Nice.", id="2"),
]


async def save_and_recall(memory):
    await memory.save_async("chat", TURN)
    return await memory.recall_async("Where do I live?")


def test_a_turn_starts_at_the_users_latest_run_of_messages():
    chat = [
        *TURN,
        Said(role="user", content="Look.", id="3"),
        Said(role="user", content="A bee!", id="4"),
        Said(role="assistant", content="So it is.", id="5"),
    ]
    assert (latest_turn(chat), focus_of(chat)) == (chat[3:], "Look.\nA bee!")
    assert latest_turn(TURN[1:]) == []


def test_the_embedded_library_serves_both_kinds_of_run(tmp_path):
    with CoreMemory.local(tmp_path, background=False, embedder="none") as embedded:
        memory = ChatMemory(lambda: embedded.user("ada"), 2000, 60)
        memory.save("chat", TURN)
        assert "Porto" in memory.recall("") and "Porto" in asyncio.run(save_and_recall(memory))
        stored = embedded.user("ada").get_episode(id="chat").messages
        assert [message.content for message in stored] == ["I live in Porto.", "Nice."]


def test_the_async_client_serves_an_async_run_and_is_refused_in_another(backend, uid):
    client = AsyncClient(backend.url, backend.key)
    memory = ChatMemory(lambda: client.user(uid), 2000, 60)

    async def run():
        async with client:
            return await save_and_recall(memory)

    assert "Porto" in asyncio.run(run())
    with pytest.raises(TypeError, match="Use Client"):
        memory.recall("Hello")


@pytest.mark.parametrize("client", [Client, AsyncClient])
def test_a_server_that_hangs_holds_the_chat_up_only_for_the_timeout(backend, proxy, uid, caplog, client):
    proxy.faults = [HANG] * 3
    memory = ChatMemory(lambda: client(proxy.url, backend.key, retries=0).user(uid), 2000, 0.3)
    started = time.monotonic()
    assert asyncio.run(save_and_recall(memory)) == ""
    assert client is AsyncClient or memory.recall("Hello") == ""
    assert time.monotonic() - started < 30
    assert "memory_ingest failed, and the chat goes on without it: no answer within 0.3 s" in caplog.text


@pytest.mark.parametrize(
    "recall", [ChatMemory.recall, lambda *given: asyncio.run(ChatMemory.recall_async(*given))]
)
def test_an_async_call_that_comes_after_the_timeout_is_closed(recall):
    """Python would otherwise warn that it was never awaited."""
    given_up, call = threading.Event(), asyncio.sleep(0)
    slow_user = SimpleNamespace(call=lambda *_: given_up.wait() and call)
    assert recall(ChatMemory(lambda: slow_user, 2000, 0.01), "Hello") == ""
    given_up.set()
    eventually(lambda: inspect.getcoroutinestate(call) == inspect.CORO_CLOSED)


def test_a_refusal_is_logged_by_its_code_and_not_its_words(backend, proxy, uid, caplog):
    violations = [{"path": "messages.0", "message": "Porto is odd"}]
    proxy.faults = [
        (400, {}, {"error": {"code": "invalid_input", "message": "Porto", "violations": violations}})
    ]
    with Client(proxy.url, backend.key) as memory:
        ChatMemory(lambda: memory.user(uid), 2000, 60).save("chat", TURN)
    assert "invalid_input messages.0" in caplog.text and "Porto" not in caplog.text
