"""Consent and MCP under the Emulator Suite, where the app lies below a path prefix."""

import json
import subprocess

import anyio
import httpx
import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from playwright.sync_api import expect

from tests.support.console import chromium
from tests.support.mcp_client import Connection, correct_and_forget
from tests.support.server import COMMAND, environment


def test_the_python_client_discovers_consents_calls_and_refreshes(suite, sign_up):
    user, url = sign_up(), suite.url()

    async def run(browser):
        connection = Connection(f"{url}/mcp", browser)
        async with connection.client() as client:
            await client.call_tool("memory_write", {"path": "notes/bees", "body": "I keep bees."})
        before = connection.tokens
        connection.tokens = before.model_copy(update={"access_token": "cm_expired"})
        async with connection.client("2025-11-25") as client:
            page = await client.call_tool("memory_read", {"path": "notes/bees"})
        assert page.structured_content["body"] == "I keep bees."
        assert connection.tokens.refresh_token != before.refresh_token and connection.consents == 1

    with httpx.Client(timeout=120) as browser:
        origin = {"Origin": f"http://{suite.host('functions')}"}
        assert (
            browser.post(f"{url}/sign-in", data={"id_token": user.token}, headers=origin).status_code == 303
        )
        anyio.run(run, browser)
    bearer = {"Authorization": f"Bearer {user.token}"}
    grants = httpx.post(f"{url}/v1/list_grants", json={}, headers=bearer, timeout=120).json()["grants"]
    assert [grant["client"] for grant in grants] == ["Claude"]


def test_the_compact_tools_work_by_consent_and_the_owner_confirms_a_request(suite, sign_up):
    user, url = sign_up(), suite.url()

    async def run(browser):
        async with Connection(f"{url}/mcp/compact", browser).client() as client:
            return await correct_and_forget(client)

    with httpx.Client(timeout=120, headers={"Origin": f"http://{suite.host('functions')}"}) as browser:
        browser.post(f"{url}/sign-in", data={"id_token": user.token})
        asked = anyio.run(run, browser)
        (request,) = browser.post(f"{url}/v1/list_forget_requests").json()["requests"]
        confirmed = browser.post(f"{url}/v1/confirm_forget_request", json={"id": request["id"]})
    assert confirmed.json()["deleted"] == [asked]


def test_a_backend_key_acts_for_any_user_over_http_and_mcp_until_it_is_revoked(suite):
    def corememory(*arguments):
        command = [*COMMAND, *arguments, "--project", suite.project]
        env = environment(model="none") | suite.env
        return subprocess.run(command, capture_output=True, text=True, env=env, check=True).stdout.strip()

    key, url = corememory("token", "--backend", "--client", "shop"), suite.url()
    headers = {"Authorization": f"Bearer {key}", "X-Corememory-User": "zo%C3%AB"}

    async def run():
        async with (
            httpx2.AsyncClient(headers=headers, timeout=120) as http,
            Client(streamable_http_client(f"{url}/mcp/compact", http_client=http)) as client,
        ):
            await correct_and_forget(client)

    def listed(headers):
        return httpx.post(f"{url}/v1/list_memories", json={}, headers=headers, timeout=120)

    anyio.run(run)
    assert len(listed(headers).json()["memories"]) == 2
    assert "is missing" in listed({"Authorization": f"Bearer {key}"}).json()["error"]["message"]
    entries = json.loads(corememory("call", "audit_list", "--user", "zoë"))["entries"]
    ((actor, id),) = {(entry["actor"], entry["grant"]) for entry in entries}
    assert actor == "client:backend:shop" and "revoked" in corememory("keys", "--revoke", id)
    assert listed(headers).status_code == 401


def test_an_owner_signs_in_with_a_password_in_a_browser(suite, sign_up):
    user = sign_up()
    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(120_000)
        page.goto(f"{suite.url()}/sign-in?next=/health")
        page.get_by_label("Email").fill(user.email)
        page.get_by_label("Password").fill("wrong")
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("alert")).to_contain_text("do not match", timeout=60_000)
        page.get_by_label("Password").fill(user.password)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url(f"{suite.url()}/health")
        ask = "fetch('v1/list_grants', {method: 'POST', body: '{}'}).then((reply) => reply.json())"
        assert [grant["kind"] for grant in page.evaluate(ask)["owner_grants"]] == ["browser"]
