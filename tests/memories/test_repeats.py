"""A repeated request that differs is never a silent success, and tells nothing of what is hidden."""

import pytest

from corememory.base.errors import Conflict

SAID = [{"id": "1", "content": "My PIN is 4821"}]


def test_a_repeat_that_differs_in_any_field_is_a_conflict(world):
    ada, first = world.user(), {"content": "Tea", "tags": ["a"], "request_id": "r"}
    made = ada.create_memory(**first).memory
    changes = {
        "sensitivity": "sensitive",
        "tags": ["b"],
        "title": "T",
        "weight": 0.9,
        "expires": "2200-01-01",
    }
    for name, value in changes.items():
        with pytest.raises(Conflict, match=name):
            ada.create_memory(**first | {name: value})
        assert ada.create_memories(memories=[first | {name: value}]).results[0].error.code == "conflict"
    ada.update_memory(id=made.id, patch={"tags": ["later"]})
    assert ada.create_memory(**first).memory.id == made.id


def test_the_same_holds_for_an_ingest(world):
    ada, first = world.user(), {"messages": SAID, "request_id": "r"}
    ids = ada.memory_ingest(**first).memory_ids
    other_role = {"messages": [SAID[0] | {"role": "assistant"}]}
    for change in ({"sensitivity": "sensitive"}, {"labels": ["bank"]}, {"title": "PIN"}, other_role):
        with pytest.raises(Conflict, match="request_id"):
            ada.memory_ingest(**first | change)
    assert ada.memory_ingest(**first).memory_ids == ids


def test_a_client_cannot_confirm_a_guess_at_a_message_that_was_marked_later(world):
    def guess(uid, pin):
        ada, said = world.user(uid), [{"content": text} for text in ("Hello", "My PIN is 4821", "Bye")]
        secret = ada.memory_ingest(conversation_id="c", messages=said).memory_ids[1]
        ada.update_memory(id=secret, patch={"sensitivity": "sensitive"})
        assert ada.memory_ingest(conversation_id="c", messages=said).memory_ids == []
        guessed = [said[0], {"content": f"My PIN is {pin}"}]
        reply = world.user(uid, "Quill").memory_ingest(conversation_id="c", messages=guessed)
        return len(reply.memory_ids), reply.no_facts

    assert guess("ada", 4821) == guess("bo", 4820)
