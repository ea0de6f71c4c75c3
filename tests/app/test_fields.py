"""The app's fields behave as the built-in ones do."""

import json

import pytest

from corememory.access.caller import DEFAULT_GRANT
from corememory.base.errors import Forbidden, InvalidInput
from tests.support.coaching import coaching, tell
from tests.support.oauth import browser_for, call_tool, rpc

WRITER = [*DEFAULT_GRANT, "profile.app:write"]
TRUSTED = [*WRITER, "memory.sensitive:read", "memory.sensitive:write"]


def test_a_writers_facts_fill_each_type_with_evidence_wherever_the_profile_is_read(world, ada):
    assert {"diet", "weight_kg", "injuries"} < set(ada.get_profile().gaps) and ada.get_profile().app == {}
    coach = world.user(client="Coach")
    said = tell(coach, "I don't eat meat", "diet", "Vegetarian").memory
    tell(coach, "scale says seventy two and a half", "weight_kg", 72.5)
    tell(coach, "the race is on 14 March", "race_date", "14 March", created_at="2024-12-01T10:00:00Z")
    tell(coach, "No, I don't have a gym", "has_gym", False)
    tell(coach, "My coach Ana Reis says hi", "coach", "Ana Reis")
    tell(coach, "first a sub 4 marathon", "goal", "sub 4 marathon")
    tell(coach, "and some day an ultra", "goal", "ultra")
    expected = {
        "diet": "vegetarian",
        "weight_kg": 72.5,
        "race_date": "2025-03-14",
        "has_gym": False,
        "coach": "Ana Reis",
        "goal": ["ultra", "sub 4 marathon"],
    }
    assert coach.get_profile().app == coach.profile_get().extensions["app"] == expected
    assert coach.context_brief().profile["app"] == world.documents()["system/core"]["app"] == expected
    assert not set(expected) & set(coach.get_profile().gaps)
    origin = ada.get_profile().host.app_provenance["/diet"]
    assert (origin.actor, origin.evidence[0].wire()) == (
        "client:Coach",
        {"memory_id": said.id, "quote": "I don't eat meat"},
    )
    assert [fact.object for fact in coach.list_facts(predicate="goal").facts] == expected["goal"]


def test_a_newer_value_ends_the_older_until_it_is_deleted_or_rejected(world, ada):
    for kilos in (-7.25, 7.25, 72.5):
        newest = tell(ada, f"weighed in, day {kilos * 4}", "weight_kg", kilos).memory
    assert [fact.object for fact in ada.list_facts(predicate="weight_kg").facts] == ["72.5"]
    ada.delete_memory(id=newest.id)
    assert ada.get_profile().app == {"weight_kg": 7.25}
    ada.reject_fact(id=ada.get_profile().host.app_provenance["/weight_kg"].inferred[0].fact_id)
    tell(ada, "seven and a quarter again", "weight_kg", "7.250")
    assert ada.get_profile().app == {"weight_kg": -7.25}


def test_an_ending_empties_a_field_or_takes_an_item_from_a_list(ada):
    for goal in ("marathon", "ultra"):
        tell(ada, f"aiming at the {goal}", "goal", goal)
    tell(ada, "gave up on the ultra", "goal", "ultra", ends=True)
    ada.create_memory(content="I'm vegan.")
    assert ada.get_profile().app == {"diet": "vegan", "goal": ["marathon"]}
    ada.create_memory(content="I'm pescatarian now.")
    assert (ada.get_profile().app, ada.get_profile().profile.diet) == ({"goal": ["marathon"]}, "pescatarian")


@pytest.mark.parametrize(
    ("text", "predicate", "value", "fields", "code"),
    [
        ("meat only for me", "diet", "carnivore", {}, "wrong_value"),
        ("I am quite heavy", "weight_kg", "heavy", {}, "wrong_value"),
        ("it is some time in May", "race_date", "May", {}, "wrong_value"),
        ("she trains me well", "coach", "Ana Reis", {}, "value_missing"),
        ("my sister is vegan", "diet", "vegan", {}, "about_another"),
        ("I am not vegan", "diet", "vegan", {}, "denial"),
        ("You eat no meat", "diet", "vegetarian", {"context": {"role": "assistant"}}, "not_the_owner"),
    ],
)
def test_a_fact_that_does_not_fit_is_refused_with_its_reason(
    sqlite_world, text, predicate, value, fields, code
):
    sqlite_world.services.app = coaching()
    ada = sqlite_world.user()
    assert [each.code for each in tell(ada, text, predicate, value, **fields).refused_facts] == [code]
    assert ada.get_profile().app == {}


def test_a_normalised_value_still_needs_its_quote(ada):
    facts = [{"predicate": "weight_kg", "object": "70", "quote": "seventy kilos"}]
    assert ada.create_memory(content="Hello", facts=facts).refused_facts[0].code == "quote_missing"


def test_the_owners_word_wins_until_it_is_released(world, ada):
    coach = world.user(client="Coach", scopes=WRITER)
    assert coach.profile_update(namespace="app", patch={"diet": "VEGAN", "has_gym": True}).changed == [
        *("/diet", "/has_gym")
    ]
    ada.profile_update(namespace="app", patch={"diet": "omnivore", "weight_kg": None})
    assert coach.profile_update(namespace="app", patch={"diet": "vegan"}).skipped == ["/diet"]
    world.clock.advance(-3600)
    ada.profile_update(namespace="app", patch={"coach": "Ana"})
    coach.create_memory(content="I'm vegetarian.")
    tell(coach, "70 kilos", "weight_kg", 70)
    tell(coach, "Bo trains me now", "coach", "Bo")
    profile = ada.get_profile()
    assert profile.app == {"diet": "omnivore", "has_gym": True, "coach": "Ana"} and not profile.profile.diet
    assert ("app", "/coach", "Bo") in [(s.namespace, s.path, s.value) for s in profile.host.suggestions]
    assert not [f for f in coach.context_brief(focus="dinner").facts if f.predicate == "diet"]
    ada.release_field(path="/diet", namespace="app")
    ada.release_field(path="/weight_kg")
    assert ada.get_profile().app.items() > {"diet": "vegetarian", "weight_kg": 70}.items()
    ada.clear_profile()
    assert ada.get_profile().app == {}


@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        ({"shoes": "Vomero"}, "patch.shoes: is not a field of the app; its fields are diet, weight_kg"),
        ({"diet": "keto"}, "patch.diet: must be one of: omnivore, vegetarian, vegan"),
        ({"weight_kg": "70"}, "must be a number"),
        ({"weight_kg": True}, "must be a number"),
        ({"has_gym": "yes"}, "must be true or false"),
        ({"race_date": "2027-02-30"}, "must be a date as YYYY-MM-DD"),
        ({"goal": "ultra"}, "must be a list"),
        ({"goal": [{"a": 1}]}, "must hold only items that are a text"),
        ({"coach": " "}, "must not be empty"),
        ({"coach": {"name": "Ana"}}, "must be a text"),
    ],
)
def test_a_wrong_patch_changes_nothing(sqlite_world, patch, cause):
    sqlite_world.services.app = coaching()
    with pytest.raises(InvalidInput, match=cause):
        sqlite_world.user().profile_update(namespace="app", patch={"injuries": ["knee"]} | patch)
    assert "system/host" not in sqlite_world.documents()


def test_writing_needs_the_namespaces_scope_and_a_definition(world):
    with pytest.raises(InvalidInput, match="no corememory.yaml defines any"):
        world.user().profile_update(namespace="app", patch={"diet": "vegan"})
    world.services.app = coaching()
    for scopes, field, needed in (
        (["profile.core:write"], {"diet": "vegan"}, "profile.app:write"),
        (WRITER, {"injuries": ["knee"]}, "memory.sensitive:write"),
    ):
        with pytest.raises(Forbidden, match=needed):
            world.user(client="Coach", scopes=scopes).profile_update(namespace="app", patch=field)
    blind = world.user(client="Coach", scopes=["profile.app:write"])
    assert blind.profile_update(namespace="app", patch={"diet": "vegan"}).gaps == []


def test_a_sensitive_field_follows_the_sensitive_scope(world, ada):
    tell(ada, "zorblat still twinges", "injuries", "zorblat")
    tell(ada, "and my quenby too", "injuries", "quenby", sensitivity="sensitive")
    tell(ada, "88 kilos, between us", "weight_kg", 88, sensitivity="sensitive")
    trusted, default = world.user(client="Physio", scopes=TRUSTED), world.user(client="Quill")
    assert trusted.get_profile().app == trusted.context_brief().profile["app"]
    assert trusted.get_profile().app == {"injuries": ["quenby", "zorblat"]}
    documents = world.documents()
    assert documents["system/sensitive"] == {"app": {"injuries": ["quenby", "zorblat"]}, "gaps": []}

    ada.profile_update(namespace="app", patch={"injuries": ["ottoline"]})
    reads = ("get_profile", "profile_get", "context_brief", "list_facts", "list_app_fields")
    replies = [default.call(name).wire() for name in reads] + [documents["system/core"]]
    replies += [default.ask(question="Any injuries?").wire(), ada.get_memory(id="core").wire()]
    replies += [default.context_brief(as_of="2200-01-01T00:00:00Z").wire()]
    for hidden in ("zorblat", "quenby", "ottoline", "injuries"):
        assert hidden not in json.dumps(replies).lower()


def test_a_delicate_topic_keeps_no_value_out_of_a_field_that_the_app_left_open(ada):
    tell(ada, "since the diabetes diagnosis I'm down to 80", "weight_kg", 80)
    assert ada.get_profile().app == {"weight_kg": 80}


def test_forgetting_a_person_takes_them_out_of_the_fields(ada):
    facts = [{"predicate": "coach", "object": "Ana Reis", "quote": "Ana Reis", "object_type": "Person"}]
    ada.create_memory(content="Ana Reis trains me.", facts=facts)
    ada.profile_update(namespace="app", patch={"goal": ["Ana Reis", "ultra"]})
    ada.forget_entity(entity_id="Ana Reis")
    assert ada.get_profile().app == {"goal": ["ultra"]}


def test_an_agent_is_offered_the_list_of_fields_only_if_there_are_some(sqlite_world):
    http, token = browser_for(sqlite_world), sqlite_world.token(client="Coach")
    assert "list_app_fields" not in rpc(http, token, "tools/list").text
    sqlite_world.services.app = coaching()
    assert "list_app_fields" in rpc(http, token, "tools/list").text
    assert call_tool(http, token, "list_app_fields")["structuredContent"]["fields"][0]["name"] == "diet"
