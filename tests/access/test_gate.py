import logging
from datetime import timedelta

import pytest

from corememory.access.caller import OWNER, Call, caller_for
from corememory.access.rate_limit import RateLimiter
from corememory.access.retention import drop_expired, overdue_accounts
from corememory.access.tokens import issue_token
from corememory.api.gate import perform
from corememory.base.errors import CoreMemoryError, Forbidden, NotFound, Unavailable
from tests.support.oauth import App, browser_for, rpc

SECRET = "The spare key is under the heron"


def post(world, token, operation, **arguments):
    return world.post(operation, arguments, token)


def trail(user, **arguments):
    return [(entry.actor, entry.action, entry.outcome) for entry in user.audit_list(**arguments).entries]


def stored(world, collection, uid="ada"):
    return [path for path in world.documents(uid) if f"/{collection}/" in f"/{path}"]


def test_each_client_call_and_owner_change_is_audited_without_content(world):
    owner, client = world.user(), world.user(client="Claude")
    owner.create_memory(id="heron", content=SECRET, path="notes/heron")
    owner.list_memories()
    world.clock.advance(1)
    client.memory_search(query="heron")
    world.clock.advance(1)
    with pytest.raises(Forbidden):
        client.delete_memory(id="heron")
    assert trail(owner) == [
        ("client:Claude", "delete_memory", "forbidden"),
        ("client:Claude", "memory_search", "ok"),
        ("owner", "create_memory", "ok"),
    ]
    assert owner.audit_list().entries[1].count == 1
    assert "heron" not in str([world.documents("ada")[path] for path in stored(world, "audit")])


def test_a_client_sees_its_own_entries_and_none_made_with_wider_sight(world):
    world.user().create_memory(content=SECRET)
    world.user(client="Other").list_memories()
    world.user(client="Claude", scopes=["memory:read", "memory.sensitive:read"]).list_memories()
    claude = world.user(client="Claude", scopes=["memory:write", "audit:read"])
    claude.create_memory(content="A note")
    assert trail(claude) == [("client:Claude", "create_memory", "ok")]
    with pytest.raises(Forbidden):
        claude.audit_list(actor="owner")


def test_the_trail_pages_and_filters(world):
    times = []
    for name in "ABABA":
        world.clock.advance(1)
        times.append(world.clock())
        world.user(client=name).list_memories()
    first = world.user().audit_list(limit=2, actor="client:A")
    rest = world.user().audit_list(limit=2, actor="client:A", cursor=first.next_cursor)
    assert (len(first.entries), len(rest.entries), rest.next_cursor) == (2, 1, None)
    assert [actor for actor, _, _ in trail(world.user(), since=times[1], until=times[3])] == [
        "client:A",
        "client:B",
    ]


def test_a_lost_audit_entry_does_not_fail_a_finished_change(sqlite_world, monkeypatch):
    store = sqlite_world.services.store
    commit = store.commit

    def without_audit(writes):
        if any("/audit/" in write.path for write in writes):
            raise Unavailable("The disk is full.")
        return commit(writes)

    monkeypatch.setattr(store, "commit", without_audit)
    assert sqlite_world.user().create_memory(content=SECRET).memory.content == SECRET


def test_an_unexpected_failure_is_internal_and_logged_without_text(sqlite_world, monkeypatch, caplog):
    def broken(*_):
        raise RuntimeError(SECRET)

    monkeypatch.setattr(sqlite_world.services.store, "commit", broken)
    monkeypatch.setattr(logging.getLogger("corememory"), "propagate", True)
    with caplog.at_level(logging.INFO, "corememory"), pytest.raises(CoreMemoryError) as failure:
        sqlite_world.user().create_memory(content=SECRET)
    request = failure.value.message.split()[-1].rstrip(".")
    assert failure.value.code == "internal" and "heron" not in failure.value.message + caplog.text
    assert "RuntimeError" in caplog.text and all(request in line for line in caplog.messages)


def test_an_unknown_operation_is_not_found(sqlite_world):
    with pytest.raises(NotFound, match="remember_all"):
        perform(Call(sqlite_world.space("ada")), "remember_all", {})


def test_an_erased_account_takes_no_call_and_gains_no_entry(world):
    space = world.space("ada")
    eraser, other = issue_token(space, OWNER), issue_token(space, OWNER)
    assert post(world, eraser, "erase_account", confirm="ada").status_code == 200
    with pytest.raises(Forbidden, match="erased"):
        world.user(client="Claude").create_memory(content=SECRET)
    with pytest.raises(Forbidden, match="erased"):
        issue_token(space, OWNER)
    assert post(world, eraser, "get_status").status_code == 200
    assert post(world, eraser, "list_memories").status_code == 403
    assert post(world, other, "get_status").status_code == 401
    assert [path.rpartition("/")[2] for path in world.documents("ada")] == ["erased"]


def test_revoking_a_grant_ends_its_tokens_and_no_others(world):
    space = world.space("ada")
    tokens = {name: issue_token(space, caller_for(name, None)) for name in ("Claude", "Other", None)}
    grants = world.user().list_grants()
    assert sorted(grant.client for grant in grants.grants) == ["Claude", "Other"]
    for grant in [*grants.owner_grants, *(grant for grant in grants.grants if grant.client == "Claude")]:
        world.user().revoke_grant(id=grant.id)
    assert [post(world, token, "list_memories").status_code for token in tokens.values()] == [401, 200, 401]
    with pytest.raises(NotFound):
        world.user().revoke_grant(id="../x")


@pytest.mark.parametrize("uid", ["a.b", "Zoë O'Neil", "語" * 128])
def test_a_token_finds_any_user_id(sqlite_world, uid):
    post(sqlite_world, issue_token(sqlite_world.space(uid), OWNER), "create_memory", content=SECRET)
    assert len(sqlite_world.user(uid).list_memories().memories) == 1


def test_what_has_expired_is_hidden_at_once_and_then_deleted(world):
    space = world.space("ada")
    App(world).connect(browser_for(world, "ada"))
    lasting = issue_token(space, OWNER)
    issue_token(world.space("bob"), OWNER, timedelta(days=1))
    assert {each.uid for each in overdue_accounts(world.services)} == set()
    world.clock.advance(92 * 86400)
    assert trail(world.user()) == []
    assert {each.uid for each in overdue_accounts(world.services)} == {"ada", "bob"}
    drop_expired(space)
    assert {each.uid for each in overdue_accounts(world.services)} == {"bob"}
    assert [len(stored(world, name)) for name in ("audit", "grants", "tokens")] == [0, 1, 1]
    assert post(world, lasting, "list_memories").status_code == 200


def test_the_rate_limit_is_for_each_caller_and_says_when_to_return(sqlite_world):
    world = sqlite_world
    world.configure(requests_per_minute=3)
    claude, other = (world.token(client=name) for name in ("Claude", "Other"))
    replies = [post(world, claude, "list_memories") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert (
        replies[-1].headers["Retry-After"]
        == rpc(browser_for(world), claude, "ping").headers["Retry-After"]
        == "20"
    )
    assert post(world, other, "list_memories").status_code == 200
    assert world.user(client="Claude").list_memories().memories == []
    world.clock.advance(20)
    assert [post(world, claude, "list_memories").status_code for _ in range(2)] == [200, 429]


def test_the_limiter_forgets_the_idlest_caller_and_not_a_busy_one():
    limiter = RateLimiter(max_callers=2)
    assert [limiter.wait(caller, 1, 0) for caller in "abacab"] == [0, 0, 60, 0, 60, 0]


def test_get_profile_over_http_costs_four_reads(sqlite_world, monkeypatch):
    world, store, reads = sqlite_world, sqlite_world.services.store, []
    world.user().create_memory(content="I live in Porto.")
    world.settle("ada")
    token = world.token(client="Claude")

    class Counting:
        def __getattr__(self, name):
            reads.extend([] if name == "commit" else [name])
            return getattr(store, name)

    monkeypatch.setattr(world.services, "store", Counting())
    assert post(world, token, "get_profile").status_code == 200
    assert sorted(reads) == ["get", "get", "get", "query"]
