"""The profile takes what lasts, and plans, tasks and old favourites go."""

import json
import subprocess
import sys
from pathlib import Path

from tests.support.shorthand import alternating

DAY = 86_400


def chat(user, conversation, *turns, at="2025-03-01T10:00:00Z"):
    user.memory_ingest(conversation_id=conversation, messages=alternating(turns), at=at)


def objects(user, **where):
    return {fact.object for fact in user.list_facts(**where).facts}


def test_a_passing_taste_needs_a_second_conversation(world):
    ada, passing = world.user(), "I'm particularly interested in sourdough."
    chat(ada, "one", passing, "Good.", passing + " Really.", "Yes.", "I love jazz.")
    assert ada.get_profile().core.interests == ["jazz"]
    assert "sourdough" in objects(ada)
    chat(ada, "two", passing, at="2025-04-01T10:00:00Z")
    assert ada.get_profile().core.interests == ["sourdough", "jazz"]
    ada.delete_memories(conversation_id="one")
    assert ada.get_profile().core.interests is None


def test_tasks_plans_and_wishes_lapse_unless_they_are_said_again(world):
    ada = world.user()
    ada.create_memory(content="I need to restart the router. My goal is to run a marathon.")
    ada.memory_ingest(messages=[{"content": "I want to add a footer. I'm flying to Malta next Friday."}])
    assert len(objects(ada)) == 4
    world.clock.advance(20 * DAY)
    ada.create_memory(content="I need to restart the router.")
    assert objects(ada) == {"restart the router", "run a marathon", "flying to Malta"}
    world.clock.advance(25 * DAY)
    assert "restart the router" in objects(ada)
    world.clock.advance(30 * DAY)
    assert objects(ada) == {"run a marathon"}
    assert len(objects(ada, include_superseded=True)) == 4
    assert [result.superseded for result in ada.memory_search(query="footer", limit=1).results] == [False]


def test_a_new_favourite_ends_the_old_one_of_its_kind(world):
    ada = world.user()
    said = ["My favourite drink is cider. My favourite food is dal.", "My favourite drink is now mead."]
    for month, content in enumerate(said, 1):
        ada.create_memory(content=content, created_at=f"2024-0{month}-10")
    assert set(ada.get_profile().core.interests) == objects(ada) == {"mead", "dal"}
    assert [fact.object for fact in ada.list_facts(limit=1, as_of="2024-03-01").facts] == ["mead"]


def test_a_move_told_in_a_delicate_memory_empties_the_city_and_shows_nothing(world):
    ada = world.user()
    ada.create_memory(content="I live in Graz.", created_at="2024-01-10")
    ada.create_memory(content="I live in Graz and I have asthma.", created_at="2024-02-10")
    assert ada.get_profile().core.location.city == "Graz"
    ada.create_memory(content="I moved to Linz after the divorce.", created_at="2024-03-10")
    profile = ada.get_profile()
    assert profile.core.location is None
    assert "Linz" not in json.dumps([profile.wire(), world.user(client="chat").context_brief().wire()])


def test_a_pastime_that_tags_many_memories_is_an_interest_until_it_is_given_up(world):
    ada = world.user()
    drafts = [{"content": f"Ridge number {n}\nWindy.", "tags": ["hiking", "todo"]} for n in range(5)]
    ada.create_memories(memories=[draft | {"created_at": "2024-01-10"} for draft in drafts])
    profile = ada.get_profile()
    assert profile.core.interests == ["hiking"]
    assert all(
        cited.quote.startswith("Ridge number") for cited in profile.host.provenance["/interests"].evidence
    )
    ada.create_memory(content="I hate hiking.")
    assert ada.get_profile().core.interests is None


def test_the_key_topics_of_a_chat_are_its_subjects_and_not_its_commonest_words(sqlite_world):
    ada = sqlite_world.user()
    chat(ada, "one", "keep answers short, I love chess", "Yes.", "shorter answers, my friend Arjun says")
    chat(ada, "two", "what do I get Arjun", "A book.", "half of those answers were wrong")
    assert ada.get_profile().discovery.key_topics == ["chess", "Arjun"]


def test_a_short_answer_fills_the_profile_and_goes_with_its_question(world):
    ada = world.user()
    chat(ada, "one", "hi", "Hello! Where do you live?", "Lisbon")
    assert ada.get_profile().core.location.city == "Lisbon"
    question = next(each for each in ada.list_memories().memories if "Where" in each.content)
    ada.delete_memory(id=question.id)
    assert ada.get_profile().core.location is None


def test_a_day_is_that_of_the_writers_offset_or_else_of_the_profiles_zone(world):
    ada = world.user()
    ada.create_memory(content="I visited Rotorua today.", created_at="2025-03-10T08:30:00+13:00")
    ada.create_memory(content="I visited Taupo today.", created_at="2025-03-16T19:30:00Z")
    ada.profile_update(patch={"timezone": "Pacific/Auckland"})
    world.settle()
    assert {fact.detail for fact in ada.list_facts(predicate="did").facts} == {"2025-03-10", "2025-03-17"}
    assert ada.get_profile().statistics.activity.by_weekday["monday"] == 2


def test_a_request_to_forget_deletes_nothing_and_gives_the_owner_a_deletion_to_confirm(world):
    ada, said = world.user(), ["my rent budget is 1400", "Noted.", "I love jazz.", "Nice."]
    chat(ada, "one", *said, "forget what i told you about the rent budget")
    (request,) = ada.list_forget_requests().requests
    assert [each.excerpt[:14] for each in request.memories] == ["my rent budget", "forget what i "]
    assert len(ada.list_memories().memories) == 5
    for memory in request.memories:
        ada.delete_memory(id=memory.id)
    assert ada.list_forget_requests().requests == []
    assert "1400" not in str(world.documents())


def test_a_dismissed_request_to_forget_does_not_silence_a_later_one(sqlite_world):
    ada = sqlite_world.user()
    chat(ada, "one", "forget what i said about the rent")
    ada.reject_fact(id=ada.list_forget_requests().requests[0].fact_id)
    assert ada.list_forget_requests().requests == []
    chat(ada, "two", "forget what i said about the rent", at="2025-04-01T10:00:00Z")
    assert len(ada.list_forget_requests().requests) == 1


ONE_MORE_ROW = """
import json, sys
from corememory.profile.fields import FIELDS, ProfileField

FIELDS.append(ProfileField("Your life", "overview", "/vehicles", "Vehicles", {"drives": 3}, is_list=True))

from corememory import CoreMemory
from scripts.generate import console_fields

with CoreMemory.local(sys.argv[1], background=False, embedder="none", model="none") as memory:
    ada, said = memory.user("ada"), "I drive a Volvo."
    ada.create_memory(content=said, facts=[{"predicate": "drives", "object": "Volvo", "quote": said}])
    inferred = ada.get_profile().wire()
    ada.profile_update(namespace="overview", patch={"vehicles": ["bike"]})
    print(json.dumps([inferred, ada.get_profile().profile.vehicles, console_fields()]))
"""


def test_one_row_adds_an_inferred_field_with_evidence_edits_and_a_place_in_the_console(tmp_path):
    command = [sys.executable, "-c", ONE_MORE_ROW, str(tmp_path)]
    ran = subprocess.run(command, capture_output=True, text=True, check=True, cwd=Path(__file__).parents[2])
    inferred, edited, console = json.loads(ran.stdout)
    assert (inferred["profile"]["vehicles"], edited) == (["Volvo"], ["bike"])
    assert inferred["host"]["overview_provenance"]["/vehicles"]["evidence"][0]["quote"] == "I drive a Volvo"
    assert '"/vehicles", "Vehicles", true' in console


def test_a_role_play_says_nothing_of_the_owner_until_its_opening_is_deleted(world):
    ada, play = world.user(), ["you be the innkeeper and ill be my character", "Your name?", "I'm Thorgrim."]
    chat(ada, "life", "I'm Marcus.", at="2025-01-01")
    chat(ada, "game", *play)
    chat(ada, "game", *play, "And where do you live?", "Dublin", "Fine.", "ooc, I love chess")
    core = ada.get_profile().core
    assert (core.name, core.location, core.interests) == ("Marcus", None, ["chess"])
    opening = next(each for each in ada.list_memories().memories if "innkeeper" in each.content)
    ada.delete_memory(id=opening.id)
    assert ada.get_profile().core.location.city == "Dublin"


def test_an_announcement_that_arrives_late_still_reaches_the_text(world):
    ada, said = world.user(), {2: "My name is Jack.", 4: "I live in Leeds.", 0: "I'll send the opening next."}
    for turn, content in said.items():
        ada.create_memory(content=content, context={"conversation_id": "c", "turn": turn})
        core = ada.get_profile().core
    assert (core.name, core.location.city) == ("", "Leeds")


def test_a_new_trade_is_not_shown_at_the_old_employer(sqlite_world):
    ada = sqlite_world.user()
    chat(ada, "one", "im a cashier at safeway", at="2025-01-01")
    chat(ada, "two", "im a barista now!!", at="2025-06-01")
    assert ada.get_profile().core.work.wire() == {"role": "barista"}


def test_an_embedded_read_after_an_upgrade_derives_again_with_no_sweep(sqlite_world, monkeypatch):
    ada = sqlite_world.user()
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("corememory.upkeep.fold.run.EDITION", 1)
        earlier_release.setattr("corememory.extraction.derive.rule_claims", lambda parsed: [])
        ada.create_memory(content="I live in Graz.")
        sqlite_world.settle()
    assert sqlite_world.user().get_profile().core.location.city == "Graz"
