"""A client is bound to one space, by its token or at consent. The owner may use any."""

import pytest

from corememory.api.table import table
from corememory.base.errors import Forbidden, InvalidInput
from tests.support.oauth import App, browser_for, call_tool, consent, query_of, rpc


def city_of(user, **arguments):
    return user.profile_get(**arguments).wire()["profile"].get("location", {}).get("city")


def test_each_space_has_its_own_memories_facts_and_profile(world):
    ada = world.user()
    ada.create_memory(id="home", content="I live in Porto.")
    ada.create_memory(id="home", content="I live in Tartu.", space="coach")
    assert [city_of(ada, space=name) for name in (None, "default", "coach", "new")] == [
        *("Porto", "Porto", "Tartu", None)
    ]
    assert [fact.object for fact in ada.list_facts(space="coach").facts] == ["Tartu"]
    assert [(each.name, each.memories) for each in ada.list_spaces().spaces] == [("default", 1), ("coach", 1)]


def test_a_token_works_in_its_space_and_no_other(world):
    world.user().create_memory(content="I live in Porto.")
    bound, unbound = world.inside("coach").token(client="Coach"), world.token(client="Quill")
    assert world.post("create_memory", {"content": "I live in Tartu."}, bound).status_code == 200
    for token, space, city in ((bound, "coach", "Tartu"), (unbound, "default", "Porto")):
        for arguments in ({}, {"space": space}, {"space": None}):
            assert world.post("profile_get", arguments, token).json["profile"]["location"] == {"city": city}
    for token, space in ((bound, "default"), (bound, "other"), (unbound, "coach")):
        reply = world.post("create_memory", {"content": "Lost", "space": space}, token)
        assert reply.status_code == 403 and "only the space" in reply.json["error"]["message"]
    assert [each.memories for each in world.user().list_spaces().spaces] == [1, 1]
    assert {grant.client: grant.space for grant in world.user().list_grants().grants} == {
        "Coach": "coach",
        "Quill": "default",
    }


def test_no_operation_lets_a_client_into_another_space(sqlite_world):
    scopes = ["memory:read memory:write memory:delete audit:read profile.core:read profile.core:write"]
    client = sqlite_world.inside("coach").user(client="Coach", scopes=scopes)
    for name in table():
        with pytest.raises(Forbidden):
            client.call(name, {"space": "default"})


@pytest.mark.parametrize("name", ["", "a/b", "..", "-a", "é", "x" * 65, "a\n", 7, ["a"]])
def test_a_bad_name_is_refused_by_the_rule(sqlite_world, name):
    with pytest.raises(InvalidInput, match="^space: "):
        sqlite_world.user().create_memory(content="Lost", space=name)
    with pytest.raises(InvalidInput, match="^space: must be 1 to 64"):
        sqlite_world.memory.user("ada", "Coach", space=name)
    assert len(sqlite_world.user().list_spaces().spaces) == 1


def test_an_operation_on_the_whole_account_takes_no_space(sqlite_world):
    sqlite_world.user().create_memory(content="Kept")
    with pytest.raises(InvalidInput, match="space"):
        sqlite_world.user().erase_account(confirm="ada", space="coach")
    assert sqlite_world.user().list_memories().memories


def test_consent_binds_a_client_and_the_bond_outlasts_a_refresh(world):
    world.user().create_memory(content="I live in Porto.")
    app, browser = App(world), browser_for(world, "ada")
    refused = consent(browser, app.url(), space="my coach")
    assert refused.status_code == 200 and "The name of a space must be" in refused.text
    assert world.user().list_grants().grants == []

    code = query_of(consent(browser, app.url(), space="coach").headers["Location"])["code"]
    token = app.refresh(app.exchange(code).json()["refresh_token"]).json()["access_token"]
    call_tool(app.http, token, "create_memory", content="I live in Tartu.")
    assert call_tool(app.http, token, "profile_get", space="default")["isError"]
    assert (city_of(world.user()), city_of(world.user(), space="coach")) == ("Porto", "Tartu")
    assert 'name="space" value="coach"' in browser.get(app.url()).text


def test_only_a_caller_with_a_choice_of_spaces_is_offered_one_over_mcp(sqlite_world):
    for client, offered in ((None, True), ("Coach", False)):
        reply = rpc(browser_for(sqlite_world), sqlite_world.token(client=client), "tools/list").json()
        assert {"space" in tool["inputSchema"]["properties"] for tool in reply["result"]["tools"]} == {
            offered
        }


def test_the_owners_audit_trail_covers_every_space_and_outlasts_one(world):
    for name in ("default", "coach"):
        world.inside(name).user(client="Quill").create_memory(content="Plain words")
    world.user().delete_space(space="coach")
    for arguments, spaces in (({}, {"default", "coach"}), ({"space": "coach"}, {"coach"})):
        assert {
            each.space for each in world.user().audit_list(actor="client:Quill", **arguments).entries
        } == spaces
    assert [each.action for each in world.user().audit_list(space="coach").entries] == ["create_memory"]
