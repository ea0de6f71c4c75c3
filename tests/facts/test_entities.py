import pytest

from corememory.base.errors import InvalidInput, NotFound, Unavailable
from corememory.facts.entities import directory as entities_module
from corememory.language.names import name_key
from tests.support.graph import entities, mention, objects, pages, state


@pytest.mark.parametrize("preloaded", [0, 300])
def test_a_short_name_resolves_only_while_one_full_name_contains_it(world, monkeypatch, preloaded):
    monkeypatch.setattr(entities_module, "PRELOADED", preloaded)
    ada = world.user()
    mention(ada, "Sarah")
    mention(ada, "sarah_chen")
    mention(ada, "Sarah Chen", "Sarah")
    one = {"Sarah Chen": (["sarah_chen", "Sarah"], 3)}
    assert entities(ada) == one
    assert len(ada.list_memories(entity="Chen").memories) == 3
    other = mention(ada, "Sarah Jones")
    assert entities(ada) == {"Sarah Chen": (["sarah_chen"], 2), "Sarah": ([], 2), "Sarah Jones": ([], 1)}
    ada.delete_memory(id=other)
    assert entities(ada) == one


def test_a_place_is_not_short_for_a_longer_name(sqlite_world):
    ada = sqlite_world.user()
    ada.create_memory(content="I live in New York. I grew up in York.")
    mention(ada, "York Mendel")
    assert entities(ada, type="Place").keys() == {"York", "New York"}


def test_pages_hold_each_entity_once(world):
    ada = world.user()
    mention(ada, "Ansel", "Bruna Reis", "Chidi")
    mention(ada, "Bruna", "Chidi", "Dara", sensitivity="sensitive")
    listed = [entity for page in pages(ada.list_entities, limit=1) for entity in page["entities"]]
    assert sorted((e["name"], e["mentions"]) for e in listed) == [
        ("Ansel", 1),
        ("Bruna Reis", 2),
        ("Chidi", 2),
        ("Dara", 1),
    ]


def test_a_merge_joins_facts_and_can_be_undone(world):
    ada = world.user()
    state(ada, "Robert", "lives_in", "Ghent", "2020-01-01")
    state(ada, "Bobby", "lives_in", "Porto", "2021-01-01")
    before = ada.list_entities()
    merged = ada.merge_entities(entity_ids=[name_key("Robert"), "Bobby"]).entity
    assert (merged.id, merged.aliases, merged.mentions) == (name_key("Robert"), ["Bobby"], 2)
    assert objects(ada, subject="Robert") == ["Porto"]
    assert [part.name for part in ada.split_entity(entity_id="Bobby").entities] == ["Robert", "Bobby"]
    assert ada.list_entities() == before
    assert objects(ada, subject="Robert") == ["Ghent"]


def test_merges_add_up_and_one_name_can_be_set_apart(sqlite_world):
    ada = sqlite_world.user()
    mention(ada, "Robert Hale", "Robert", "Bobby", "Robbo")
    ada.merge_entities(entity_ids=["Bobby", "Robbo"])
    ada.merge_entities(entity_ids=["Robert", "Robbo"])
    assert entities(ada) == {"Robert Hale": (["Bobby", "Robbo", "Robert"], 1)}
    ada.split_entity(entity_id="Bobby", name="Robert")
    assert entities(ada) == {"Robert Hale": (["Bobby", "Robbo"], 1), "Robert": ([], 1)}
    with pytest.raises(InvalidInput, match="name"):
        ada.split_entity(entity_id="Bobby", name="Robert")
    with pytest.raises(NotFound, match="Nobody"):
        ada.merge_entities(entity_ids=["Bobby", "Nobody"])


class Thesaurus:
    name = "thesaurus"
    down = False

    def embed(self, texts, purpose):
        if self.down:
            raise Unavailable("The embedder is down.")
        meanings = [text.replace("Bombay", "Mumbai") for text in texts]
        return [
            [float(meanings.index(meaning) == axis) for axis in range(len(texts))] for meaning in meanings
        ]


def test_similar_names_are_suggested_and_never_merged(sqlite_world):
    ada = sqlite_world.user()
    names = ["Katherine", "Katharine", "Marina", "Karina", "flat 14", "flat 15", "Bombay", "Mumbai", "KVRC"]
    mention(ada, *names, "Kelso Valley Rowing Club")
    sqlite_world.settle("ada")
    sqlite_world.services.embedder = embedder = Thesaurus()
    assert {hint.reason: sorted(hint.names) for hint in ada.suggest_merges().suggestions} == {
        "meaning": ["Bombay", "Mumbai"],
        "spelling": ["Katharine", "Katherine"],
        "initials": ["KVRC", "Kelso Valley Rowing Club"],
    }
    embedder.down = True
    assert len(ada.suggest_merges().suggestions) == 2
    assert len(entities(ada)) == 10


def test_forgetting_an_entity_leaves_no_trace_of_its_name(world):
    ada = world.user()
    going = [
        ada.create_memory(content="I keep bees. I love jazz.", related_entities=["Quillfeather"]).memory.id,
        ada.create_memory(content="that was quillfeather's idea", sensitivity="sensitive").memory.id,
        ada.create_memory(content="an appointment", tags=["#dr-quillfeather"]).memory.id,
        mention(ada, "Featherstone"),
    ]
    staying = [ada.create_memory(content="I love jazz.").memory.id, mention(ada, "Ansel")]
    ada.merge_entities(entity_ids=["Quillfeather", "Featherstone"])
    link = ada.link_memories(
        memory_ids=staying, relationship_type="about", observation="Per Quillfeather"
    ).link
    ada.profile_update(patch={"interests": ["rowing", "Quillfeather's books"], "name": "Ada"})
    traits = dict.fromkeys(
        ["openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"], 0.5
    )
    ada.save_user_analysis(**traits, summary="Trusts Quillfeather.")
    ada.save_label(name="visits", description="To see Quillfeather")
    world.settle("ada")

    preview = ada.forget_entity(entity_id="quillfeather", dry_run=True)
    assert sorted(preview.memory_ids) == sorted(going)
    assert [fact.object for fact in preview.facts] == ["bees"]
    assert (preview.link_ids, preview.profile_fields) == ([link.id], ["core:/interests"])
    assert len(ada.list_memories().memories) == 6

    assert ada.forget_entity(entity_id=preview.entity.id).wire() == preview.wire() | {"dry_run": False}
    stored = str(world.documents("ada")).lower()
    for trace in ("quillfeath", "featherstone", name_key("Quillfeather"), name_key("Featherstone")):
        assert trace not in stored
    assert b"quillfeath" not in world.file_bytes().lower()
    assert sorted(memory.id for memory in ada.list_memories().memories) == sorted(staying)
    assert "rowing" in ada.profile_get().wire()["profile"]["interests"]
    with pytest.raises(NotFound):
        ada.forget_entity(entity_id=preview.entity.id)


def test_forgetting_spares_namesakes_and_ordinary_words(sqlite_world):
    ada = sqlite_world.user()
    will = mention(ada, "Will")
    verb = ada.create_memory(content="it will rain").memory.id
    forgotten = ada.forget_entity(entity_id="Will")
    assert (forgotten.memory_ids, [memory.id for memory in forgotten.kept]) == ([will], [verb])
    york = ada.create_memory(content="I grew up in York.").memory.id
    ada.create_memory(content="I live in New York, and bake yorkshire puddings.")
    assert ada.forget_entity(entity_id="York").memory_ids == [york]


def test_a_rejection_that_a_merge_carried_over_ends_with_the_merge(world):
    ada = world.user()
    state(ada, "Robert", "lives_in", "Ghent")
    state(ada, "Bobby", "lives_in", "Ghent")
    ada.reject_fact(id=ada.list_facts(subject="Robert").facts[0].id)
    ada.merge_entities(entity_ids=["Robert", "Bobby"])
    assert objects(ada, subject="Bobby") == []
    ada.split_entity(entity_id="Robert", name="Bobby")
    assert (objects(ada, subject="Robert"), objects(ada, subject="Bobby")) == ([], ["Ghent"])


def test_a_dismissed_hint_stays_away_and_leaves_the_others(world):
    ada = world.user()
    mention(ada, "Tomas Reuel", "Thomas Reuel", "Anneke Visser", "Aneke Visser")
    assert len(ada.suggest_merges().suggestions) == 2
    ada.dismiss_merge(entity_ids=["Tomas Reuel", "Thomas Reuel"])
    assert [sorted(hint.names) for hint in ada.suggest_merges().suggestions] == [
        ["Aneke Visser", "Anneke Visser"]
    ]
