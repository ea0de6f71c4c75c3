"""The official clients, against a real server."""

import json
import subprocess
import sys
from pathlib import Path

import anyio
import httpx
import pytest
from mcp import Client, StdioServerParameters

from corememory.access.sign_in import sign_in_link, start_session
from tests.support.emulators import clean_env, run_node
from tests.support.mcp_client import REVISIONS, Connection
from tests.support.oauth import serving

COMMAND = str(Path(sys.executable).with_name("corememory"))


@pytest.fixture
def url(sqlite_world):
    with serving(sqlite_world.http.application) as url:
        yield url


@pytest.mark.parametrize("revision", REVISIONS)
def test_the_python_client_discovers_consents_calls_and_refreshes(sqlite_world, url, revision):
    async def run(browser):
        connection = Connection(f"{url}/mcp", browser)
        async with connection.client(revision) as client:
            assert client.protocol_version == revision
            await client.call_tool("create_memory", {"content": "I keep bees."})
            before = connection.tokens
            sqlite_world.clock.advance(3601)
            found = await client.call_tool("memory_search", {"query": "bees"})
        assert found.structured_content["results"][0]["snippet"] == "I keep bees."
        assert connection.tokens.refresh_token != before.refresh_token and connection.consents == 1

    with httpx.Client() as browser:
        browser.get(sign_in_link(sqlite_world.space("ada"), url))
        anyio.run(run, browser)


@pytest.mark.parametrize(("generation", "revision"), [("v1", "2025-11-25"), ("v2", "2026-07-28")])
def test_the_typescript_client_discovers_consents_calls_and_refreshes(
    sqlite_world, url, generation, revision
):
    session = start_session(sqlite_world.space("ada"))
    report = run_node(Path(__file__).with_name("client.mjs"), generation, f"{url}/mcp", session)
    assert "memory_search" in report.pop("tools")
    assert report == {
        "revision": revision,
        "body": "I like oolong.",
        "error": "not_found",
        "rotated": True,
        "consents": 1,
    }


def test_the_python_client_works_over_stdio(tmp_path):
    arguments = [
        "mcp",
        "--user",
        "ada",
        "--client",
        "Desk",
        "--scope",
        "memory:write audit:read",
        "--data",
        str(tmp_path),
    ]
    env = clean_env() | {"COREMEMORY_EMBEDDER": "none"}

    async def run():
        async with Client(StdioServerParameters(command=COMMAND, args=arguments, env=env)) as client:
            assert "memory_search" not in [tool.name for tool in (await client.list_tools()).tools]
            await client.call_tool("create_memory", {"content": "I keep bees."})
            (entry,) = (await client.call_tool("audit_list", {})).structured_content["entries"]
            assert (entry["actor"], entry["action"]) == ("client:Desk", "create_memory")

    anyio.run(run)


def test_standard_output_holds_an_answer_to_each_request_and_nothing_else(tmp_path):
    hello = {
        "protocolVersion": "2025-11-25",
        "capabilities": {},
        "clientInfo": {"name": "pipe", "version": "1"},
    }
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {
            "id": 2,
            "method": "tools/call",
            "params": {"name": "create_memory", "arguments": {"content": "Olá 🐝"}},
        },
        {"id": 3, "method": "tools/call", "params": {"name": "get_profile", "arguments": {}}},
    ]
    done = subprocess.run(
        [COMMAND, "mcp", "--user", "ada", "--data", tmp_path],
        input="".join(json.dumps({"jsonrpc": "2.0"} | message) + "\n" for message in messages).encode(),
        capture_output=True,
        env=clean_env() | {"COREMEMORY_EMBEDDER": "none"},
        timeout=120,
    )
    replies = {reply["id"]: reply["result"] for reply in map(json.loads, done.stdout.splitlines())}
    assert (done.returncode, sorted(replies)) == (0, [1, 2, 3])
    assert replies[2]["structuredContent"]["memory"]["content"] == "Olá 🐝"
