"""A bound client may also be granted the default space's profile."""

import json

from corememory.access.caller import DEFAULT_GRANT
from tests.support.coaching import coaching, tell

SHARING = [*DEFAULT_GRANT, "profile.default:read"]


def test_a_name_and_a_language_are_told_once_and_nothing_else_is_shared(world):
    world.services.app = coaching()
    ada, coach = world.user(), world.inside("coach").user(client="Coach", scopes=SHARING)
    ada.create_memory(content="My name is Ada Quill. I speak Estonian. The zorblat leaks.")
    ada.profile_update(patch={"ai_instructions": "Answer in verse."})
    ada.profile_update(namespace="app", patch={"diet": "vegan", "injuries": ["quenby"]})
    ada.create_memory(content="I love rowing.")
    tell(coach, "70 kilos", "weight_kg", 70)
    profile, brief = coach.get_profile(), coach.context_brief(focus="zorblat")
    assert profile.core == coach.profile_get().profile
    assert (profile.core.name, profile.core.languages[0].code) == ("Ada Quill", "et")
    assert profile.core.interests == ["rowing"] and "name" not in profile.gaps
    assert profile.app == brief.profile["app"] == {"diet": "vegan", "weight_kg": 70}
    assert (brief.profile["name"], brief.instructions) == ("Ada Quill", "Answer in verse.")
    assert profile.statistics.total_memories == 1
    assert not [word for word in ("zorblat", "quenby") if word in json.dumps([profile.wire(), brief.wire()])]
    for without in (world.inside("coach").user(), world.inside("coach").user(client="Plain")):
        assert without.get_profile().core.name == ""


def test_the_higher_layer_stands_and_within_a_layer_the_spaces_own(world):
    ada, inside = world.user(), world.inside("coach").user()
    ada.profile_update(patch={"name": "Ada Quill", "pronouns": "she/her"})
    ada.create_memory(content="I live in Porto, Portugal. I work at Acme.")
    inside.create_memory(content="My name is Addie. I live in Tartu.")
    inside.profile_update(patch={"pronouns": None})
    core = world.inside("coach").user(client="Coach", scopes=SHARING).profile_get().wire()["profile"]
    assert (core["name"], core["location"], core["work"]) == (
        *("Ada Quill", {"city": "Tartu"}, {"organization": "Acme"}),
    )
    assert "pronouns" not in core


def test_a_client_is_told_that_the_owner_holds_a_field_in_the_default_space(world):
    world.user().profile_update(patch={"name": "Ada Quill"})
    coach = world.inside("coach").user(client="Coach", scopes=[*SHARING, "profile.core:write"])
    outcome = coach.profile_update(patch={"name": "Addie", "pronouns": "she/her"})
    assert (outcome.changed, outcome.skipped) == (["/pronouns"], ["/name"])
