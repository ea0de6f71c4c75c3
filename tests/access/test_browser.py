"""The sign-in and consent pages in a real Chromium."""

import pytest
from playwright.sync_api import expect
from werkzeug import Response

from corememory.access.sign_in import sign_in_link
from tests.support.console import chromium
from tests.support.oauth import App, query_of, serving


@pytest.fixture
def page():
    with chromium() as browser:
        yield browser.new_page()


def test_an_owner_signs_in_declines_a_scope_and_is_sent_back(sqlite_world, page):
    problems = []
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    with serving(sqlite_world.http.application) as url, serving(Response("Connected")) as callback:
        app = App(sqlite_world, client_name="<b>Claude</b>", redirect_uris=[f"{callback}/done"])
        page.goto(f"{url}/oauth/authorize?{app.url(resource=None).partition('?')[2]}")
        page.get_by_label("Paste the link").fill(sign_in_link(sqlite_world.space("ada"), url))
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("heading")).to_have_text("Connect <b>Claude</b> to your memory?")
        page.get_by_label("Add memories and templates").uncheck()
        page.get_by_text("Allow more").click()
        page.get_by_label("Fill in and change that profile").check()
        page.get_by_role("button", name="Allow").click()
        page.wait_for_url(f"{callback}/done*")
    tokens = app.exchange(query_of(page.url)["code"], resource=None).json()
    assert tokens["scope"] == "profile.core:read profile.core:write memory:read"
    assert problems == []


def test_a_page_on_another_port_cannot_use_the_session(sqlite_world, page):
    with serving(sqlite_world.http.application) as url:
        page.goto(sign_in_link(sqlite_world.space("ada"), url))
        form = f'<form method="post" action="{url}/sign-out"><button>Go</button></form>'
        with serving(Response(form, mimetype="text/html")) as neighbour:
            page.goto(neighbour)
            page.get_by_role("button").click()
            expect(page.get_by_text("did not come from one of this server's own pages")).to_be_visible()
    assert len(sqlite_world.user().list_grants().owner_grants) == 1
