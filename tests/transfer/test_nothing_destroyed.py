"""An import never destroys: not another file's memories, and not by being undone, reloaded or killed."""

import io
import json

import pytest

from corememory.access.caller import Call
from corememory.base.errors import Conflict
from corememory.transfer.exporting.writing import write_export
from corememory.transfer.importing.files import import_paths
from corememory.transfer.uploads import receiving
from tests.promises.walk.walking import attempt
from tests.support.shorthand import contents
from tests.support.uploads import send, upload

FILES = {
    "notes.csv": ("id,text\n1,Bees\n2,Honey\n", "id,text\n1,Taxes\n2,Rent\n"),
    "todo.md": ("Feed the bees.", "Pay the rent."),
}


def rows(*texts):
    return "\n".join(json.dumps({"id": f"r{n}", "content": text}) for n, text in enumerate(texts))


def undo(user, report):
    undone = user.undo_import(id=report.import_id)
    return undone.deleted, undone.restored, undone.spared


@pytest.mark.parametrize("name", FILES)
def test_two_files_of_one_name_are_two_sources(world, name):
    ada = world.user()
    first = upload(ada, name, FILES[name][0])
    before = contents(ada)
    second = upload(ada, name, FILES[name][1])
    assert (second.created, second.updated) == (first.created, 0) and "--update" in second.notices[0]
    assert [upload(ada, name, text).skipped for text in FILES[name]] == [first.created] * 2
    undo(ada, second)
    assert contents(ada) == before


@pytest.mark.parametrize("name", FILES)
def test_a_file_replaces_its_namesake_when_the_owner_says_so_until_that_is_undone(world, name):
    ada = world.user()
    first = upload(ada, name, FILES[name][0])
    before = contents(ada)
    second = upload(ada, name, FILES[name][1], update=True)
    assert (second.created, second.updated) == (0, first.created) and contents(ada) != before
    assert undo(ada, second) == (0, first.created, 0) and contents(ada) == before
    assert upload(ada, name, FILES[name][0]).skipped == first.created
    assert undo(ada, first) == (first.created, 0, 0)


def test_a_file_on_disk_is_known_by_its_place(sqlite_world, tmp_path):
    call, ada = Call(sqlite_world.space()), sqlite_world.user()
    for folder, text in (("home", "Feed the bees."), ("work", "Pay the rent."), ("home", "Feed the cat.")):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "todo.md").write_text(text)
        import_paths(call, [tmp_path / folder / "todo.md"])
    assert contents(ada) == ["Feed the cat.", "Pay the rent."]


def test_undoing_an_import_spares_what_a_later_one_holds(world):
    ada = world.user()
    first, later = upload(ada, "a.jsonl", rows("A", "B")), upload(ada, "b.jsonl", rows("A", "B2", "C"))
    assert undo(ada, first) == (0, 0, 2) and contents(ada) == ["A", "B2", "C"]
    assert undo(ada, later) == (3, 0, 0) and ada.list_imports().imports == []


@pytest.mark.parametrize("how", ["edit", "delete"])
def test_the_text_that_an_import_replaced_goes_with_its_memory(world, how):
    ada = world.user()
    upload(ada, "a.jsonl", rows("Zorblat"))
    second = upload(ada, "a.jsonl", rows("Tea"))
    ada.update_memory(id="r0", patch={"content": "Mine"}) if how == "edit" else ada.delete_memory(id="r0")
    assert "Zorblat" not in str(world.documents()) and b"Zorblat" not in world.file_bytes()
    assert undo(ada, second) == (0, 0, 0) and contents(ada) == ["Mine"] * (how == "edit")


def test_an_upload_keeps_its_options(world, monkeypatch):
    monkeypatch.setattr(receiving, "WRITE_SECONDS", -1)
    ada = world.user()
    id = send(ada, "a.jsonl", rows(*map(str, range(600))))
    while not (report := ada.import_upload(id=id, options={"sensitive": True}).report).created:
        pass
    assert not report.done and ada.get_upload().upload.options.sensitive
    with pytest.raises(Conflict, match="sensitive"):
        ada.import_upload(id=id, options={"sensitive": False})
    while not ada.import_upload(id=id, options={}).report.done:
        pass
    stored = world.documents(only=["memories"]).values()
    assert [memory["sensitivity"] for memory in stored] == ["sensitive"] * 600


def test_what_the_owner_deleted_stays_away_wherever_an_import_was_killed(world):
    outcome, dies_after, checked = "killed", 0, 0
    while outcome == "killed":
        ada, dies_after = world.user(), dies_after + 1
        file = json.dumps({"id": f"m{dies_after}", "content": f"Zorblat {dies_after}"})
        outcome, _ = attempt(world, (), "import_upload", {"id": send(ada, "a.jsonl", file)}, dies_after)
        if contents(ada):
            ada.delete_memory(id=f"m{dies_after}")
            assert upload(ada, "a.jsonl", file).created == 0
            checked += 1
    assert checked > 1


def test_an_export_restores_a_profile_that_was_cleared(world):
    ada = world.user()
    ada.create_memory(content="I live in Ghent. I like golf.")
    ada.profile_update(patch={"preferred_name": "Ada"})
    golf = ada.list_facts(predicate="likes").facts[0].id
    ada.reject_fact(id=golf)
    ada.save_template(id="hive", template_name="Hive", fields=[{"name": "hive"}])
    ada.set_preferences(patch={"companion": {"enabled": True}})
    write_export(world.space(), export := io.BytesIO())
    ada.clear_profile()
    ada.restore_fact(id=golf)
    ada.delete_template(id="hive")
    ada.set_preferences(patch={"companion": {"enabled": False}, "templates": {"auto_suggest": False}})

    preview = upload(ada, "export.zip", export.getvalue(), dry_run=True)
    assert sorted(preview.restored) == ["preferences", "profile", "rejections", "templates"]
    assert ada.get_profile().core.preferred_name is None
    assert upload(ada, "export.zip", export.getvalue()).restored == preview.restored
    core, preferences = ada.get_profile().core, ada.get_preferences().preferences
    assert (core.preferred_name, core.location.city) == ("Ada", "Ghent")
    assert ada.list_facts(predicate="likes").facts == [] and ada.get_template(id="hive")
    assert preferences.companion.enabled and not preferences.templates.auto_suggest
    assert upload(ada, "export.zip", export.getvalue()).restored == []
