"""Filters on `metadata`, and deleting by it and by tag."""

import pytest

from corememory.base.errors import Conflict, Forbidden, InvalidInput, TooLarge
from corememory.ports.store import patch

NOTES = {
    "a": ({"plan": "spring", "week": 3, "done": True}, ["run"]),
    "b": ({"plan": "spring", "week": "3", "done": 1}, ["run", "hills"]),
    "c": ({"plan": "autumn", "week": 3.0, "more": {"plan": "spring"}}, ["hills"]),
    "d": (None, []),
}


@pytest.fixture
def ada(world):
    for id, (metadata, tags) in NOTES.items():
        world.user().create_memory(
            id=id, content=f"Ran the river loop, lap {id * 3}.", metadata=metadata, tags=tags
        )
    return world.user()


def ids(items):
    return "".join(sorted(item.id for item in items))


def test_searches_lists_and_briefs_match_each_value_with_its_type(ada):
    cases = [
        ({"plan": "spring"}, "ab"),
        ({"week": 3}, "ac"),
        ({"week": "3"}, "b"),
        ({"done": True}, "a"),
        ({"plan": "spring", "week": 3.0}, "a"),
        ({"plan": "Spring"}, ""),
        ({}, "abcd"),
    ]
    for wanted, expected in cases:
        assert ids(ada.list_memories(metadata=wanted).memories) == expected
        assert ids(ada.memory_search(query="river loop", metadata=wanted).results) == expected
        assert ids(ada.context_brief(focus="river loop", metadata=wanted).memories) == expected


def test_results_return_the_writers_metadata_and_follow_an_edit(ada):
    found = {result.id: result.wire().get("metadata") for result in ada.memory_search(query="river").results}
    assert found == {id: metadata for id, (metadata, _) in NOTES.items()}
    ada.update_memory(id="a", patch={"metadata": {"plan": "autumn"}})
    assert ids(ada.list_memories(metadata={"plan": "autumn"}).memories) == "ac"


@pytest.mark.parametrize("wanted", [{"plan": None}, {"plan": ["spring"]}, {"week": {"gt": 2}}])
def test_a_filter_that_is_no_equality_is_refused(sqlite_world, wanted):
    with pytest.raises(InvalidInput, match="^metadata: can match only"):
        sqlite_world.user().delete_memories(metadata=wanted)


def test_deletion_takes_only_what_has_every_tag_and_value(ada):
    assert ada.delete_memories(tags=["run"], dry_run=True).deleted == 2
    assert ada.delete_memories(tags=["Hills"], metadata={"plan": "spring"}).deleted == 1
    assert ada.delete_memories(metadata={"plan": "autumn"}).deleted == 1
    for nothing in ({}, {"tags": []}, {"metadata": {}}, {"import_id": "x", "tags": ["run"]}):
        with pytest.raises(InvalidInput):
            ada.delete_memories(**nothing)
    assert ids(ada.list_memories().memories) == "ad"


def test_deletion_spares_a_memory_that_an_app_has_just_retagged(world, ada):
    world.settle()
    world.space().commit(patch(world.space().path("memories", "a"), {"tags": ["keep"]}))
    assert ada.delete_memories(tags=["run"]).deleted == 1
    assert ada.get_memory(id="a").memory.tags == ["keep"]


def test_a_client_deletes_by_tag_only_what_it_may(world, ada):
    ada.update_memory(id="a", patch={"sensitivity": "sensitive"})
    with pytest.raises(Forbidden, match="memory.sensitive:write"):
        world.user("ada", "Quill", ["memory:delete memory.sensitive:read"]).delete_memories(tags=["run"])
    assert world.user("ada", "Quill", ["memory:delete"]).delete_memories(tags=["run"]).deleted == 1
    assert ids(ada.list_memories().memories) == "acd"


def test_an_ingest_gives_each_memory_its_metadata_and_its_end(world):
    ada, messages = (
        world.user(),
        [{"content": "I live in Porto."}, {"role": "system", "content": "Porto rules."}],
    )
    sent = {
        "messages": messages,
        "metadata": {"run": 7},
        "expires": "2200-01-01T00:00:00Z",
        "request_id": "r",
    }
    made = ada.memory_ingest(**sent)
    assert ada.memory_ingest(**sent).memory_ids == made.memory_ids
    with pytest.raises(Conflict):
        ada.memory_ingest(**sent | {"metadata": {"run": 8}})
    assert [each.metadata for each in ada.memory_search(query="Porto", metadata={"run": 7}).results] == [
        {"run": 7}
    ]
    assert [each.role for each in ada.get_episode(id=made.episode_id).messages] == ["user", "system"]
    world.clock.advance(200 * 366 * 86400)
    assert ada.list_memories().memories == [] and ada.list_facts().facts == []


def test_an_ingest_refuses_metadata_that_it_could_not_keep(sqlite_world):
    with pytest.raises(InvalidInput, match="key `message`"):
        sqlite_world.user().memory_ingest(text="Plain words", metadata={"message": "mine"})
    with pytest.raises(TooLarge, match="8 KB"):
        sqlite_world.user().memory_ingest(text="Plain words", metadata={"blob": "x" * 9000})
