"""docs/guides/mcp.md and docs/reference/access.md, against real servers and the official MCP client."""

import json
import re
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters

from corememory import CoreMemory
from corememory.access.caller import caller_for
from corememory.access.tokens import issue_token
from corememory.api.table import table
from tests.support import manual
from tests.support.mcp_client import values_in
from tests.support.oauth import browser_for, rpc
from tests.support.reader import reader_in

COFFEE = "I drink my coffee black."


@pytest.fixture
def reader(tmp_path):
    """A reader whose default data folder has one memory of Ada's."""
    with reader_in(tmp_path) as reader:
        with opened(reader) as memory:
            memory.user("ada").create_memory(content=COFFEE)
        yield reader


def opened(reader):
    return CoreMemory.local(reader.home / ".local/share/corememory", embedder="none", background=False)


def audit_trail(reader):
    with opened(reader) as memory:
        return memory.user("ada").audit_list().wire()["entries"]


def tools_under(heading):
    """The operations that the table under a heading of the MCP guide names."""
    section = manual.path_of("guides/mcp.md").read_text("utf-8").split(f"# {heading}\n")[1].split("\n#")[0]
    return set(re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^\|.*", section)))) & set(table())


def test_a_client_starts_the_server_from_the_json_and_is_offered_the_listed_tools(reader):
    (entry,) = json.loads(manual.example("guides/mcp.md", "json"))["mcpServers"].values()
    command = entry["command"].replace("/path/to/venv", sys.prefix)

    async def use():
        async with Client(
            StdioServerParameters(command=command, args=entry["args"], env=reader.env)
        ) as client:
            assert {tool.name for tool in (await client.list_tools()).tools} == tools_under("The tools")
            return await client.call_tool("memory_search", {"query": "coffee"})

    assert values_in(anyio.run(use).content[0].text, "text") == [COFFEE]
    assert audit_trail(reader)[0]["actor"] == "client:Claude"


def test_the_full_list_names_every_tool_that_is_offered(sqlite_world):
    token = issue_token(sqlite_world.space("ada"), caller_for(None, None, None), None)
    offered = {
        tool["name"] for tool in rpc(browser_for(sqlite_world), token, "tools/list").json()["result"]["tools"]
    }
    assert tools_under("The full list") - offered <= {"get_relationship", "list_relationships"}
    assert offered <= tools_under("The full list")


def test_tokens_and_keys_work_as_shown_and_are_audited(reader):
    reader.sh("corememory serve")
    assert COFFEE in reader.sh(manual.example("guides/mcp.md", "sh", "curl"))
    assert COFFEE in reader.sh(manual.example("reference/access.md", "sh", "--client Reader"))
    grants = json.loads(reader.sh(manual.example("reference/access.md", "sh", "list_grants")))["grants"]
    assert {grant["client"] for grant in grants} == {"Script", "Reader"}
    said = reader.sh(manual.example("reference/access.md", "sh", "--backend"))
    assert re.search(r"window seats.* active .* revoked ", said, re.DOTALL)

    entries = {entry["actor"]: entry for entry in reversed(audit_trail(reader))}
    assert entries["client:backend"]["action"] == "create_memory"
    shown = json.loads(manual.example("reference/access.md", "json"))
    real = entries[shown["actor"]]
    assert real == shown | {name: real[name] for name in ("id", "at", "grant")}
