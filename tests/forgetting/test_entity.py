"""Forgetting an entity does what its preview showed, and no more."""

import json

import pytest

from corememory.base.errors import InvalidInput
from tests.support.shorthand import contents
from tests.support.uploads import send, upload

NAME = "Katherine Boyle"
TRAITS = dict.fromkeys(["openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"], 0.5)


@pytest.fixture
def ada(world):
    world.user().create_memory(id="her", content=f"My friend {NAME} lives in Porto.")
    return world.user()


def stored(world):
    return json.dumps(world.documents()).lower() + world.file_bytes().decode("latin-1").lower()


def test_only_the_name_goes_from_a_value(world, ada):
    medication = {"name": "Ramipril", "dose": "5 mg", "prescriber": f"Dr. {NAME}"}
    notes = f"Penicillin allergy. Call {NAME}."
    ada.profile_update(namespace="health", patch={"emergency_notes": notes, "medications": [medication]})
    ada.profile_update(patch={"ai_instructions": "Be brief, and never mention katherine's dog."})
    ada.profile_update(patch={"interests": ["rowing", NAME]})
    ada.profile_update(
        namespace="org.example.rsvp", patch={"guests": {NAME: "yes", f"{NAME}!": "no", "Bo": 1}}
    )
    ada.save_user_analysis(**TRAITS, summary=f"Curious, and trusts {NAME}.")
    ada.save_label(name="visits", description=f"Trips to see {NAME}")

    preview = ada.forget_entity(entity_id=NAME, dry_run=True)
    assert (notes, "Penicillin allergy. Call […].") in [(edit.before, edit.after) for edit in preview.edits]
    assert ada.forget_entity(entity_id=NAME, preview=preview.preview).edits == preview.edits

    def profile(namespace):
        found = ada.profile_get().wire()
        return found["extensions"].get(namespace, found["profile"])

    assert profile("pcp.health")["emergency_notes"] == "Penicillin allergy. Call […]."
    assert profile("pcp.health")["medications"] == [{"name": "Ramipril", "dose": "5 mg"}]
    assert profile("core")["ai_instructions"] == "Be brief, and never mention […]'s dog."
    assert profile("core")["interests"] == ["rowing"]
    assert sorted(map(str, profile("org.example.rsvp")["guests"].values())) == ["1", "no", "yes"]
    assert ada.get_user_analysis().analysis.summary == "Curious, and trusts […]."
    assert [label.description for label in ada.list_labels().labels] == ["Trips to see […]"]
    assert "katherine" not in stored(world) and "boyle" not in stored(world)


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Zoë O'Brien", "Ask ZOE OBRIEN, or zoë_o'brien.", "Ask […], or […]."),
        ("田中太郎", "明日は田中太郎さんと会う。", "明日は[…]さんと会う。"),
        ("York", "From York to New York.", "From […] to New York."),
    ],
)
def test_the_name_goes_however_it_is_spelt(sqlite_world, name, text, left):
    ada = sqlite_world.user()
    for each in (name, "New York"):
        ada.create_memory(content=f"I live in {each}.", related_entities=[each])
    ada.profile_update(patch={"ai_instructions": text})
    assert [edit.after for edit in ada.forget_entity(entity_id=name).edits] == [left]


def test_what_comes_or_changes_after_the_preview_is_kept(ada):
    ada.create_memory(id="edited", content=f"Lunch with {NAME}.")
    preview = ada.forget_entity(entity_id=NAME, dry_run=True)
    ada.create_memory(id="late", content=f"{NAME} has my spare key.")
    ada.create_memory(id="made", content="Buy flowers.", made_from="her")
    ada.update_memory(id="edited", patch={"content": f"Lunch with {NAME}. The safe's code is 4711."})
    ada.profile_update(patch={"ai_instructions": f"Remind me of {NAME}."})

    done = ada.forget_entity(entity_id=NAME, preview=preview.preview)
    assert (done.memory_ids, sorted(kept.id for kept in done.kept)) == (["her"], ["edited", "late"])
    assert [kept.place for kept in done.kept_elsewhere] == ["core:/ai_instructions"]
    assert sorted(memory.id for memory in ada.list_memories().memories) == ["edited", "late", "made"]
    with pytest.raises(InvalidInput, match="preview"):
        ada.forget_entity(entity_id=NAME, preview="yes")


def test_the_preview_shows_what_was_made_from_a_memory(ada):
    ada.create_memory(id="made", content="Buy flowers.", made_from="her")
    assert sorted(ada.forget_entity(entity_id=NAME, dry_run=True).memory_ids) == ["her", "made"]
    ada.forget_entity(entity_id=NAME)
    assert contents(ada) == []


def test_a_verb_is_not_the_friend_whose_name_it_spells(sqlite_world):
    ada = sqlite_world.user()
    verbs = [
        "Mark as read.",
        "Mark it as done.",
        "Mark my words.",
        "Mark the date: 3 May.",
        "Todo: Mark up essays.",
    ]
    for text in [
        "My friend Mark came.",
        "Mark rang me.",
        "Mark and Jo are engaged.",
        "Mark's car broke.",
        *verbs,
    ]:
        ada.create_memory(content=text)
    assert sorted(kept.excerpt for kept in ada.forget_entity(entity_id="Mark").kept) == verbs == contents(ada)


def test_keys_ids_and_lower_case_are_reached_and_the_doubtful_is_listed(world, ada):
    ada.create_memory(content="Party", structured_content={"rsvp": {NAME: "yes"}})
    ada.create_memory(content="Bill", metadata={NAME: 20})
    ada.create_memory(content="See you at 8", context={"conversation_id": f"chat with {NAME}"})
    ada.create_memory(content="Her birthday", id="katherine-boyle")
    ada.create_memory(content="coffee w katherine tmrw")
    for text in ("first", f"{NAME} is ill", "second"):
        upload(ada, "rows.jsonl", json.dumps({"id": "row", "content": text}))
    id = send(ada, "rows.jsonl", json.dumps({"content": f"My friend\n{NAME} is ill."}))
    assert ada.forget_entity(entity_id=NAME).upload == "rows.jsonl"
    assert contents(ada) == ["second"] and "katherine" not in stored(world)
    assert ada.get_upload().upload is None
    assert "forgotten" in ada.import_upload(id=id).report.refusals[0].cause

    ada.create_memory(content=f"My friend {NAME} is back.")
    ada.create_memory(content="revise boyle's law")
    ada.save_template(id="visit", template_name=f"Visit to {NAME}", fields=[{"name": "day"}])
    send(ada, "other.txt", "Nothing of her.")
    done = ada.forget_entity(entity_id=NAME)
    assert [kept.excerpt for kept in done.kept] == ["revise boyle's law"]
    assert [kept.place for kept in done.kept_elsewhere] == ["template:visit", "upload:other.txt"]


def test_a_product_is_not_found_in_the_names_of_fields(sqlite_world):
    ada = sqlite_world.user()
    ada.create_memory(content="I use it daily.", related_entities=["Agenda"])
    ada.create_memory(content="A meeting", structured_content={"agenda": ["budget"]})
    ada.forget_entity(entity_id="Agenda")
    assert contents(ada) == ["A meeting"]


def test_a_first_name_that_two_people_share_deletes_nothing(ada):
    ada.create_memory(content="My friend Katherine Wu came.")
    ada.create_memory(content="coffee w katherine tmrw")
    assert ada.forget_entity(entity_id=NAME).memory_ids == ["her"]


def test_a_first_name_is_no_town_illness_or_stranger(sqlite_world):
    ada = sqlite_world.user()
    doubtful = [
        "addisons party was fun",
        "flying to addison on monday",
        "met addison rae",
        "write to acole@x.org",
    ]
    sure = ["My friend Addison Cole dances.", "addison owes me 20", "call addison", "feed addison's cat"]
    for text in (*doubtful, *sure):
        ada.create_memory(content=text)
    ada.profile_update(patch={"name": "Addison Osei", "location": {"city": "Addison"}})
    ada.profile_update(
        namespace="health", patch={"emergency_notes": "I have Addison's disease. Call Addison."}
    )
    done = ada.forget_entity(entity_id="Addison Cole")
    assert sorted(kept.excerpt for kept in done.kept) == doubtful == contents(ada)
    assert [edit.after for edit in done.edits] == ["I have Addison's disease. Call […]."]
    assert [kept.place for kept in done.kept_elsewhere] == ["core:/location/city", "core:/name"]


def test_a_title_with_the_surname_counts_and_the_owner_may_keep_a_memory(sqlite_world):
    ada = sqlite_world.user()
    texts = [
        "My doctor is Dr. Amara Okafor.",
        "Dr. Okafor raised my dose.",
        "dr okafor says fine",
        "Mr Okafor rang.",
    ]
    for number, text in enumerate(texts):
        ada.create_memory(id=str(number), content=text)
    done = ada.forget_entity(entity_id="Dr. Amara Okafor", keep=["1"])
    assert (sorted(done.memory_ids), [kept.id for kept in done.kept]) == (["0", "2"], ["1", "3"])
