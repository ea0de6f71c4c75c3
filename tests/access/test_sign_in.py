import pytest

from corememory.access.sign_in import sign_in_link
from tests.support.oauth import BASE, App, browser_for, query_of, rpc

OURS = {"Origin": BASE}


def signed_in(browser):
    return browser.post("/v1/list_grants", json={}, headers=OURS).status_code == 200


def test_a_link_signs_in_one_browser_once(world):
    link = sign_in_link(world.space("ada"), BASE)
    first, second = browser_for(world), browser_for(world)
    first.head(link)
    cookie = first.get(link).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    assert "used already" in second.get(link).text
    assert signed_in(first) and not signed_in(second)
    assert first.get(link).headers["Location"] == f"{BASE}/"


def test_links_and_sessions_expire(sqlite_world):
    link, owner = sign_in_link(sqlite_world.space("ada"), BASE), browser_for(sqlite_world, "ada")
    sqlite_world.clock.advance(3601)
    assert browser_for(sqlite_world).get(link).status_code == 401
    assert signed_in(owner)
    sqlite_world.clock.advance(7 * 86400)
    assert not signed_in(owner)


def test_a_link_followed_from_another_site_asks_first(sqlite_world):
    link, browser = sign_in_link(sqlite_world.space("ada"), BASE), browser_for(sqlite_world)
    assert "another site" in browser.get(link, headers={"Sec-Fetch-Site": "cross-site"}).text
    assert browser.post("/sign-in", data={"link": link}, headers={"Origin": "null"}).status_code == 403
    assert not signed_in(browser)
    browser.post("/sign-in", data={"link": link}, headers=OURS)
    assert signed_in(browser)


def test_signing_in_leads_back_to_the_consent_page(sqlite_world):
    browser, url = browser_for(sqlite_world), App(sqlite_world).url()
    form = query_of(browser.get(url).headers["Location"])
    form["link"] = f" {sign_in_link(sqlite_world.space('ada'), 'http://localhost:1')}\n"
    assert browser.post("/sign-in", data=form, headers=OURS).headers["Location"] == url


@pytest.mark.parametrize("next", ["https://other.example", "//other.example", ".other.example", "/a\r\nX: y"])
def test_signing_in_never_leads_to_another_site(sqlite_world, next):
    reply = browser_for(sqlite_world, "ada").get("/sign-in", params={"next": next})
    assert reply.headers["Location"] == f"{BASE}/"


@pytest.mark.parametrize(
    "origin", [None, "null", "https://other.example", "http://127.0.0.1:9999", "https://app.example"]
)
def test_no_other_page_can_use_the_session(sqlite_world, origin):
    sqlite_world.configure(allowed_origins="https://app.example")
    owner, headers = browser_for(sqlite_world, "ada"), {"Origin": origin} if origin else {}
    assert owner.post("/v1/create_memory", json={"content": "Planted"}, headers=headers).status_code == 403
    assert owner.post("/sign-out", headers=headers).status_code == 403
    assert sqlite_world.user().list_memories().memories == []


def test_the_session_is_no_credential_for_mcp(sqlite_world):
    assert rpc(browser_for(sqlite_world, "ada"), None, "ping", **OURS).status_code == 401


def test_signing_out_ends_the_session_on_the_server(sqlite_world):
    owner, copy = browser_for(sqlite_world, "ada"), browser_for(sqlite_world)
    copy.cookies.set("__session", owner.cookies["__session"])
    assert signed_in(copy)
    owner.post("/sign-out", headers=OURS)
    assert "__session" not in owner.cookies and not signed_in(copy)


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("rebound.example", 403),
        ("localhost.example", 403),
        ("localhost:9", 200),
        ("[::1]:9", 200),
        ("mine.example", 200),
    ],
)
def test_the_embedded_server_answers_only_to_its_own_names(sqlite_world, host, status):
    sqlite_world.configure(public_url="https://mine.example")
    assert browser_for(sqlite_world).get("/sign-in", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "public_url", "base", "path"),
    [
        ({}, "", "https://r-p.cloudfunctions.net/corememory_api", "/corememory_api"),
        ({"X-Forwarded-Host": "p.web.app"}, "", "https://p.web.app", "/"),
        (
            {"X-Forwarded-Host": "p.web.app"},
            "https://app.example/memory/",
            "https://app.example/memory",
            "/memory",
        ),
    ],
)
def test_a_function_keeps_to_its_public_address(sqlite_world, monkeypatch, headers, public_url, base, path):
    monkeypatch.setenv("FUNCTION_TARGET", "corememory_api")
    sqlite_world.configure(public_url=public_url)
    inside = "http://r-p.cloudfunctions.net"
    browser = browser_for(sqlite_world, base=inside)
    browser.headers.update(headers)
    assert f'href="{path.rstrip("/")}/sign-in/page.css"' in browser.get("/sign-in").text
    assert browser.get("/.well-known/openid-configuration").json()["issuer"] == base
    assert (
        browser.get("/oauth/authorize", params=query_of(App(sqlite_world).url(resource=None)))
        .headers["Location"]
        .startswith(f"{base}/sign-in?next=%2Foauth")
    )
    reply = browser.get(sign_in_link(sqlite_world.space("ada"), inside))
    assert reply.headers["Location"] == f"{base}/"
    assert {f"Path={path}", "Secure"} <= set(reply.headers["Set-Cookie"].split("; "))


def test_an_erased_account_can_be_signed_in_to_only_to_see_that_and_start_again(world):
    def post(browser, operation, **arguments):
        return browser.post(f"/v1/{operation}", json=arguments, headers=OURS).status_code

    world.user().erase_account(confirm="ada")
    link, browser, other = sign_in_link(world.space("ada"), BASE), browser_for(world), browser_for(world)
    browser.get(link)
    assert "used already" in other.get(link).text and post(other, "get_erasure") == 401
    assert (post(browser, "get_erasure"), post(browser, "create_memory", content="Hello")) == (200, 403)
    browser.post("/sign-out", headers=OURS)
    assert post(browser, "get_erasure") == 401


def test_the_consent_page_names_all_that_a_scope_gives(sqlite_world):
    page = browser_for(sqlite_world, "ada").get(App(sqlite_world).url()).text
    for words in (
        "city and country",
        "your instructions to assistants",
        "rewrite",
        "marked sensitive, such as",
    ):
        assert words in page
