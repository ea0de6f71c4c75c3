"""What the list of imports, and an import's estimate, tell the owner."""

import json

import pytest

from corememory.transfer.uploads import receiving
from tests.support.phrase_model import PhraseModel
from tests.support.uploads import send, upload


def lines(records):
    return "\n".join(map(json.dumps, records))


def test_an_import_is_listed_by_its_files_name_until_that_name_is_forgotten(world):
    ada = world.user()
    upload(ada, "Letters from Katherine Boyle.txt", "The roses are out.")
    world.clock.advance(1)
    upload(ada, "diary.txt", "My friend Katherine Boyle came.")
    assert [each.name for each in ada.list_imports().imports] == [
        "diary.txt",
        "Letters from Katherine Boyle.txt",
    ]
    ada.forget_entity(entity_id="Katherine Boyle")
    assert [each.name for each in ada.list_imports().imports] == ["diary.txt", None]


def test_a_resumed_import_does_not_count_its_own_records_as_skipped(world, monkeypatch):
    monkeypatch.setattr(receiving, "WRITE_SECONDS", 0)
    ada, text = world.user(), lines({"content": f"Note {number}"} for number in range(260))
    id = send(ada, "notes.jsonl", text)
    while not ada.import_upload(id=id).report.created:
        pass
    ada.discard_upload(id=id)
    upload(ada, "notes.jsonl", text)
    (listed,) = ada.list_imports().imports
    assert (listed.created, listed.skipped, listed.done) == (260, 0, True)


@pytest.mark.parametrize("turns", [6, 120])
def test_the_model_is_called_about_as_often_as_was_estimated(sqlite_world, turns):
    model = sqlite_world.services.model = PhraseModel({"bees": [{"predicate": "keeps", "object": "bees"}]})
    said = [
        {
            "content": f"I looked at my bees, day {number}.",
            "context": {"role": "user", "conversation_id": "c"},
        }
        for number in range(turns)
    ]
    estimate = upload(sqlite_world.user(), "chat.jsonl", lines(said)).model_calls
    sqlite_world.deliver(within=600)
    assert model.prompts and abs(len(model.prompts) - estimate) <= max(estimate / 4, 1)
