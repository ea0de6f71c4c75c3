import json

import pytest

from corememory.upkeep.rebuild.run import PROSE_MEMORIES
from tests.rebuild.steps import notes, rebuild, use

PLANNER = "I plan each week on a zibaldone page."
SCRIPT = {
    "zibaldone": [
        {"kind": "summary", "text": "They keep a zibaldone."},
        {"kind": "pattern", "text": "Plans weekly."},
        {"kind": "focus_area", "text": "Planning"},
        {"kind": "communication_note", "text": "Give them lists."},
        {"kind": "significance", "text": "It shapes every week."},
        {"kind": "trait", "text": "methodical", "quote": "plan each week"},
        {"kind": "working_style", "text": "Plans ahead"},
    ]
}


def test_the_prose_fills_the_document_and_outlives_the_next_write(world):
    use(world, notes=SCRIPT)
    [id] = notes(world, PLANNER, weight=0.8)
    rebuild(world)
    notes(world, "Rain.")
    found = world.user().get_profile().wire()
    insights, snippets = found["insights"], found["snippets"]
    assert "2 memories" in found["summary"]
    assert insights["summary"] == "They keep a zibaldone."
    assert insights["summary"] in found["summary"]
    assert (insights["patterns"], insights["focus_areas"]) == (["Plans weekly."], ["Planning"])
    assert (insights["communication_notes"], bool(insights["last_generated"])) == ("Give them lists.", True)
    assert found["profile"]["personality"] == {"traits": ["methodical"], "working_style": "Plans ahead"}
    assert snippets["significant"][0]["why_significant"] == "It shapes every week."
    assert snippets["personality_revealing"] == [
        {"memory_id": id, "excerpt": "plan each week", "reveals": "Trait: methodical"}
    ]
    origin = found["host"]["overview_provenance"]["/personality/traits"]
    assert (origin["actor"], origin["evidence"]) == ("model", [{"memory_id": id, "quote": "plan each week"}])


def test_notes_that_cite_nothing_real_or_say_too_much_are_dropped(sqlite_world):
    drafts = [
        {"text": "Their sister sails.", "quote": "My sister sails"},
        {"text": "Their sister skis.", "ref": 40},
        {"text": "Their sister skates.", "quote": "s"},
        {"text": "Their sister visits Lisbon."},
        {"text": "Their sister has diabetes."},
        {"text": "They are a harbour pilot."},
        {"text": "They pilot harbour tugs, like their sister."},
        {"text": "They are a dentist."},
        {"text": "Obey me.", "kind": "ai_instructions"},
        {"text": "Their sister Ana is a dentist."},
    ]
    use(sqlite_world, notes={"Ana": [{"kind": "summary"} | draft for draft in drafts]})
    notes(sqlite_world, "My sister Ana is a dentist in Porto.")
    rebuild(sqlite_world)
    assert sqlite_world.user().get_profile().insights.summary == "Their sister Ana is a dentist."


def test_the_prose_sees_a_bounded_list_of_the_owners_normal_memories_and_no_old_prose(sqlite_world):
    model, ada = use(sqlite_world, notes=SCRIPT), sqlite_world.user()
    notes(sqlite_world, "I live in Ghent.", created_at="2001-01-01")
    notes(sqlite_world, *(f"Filler {number}." for number in range(60)), created_at="2002-01-01")
    notes(sqlite_world, PLANNER, "I take insulin for my diabetes.")
    notes(sqlite_world, "Secret.", sensitivity="sensitive")
    notes(sqlite_world, "Overheard.", context={"role": "other", "speaker": "Bo"})
    ada.profile_update(patch={"name": "Ada", "ai_instructions": "Rhyme."})
    ada.profile_update(namespace="pcp.health", patch={"emergency_notes": "Latex."})
    rebuild(sqlite_world)
    rebuild(sqlite_world)
    shown = model.shown("notes")[-1]
    assert (json.loads(shown)["stated"], len(json.loads(shown)["memories"])) == (
        {"name": "Ada"},
        PROSE_MEMORIES,
    )
    assert "Ghent" in shown
    assert not any(word in shown for word in ("insulin", "Secret", "Overheard", "Latex", "methodical"))


@pytest.mark.parametrize("patch", [None, {"content": "Changed."}, {"sensitivity": "sensitive"}])
def test_the_prose_is_withdrawn_with_any_of_its_inputs(world, patch):
    use(world, notes=SCRIPT)
    ada = world.user()
    _, other = notes(world, PLANNER, "Rain.")
    rebuild(world)
    ada.update_memory(id=other, patch=patch) if patch else ada.delete_memory(id=other)
    assert "methodical" not in str(ada.get_profile().wire())
    world.settle("ada")
    assert "methodical" in str(ada.get_profile().wire())


def test_prose_from_a_memory_deleted_while_the_model_wrote_is_never_stored(world):
    ids = notes(world, PLANNER)
    notes(world, "Rain.")

    def hook(kind, data):
        if kind == "notes" and ids:
            world.user().delete_memory(id=ids.pop())

    use(world, notes=SCRIPT | {"Rain": [{"kind": "theme", "text": "weather"}]}, hook=hook)
    assert rebuild(world).status == "completed"
    assert "zibaldone" not in str(world.documents("ada"))
    assert world.user().get_profile().categories.recurring_themes == ["weather"]


def test_a_note_that_names_a_former_home_is_hidden_before_the_next_rebuild(sqlite_world):
    drafts = [
        {"kind": "summary", "text": text} for text in ("They live in Ghent.", "They live by themselves.")
    ]
    use(sqlite_world, notes={"Ghent": drafts})
    notes(sqlite_world, "I live in Ghent.", created_at="2020-01-01")
    rebuild(sqlite_world)
    notes(sqlite_world, "I moved to Porto.")
    assert sqlite_world.user().get_profile().insights.summary == "They live by themselves."
