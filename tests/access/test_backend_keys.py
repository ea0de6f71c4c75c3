import json
from datetime import timedelta
from urllib.parse import quote

import httpx
import pytest

from corememory.access.backend_keys import issue_key, read_keys, revoke_key
from corememory.access.client_names import distinct_name
from corememory.base.errors import InvalidInput, NotFound
from tests.support.server import corememory, serving
from tests.support.shorthand import contents


def post(world, key, user, operation="list_memories", **arguments):
    headers = {"Authorization": f"Bearer {key}"} | ({} if user is None else {"X-Corememory-User": user})
    return world.http.post(f"/v1/{operation}", json=arguments, headers=headers)


def test_a_key_acts_for_any_user_in_any_space_and_is_audited(world):
    key = issue_key(world.services, "shop")
    for uid, space in (("ada", None), ("bob", None), ("bob", "coach")):
        assert (
            post(world, key, uid, "create_memory", content=f"{uid} {space}", space=space).status_code == 200
        )
    assert contents(world.user("ada")) == ["ada None"]
    assert contents(world.user("bob")) == ["bob None"]
    assert contents(world.inside("coach").user("bob")) == ["bob coach"]
    (stored,) = read_keys(world.services)
    entries = world.user("bob").audit_list().entries
    assert {(each.actor, each.grant, each.action, each.space) for each in entries} == {
        ("client:backend:shop", stored.id, "create_memory", space) for space in ("default", "coach")
    }
    assert key.partition(".")[2].encode() not in world.file_bytes() + stored.model_dump_json().encode()


def test_a_key_has_the_scopes_that_are_configured_now_and_is_never_the_owner(sqlite_world):
    world, key = sqlite_world, issue_key(sqlite_world.services)
    world.user().create_memory(id="m", content="Tea")
    world.user().create_memory(id="s", content="Pills", sensitivity="sensitive")
    assert post(world, key, "ada", "get_memory", id="s").status_code == 404
    assert post(world, key, "ada", "delete_memory", id="m").json["error"]["required_scopes"] == [
        "memory:delete"
    ]
    world.configure(backend_scopes="memory:read memory:delete")
    assert post(world, key, "ada", "delete_memory", id="m").status_code == 200
    assert post(world, key, "ada", "list_grants").status_code == 403
    world.configure(backend_scopes="memory:reed")
    assert "COREMEMORY_BACKEND_SCOPES: `memory:reed`" in post(world, key, "ada").json["error"]["message"]


def test_a_key_erases_one_account_and_still_serves_the_others(world):
    key = issue_key(world.services)
    assert post(world, key, "ada", "erase_account", confirm="ada").status_code == 200
    world.deliver(within=3600)
    assert post(world, key, "ada").status_code == 403
    assert post(world, key, "ada", "get_erasure").json["erasure"]
    assert post(world, key, "bob").status_code == 200


def test_a_wrong_expired_or_revoked_key_is_told_which_it_is(world):
    services = world.services
    lasting, brief, leaked = (issue_key(services, None, life) for life in (None, timedelta(days=1), None))
    revoked = revoke_key(services, leaked)
    world.clock.advance(2 * 86400)
    assert revoke_key(services, revoked.id) == revoked
    for key, state in ((lasting[:-2], "unknown"), (brief, "expired"), (leaked, "revoked")):
        refused = post(world, key, "ada")
        assert refused.status_code == 401 and f"backend key is {state}" in refused.json["error"]["message"]
    assert post(world, lasting, "ada").status_code == 200
    with pytest.raises(NotFound):
        revoke_key(services, "nothing")


@pytest.mark.parametrize("uid", ["zoë", "陶芸 家", " a@b.example ", "100%", "a%41", "auth0|1+2"])
def test_any_id_can_be_named_percent_encoded(sqlite_world, uid):
    world, named = sqlite_world, quote(uid, safe="")
    assert post(world, issue_key(world.services), named, "create_memory", content="Tea").status_code == 200
    assert list(world.services.users()) == [uid]
    assert post(world, world.token(uid), named).status_code == 200
    assert post(world, world.token("bob"), named).status_code == 403


@pytest.mark.parametrize(
    ("user", "cause"),
    [
        (None, "is missing"),
        ("", "is missing"),
        ("%61da", "escaped letter"),
        ("zo%EB", "not UTF-8"),
        ("ada%2Fmemories", "no slash"),
        ("~shared", "must be"),
    ],
)
def test_a_header_that_names_nobody_is_refused_with_its_cause(sqlite_world, user, cause):
    error = post(sqlite_world, issue_key(sqlite_world.services), user).json["error"]
    assert (error["code"], error["violations"][0]["path"]) == ("invalid_input", "X-Corememory-User")
    assert cause in error["message"] and not list(sqlite_world.services.users())


def test_no_oauth_client_can_take_a_keys_name(sqlite_world):
    for name in ("backend", "backend:shop"):
        assert distinct_name(sqlite_world.space(), name, "app.example") == f"{name} (app.example)"
    with pytest.raises(InvalidInput, match="client"):
        issue_key(sqlite_world.services, "shop (app.example)")


def test_the_operator_makes_lists_and_revokes_a_key_beside_a_running_server(tmp_path):
    data = ("--data", tmp_path / "data")
    with serving(tmp_path / "data") as server:
        key = corememory("token", "--backend", *data).stdout.strip()

        def send(user):
            headers = {"Authorization": f"Bearer {key}", "X-Corememory-User": user}
            return httpx.post(f"{server.url}/v1/create_memory", json={"content": "Tea"}, headers=headers)

        for spelling in ("zo%C3%AB", "zoë".encode(), "zoë".encode("latin-1")):
            assert send(spelling).status_code == 200
        assert corememory("users", *data).stdout.splitlines()[1].split() == ["3", "0", "1", "zoë"]
        (listed,) = json.loads(corememory("keys", "--json", *data).stdout)["keys"]
        assert (listed["client"], listed["state"]) == ("backend", "active")
        assert "revoked" in corememory("keys", "--revoke", listed["id"], *data).stdout
        assert send("ada").status_code == 401
    assert "BACKEND_SCOPES" in corememory("token", "--backend", "--scope", "memory:read", *data).stderr
    assert "--backend" in corememory("token", *data).stderr
