"""A deletion whose process is killed is finished by its repeat, in the documents and in the files."""

import pytest

from corememory.upkeep.sweep import sweep
from tests.promises.walk.walking import attempt

NAME = "Zorblat Quenby"


@pytest.mark.parametrize("dies_after", [1, 2, 3])
def test_forgetting_an_entity_can_be_repeated_after_any_batch(world, dies_after):
    ada = world.user()
    ada.create_memory(id="a", content=f"My friend {NAME} lives in Porto.")
    ada.create_memory(id="b", content="A friend.", related_entities=["Zeke"])
    ada.create_memories(memories=[{"content": f"I had lunch with Zorblat on day {n}."} for n in range(85)])
    ada.merge_entities(entity_ids=["Zeke", NAME])
    arguments = {"entity_id": NAME, "preview": ada.forget_entity(entity_id=NAME, dry_run=True).preview}
    assert attempt(world, (), "forget_entity", arguments, dies_after)[0] == "killed"
    assert ada.forget_entity(**arguments).memory_ids
    assert ada.list_memories().memories == [] and world.documents()["system/host"]["merges"] == []


@pytest.mark.parametrize("then", ["repeat", "sweep"])
def test_a_scrub_that_was_owed_at_a_kill_is_done(sqlite_world, then):
    ada = sqlite_world.user()
    ada.create_memory(id="pin", content="My PIN is Zorblat.")
    sqlite_world.settle()
    assert attempt(sqlite_world, (), "delete_memory", {"id": "pin"}, dies_after=2)[0] == "killed"
    assert b"Zorblat" in sqlite_world.file_bytes() and "zorblat" not in str(sqlite_world.documents()).lower()
    if then == "repeat":
        assert attempt(sqlite_world, (), "delete_memory", {"id": "pin"})[0] == "not_found"
    else:
        sweep(sqlite_world.services)
    assert b"zorblat" not in sqlite_world.file_bytes().lower()


def test_a_cleared_value_a_label_and_a_template_leave_no_byte(sqlite_world):
    ada = sqlite_world.user()
    ada.profile_update(namespace="health", patch={"emergency_notes": "Zorblat1"})
    ada.save_label(name="l", description="Zorblat2", sensitivity="sensitive")
    ada.save_template(id="t", template_name="Zorblat3", fields=[{"name": "a"}])
    deletions = [("clear_profile", {}), ("delete_label", {"name": "l"}), ("delete_template", {"id": "t"})]
    for number, deletion in enumerate(deletions, 1):
        assert f"Zorblat{number}".encode() in sqlite_world.file_bytes()
        ada.call(*deletion)
        assert f"Zorblat{number}".encode() not in sqlite_world.file_bytes()
