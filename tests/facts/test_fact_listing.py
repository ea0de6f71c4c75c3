import random

import pytest

from corememory.access.caller import Call
from corememory.base.errors import Forbidden, InvalidInput, NotFound
from corememory.facts.chains import Chains
from corememory.facts.entities.directory import Directory
from corememory.facts.queries import FactQuery, find_facts
from tests.support.graph import mention, objects, pages, state


def test_deleting_the_later_memory_makes_the_earlier_fact_current_again(world):
    ada = world.user()
    ada.create_memory(content="I live in Boston.", created_at="2024-01-01")
    later = ada.create_memory(content="I moved to Denver.", created_at="2024-06-01").memory.id
    assert objects(ada, predicate="lives_in") == ["Denver"]
    ada.delete_memory(id=later)
    (fact,) = ada.list_facts(subject="user", predicate="lives_in", include_superseded=True).facts
    assert (fact.object, fact.current, fact.valid_until) == ("Boston", True, None)


def test_filters_combine(world):
    ada = world.user()
    state(ada, "user", "collects", "stamps")
    ada.create_memory(content="I work at Initech. I love jazz.")
    state(ada, "Sarah Chen", "works_at", "Acme")
    assert objects(ada, predicate="employer") == ["Acme", "Initech"]
    assert objects(ada, subject="user", predicate="works_at") == ["Initech"]
    assert objects(ada, subject="sarah") == objects(ada, entity="acme") == ["Acme"]
    assert objects(ada, subject="user", aspect="Preference") == ["jazz"]
    assert objects(ada, subject="sarah_chen", aspect="Preference") == []
    assert objects(ada, subject="user", entity="Acme") == []


def test_a_chain_runs_across_the_names_of_its_subject_and_object(world):
    ada = world.user()
    state(ada, "Sarah", "works_at", "Acme", "2022-01-01")
    state(ada, "Sarah Chen", "works_at", "Brackwater Clinic", "2023-01-01")
    state(ada, "Sarah", "works_at", "Brackwater", "2024-01-01")
    facts = ada.list_facts(subject="Sarah", include_superseded=True).facts
    assert [(f.subject, f.object, f.current, len(f.evidence)) for f in facts] == [
        ("Sarah Chen", "Brackwater Clinic", True, 2),
        ("Sarah Chen", "Acme", False, 1),
    ]


def test_pages_hold_each_fact_once_whatever_their_size(world):
    ada, rng = world.user(), random.Random(4)
    for _ in range(24):
        subject, day = rng.choice(["user", "Sarah", "Sarah Chen"]), f"2024-01-0{rng.randint(1, 9)}"
        state(
            ada, subject, rng.choice(["lives_in", "collects"]), rng.choice(["Ghent", "Porto", "Leith"]), day
        )
    for filters in ({"include_superseded": True}, {"subject": "Sarah"}, {"as_of": "2024-01-05"}):
        (whole,) = pages(ada.list_facts, limit=100, **filters)
        paged = pages(ada.list_facts, limit=2, **filters)
        assert [fact for page in paged for fact in page["facts"]] == whole["facts"]
        assert len(paged) > 1 and all(page["facts"] for page in paged)
        assert len({fact["id"] for fact in whole["facts"]}) == len(whole["facts"])


def test_a_much_repeated_fact_crowds_out_no_other(sqlite_world):
    ada = sqlite_world.user()
    state(ada, "user", "collects", "coins", "2020-01-01")
    for day in range(1, 9):
        state(ada, "user", "collects", "stamps", f"2024-01-0{day}")
    ada.list_facts()
    chains = Chains(Directory(Call(sqlite_world.space("ada"))), depth=3)
    first = find_facts(chains, FactQuery(predicate="collects"), scanned=5)
    second = find_facts(chains, FactQuery(predicate="collects", cursor=first.next_cursor), scanned=5)
    assert [[fact.object for fact in page.facts] for page in (first, second)] == [["stamps"], ["coins"]]


def test_a_rejected_fact_stays_out_until_it_is_restored(world):
    ada = world.user()
    ada.create_memory(content="I live in Boston.", created_at="2024-01-01")
    ada.create_memory(content="I moved to Denver.", created_at="2024-06-01")
    (denver,) = ada.list_facts(predicate="lives_in").facts
    ada.reject_fact(id=denver.id)
    ada.create_memory(content="I live in denver")
    assert objects(ada, predicate="lives_in", include_superseded=True) == ["Boston"]
    assert ada.profile_get().wire()["profile"]["location"]["city"] == "Boston"
    (rejected,) = ada.list_facts(rejected=True).facts
    assert (rejected.id, rejected.status, rejected.current) == (denver.id, "rejected", False)
    ada.restore_fact(id=rejected.id)
    assert [fact.id for fact in ada.list_facts(predicate="lives_in").facts] == [denver.id]
    assert objects(ada, rejected=True) == []


def test_a_rejected_fact_does_not_come_back_under_a_short_name(world):
    ada = world.user()
    ada.create_memory(content="I work at Brackwater Clinic.")
    ada.reject_fact(id=ada.list_facts(predicate="works_at").facts[0].id)
    ada.create_memory(content="I work at Brackwater.")
    assert objects(ada, predicate="works_at") == []
    assert "Brackwater" not in str(ada.profile_get().wire()["profile"])
    ada.restore_fact(id=ada.list_facts(rejected=True).facts[0].id)
    assert len(ada.list_facts(predicate="works_at").facts[0].evidence) == 2


@pytest.mark.parametrize("rejected", ["Acme", "Acme Inc"])
def test_a_rejected_fact_does_not_come_back_under_a_longer_name(world, rejected):
    ada = world.user()
    ada.create_memory(content=f"I work at {rejected}.", created_at="2024-01-01")
    (job,) = ada.list_facts(predicate="works_at").facts
    ada.reject_fact(id=job.id)
    ada.create_memory(content="I work at Acme Corp.")
    assert objects(ada, predicate="works_at") == []
    assert "work" not in ada.profile_get().wire()["profile"]
    ada.restore_fact(id=ada.list_facts(rejected=True).facts[0].id)
    assert ada.profile_get().wire()["profile"]["work"] == {"organization": "Acme Corp"}


def test_a_rejection_spares_a_namesake(sqlite_world):
    ada = sqlite_world.user()
    ada.create_memory(content="My friend Sarah Chen came.")
    ada.reject_fact(id=ada.list_facts(predicate="related_to").facts[0].id)
    ada.create_memory(content="My friend Sarah Jones came.")
    assert objects(ada, predicate="related_to") == ["Sarah Jones"]


def test_a_rejection_follows_a_merge(world):
    ada = world.user()
    ada.create_memory(content="I work at Initech.")
    ada.reject_fact(id=ada.list_facts(predicate="works_at").facts[0].id)
    ada.create_memory(content="I work at Initrode.")
    ada.merge_entities(entity_ids=["Initrode", "Initech"])
    assert objects(ada, predicate="works_at") == []
    assert "Initrode" not in str(ada.profile_get().wire()["profile"])


def test_a_client_gets_the_same_answers_with_and_without_the_sensitive_memories(world):
    ada, client = world.user(), world.user(client="chat")
    ada.set_preferences(patch={"companion": {"enabled": True}})
    state(ada, "user", "lives_in", "Boston", "2020-01-01")
    state(ada, "user", "lives_in", "Boston", "2022-01-01")
    state(ada, "Sarah", "works_at", "Acme", "2021-01-01")
    mention(ada, "Sarah Chen", "Tomas", created_at="2021-02-01")

    def answers():
        with pytest.raises(NotFound) as unknown:
            client.list_facts(subject="Jones")
        bonds = [bond.wire() | {"inferred_at": None} for bond in client.list_relationships().relationships]
        facts = pages(client.list_facts, limit=1, include_superseded=True)
        return (
            facts,
            pages(client.list_entities, limit=1),
            objects(client, subject="Sarah"),
            bonds,
            str(unknown.value),
        )

    before, owners = answers(), ada.list_facts(include_superseded=True)
    state(ada, "user", "lives_in", "Denver", "2021-01-01", sensitivity="sensitive")
    state(ada, "user", "lives_in", "Boston", "2019-01-01", sensitivity="sensitive")
    state(ada, "Sarah", "works_at", "Initech", "2023-01-01", sensitivity="sensitive")
    mention(ada, "Sarah Jones", "Tomas Berg", "SARAH CHEN", "Al Jones", weight=1.0, sensitivity="sensitive")
    ada.merge_entities(entity_ids=["Al Jones", "Sarah Chen"])
    assert answers() == before
    assert ada.list_facts(include_superseded=True) != owners


def test_bad_arguments_get_errors_that_name_them(sqlite_world):
    ada = sqlite_world.user()
    mention(ada, "Sarah Chen", "Sarah Jones")
    foreign = ada.list_entities(limit=1).next_cursor
    for name, value in [
        ("cursor", "x"),
        ("cursor", foreign),
        ("as_of", "March"),
        ("aspect", "Mood"),
        ("limit", 0),
    ]:
        with pytest.raises(InvalidInput, match=name):
            ada.list_facts(**{name: value})
    with pytest.raises(NotFound, match="Sarah Chen, Sarah Jones"):
        ada.list_facts(subject="Sarah")
    for operation in (ada.reject_fact, ada.restore_fact):
        with pytest.raises(NotFound, match="No fact"):
            operation(id="a/b")
    with pytest.raises(Forbidden):
        sqlite_world.user(client="chat").list_facts(rejected=True)
