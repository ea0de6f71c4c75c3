"""An agent that may only write derives the owner's profile."""

import json

import anyio
import httpx

from corememory.access.caller import OWNER, caller_for
from corememory.access.sign_in import sign_in_link
from corememory.access.tokens import issue_token
from corememory.api.oauth.scopes import MEANINGS
from tests.support.mcp_client import Connection
from tests.support.oauth import browser_for, call_tool, serving

STYLE = "style/writing-profile"
OBSERVED = {"timezone": "America/New_York", "languages": [{"code": "pt", "proficiency": "native"}]}


async def bootstrap(connection, style):
    async with connection.client() as client:
        prompt = (await client.get_prompt("bootstrap_profile")).messages[0].content.text
        tools = {tool.name for tool in (await client.list_tools()).tools}
        assert STYLE in prompt and {"profile_update", "memory_write"} <= tools and "profile_get" not in tools
        page = {"path": STYLE, "body": style, "frontmatter": {"title": "Style", "sensitivity": "sensitive"}}
        results = [
            await client.call_tool("profile_update", {"patch": OBSERVED}),
            await client.call_tool("memory_write", page),
            await client.call_tool("profile_update", {"patch": {"communication": {"verbosity": "concise"}}}),
        ]
    assert not [result.content for result in results if result.is_error]
    assert results[0].structured_content["skipped"] == ["/timezone"]
    assert sorted(results[2].structured_content["gaps"]) == ["ai_instructions", "name"]


def test_the_bootstrap_runs_twice_and_the_owner_sees_who_set_what(world):
    owner = world.user()
    owner.profile_update(patch={"timezone": "Europe/Lisbon"})
    with serving(world.http.application) as url, httpx.Client() as browser:
        browser.get(sign_in_link(world.space("ada"), url))
        connection = Connection(f"{url}/mcp", browser, ["profile.core:write", "memory:write"])
        anyio.run(bootstrap, connection, "Short sentences.")
        anyio.run(bootstrap, connection, "Short sentences, and semicolons.")
    assert connection.tokens.scope == "profile.core:write memory:write"

    (page,) = owner.list_memories().memories
    assert (page.path, page.sensitivity, page.content) == (
        STYLE,
        "sensitive",
        "Short sentences, and semicolons.",
    )
    profile = owner.get_profile().wire()
    actors = {path: source["actor"] for path, source in profile["host"]["provenance"].items()}
    assert (actors["/timezone"], actors["/languages"]) == ("owner", "client:Claude")
    assert profile["core"]["timezone"] == "Europe/Lisbon"

    http, token = browser_for(world), world.token(client="Other")
    assert (
        call_tool(http, token, "memory_read", path=STYLE)["structuredContent"]["error"]["code"] == "not_found"
    )
    seen = [call_tool(http, token, name) for name in ("memory_list", "get_profile", "context_brief")]
    seen.append(call_tool(http, token, "memory_search", query="short sentences"))
    assert not any(result["isError"] for result in seen)
    assert "semicolons" not in str(seen) and STYLE not in str(seen)


def test_no_client_sees_provenance_through_any_door(world):
    world.user(client="Claude", scopes=["profile.core:write"]).profile_update(patch=OBSERVED)
    assert "client:Claude" in json.dumps(world.user().get_profile().wire()["host"]["provenance"])
    http, space = browser_for(world), world.space("ada")
    token, owners = issue_token(space, caller_for("Other", MEANINGS)), issue_token(space, OWNER)
    client, bearer = world.user(client="Other", scopes=list(MEANINGS)), {"Authorization": f"Bearer {token}"}
    seen = [world.services.store.get(space.path("system", "core")).data, client.get_memory(id="core").wire()]
    for name in ("get_profile", "profile_get", "context_brief", "audit_list"):
        seen += [getattr(client, name)().wire(), http.post(f"/v1/{name}", json={}, headers=bearer).json()]
        seen.append(call_tool(http, token, name))
    seen.append(call_tool(http, owners, "get_profile"))
    text = json.dumps(seen)
    assert text.count("America/New_York") >= 10
    assert "provenance" not in text and "Claude" not in text
