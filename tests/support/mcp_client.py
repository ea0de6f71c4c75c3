"""The official Python client, with OAuth, and an owner who approves it."""

import json
from contextlib import asynccontextmanager

import httpx2
from mcp import Client
from mcp.client.auth import OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import AuthorizationCodeResult, OAuthClientMetadata

from tests.support.oauth import consent, query_of

REVISIONS = {"2025-11-25": "legacy", "2026-07-28": "auto"}


class Connection:
    """Keeps one client's registration and tokens. `browser` is signed in, and ticks the scopes in `allow`."""

    def __init__(self, url, browser, allow=None):
        self.url, self.browser, self.allow = url, browser, allow
        self.tokens = self.info = self.answer = None
        self.consents = 0

    @asynccontextmanager
    async def client(self, revision="2026-07-28"):
        metadata = OAuthClientMetadata(
            client_name="Claude", redirect_uris=["http://127.0.0.1:53682/callback"]
        )
        auth = OAuthClientProvider(self.url, metadata, self, self._approve, self._callback)
        async with (
            httpx2.AsyncClient(auth=auth, timeout=120) as http,
            Client(streamable_http_client(self.url, http_client=http), mode=REVISIONS[revision]) as client,
        ):
            yield client

    async def _approve(self, url):
        self.answer = query_of(consent(self.browser, url, self.allow).headers["Location"])
        self.consents += 1

    async def _callback(self):
        return AuthorizationCodeResult(**self.answer)

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.info

    async def set_client_info(self, info):
        self.info = info


def values_in(text, key):
    """Of each JSON line in a tool's text that has this key."""
    lines = [json.loads(line) for line in text.splitlines() if line.startswith("{")]
    return [line[key] for line in lines if key in line]


async def correct_and_forget(client):
    """Use each compact tool as a model would, by its text alone. Returns the id that it asks to forget."""

    async def said(name, **arguments):
        result = await client.call_tool(name, arguments)
        assert not result.is_error and result.structured_content is None, result
        return result.content[0].text

    (saved,) = values_in(await said("create_memory", content="I live in Ghent."), "id")
    assert values_in(await said("get_memory", id=saved), "text") == ["I live in Ghent."]
    (fact,) = values_in(await said("memory_search", query="Where do I live?"), "fact_id")
    await said("correct_fact", id=fact, statement="I live in Porto, not Ghent.", new_value="Porto")
    assert values_in(await said("context_brief"), "location") == [{"city": "Porto"}]
    assert (await said("forget_memories", memory_ids=[saved])).startswith("Not erased yet: 1 memory.")
    return saved
