"""`first_release.zip` holds `files/`, and the `data/` folder into which the first release imported each
folder in it for `ada`, with `--me ada@example.org`. Never write it with a later release."""

import shutil
from pathlib import Path

import pytest

from corememory import wiring
from corememory.access.caller import Call
from corememory.transfer.importing.files import write_stage
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.sources import file_at
from corememory.transfer.importing.staging import staged
from tests.support.world import World
from tests.transfer.test_import import memories, run

NEVER_IMPORTED = (
    "Siv Aune (", "Kohlrabi", "Mood: müde", "Früh wach", "I work at Fjord Ferries.", "The frame number",
)  # fmt: skip
JOINED_OR_PARTED = ("- [x] rye flour", "- [x] rye flour", "https://example.org/odd", "Nadawca", "Nadawca")
FRAGMENTS = {"rye flour", "caraway", "leeks", "My name is Odd Lie."}


@pytest.fixture
def upgraded(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("first_release.zip"), tmp_path)
    services = wiring.local_services(tmp_path / "data", embedder="none")
    yield World(services, tmp_path / "data")
    wiring.close(services)


def again(world, tmp_path):
    return run(world, *sorted((tmp_path / "files").iterdir()), me=["ada@example.org"])


def texts(world):
    return {memory.id: memory.content for memory in memories(world)}


def test_importing_again_adds_only_what_was_missing_and_corrects_the_rest(upgraded, tmp_path):
    before = texts(upgraded)
    report = again(upgraded, tmp_path)
    after = texts(upgraded)
    new, expected = (
        sorted(after[id] for id in after.keys() - before),
        sorted(NEVER_IMPORTED + JOINED_OR_PARTED),
    )
    assert [text[: len(start)] for text, start in zip(new, expected, strict=True)] == expected
    assert {before[id] for id in before.keys() - after} == FRAGMENTS
    trashed = next(id for id, text in after.items() if text == "I live in Bruges.")
    assert report.refused == 0 and any(trashed in notice for notice in report.notices)
    upgraded.settle()
    facts = upgraded.user().list_facts(subject="user", limit=100).facts
    assert not {"Jan Sowa", "Gdansk", "Sowa Shipping", "Odd Lie"} & {fact.object for fact in facts}
    assert next(m for m in memories(upgraded) if m.title == "Eclipse").created_at.year == 2024
    third = again(upgraded, tmp_path)
    assert (third.created, third.updated, texts(upgraded)) == (0, 0, after)


def test_undoing_it_brings_back_what_the_first_release_had(upgraded, tmp_path):
    before = texts(upgraded)
    upgraded.user().undo_import(id=again(upgraded, tmp_path).import_id)
    assert texts(upgraded) == before


def test_what_the_owner_deleted_stays_away_though_it_is_now_read_in_another_way(upgraded, tmp_path):
    words = (
        "caraway",
        "Gdansk",
        "Sowa Shipping",
        "bassoon",
        "owl",
        "Malmö",
        "Bleed",
        "From the café",
        "lake",
    )
    for id, text in texts(upgraded).items():
        if any(word in text for word in words):
            upgraded.user().delete_memory(id=id)
    again(upgraded, tmp_path)
    assert [text for text in texts(upgraded).values() if any(word in text for word in words)] == []


def test_notes_that_have_moved_since_are_not_imported_twice(upgraded, tmp_path):
    moved = [shutil.move(tmp_path / "files" / app, tmp_path / f"my-{app}") for app in ("logseq", "notion")]
    assert run(upgraded, *moved).created == 1  # The row that the first release refused.


def test_text_that_moves_out_of_a_sensitive_memory_stays_sensitive(upgraded, tmp_path):
    for id, text in texts(upgraded).items():
        if "caraway" in text or "Gdansk" in text:
            upgraded.user().update_memory(id=id, patch={"sensitivity": "sensitive"})
    again(upgraded, tmp_path)
    holding = [m for m in memories(upgraded) if "caraway" in m.content or "Gdansk" in m.content]
    assert [memory.sensitivity for memory in holding] == ["sensitive"] * 2


def test_an_upload_finds_its_notes_by_what_they_used_to_say(upgraded, tmp_path):
    archive = Path(shutil.make_archive(tmp_path / "logseq", "zip", tmp_path / "files/logseq"))
    call, options = Call(upgraded.space("ada")), ImportOptions()
    with staged(options, call) as stage:
        stage.add_file(file_at(archive), archive.name)
        report = write_stage(call, stage, options, dry_run=False, release_jobs=True)
    assert (report.created, report.updated) == (0, 3)
