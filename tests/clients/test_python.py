"""What is particular to the Python client."""

import asyncio
import inspect
from datetime import UTC, datetime

import httpx
import pytest
from google.genai import types
from pydantic import BaseModel

import corememory_client
from corememory import CoreMemory
from corememory.api.table import table
from corememory.base import errors
from corememory_client import AsyncClient, AsyncUser, Client, InvalidInput, User, async_pages, pages
from scripts.tools import ROOT
from tests.support.server import corememory


def test_it_has_the_embedded_librarys_methods_and_errors():
    for name in table():
        assert inspect.isfunction(getattr(User, name)) and inspect.iscoroutinefunction(
            getattr(AsyncUser, name)
        )
    for kind in errors.CoreMemoryError.__subclasses__():
        assert getattr(corememory_client, kind.__name__).code == kind.code


def test_every_read_that_needs_no_argument_gives_what_the_embedded_library_gives(backend, uid):
    where = ["--user", uid, "--data", backend.data]
    assert corememory("import", ROOT / "examples/memories.jsonl", *where).returncode == 0
    needed = {"query": "work", "question": "Where do I work?", "content": "Met Sarah for dinner at Nobu"}
    compared = 0
    with (
        Client(backend.url, corememory("token", *where).stdout) as remote,
        CoreMemory.local(backend.data, background=False, embedder="none") as local,
    ):
        local.settle(uid)
        for name, operation in table().items():
            given = {key: value for key, value in needed.items() if key in operation.arguments.model_fields}
            try:
                expected = operation.effect == "read" and local.user(uid).call(name, given).wire()
            except errors.CoreMemoryError:
                continue
            if expected:
                assert outline(getattr(remote.user(), name)(**given).wire()) == outline(expected), name
                compared += 1
    assert compared > 20


def outline(value):
    """Scores and tokens differ from one moment to the next."""
    if isinstance(value, dict):
        return {key: outline(each) for key, each in value.items()}
    return [*map(outline, value)] if isinstance(value, list) else type(value)


def test_a_result_reads_as_attributes_and_by_key(memory, uid):
    class Place(BaseModel):
        city: str

    when = datetime(2024, 5, 1, 9, tzinfo=UTC)
    made = memory.user(uid).create_memory(
        content="Hello", created_at=when, tags=("a",), metadata=Place(city="Porto")
    )
    assert (made.memory.created_at, made["memory"]["tags"]) == (when, ["a"])
    assert made.memory.metadata == {"city": "Porto"}
    summary = memory.user(uid).get_profile(format="summary")
    assert "total_memories" in summary and "core" not in summary and summary.core is None
    with pytest.raises(KeyError):
        summary["core"]


def test_an_sdks_own_message_objects_can_be_sent(memory, uid):
    photo = types.Part.from_bytes(data=b"\xff\x00", mime_type="image/png")
    ingested = memory.user(uid).memory_ingest(messages=[types.UserContent(["My bees", photo])])
    assert [each.reason for each in ingested.skipped] == ["image"]
    assert memory.user(uid).get_memory(id=ingested.memory_ids[0]).memory.content == "My bees"


@pytest.mark.parametrize("value", [float("nan"), object(), "\ud800"], ids=["nan", "object", "surrogate"])
def test_an_argument_that_is_not_json_is_named(memory, uid, value):
    with pytest.raises(InvalidInput, match="^metadata: cannot be sent as JSON"):
        memory.user(uid).create_memory(content="Hello", metadata={"odd": value})


def test_pages_follow_the_cursor_and_fetch_no_more_than_is_read(backend, proxy, uid):
    async def sizes():
        async with AsyncClient(backend.url, backend.key) as memory:
            return [len(page.memories) async for page in async_pages(memory.user(uid).list_memories, limit=2)]

    with Client(proxy.url, backend.key) as memory:
        ada = memory.user(uid)
        ada.create_memories(memories=[{"content": f"Note {n}"} for n in range(5)])
        next(pages(ada.list_memories, limit=2))
        assert len(proxy.requests) == 2
        assert len({each.id for page in pages(ada.list_memories, limit=2) for each in page.memories}) == 5
    assert asyncio.run(sizes()) == [2, 2, 1]


def test_a_key_that_is_a_function_is_asked_before_each_request(backend, uid):
    keys = ["expired", backend.key]

    async def key():
        return keys.pop()

    async def main():
        async with AsyncClient(backend.url, key) as memory:
            await memory.user(uid).list_memories()
            await memory.user(uid).list_memories()

    with pytest.raises(corememory_client.Unauthenticated):
        asyncio.run(main())
    assert keys == []


def test_a_write_that_never_left_is_sent_again(backend, nowhere, uid):
    ports = [httpx.URL(backend.url).port, httpx.URL(nowhere).port]

    def redirect(request):
        request.url = request.url.copy_with(port=ports.pop())

    with Client(backend.url, backend.key, http=httpx.Client(event_hooks={"request": [redirect]})) as memory:
        assert memory.user(uid).create_memories(memories=[{"content": "Hello"}]).results[0].id
    assert ports == []


def test_a_missing_setting_is_named(monkeypatch):
    with pytest.raises(InvalidInput, match="COREMEMORY_URL"):
        Client()
    monkeypatch.setenv("COREMEMORY_URL", "http://127.0.0.1:8765")
    with pytest.raises(InvalidInput, match="COREMEMORY_KEY"):
        Client()
