"""Made from the table, so that a new operation is tried as soon as it is declared."""

import fnmatch
from datetime import timedelta

from corememory.access.caller import OWNER
from corememory.access.tokens import issue_token
from corememory.api.mcp.tools import TOOLS
from corememory.api.oauth.scopes import MEANINGS
from corememory.api.table import table
from tests.support.oauth import browser_for, call_tool, rpc

SCOPES = list(MEANINGS)
PRIVATE = ("zanzibar", "quentin")
FILLERS = {
    "question": "Where do I live?",
    "content": "Plain words",
    "text": "Plain words",
    "body": "Plain words",
    "summary": "Plain words",
    "statement": "Plain words",
    "query": "Where do I live?",
    "relationship_type": "related_to",
    "patch": {},
    "name": "plain",
    "size": 4,
    "offset": 0,
    "data": "AAAA",
    "confirm": "ada",
    "space": "work",
    "memories": [{"content": "Plain words"}],
    **dict.fromkeys(("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"), 0.5),
}
SPECIAL = {
    "release_field": {"path": "/name"},
    "save_template": {"template_name": "Plain", "fields": [{"name": "what", "type": "string"}]},
    "memory_ingest": {"text": "Plain words"},
    "memory_write": {"path": "notes/home"},
    "memory_search": {"query": "Where do I live?"},
}


def test_no_operation_answers_without_a_live_token_of_that_user(sqlite_world):
    world, http = sqlite_world, browser_for(sqlite_world)
    revoked = world.token()
    world.user().revoke_grant(id=world.user().list_grants().owner_grants[0].id)
    expired = issue_token(world.space(), OWNER, timedelta(hours=1))
    assert world.post("get_status", token=expired).status_code == 200
    world.clock.advance(3600)
    bobs_secret_under_adas_name = f"{expired.partition('.')[0]}.{world.token('bob').partition('.')[2]}"
    before = world.documents()
    for token in (None, expired, revoked, bobs_secret_under_adas_name):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        for name in table():
            reply = http.post(f"/v1/{name}", json={}, headers=headers)
            assert (reply.status_code, reply.json()["error"]["code"]) == (401, "unauthenticated"), name
        for name in TOOLS:
            assert rpc(http, token, "tools/call", {"name": name}).status_code == 401, name
    assert world.documents() == before


def grants_that_fall_short(operation):
    if operation.audience != "anyone":
        yield SCOPES
    for needed in operation.needs:
        yield [scope for scope in SCOPES if scope != needed]
    if operation.needs_any:
        yield [s for s in SCOPES if not any(fnmatch.fnmatch(s, pattern) for pattern in operation.needs_any)]
    # Whatever the table says, writing never implies reading, nor reading writing.
    yield [scope for scope in SCOPES if scope.endswith(":read") != (operation.effect == "read")]


def test_each_operation_refuses_each_missing_scope(sqlite_world):
    http = browser_for(sqlite_world)
    sqlite_world.user().set_preferences(patch={"companion": {"enabled": True}})
    for name, operation in table().items():
        for scopes in grants_that_fall_short(operation):
            token = sqlite_world.token("ada", "Claude", scopes)
            assert sqlite_world.post(name, token=token).status_code == 403, (name, scopes)
            if name in TOOLS:
                assert call_tool(http, token, name)["content"][0]["text"].startswith("forbidden:"), name
        if operation.audience == "anyone":
            enough = [
                *operation.needs,
                *(pattern.replace("*", "core") for pattern in operation.needs_any[:1]),
            ]
            reply = sqlite_world.post(name, token=sqlite_world.token("ada", "Claude", enough))
            assert reply.status_code in (200, 400), name


def furnish(world):
    """Give Ada one of everything, and return the ids."""
    ada = world.user()
    world.token("ada", "Zanzibar")
    ada.set_preferences(patch={"companion": {"enabled": True}})
    ada.profile_update(patch={"name": "Quentin"})
    ada.create_memory(id="one", content="I live in Zanzibar.", path="notes/home")
    ada.create_memory(id="two", content="My friend Quentin Blake called.", related_entities=["Quentin Blake"])
    template = ada.save_template(**SPECIAL["save_template"] | {"template_name": "Zanzibar"}).wire()
    return [
        "one",
        "two",
        "talk",
        ada.link_memories(memory_ids=["one", "two"], relationship_type="related_to").link.id,
        ada.memory_ingest(text="Zanzibar was warm.", conversation_id="talk").episode_id,
        ada.list_facts().facts[0].id,
        ada.list_entities().entities[0].id,
        ada.list_grants().grants[0].id,
        ada.suggest_templates(content="Met Quentin Blake, quentin@example.com").suggestion_id,
        template["template"]["id"],
        world.user(client="Zanzibar").forget_memories(memory_ids=["one"]).request_id,
        ada.start_upload(name="zanzibar.txt", size=4).wire()["upload"]["id"],
    ]


def attempts(operation, ids):
    """Arguments that are otherwise in order, with each of the ids in each field that takes one."""
    fields = operation.arguments.model_fields
    base = {name: FILLERS.get(name) for name, field in fields.items() if field.is_required()}
    base |= SPECIAL.get(operation.name, {})
    holders = [
        name for name in fields if name in ("id", "entity", "similar_to") or name.endswith(("_id", "_ids"))
    ]
    if not holders or all(base.values()):
        yield base
    for holder in holders:
        for id in [*ids, "../../ada/memories/one"]:
            named = {name: ids[0] for name in holders if name in base} | {holder: id}
            yield base | {name: [id, ids[1]] if name.endswith("_ids") else id for name, id in named.items()}
    if "path" in fields and "path" not in base:
        yield base | {"path": "notes/home"}


def test_another_users_ids_reach_nothing_of_theirs(sqlite_world):
    world = sqlite_world
    ids = furnish(world)
    world.settle()
    before, bob = world.documents(), world.token("bob")
    world.user("bob").set_preferences(patch={"companion": {"enabled": True}})
    for name, operation in table().items():
        statuses = set()
        for arguments in attempts(operation, ids):
            reply = world.post(name, arguments, bob)
            statuses.add(reply.status_code)
            assert not [word for word in PRIVATE if word in reply.text.lower()], (name, arguments)
        assert statuses <= {200, 400, 403, 404, 409}, name
        assert statuses != {400} or "confirm" in operation.arguments.model_fields, (
            f"Fill in valid arguments for {name}"
        )
    assert world.documents() == before
