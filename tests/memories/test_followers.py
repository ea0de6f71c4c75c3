"""What is made from a memory follows it, and a template's change leaves earlier notes alone."""

from datetime import timedelta

import pytest

from corememory.base.errors import Conflict, InvalidInput
from corememory.ports.store import delete, patch
from corememory.upkeep.events import on_write
from tests.support.shorthand import memory_ids


def meeting(user, *tasks, **fields):
    content = user.get_template(id="meeting_notes").template.example
    content |= {"action_items": [{"task": task} for task in tasks]}
    return user.create_memory(id="meeting", template_id="meeting_notes", content=content, **fields)


def reword(user, task):
    return user.update_memory(id="meeting", patch={"structured_content": {"action_items": [{"task": task}]}})


@pytest.mark.parametrize("through", ["api", "app"])
def test_followers_are_hidden_and_deleted_with_their_source(world, through):
    ada, client, path = world.user(), world.user(client="Quill"), world.space().path("memories", "meeting")
    meeting(ada, "Fire Zorblat")
    reword(client, "Fire Zorblat on Friday")
    ada.create_memory(id="person", content="Zorblat is late a lot.", made_from="meeting")
    ada.create_memory(id="further", content="Ask why.", made_from="person")
    assert len(memory_ids(client)) == 5

    def as_an_app(write):
        world.space().commit(write)
        on_write(world.space(), "memory", "meeting")

    if through == "api":
        ada.update_memory(id="meeting", patch={"sensitivity": "sensitive"})
    else:
        as_an_app(patch(path, {"sensitivity": "sensitive"}))
        world.deliver()
    assert memory_ids(client) == []
    with pytest.raises(Conflict, match="made from a sensitive one"):
        ada.update_memory(id="person", patch={"sensitivity": "normal"})
    if through == "api":
        announced = ada.delete_memory(id="meeting", dry_run=True).also_deleted
        assert sorted([*announced, "meeting"]) == memory_ids(ada)
        assert ada.delete_memory(id="meeting").also_deleted == announced
    else:
        as_an_app(delete(path))
        world.deliver()
    assert "zorblat" not in str(world.documents()).lower() and memory_ids(ada) == []


def test_a_reworded_item_replaces_its_task_unless_that_was_edited(world):
    ada = world.user()
    untouched, edited, built_on = meeting(ada, "Book a room", "Order lunch", "Invite Bo").chained.memory_ids
    ada.update_memory(id=edited, patch={"tags": ["urgent"]})
    ada.create_memory(id="note", content="Bo is away until May.", made_from=built_on)
    chained = reword(ada, "Book a hall").chained
    assert chained.removed_ids == [untouched]
    assert memory_ids(ada) == sorted(["meeting", "note", edited, built_on, *chained.memory_ids])


def test_followers_take_a_change_of_expiry(world):
    ada = world.user()
    meeting(ada, "Book a room", expires=world.clock() + timedelta(hours=1))
    ada.update_memory(id="meeting", patch={"expires": None})
    world.clock.advance(7200)
    assert len(memory_ids(ada)) == 2


def test_unlinking_sets_a_follower_free(world):
    ada = world.user()
    (task,) = meeting(ada, "Book a room").chained.memory_ids
    ada.unlink_memories(id=ada.list_links().links[0].id)
    assert ada.delete_memory(id="meeting").also_deleted == [] and memory_ids(ada) == [task]


def test_a_client_cannot_reach_a_sensitive_memory_through_a_follower(world):
    ada, client = (
        world.user(),
        world.user(client="Quill", scopes=["memory:read", "memory:write", "memory:delete"]),
    )
    (task,) = meeting(ada, "Book a room").chained.memory_ids
    ada.update_memory(id=task, patch={"sensitivity": "sensitive"})
    with pytest.raises(InvalidInput, match="made_from"):
        client.create_memory(content="A probe.", made_from=task)
    assert client.delete_memory(id="meeting").also_deleted == [] and memory_ids(ada) == [task]


@pytest.mark.parametrize(
    "fields",
    [
        [{"name": "hive", "type": "number"}, {"name": "mood"}],
        [{"name": "hive"}, {"name": "mood"}, {"name": "queen", "required": True}],
        [{"name": "colony"}, {"name": "mood"}, {"name": "frames", "type": "number", "default_value": 10}],
    ],
)
def test_a_change_to_a_template_neither_harms_nor_locks_a_note(world, fields):
    ada = world.user()
    ada.save_template(id="check", template_name="Check", fields=[{"name": "hive"}, {"name": "mood"}])
    ada.create_memory(id="m", template_id="check", content={"hive": "north", "mood": "calm"})
    ada.save_template(id="check", fields=fields)
    ada.update_memory(id="m", patch={"content": "All well."})
    edited = ada.update_memory(id="m", patch={"structured_content": {"mood": "cross"}}).memory
    assert edited.structured_content == {"hive": "north", "mood": "cross"}
    assert (
        "hive"
        not in ada.update_memory(
            id="m", patch={"structured_content": {"hive": None}}
        ).memory.structured_content
    )
