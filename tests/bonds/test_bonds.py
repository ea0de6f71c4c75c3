from datetime import timedelta

import pytest

from corememory.base.errors import Forbidden, NotFound
from corememory.bonds import queries as reading
from tests.support.graph import mention


def companion(world):
    ada = world.user()
    ada.set_preferences(patch={"companion": {"enabled": True}})
    return ada


def test_bonds_need_companion_mode_and_a_known_entity(sqlite_world):
    ada = sqlite_world.user()
    for ask in (ada.list_relationships, lambda: ada.get_relationship(entity_id="Bruna")):
        with pytest.raises(Forbidden, match="companion mode"):
            ask()
    with pytest.raises(NotFound, match="Bruna"):
        companion(sqlite_world).get_relationship(entity_id="Bruna")


def test_a_bond_follows_the_latest_extraversion_even_when_it_is_the_lowest_trait(world):
    ada = companion(world)
    last = world.services.clock() - timedelta(days=3, hours=5)
    scored = {
        "content": "tea",
        "related_entities": ["Bruna Reis"],
        "priority_score": 0.8,
        "created_at": "2020-01-01",
    }
    ada.create_memories(memories=[scored] * 9)
    mention(ada, "Bruna", "Bruna Reis", created_at=last)
    bond = ada.get_relationship(entity_id="bruna").relationship
    assert (bond.interaction_count, bond.avg_priority, bond.days_since_last, bond.confidence) == (
        10,
        0.8,
        3,
        0.8,
    )
    assert (bond.bond_strength, bond.relationship_type) == (0.56, "valued_acquaintance")
    others = dict.fromkeys(["openness", "conscientiousness", "agreeableness", "neuroticism"], 0.9)
    ada.save_user_analysis(**others, extraversion=0.1, summary="Quiet.")
    bond = ada.get_relationship(entity_id=bond.entity_id).relationship
    assert (bond.bond_strength, bond.relationship_type) == (0.62, "friend")


def test_the_list_has_people_strongest_first_even_those_seldom_named(world, monkeypatch):
    monkeypatch.setattr(reading, "MAX_CANDIDATES", 2)
    monkeypatch.setattr(reading, "MAX_SAMPLED", 2)
    ada = companion(world)
    ada.create_memory(content="I live in Ghent.", weight=0.9)
    for names in (["Ansel", "Bruna"], ["Ansel", "Bruna"], ["Ansel"]):
        mention(ada, *names)
    mention(ada, "Chidi", weight=1.0)
    bonds = ada.list_relationships().relationships
    assert [(bond.name, bond.interaction_count) for bond in bonds] == [
        ("Chidi", 1),
        ("Ansel", 3),
        ("Bruna", 2),
    ]
    assert [bond.name for bond in ada.list_relationships(limit=1, type="Place").relationships] == ["Ghent"]


def test_bonds_are_with_people_and_show_the_stated_relation_and_the_feeling(world):
    ada = companion(world)
    said = [
        "My wife Ottilie is the love of my life.",
        "Read Middlemarch in Shoreditch.",
        "Tried it with Zigbee.",
    ]
    said += ["My boss Gordon wrote.", *["I can't stand Gordon."] * 3, "Tea with Nina. She is kind of late."]
    ada.create_memories(memories=[{"content": content} for content in said])
    bonds = {bond.name: (bond.relation, bond.feeling) for bond in ada.list_relationships().relationships}
    assert bonds == {"Ottilie": ("wife", "warm"), "Gordon": ("boss", "cold"), "Nina": (None, None)}
