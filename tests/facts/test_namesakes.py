"""Things that share a name, or part of one, stay apart; rejections find all that they mean and no more."""

import pytest

from corememory.base.errors import NotFound
from corememory.edits.owner_edits import change_owner_edits
from corememory.extraction.keys import fact_key, object_key_of
from corememory.language.names import name_key
from corememory.storage.markers import mark


def tell(user, *said):
    drafts = [{"content": content, "created_at": f"2025-01-{day:02}"} for day, content in enumerate(said, 1)]
    user.create_memories(memories=drafts)


def names(user):
    return sorted((entity.name, entity.type) for entity in user.list_entities().entities)


def fact(user, predicate, **where):
    return user.list_facts(predicate=predicate, **where).facts


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (
            ["My sister Sarah rang.", "My colleague Sarah Chen rang."],
            [("Sarah", "Person"), ("Sarah Chen", "Person")],
        ),
        (["My sister Sarah rang.", "Lunch with Sarah Chen."], [("Sarah Chen", "Person")]),
        (
            ["We watch Netflix.", "Read about Netflix Live Cancelled today."],
            [("Netflix", "Organization"), ("Netflix Live Cancelled", None)],
        ),
        (
            ["I'm working on Project Heron 2.", "Project Heron 3 starts in May."],
            [("Project Heron 2", "Project"), ("Project Heron 3", "Project")],
        ),
        (
            ["Lunch with Will at 12:00 CET.", "May said that May 3 is free."],
            [("May", "Person"), ("Will", "Person")],
        ),
        (["It works with Zigbee."], [("Zigbee", None)]),
    ],
)
def test_names_join_only_if_nothing_tells_them_apart(sqlite_world, said, expected):
    tell(sqlite_world.user(), *said)
    assert names(sqlite_world.user()) == expected


def test_version_numbers_keep_their_dots(sqlite_world):
    ada = sqlite_world.user()
    ada.create_memories(memories=[{"content": "Shipped.", "related_entities": [v]} for v in ("v1.2", "v12")])
    assert ada.forget_entity(entity_id="v12").entity.name == "v12"
    assert names(ada) == [("v1.2", None)]


def test_forgetting_a_niece_leaves_the_country_and_a_sister_leaves_the_colleague(world):
    ada = world.user()
    stay = ["We flew to Georgia.", "My colleague Sarah Chen rang."]
    tell(ada, "My niece Georgia loves ponies.", "My sister Sarah rang.", *stay)
    people = ada.get_profile().profile.key_people
    assert {person.name for person in people} == {"Georgia", "Sarah", "Sarah Chen"}
    with pytest.raises(NotFound, match="Two entities are called"):
        ada.forget_entity(entity_id="Georgia")
    niece = next(each for each in ada.list_entities(type="Person").entities if each.name == "Georgia")
    assert [kept.excerpt for kept in ada.forget_entity(entity_id=niece.id).kept] == stay[:1]
    ada.forget_entity(entity_id="Sarah")
    assert sorted(memory.content for memory in ada.list_memories().memories) == sorted(stay)


def test_merges_and_rejections_of_format_1_follow_a_name_whose_key_changed(world):
    ada = world.user()
    ada.create_memories(memories=[{"content": "Out.", "related_entities": [n]} for n in ("v1.2", "Kestrel")])
    tell(ada, "My niece Georgia rang.", "I have a dog named Rex.")

    def as_stored_then(edits):
        edits.merges = [[name_key("Kestrel"), name_key("v12")]]
        edits.rejections = [
            fact_key("user", "related_to", name_key("Georgia")),
            fact_key("user", "has_pet", object_key_of("has_pet", "dog", "", None)),
        ]

    change_owner_edits(world.space(), as_stored_then, mark(world.space(), "all"))
    world.settle()
    assert {each.name: each.aliases for each in ada.list_entities().entities}["Kestrel"] == ["v1.2"]
    assert fact(ada, "related_to") == fact(ada, "has_pet") == []
    assert ada.get_profile().profile.pets is None
    ada.split_entity(entity_id="Kestrel", name="v1.2")
    ada.rebuild_profile()
    world.settle()
    assert ("v1.2", None) in names(ada)


def test_two_dogs_are_two_and_each_is_rejected_alone(world):
    ada = world.user()
    tell(ada, "My dog Rex barks.", "My dog Biscuit sleeps.")
    assert ada.get_profile().profile.pets == ["Biscuit (dog)", "Rex (dog)"]
    ada.reject_fact(id=next(each.id for each in fact(ada, "has_pet") if each.detail == "Biscuit"))
    tell(ada, "My puppy Biscuit snores.")
    assert ada.get_profile().profile.pets == ["Rex (dog)"]
    assert [each.object for each in fact(ada, "pet_name")] == ["Rex"]


@pytest.mark.parametrize(
    ("said", "pets"),
    [
        (["My dog Rex barks.", "My dog died."], None),
        (["My dog barks.", "My dog Rex died."], None),
        (["My dog Rex barks.", "My dog Biscuit sleeps.", "My dog Rex died."], ["Biscuit (dog)"]),
        (["I have two cats, Tom and Maya."], ["Maya (cat)", "Tom (cat)"]),
    ],
)
def test_a_pet_ends_by_its_name_or_by_being_the_only_one(sqlite_world, said, pets):
    tell(sqlite_world.user(), *said)
    shown = sqlite_world.user().get_profile().profile.pets
    assert (shown and sorted(shown)) == pets
    assert len(fact(sqlite_world.user(), "has_pet")) == len(pets or ())


def test_rejecting_a_colleague_leaves_a_brother_of_that_name(world):
    ada = world.user()
    tell(ada, "My colleague Ben rang.")
    (colleague,) = fact(ada, "related_to")
    ada.reject_fact(id=colleague.id)
    tell(ada, "My brother Ben rang.", "My coworker Ben wrote.")
    assert [(each.name, each.relationship) for each in ada.get_profile().profile.key_people] == [
        ("Ben", "brother")
    ]
    ada.restore_fact(id=colleague.id)
    assert ada.list_facts(rejected=True).facts == []


def test_rejecting_an_interest_rejects_it_however_it_was_said(world):
    ada = world.user()
    tell(ada, "I love pottery.", "My hobby is pottery.", "I'm learning pottery.")
    (shown,) = ada.get_profile().host.provenance["/interests"].inferred
    ada.reject_fact(id=shown.fact_id)
    assert (ada.get_profile().core.interests, ada.list_facts().facts) == (None, [])
    ada.restore_fact(id=shown.fact_id)
    assert len(ada.list_facts().facts) == 3
