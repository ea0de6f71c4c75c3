import base64
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.oauth import BASE, CALLBACK, App, browser_for, consent, query_of, rpc, ticked

DEFAULT = ["memory:read", "memory:write", "profile.core:read"]


@pytest.fixture
def app(sqlite_world):
    return App(sqlite_world)


@pytest.fixture
def owner(sqlite_world):
    return browser_for(sqlite_world, "ada")


def error_of(reply):
    assert reply.status_code in (400, 401), reply.text
    return reply.json()["error"]


def test_a_refusal_leads_a_client_to_every_endpoint(app):
    challenge = rpc(app.http, None, "ping").headers["WWW-Authenticate"]
    resource = app.http.get(challenge.split('"')[1]).json()
    server = app.http.get(resource["authorization_servers"][0] + "/.well-known/oauth-authorization-server")
    assert resource["resource"] == f"{BASE}/mcp"
    assert server.json()["token_endpoint"] == f"{BASE}/oauth/token"
    assert server.json()["code_challenge_methods_supported"] == ["S256"]


def test_a_grant_keeps_its_id_through_refreshes_and_stores_no_secret(world):
    app = App(world)
    code = app.code(browser_for(world, "ada"))
    first = app.exchange(code).json()
    (grant,) = world.user().list_grants().grants
    world.clock.advance(3601)
    assert not app.works(first)
    second = app.refresh(first["refresh_token"]).json()
    assert app.works(second)
    assert (grant.client, sorted(grant.scopes), grant.site) == ("Claude", DEFAULT, "claude.example")
    assert [later.id for later in world.user().list_grants().grants] == [grant.id]
    secrets = [
        code,
        *(tokens[kind] for tokens in (first, second) for kind in ("access_token", "refresh_token")),
    ]
    stored = str(world.documents("ada"))
    assert not [secret for secret in secrets if secret.partition(".")[2] in stored]


def test_the_answer_carries_the_state_and_the_issuer(app, owner):
    answer = query_of(consent(owner, app.url()).headers["Location"])
    assert (answer["state"], answer["iss"]) == ("a b&c", BASE)


def test_the_owner_can_decline_a_scope_and_add_another(app, owner):
    tokens = app.connect(owner, ["memory:read", "audit:read", "profile.health:read"])
    assert tokens["scope"] == "memory:read audit:read"
    assert error_of(app.refresh(tokens["refresh_token"], scope="memory:write")) == "invalid_scope"


def test_a_narrowed_refresh_does_not_narrow_the_grant(app, owner):
    narrow = app.refresh(app.connect(owner)["refresh_token"], scope="memory:read").json()
    assert narrow["scope"] == "memory:read"
    assert sorted(app.refresh(narrow["refresh_token"]).json()["scope"].split()) == DEFAULT


def test_sensitive_scopes_start_unticked_and_foreign_ones_are_ignored(app, owner):
    page = owner.get(app.url(scope="openid memory:read memory.sensitive:read profile.health:read"))
    assert ticked(page) == ["memory:read"]
    assert "profile.health:read" in page.text and "openid<" not in page.text


def test_cancelling_or_ticking_nothing_grants_nothing(sqlite_world, app, owner):
    assert (
        query_of(consent(owner, app.url(), decision="deny").headers["Location"])["error"] == "access_denied"
    )
    assert "at least one" in consent(owner, app.url(), allow=[]).text
    assert sqlite_world.user().list_grants().grants == []


def test_a_reused_code_is_refused_and_ends_the_grant(world):
    app = App(world)
    code = app.code(browser_for(world, "ada"))
    tokens = app.exchange(code).json()
    assert app.works(tokens)
    assert error_of(app.exchange(code)) == "invalid_grant"
    assert not app.works(tokens)


def test_a_spent_refresh_token_works_for_an_hour_and_is_then_refused_without_ending_the_grant(world):
    app = App(world)
    shared = app.connect(browser_for(world, "ada"))["refresh_token"]
    first = app.refresh(shared).json()
    world.clock.advance(3000)
    late = app.refresh(shared).json()
    assert app.works(first) and app.works(late)
    assert error_of(App(world).refresh(shared)) == "invalid_grant"
    world.clock.advance(700)
    assert error_of(app.refresh(shared)) == "invalid_grant"
    assert world.user().audit_list().entries[0].outcome == "token_reused"
    assert all(app.works(app.refresh(each["refresh_token"]).json()) for each in (first, late))
    world.user().revoke_grant(id=world.user().list_grants().grants[0].id)
    assert error_of(app.refresh(late["refresh_token"])) == "invalid_grant"


def test_racing_refreshes_all_win_and_of_racing_codes_one_at_most(world):
    app, owner = App(world), browser_for(world, "ada")
    token = app.connect(owner)["refresh_token"]
    with ThreadPoolExecutor(4) as pool:
        assert all(app.works(reply.json()) for reply in pool.map(app.refresh, [token] * 4))
        statuses = [reply.status_code for reply in pool.map(app.exchange, [app.code(owner)] * 4)]
    assert sorted(statuses) == [200, 400, 400, 400]


@pytest.mark.parametrize(
    ("asked", "given"), [("offline_access", DEFAULT), ("openid memory:read", ["memory:read"])]
)
def test_a_refresh_may_name_scopes_that_are_not_ours(app, owner, asked, given):
    tokens = app.refresh(app.connect(owner)["refresh_token"], scope=asked).json()
    assert sorted(tokens["scope"].split()) == given


@pytest.mark.parametrize(
    "uri",
    [
        "https://other.example/callback",
        CALLBACK + "/more",
        CALLBACK + "?x=1",
        "https://claude.example:8/callback",
    ],
)
def test_a_wrong_redirect_uri_is_never_followed(app, owner, uri):
    reply = owner.get(app.url(redirect_uri=uri))
    assert reply.status_code == 400 and "Location" not in reply.headers
    assert error_of(app.exchange(app.code(owner), redirect_uri=uri)) == "invalid_grant"


def test_a_desktop_app_may_come_back_on_any_port(sqlite_world, owner):
    app = App(sqlite_world, redirect_uris=["http://127.0.0.1:3000/done"])
    app.callback = "http://127.0.0.1:49152/done"
    assert app.works(app.connect(owner))


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"resource": "https://other.example/mcp"}, "invalid_target"),
        ({"code_challenge": None, "code_challenge_method": None}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"response_type": "token"}, "unsupported_response_type"),
    ],
)
def test_a_faulty_request_goes_back_to_the_client_only_past_an_owner(app, owner, changes, error):
    assert query_of(owner.get(app.url(**changes)).headers["Location"])["error"] == error
    assert app.http.get(app.url(**changes)).status_code == 400


def test_a_code_needs_its_verifier_its_resource_and_its_client(sqlite_world, app, owner):
    code = app.code(owner)
    assert error_of(app.exchange(code, code_verifier="w" * 50)) == "invalid_grant"
    assert error_of(app.exchange(code, code_verifier=None)) == "invalid_request"
    assert error_of(app.exchange(code, resource="https://other.example/mcp")) == "invalid_target"
    assert error_of(App(sqlite_world).exchange(code)) == "invalid_grant"
    assert app.works(app.exchange(code).json())


def test_codes_and_idle_refresh_tokens_lapse(sqlite_world, app, owner):
    code, tokens = app.code(owner), app.connect(owner)
    sqlite_world.clock.advance(301)
    assert error_of(app.exchange(code)) == "invalid_grant"
    sqlite_world.clock.advance(90 * 86400)
    assert error_of(app.refresh(tokens["refresh_token"])) == "invalid_grant"
    assert sqlite_world.user().list_grants().grants == []


def test_an_access_token_is_good_only_at_its_audience(sqlite_world, app, owner):
    tokens = app.connect(owner, resource=None)
    bearer = {"Authorization": f"Bearer {tokens['access_token']}"}
    assert app.works(tokens)
    assert app.http.post("/v1/list_memories", json={}, headers=bearer).status_code == 401
    sqlite_world.configure(public_url="https://memory.example")
    assert not app.works(tokens)


def test_one_kind_of_token_never_stands_for_another(app, owner):
    tokens = app.connect(owner)
    for secret in (tokens["refresh_token"], app.code(owner), owner.cookies["__session"]):
        assert not app.works({"access_token": secret})
    assert error_of(app.refresh(tokens["access_token"])) == "invalid_grant"
    cookie = {"Cookie": f"__session={tokens['access_token']}", "Origin": BASE}
    assert app.http.post("/v1/list_grants", json={}, headers=cookie).status_code == 401


@pytest.mark.parametrize("kind", ["access_token", "refresh_token"])
def test_a_client_can_end_its_own_grant_and_no_other(sqlite_world, app, owner, kind):
    tokens = app.connect(owner)
    App(sqlite_world).revoke(tokens[kind])
    assert app.works(tokens)
    assert app.revoke(tokens[kind]).status_code == app.revoke("unknown").status_code == 200
    assert not app.works(tokens)
    assert error_of(app.refresh(tokens["refresh_token"])) == "invalid_grant"


def test_a_client_with_a_secret_must_show_it(sqlite_world, owner):
    app = App(sqlite_world, token_endpoint_auth_method="client_secret_post")
    code = app.code(owner)
    assert (
        error_of(app.exchange(code)) == error_of(app.exchange(code, client_secret="no")) == "invalid_client"
    )
    registered = json.loads(base64.urlsafe_b64decode(app.info["client_id"] + "=="))
    public = base64.urlsafe_b64encode(json.dumps(registered | {"secret_hash": ""}).encode()).decode()
    assert error_of(app.exchange(code, client_id=public)) == "invalid_grant"
    assert app.works(app.exchange(code, client_secret=app.info["client_secret"]).json())


@pytest.mark.parametrize(
    "uris",
    [
        [],
        ["http://plain.example/cb"],
        ["javascript:alert(1)"],
        [CALLBACK + "#x"],
        ["https://a@b.example/"],
        ["/cb"],
        7,
    ],
)
def test_unsafe_redirect_uris_cannot_be_registered(app, uris):
    assert error_of(app.http.post("/oauth/register", json={"redirect_uris": uris})) == "invalid_redirect_uri"


def test_malformed_requests_get_oauth_errors(app, owner):
    assert error_of(app.http.post("/oauth/register", content=b"{")) == "invalid_client_metadata"
    assert error_of(app.http.post("/oauth/register", json=[1])) == "invalid_client_metadata"
    assert error_of(app.exchange("cm_é.x", client_id="é")) == "invalid_client"
    assert error_of(app.exchange("cm_é.x")) == "invalid_grant"
    assert error_of(app.exchange("x", grant_type='pass"wörd')) == "unsupported_grant_type"
    assert owner.get("/oauth/authorize").status_code == owner.get(app.url(client_id="e30")).status_code == 400


def test_a_client_name_stays_text(sqlite_world, owner):
    page = owner.get(App(sqlite_world, client_name="<img src=x>\u202e\n{{ 6 * 7 }}").url())
    assert "&lt;img src=x&gt; {{ 6 * 7 }}" in page.text and "<img src=x" not in page.text


def test_another_site_cannot_take_a_connected_clients_name(sqlite_world, app, owner):
    app.connect(owner)
    App(sqlite_world, redirect_uris=["https://other.example/cb"]).connect(owner)
    App(sqlite_world).connect(owner)
    names = sorted(grant.client for grant in sqlite_world.user().list_grants().grants)
    assert names == ["Claude", "Claude (other.example)"]


def test_consent_counts_only_from_our_own_form(sqlite_world, app, owner):
    assert owner.post(app.url(), data={"decision": "allow", "allow": "memory:read"}).status_code == 403
    assert consent(owner, app.url(), headers={"Origin": "https://other.example"}).status_code == 403
    assert owner.get(app.url(decision="allow", allow="memory:read")).status_code == 200
    assert sqlite_world.user().list_grants().grants == []
    assert "frame-ancestors 'none'" in owner.get(app.url()).headers["Content-Security-Policy"]
