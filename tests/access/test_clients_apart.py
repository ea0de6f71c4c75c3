"""A client gets no more than its latest consent, and nothing of another client's."""

from datetime import timedelta

import pytest

from corememory.base.errors import Forbidden
from tests.support.oauth import BASE, App, browser_for


def names(world):
    return sorted(grant.client for grant in world.user().list_grants().grants)


def test_a_new_consent_replaces_the_old_grant(world):
    owner, app, again = browser_for(world, "ada"), App(world), App(world)
    wide = app.connect(owner, ["memory:read", "memory:write"])
    assert "takes the place" in owner.get(again.url()).text
    narrow = again.connect(owner, ["memory:read"])
    assert again.works(narrow) and not app.works(wide)
    assert app.refresh(wide["refresh_token"]).json()["error"] == "invalid_grant"
    assert [grant.scopes for grant in world.user().list_grants().grants] == [["memory:read"]]


def test_an_app_cannot_take_a_name_that_another_client_has_had(world):
    owner = browser_for(world, "ada")
    world.token(client="Token")
    world.user().revoke_grant(id=world.user().list_grants().grants[0].id)
    world.user(client="Library").memory_write(path="notes/a", body="Mine.")
    for name in ("Token", "Library", "MCP", "Free", "Library"):
        App(world, client_name=name).connect(owner)
    assert names(world) == ["Free", *(f"{name} (claude.example)" for name in ("Library", "MCP", "Token"))]


def test_a_tab_acts_only_for_the_user_that_it_shows(sqlite_world):
    browser = browser_for(sqlite_world, "zoë")

    def save(shown):
        headers = {"Origin": BASE, "X-Corememory-User": shown}
        return browser.post("/v1/create_memory", json={"content": "Hello"}, headers=headers)

    assert save("zo%C3%AB").status_code == 200
    assert "Someone else has signed in" in save("ada").json()["error"]["message"]
    assert len(sqlite_world.user("zoë").list_memories().memories) == 1


def test_making_a_memory_expire_sooner_needs_the_scope_to_delete(world):
    ada, client = world.user(), world.user(client="Quill")
    week, day = (world.clock() + timedelta(days=days) for days in (7, 1))
    ada.memory_write(path="notes/car", body="My car is blue.")
    ada.create_memory(id="m", content="Tea", expires=week)
    with pytest.raises(Forbidden, match="memory:delete"):
        client.update_memory(id="m", patch={"expires": day.isoformat()})
    with pytest.raises(Forbidden, match="memory:delete"):
        client.memory_write(path="notes/car", body="x", frontmatter={"expires": "2001-01-01"})
    assert client.update_memory(id="m", patch={"expires": None}).memory.expires is None
    assert client.create_memory(content="For a day", expires=day).memory.expires == day
    deleter = world.user(client="Quill", scopes=["memory:read", "memory:write", "memory:delete"])
    assert deleter.update_memory(id="m", patch={"expires": day.isoformat()}).memory.expires == day
