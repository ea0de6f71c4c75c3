"""The model fills the app's fields, keeps to its topics, and reads again when the definition changes."""

import json

import pytest

from corememory.access.caller import Call
from corememory.transfer.exporting.writing import write_export
from corememory.transfer.importing.files import import_paths
from corememory.upkeep.sweep import sweep
from tests.support.coaching import coaching, tell
from tests.support.phrase_model import PhraseModel, kind_of

CLAIMS = {
    "no meat": [{"predicate": "diet", "object": "vegetarian"}],
    "154 lbs": [{"predicate": "weight_kg", "object": 69.9}],
    "knee hurts": [{"predicate": "injuries", "object": "knee", "delicate": True}],
    "all better": [{"predicate": "injuries", "object": "better", "ends": True, "replaces": "knee"}],
    "Vomeros": [{"predicate": "shoes", "object": "Vomeros"}],
    "Greens": [{"predicate": "supports", "object": "Greens"}],
}


@pytest.fixture
def model(world, ada):
    world.services.model = PhraseModel(CLAIMS)
    return world.services.model


def say(world, *texts):
    ids = [world.user().create_memory(content=text).memory.id for text in texts]
    world.settle()
    return ids


def instructions(model, kind):
    return next(prompt.instructions for prompt in model.prompts if kind_of(prompt) == kind)


def test_the_model_is_told_the_definition_and_the_judge_sees_each_field(world, ada, model):
    say(world, "no meat for me thx", "im 154 lbs")
    assert ada.get_profile().app == {"diet": "vegetarian", "weight_kg": 69.9}
    assert ada.get_profile().host.app_provenance["/weight_kg"].actor == "model"
    for told in ("- diet: (one of: omnivore, vegetarian, vegan) What they eat", "race results", "politics"):
        assert told in instructions(model, "claims")
    checks = json.loads(model.shown("verdicts")[0])["to_check"]
    assert checks[1]["field"] == "(a number) Body weight in kilograms"


@pytest.mark.parametrize(("judge", "code"), [("model", "unsupported"), ("rules", "no_cue")])
def test_a_normalised_value_needs_a_judge_that_agrees(world, ada, model, judge, code):
    world.configure(judge=judge)
    model.doubts = lambda check: True
    (id,) = say(world, "im 154 lbs")
    assert ada.get_profile().app == {} and [each.code for each in ada.explain_memory(id=id).claims] == [code]


def test_a_later_turn_ends_a_sensitive_value_that_it_does_not_name(world, ada, model):
    say(world, "my knee hurts")
    assert ada.get_profile().app == {"injuries": ["knee"]}
    say(world, "its all better")
    assert ada.get_profile().app == {}


def test_no_fact_is_inferred_on_an_ignored_topic(world, ada, model):
    def judge(kind, data):
        verdicts = [
            {"ref": each["ref"], "supported": each["object"] != "Greens", "why": "ignored"}
            for each in data.get("to_check", ())
        ]
        return json.dumps({"verdicts": verdicts}) if kind == "verdicts" else None

    model.hook = judge
    ids = say(world, "I love politics.", "always voted for the Greens", "I love sailing.")
    assert [fact.object for fact in ada.list_facts().facts] == ["sailing"]
    assert [ada.explain_memory(id=id).claims[0].code for id in ids[:2]] == ["ignored", "ignored"]
    assert "politics" in instructions(model, "verdicts")


def test_a_new_field_is_filled_from_stored_memories_in_the_background_within_the_budget(world, ada, model):
    model.claims = {}
    say(world, "I run in Vomeros")
    sweep(world.services)
    world.deliver()
    model.claims, world.services.app = CLAIMS, coaching(shoes={})
    world.configure(user_daily_tokens=1)
    sweep(world.services)
    world.deliver(within=120)
    assert "shoes" in ada.get_profile().gaps and "budget" in ada.get_status().jobs[0].waiting_for
    world.configure(user_daily_tokens=10**6)
    world.deliver(within=2 * 86400)
    assert world.documents()["system/core"]["app"] == {"shoes": "Vomeros"}


def test_a_change_of_sensitivity_holds_at_once_and_costs_no_call(world, ada, model):
    say(world, "im 154 lbs")
    tell(ada, "my hip too", "injuries", "hip", sensitivity="sensitive")
    world.settle()
    calls, client = len(model.prompts), world.user(client="Quill")
    weight = {"type": "number", "description": "Body weight in kilograms", "sensitive": True}
    injuries = {"type": "list", "description": "Injuries that limit training"}
    world.services.app = coaching(weight_kg=weight, injuries=injuries)
    assert client.get_profile().app == {}
    sweep(world.services)
    world.deliver()
    assert client.get_profile().app == {} and client.list_facts().facts == []
    assert ada.get_profile().app == {"weight_kg": 69.9} and len(model.prompts) == calls


def test_no_change_drops_an_explicit_value(world, ada, tmp_path):
    values = {"diet": "vegan", "coach": "Ana", "injuries": ["knee"]}
    ada.profile_update(namespace="app", patch=values)
    world.services.app = coaching(diet={"choices": ["keto"]}, coach={"type": "number"}, injuries=None)
    assert world.user().get_profile().app == values
    assert world.user(client="Quill").get_profile().app == {"diet": "vegan", "coach": "Ana"}

    with (tmp_path / "ada.zip").open("wb") as target:
        write_export(world.space(), target)
    assert import_paths(Call(world.space("bob")), [tmp_path / "ada.zip"]).refused == 0
    world.services.app = coaching()
    assert world.user("bob").get_profile().app == values


def test_the_facts_of_a_sensitive_field_stay_hidden_when_it_is_removed_or_restored_elsewhere(
    world, ada, tmp_path
):
    world.services.app = coaching(goal={"sensitive": True})
    tell(ada, "secretly after the ultra", "goal", "ultra")
    tell(ada, "my zorblat twinges", "injuries", "zorblat")
    with (tmp_path / "ada.zip").open("wb") as target:
        write_export(world.space(), target)
    world.services.app = coaching(goal=None, injuries=None)
    import_paths(Call(world.space("bob")), [tmp_path / "ada.zip"])
    for uid in ("ada", "bob"):
        assert len(world.user(uid).list_facts().facts) == 2
        assert world.user(uid, "Quill").list_facts().facts == []
    world.services.app = coaching(injuries=None)
    assert world.user(client="Quill").get_profile().app == {"goal": ["ultra"]}


def test_a_fact_that_repeats_a_sensitive_value_is_hidden_with_it(world, ada, model):
    said = [("injuries", "left knee"), ("has_condition", "sore"), ("avoids", "knee bends"), ("likes", "jazz")]
    model.claims = {"jazz": [{"predicate": predicate, "object": value} for predicate, value in said]}
    say(world, "left knee sore so no knee bends, at least theres jazz")
    assert len(ada.list_facts().facts) == 4
    assert [fact.object for fact in world.user(client="Quill").list_facts().facts] == ["jazz"]
