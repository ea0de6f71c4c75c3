import pytest

from corememory.access.caller import DEFAULT_GRANT
from corememory.base.errors import Conflict, Forbidden, InvalidInput, NotFound
from tests.support.coaching import coaching, tell
from tests.support.graph import objects

MOVED = {"statement": "I live in Porto, not Ghent.", "new_value": "Porto"}


def fact_of(user, predicate="lives_in"):
    return user.list_facts(predicate=predicate).facts[0].id


def test_a_correction_has_evidence_can_be_repeated_and_is_undone_by_forgetting_it(world):
    ada, agent = world.user(), world.user(client="Quill")
    ada.create_memory(content="I live in Ghent.")
    id = fact_of(agent)
    first, again = (agent.correct_fact(id=id, **MOVED) for _ in range(2))
    (fact,) = first.facts
    assert first == again and not first.held_by_owner
    assert (fact.object, fact.source, fact.evidence[0].memory_id) == ("Porto", "client", first.memory_id)
    assert ada.profile_get().profile.location.city == "Porto"
    assert objects(ada, predicate="lives_in", include_superseded=True) == ["Ghent", "Porto"]
    with pytest.raises(Conflict, match="ended already"):
        agent.correct_fact(id=id, statement="I left Ghent.")
    ada.delete_memory(id=first.memory_id)
    assert ada.profile_get().profile.location.city == "Ghent"


@pytest.mark.parametrize(
    ("said", "predicate", "statement", "new_value"),
    [
        ("I live in Ghent.", "lives_in", "I never lived in Ghent.", None),
        ("I am allergic to peanuts.", "allergic_to", "I'm allergic to cashews, not peanuts.", "cashews"),
        ("My birthday is 14 March.", "birthday", "My birthday is 15 March, not 14 March.", "15 March"),
        ("My sister Ana works at Acme.", "works_at", "Ana works at Globex now.", "Globex"),
        ("I work as a nurse.", "works_as", "Ich bin Ärztin.", "Ärztin"),
    ],
)
def test_a_fact_is_replaced_or_ended(sqlite_world, said, predicate, statement, new_value):
    sqlite_world.user().create_memory(content=said)
    agent = sqlite_world.user(client="Quill")
    agent.correct_fact(id=fact_of(agent, predicate), statement=statement, new_value=new_value)
    assert objects(agent, predicate=predicate) == ([new_value] if new_value else [])


def test_a_relation_is_corrected_though_the_person_stays(sqlite_world):
    ada = sqlite_world.user()
    ada.create_memory(content="My sister Ana is here.")
    fixed = ada.correct_fact(id=fact_of(ada, "related_to"), statement="Ana is my cousin.", new_value="Ana")
    assert [fact.detail for fact in fixed.facts] == ["cousin"]


@pytest.mark.parametrize(
    "steps",
    [
        [("has_pet", "I don't have my cat Miso any more")],
        [("has_pet", "I don't have a cat any more"), ("pet_name", "I don't have my cat Miso any more")],
        [("pet_name", "I don't have my cat Miso any more"), ("has_pet", "I don't have my cat Miso any more")],
    ],
)
def test_ending_a_pet_and_its_name_brings_neither_back(world, steps):
    agent = world.user(client="Quill")
    agent.create_memory(content="I have a cat named Miso.")
    for predicate, statement in steps:
        assert agent.list_facts().facts
        agent.correct_fact(id=fact_of(agent, predicate), statement=statement)
    assert agent.list_facts().facts == []


def test_a_wrong_name_does_not_end_the_pet(sqlite_world):
    ada = sqlite_world.user()
    ada.create_memory(content="I have a cat named Miso.")
    ada.correct_fact(id=fact_of(ada, "pet_name"), statement="My cat is not called Miso.")
    assert "cat" in objects(ada, predicate="has_pet") and objects(ada, predicate="pet_name") == []


def test_a_correction_that_leaves_out_the_old_value_keeps_no_copy_of_it(sqlite_world):
    ada = sqlite_world.user()
    ada.create_memory(id="old", content="I live in Ghent.")
    ada.correct_fact(id=fact_of(ada), statement="I moved to Porto.", new_value="Porto")
    ada.delete_memory(id="old")
    assert "Ghent" not in str(sqlite_world.documents())


@pytest.mark.parametrize(
    ("statement", "new_value", "cause"),
    [
        ("That is wrong.", None, "statement: does not end the fact"),
        ("I like blues.", "blues", "statement: does not end the fact"),
        ("I like blues, not jazz.", "soul", "new_value: must be copied from `statement`"),
        ("I love jazz.", "jazz", "new_value: is the value that the fact has now"),
    ],
)
def test_a_correction_that_would_not_work_says_why_and_stores_nothing(
    sqlite_world, statement, new_value, cause
):
    ada = sqlite_world.user()
    ada.create_memory(content="I love jazz.")
    with pytest.raises(InvalidInput, match=cause):
        ada.correct_fact(id=fact_of(ada, "likes"), statement=statement, new_value=new_value)
    assert len(ada.list_memories().memories) == 1


def test_no_client_overrules_a_fact_a_rejection_or_a_value_of_the_owners(world):
    ada, agent = world.user(), world.user(client="Quill")
    ada.create_memory(content="I live in Porto.")
    porto = ada.reject_fact(id=fact_of(ada)).id
    ada.create_memory(content="I live in Ghent.")
    with pytest.raises(Forbidden, match="rejected that value"):
        agent.correct_fact(id=fact_of(agent), **MOVED)
    ada.restore_fact(id=porto)
    ada.profile_update(patch={"location": {"city": "Ghent"}})
    assert agent.correct_fact(id=fact_of(agent), **MOVED).held_by_owner
    assert ada.profile_get().profile.location.city == "Ghent"

    said = "I drive a Volvo."
    ada.create_memory(content=said, facts=[{"predicate": "drives", "object": "Volvo", "quote": said}])
    sold = {"id": fact_of(ada, "drives"), "statement": "I no longer drive a Volvo."}
    with pytest.raises(Forbidden, match="only they can correct it"):
        agent.correct_fact(**sold)
    ada.correct_fact(**sold)
    assert objects(ada, predicate="drives") == []


def test_a_hidden_fact_is_not_found_and_its_correction_stays_hidden(world):
    ada = world.user()
    ada.create_memory(content="I live in Ghent.", sensitivity="sensitive")
    trusted = [*DEFAULT_GRANT, "memory.sensitive:read"]
    for outsider in (world.user(client="Quill"), world.inside("work").user("ada", "Quill", trusted)):
        with pytest.raises(NotFound):
            outsider.correct_fact(id=fact_of(ada), **MOVED)
    world.user("ada", "Doctor", trusted).correct_fact(id=fact_of(ada), **MOVED)
    assert objects(ada, predicate="lives_in") == ["Porto"]
    assert world.user(client="Quill").list_memories().memories == []


def test_a_field_of_the_app_is_corrected_to_one_of_its_choices(sqlite_world):
    sqlite_world.services.app = coaching()
    ada, agent = sqlite_world.user(), sqlite_world.user(client="Quill")
    tell(agent, "I weigh 70 kilos.", "weight_kg", "70")
    tell(agent, "I am vegetarian.", "diet", "vegetarian")
    ada.profile_update(namespace="app", patch={"weight_kg": 70})
    with pytest.raises(InvalidInput, match="new_value"):
        agent.correct_fact(id=fact_of(agent, "diet"), statement="I am keto.", new_value="keto")
    assert not agent.correct_fact(
        id=fact_of(agent, "diet"), statement="I am vegan.", new_value="vegan"
    ).held_by_owner
    assert agent.correct_fact(
        id=fact_of(agent, "weight_kg"), statement="I weigh 68.", new_value="68"
    ).held_by_owner
    assert {name: ada.get_profile().app[name] for name in ("diet", "weight_kg")} == {
        "diet": "vegan",
        "weight_kg": 70,
    }
