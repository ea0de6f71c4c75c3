import json
import shutil
from pathlib import Path

import pytest

from corememory.access.caller import Call
from corememory.base.errors import Forbidden, NotFound
from corememory.transfer.importing.files import import_paths
from corememory.transfer.importing.options import ImportOptions
from tests.support.phrase_model import PhraseModel

SAMPLES = Path(__file__).parent / "samples"


def run(world, *paths, dry_run=False, on_write=lambda report: None, **options):
    call = Call(world.space("ada"))
    return import_paths(call, paths, ImportOptions.parse(options), dry_run=dry_run, on_write=on_write)


def counts(report):
    return report.created, report.updated, report.skipped, report.refused


def memories(world):
    return world.user().list_memories(limit=100).memories


def titled(world, title):
    return next((memory for memory in memories(world) if memory.title == title), None)


def numbered(path, count):
    path.write_text("".join(json.dumps({"id": f"n{n}", "content": f"Note {n}"}) + "\n" for n in range(count)))
    return path


@pytest.fixture
def vault(tmp_path):
    return shutil.copytree(SAMPLES / "vault", tmp_path / "vault")


def test_json_lines_keep_their_ids_tags_times_and_context(world):
    report = run(world, SAMPLES / "memories.jsonl")
    assert counts(report) == (3, 0, 0, 0)
    for line in (SAMPLES / "memories.jsonl").read_text("utf-8").splitlines():
        given = json.loads(line)
        memory = world.user().get_memory(id=given["id"]).memory
        assert memory.model_dump(mode="json", include=set(given), exclude_none=True) == given
        assert (memory.source.origin, memory.source.import_id) == ("import", report.import_id)


def test_only_the_owners_words_reach_the_profile(sqlite_world):
    run(sqlite_world, SAMPLES / "inbox.mbox", SAMPLES / "claude.json", SAMPLES / "calendar.ics")
    facts = {(f.predicate, f.object) for f in sqlite_world.user().list_facts(subject="user").facts}
    assert ("lives_in", "Porto") in facts
    assert not {name for _, name in facts} & {"Initech", "Ghent"}


def test_a_dry_run_counts_and_writes_nothing(world):
    report = run(world, SAMPLES, dry_run=True)
    assert not world.documents("ada") and not world.queue.tasks
    assert (report.model_calls, report.import_id) == (3, None)
    assert counts(report) == counts(run(world, SAMPLES)) == (28, 0, 9, 0)


def test_importing_again_is_a_sync_in_which_the_owner_has_the_last_word(world, vault):
    run(world, vault)
    assert counts(again := run(world, vault)) == (0, 0, 3, 0) and again.import_id is None
    ada = world.user()
    ada.delete_memory(id=titled(world, "Health").id)
    ada.update_memory(id=titled(world, "2021-10-05").id, patch={"content": "Planted crocuses."})
    for path in vault.rglob("*.md"):
        path.write_text(path.read_text("utf-8") + "More.\n", "utf-8")
    (vault / "New.md").write_text("A new note.")

    report = run(world, vault)
    assert counts(report) == (1, 1, 2, 0)
    assert "2021-10-05.md" in " ".join(report.notices)
    assert titled(world, "Rowing with Zoë").content.endswith("More.")
    assert (titled(world, "Health"), titled(world, "2021-10-05").content) == (None, "Planted crocuses.")

    assert counts(run(world, vault, force=True)) == (1, 1, 2, 0)
    assert titled(world, "2021-10-05").content.startswith("Planted tulips.") and titled(world, "Health")


def test_a_deleted_note_stays_away_when_its_folder_is_renamed(sqlite_world, vault):
    run(sqlite_world, vault)
    sqlite_world.user().delete_memory(id=titled(sqlite_world, "Health").id)
    assert counts(run(sqlite_world, vault.rename(vault.with_name("notes")))) == (0, 0, 3, 0)
    sqlite_world.settle("ada")
    assert "Quillfeather" not in str(sqlite_world.documents("ada"))


def test_sensitive_marks_a_whole_import_and_no_sync_takes_that_back(sqlite_world, vault):
    run(sqlite_world, vault)
    assert counts(run(sqlite_world, vault, sensitive=True)) == (0, 2, 1, 0)
    (vault / "Rowing.md").write_text("Rewritten.")
    assert counts(run(sqlite_world, vault)) == (0, 1, 2, 0)
    assert [memory.sensitivity for memory in memories(sqlite_world)] == ["sensitive"] * 3


def test_an_id_that_the_owner_used_for_something_else_is_refused(sqlite_world):
    sqlite_world.user().create_memory(id="m1", content="Mine.")
    report = run(sqlite_world, SAMPLES / "memories.jsonl")
    assert counts(report) == (2, 0, 0, 1) and report.refusals[0].place.endswith("line 1")
    assert sqlite_world.user().get_memory(id="m1").memory.content == "Mine."


def test_row_numbers_of_two_tables_do_not_collide(sqlite_world, tmp_path):
    for name in ("a", "b"):
        (tmp_path / f"{name}.csv").write_text(f"id,text\n1,From {name}\n")
        assert counts(run(sqlite_world, tmp_path / f"{name}.csv")) == (1, 0, 0, 0)
    (tmp_path / "a.csv").write_text("id,text\n1,Changed\n")
    assert counts(run(sqlite_world, tmp_path / "a.csv")) == (0, 1, 0, 0)


def test_a_long_text_is_whole_as_an_episode_and_loses_its_tail_when_it_shrinks(sqlite_world, tmp_path):
    path, text = tmp_path / "book.txt", "\n\n".join(f"Paragraph {n} of the book." for n in range(2500))
    path.write_text(text)
    assert run(sqlite_world, path).created > 5
    episode = memories(sqlite_world)[0].context.conversation_id
    assert sqlite_world.user().get_episode(id=episode).text == text
    path.write_text("Short now.")
    run(sqlite_world, path)
    assert [memory.content for memory in memories(sqlite_world)] == ["Short now."]


@pytest.mark.parametrize("how", ["undo_import", "delete_memories"])
def test_an_undone_import_can_be_made_afresh_less_what_the_owner_deleted(world, vault, how):
    ada = world.user()
    run(world, SAMPLES / "note.txt")
    id = run(world, vault).import_id
    ada.delete_memory(id=titled(world, "Health").id)
    undone = ada.undo_import(id=id) if how == "undo_import" else ada.delete_memories(import_id=id)
    assert undone.deleted == 2
    assert [memory.title for memory in memories(world)] == ["note"]
    assert counts(run(world, vault)) == (2, 0, 1, 0)


def test_an_undone_import_leaves_the_list(sqlite_world, vault):
    ada = sqlite_world.user()
    run(sqlite_world, SAMPLES / "note.txt")
    id = run(sqlite_world, vault).import_id
    assert ada.undo_import(id=id).done
    assert [listed.formats for listed in ada.list_imports().imports] == [["text"]]
    with pytest.raises(NotFound):
        ada.undo_import(id=id)


def test_an_interrupted_import_resumes_as_the_same_import_with_one_rebuild(world, tmp_path):
    path = numbered(tmp_path / "m.jsonl", 300)

    def interrupt(report):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(world, path, on_write=interrupt)
    (unfinished,) = world.user().list_imports().imports
    assert (unfinished.done, unfinished.created) == (False, 250)
    assert counts(run(world, path)) == (50, 0, 250, 0)
    (finished,) = world.user().list_imports().imports
    assert (finished.id, finished.done, finished.created) == (unfinished.id, True, 300)
    world.settle("ada")
    assert [job.status for job in world.user().get_status().jobs] == ["completed"]


def test_a_cut_off_file_leaves_nothing_though_its_neighbours_are_imported(sqlite_world, tmp_path):
    folder = tmp_path / "files"
    folder.mkdir()
    path = numbered(folder / "m.jsonl", 600)
    path.write_bytes(path.read_bytes()[:-5])
    assert counts(run(sqlite_world, folder)) == (0, 0, 0, 1) and not sqlite_world.documents("ada")
    (folder / "z.txt").write_text("Whole.")
    assert counts(run(sqlite_world, folder)) == (1, 0, 0, 1)


def test_an_import_stops_at_an_erasure_and_leaves_nothing(sqlite_world, tmp_path):
    path = numbered(tmp_path / "m.jsonl", 300)
    with pytest.raises(Forbidden):
        run(sqlite_world, path, on_write=lambda report: sqlite_world.user().erase_account(confirm="ada"))
    assert len(sqlite_world.documents("ada")) == 1


def test_the_estimate_of_model_calls_is_close_to_what_the_rebuild_makes(sqlite_world, tmp_path):
    path = tmp_path / "chat.jsonl"
    contexts = [
        {"conversation_id": str(n // 4), "turn": n % 4, "role": ("user", "assistant")[n % 2]}
        for n in range(200)
    ]
    path.write_text(
        "".join(json.dumps({"content": "I row on Sundays.", "context": c}) + "\n" for c in contexts)
    )
    sqlite_world.services.model = model = PhraseModel()
    estimate = run(sqlite_world, path).model_calls
    sqlite_world.settle("ada")
    assert estimate == 15 and abs(len(model.prompts) - estimate) <= 1


def test_two_notes_of_one_name_are_two_memories(sqlite_world, tmp_path):
    for side in ("home", "work"):
        (tmp_path / side / "notes").mkdir(parents=True)
        (tmp_path / side / "notes" / "todo.md").write_text(f"Tidy up at {side}.")
    assert counts(run(sqlite_world, tmp_path / "home" / "notes", tmp_path / "work" / "notes")) == (2, 0, 0, 0)
    assert counts(run(sqlite_world, tmp_path / "home", tmp_path / "work")) == (0, 0, 2, 0)


def test_a_memory_with_a_template_is_checked_and_rendered_as_by_the_api(world, tmp_path):
    given = {"template_id": "person", "content": {"name": "Sam"}}
    lines = [given, given | {"content": {"company": "Acme"}}, {"template_id": "gone", "content": "Hi"}]
    (path := tmp_path / "m.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    report = run(world, path)
    assert [refusal.cause.partition(":")[0] for refusal in report.refusals] == ["content.name", "template_id"]
    (imported,), created = memories(world), world.user().create_memory(**given).memory
    assert imported.document() | {"created_at": None} == created.document() | {"created_at": None}
    assert counts(run(world, path)) == (0, 0, 1, 2)
