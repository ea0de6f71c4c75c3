"""Google's part is played by a key of our own, served on loopback."""

import time

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from werkzeug import Response

from corememory.api import id_tokens
from tests.support import manual
from tests.support.oauth import BASE, browser_for, serving

KEY, OTHER_KEY = (rsa.generate_private_key(65537, 2048) for _ in range(2))
ACCOUNT = "backend@shop.iam.gserviceaccount.com"
USER = {"iss": "https://securetoken.google.com/shop", "aud": "shop", "sub": "ada"}
BACKEND = {
    "iss": "https://accounts.google.com",
    "aud": "https://us-central1-shop.cloudfunctions.net/corememory_api",
    "sub": "1234",
    "email": ACCOUNT,
    "email_verified": True,
}


@pytest.fixture(scope="module")
def keys_url():
    key = jwt.algorithms.RSAAlgorithm.to_jwk(KEY.public_key())
    with serving(Response('{"keys": [{"kid": "k", "use": "sig", ' + key[1:] + "]}")) as url:
        yield url


@pytest.fixture
def http(sqlite_world, keys_url, monkeypatch):
    monkeypatch.setattr(id_tokens, "FIREBASE_KEYS", keys_url)
    monkeypatch.setattr(id_tokens, "GOOGLE_KEYS", keys_url)
    monkeypatch.delenv("FIREBASE_AUTH_EMULATOR_HOST", raising=False)
    sqlite_world.services.project = "shop"
    sqlite_world.configure(backend_accounts=f"other@shop.example, {ACCOUNT}", web_api_key="key")
    return browser_for(sqlite_world)


def token(claims, key=KEY, algorithm="RS256", **changes):
    now = int(time.time())
    claims = {"iat": now, "auth_time": now, "exp": now + 3600} | claims | changes
    return jwt.encode(claims, key, algorithm, {"kid": "k"})


def post(http, bearer, operation="list_memories", user=None, **arguments):
    headers = {"Authorization": f"Bearer {bearer}"} | ({"X-Corememory-User": user} if user else {})
    return http.post(f"/v1/{operation}", json=arguments, headers=headers)


def test_a_firebase_user_is_the_owner_of_their_own_space_alone(sqlite_world, http):
    assert post(http, token(USER), "create_memory", content="Mine").status_code == 200
    assert sqlite_world.user("ada").list_memories().memories[0].source.actor == "owner"
    assert post(http, token(USER, sub="bob"), user="ada").status_code == 403


@pytest.mark.parametrize(
    "changes",
    [
        {"aud": "another"},
        {"iss": "https://securetoken.google.com/another"},
        {"exp": 1},
        {"sub": None},
        {"key": OTHER_KEY},
        {"key": "s" * 32, "algorithm": "HS256"},
        {"key": None, "algorithm": "none"},
    ],
)
def test_an_id_token_must_be_signed_current_and_for_this_project(http, changes):
    assert post(http, token(USER, **changes)).status_code == 401


def test_unsigned_tokens_pass_only_while_the_data_is_emulated_too(http, monkeypatch):
    unsigned = token(USER, None, "none")
    monkeypatch.setenv("FIREBASE_AUTH_EMULATOR_HOST", "127.0.0.1:9099")
    monkeypatch.delenv("FIRESTORE_EMULATOR_HOST", raising=False)
    assert post(http, unsigned).status_code == 401
    monkeypatch.setenv("FIRESTORE_EMULATOR_HOST", "127.0.0.1:8080")
    assert post(http, unsigned).status_code == 200
    assert post(http, token(USER, None, "none", exp=1)).status_code == 401


def test_the_backend_acts_for_any_user_with_its_configured_scopes(sqlite_world, http):
    assert (
        post(http, token(BACKEND), "create_memory", "bob", id="m", content="Ordered tea").status_code == 200
    )
    assert sqlite_world.user("bob").audit_list().entries[0].actor == f"client:{ACCOUNT}"
    assert post(http, token(BACKEND), "delete_memory", "bob", id="m").status_code == 403
    assert post(http, token(BACKEND), "list_grants", "bob").status_code == 403
    assert post(http, token(BACKEND), "erase_account", "bob", confirm="bob").status_code == 200


def test_the_manuals_backend_sends_a_token_for_the_servers_address(sqlite_world, http, monkeypatch):
    monkeypatch.setattr("google.oauth2.id_token.fetch_id_token", lambda _, url: token(BACKEND, aud=url))
    code = manual.example("reference/access.md", "python", "fetch_id_token")
    with serving(sqlite_world.http.application) as url:
        sqlite_world.configure(public_url=url)
        exec(code.replace("https://REGION-PROJECT.cloudfunctions.net/corememory_api", url), {})
    (entry,) = sqlite_world.user("ada").audit_list().entries
    assert (entry.actor, entry.action, entry.outcome) == (f"client:{ACCOUNT}", "create_memory", "ok")


@pytest.mark.parametrize(
    ("changes", "user", "status"),
    [
        ({"email": "stranger@shop.example"}, "ada", 403),
        ({"email_verified": False}, "ada", 403),
        ({"aud": BASE}, "ada", 401),
        ({"key": OTHER_KEY}, "ada", 401),
        ({}, None, 400),
        ({}, "ada/memories/x", 400),
        ({}, "~shared", 400),
    ],
)
def test_the_backend_must_be_listed_and_name_a_user(http, changes, user, status):
    assert post(http, token(BACKEND, **changes), user=user).status_code == status


def test_a_service_account_encodes_an_id_and_still_reaches_a_user_it_named_unencoded(sqlite_world, http):
    sqlite_world.user("a%41").create_memory(content="Earlier")
    for named in ("zo%C3%AB", "a%41", "a%2541"):
        assert post(http, token(BACKEND), "create_memory", named, content="Tea").status_code == 200
    counts = {
        uid: len(sqlite_world.user(uid).list_memories().memories) for uid in sqlite_world.services.users()
    }
    assert counts == {"zoë": 1, "a%41": 3}


def test_keys_that_cannot_be_fetched_are_an_outage_and_no_refusal(http, monkeypatch):
    with serving(Response(status=500)) as url:
        monkeypatch.setattr(id_tokens, "FIREBASE_KEYS", url)
        assert post(http, token(USER)).status_code == 503


def test_only_a_recent_firebase_sign_in_starts_a_session(http):
    def sign_in(id_token):
        return http.post("/sign-in", data={"id_token": id_token}, headers={"Origin": BASE}).status_code

    assert sign_in(token(USER, auth_time=int(time.time()) - 3600)) == sign_in(token(BACKEND)) == 401
    assert "__session" not in http.cookies
    assert sign_in(token(USER)) == 303
    assert http.post("/v1/list_grants", json={}, headers={"Origin": BASE}).json()["owner_grants"]
