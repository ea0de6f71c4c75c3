import time
from types import SimpleNamespace

import pytest

from corememory.base.errors import InvalidInput
from corememory.base.text import new_id
from corememory.ports.store import delete, put
from corememory.transfer.importing.backfill import backfill
from corememory.transfer.importing.collection import Plan
from corememory.transfer.importing.options import ImportOptions
from corememory.upkeep.jobs.book import read_book
from corememory.upkeep.jobs.run import run_job
from tests.support.shorthand import contents

FIELDS = ImportOptions(fields={"content": "body.text", "created_at": "at", "tags": "labels"})


def note(text, **more):
    return {"body": {"text": text}, "at": "2019-02-03T10:00:00Z", "labels": ["old"], "secret": "x", **more}


@pytest.fixture
def app():
    """A collection name of the app's that no other test uses."""
    return f"app{new_id()}"


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    slept = []
    clock = SimpleNamespace(monotonic=time.monotonic, sleep=slept.append)
    monkeypatch.setattr("corememory.transfer.importing.backfill.time", clock)
    return slept


def test_a_backfill_is_paced_resumes_and_then_syncs(world, app, pauses):
    store = world.services.store
    uids = ("ada", "bo", "gone")
    store.commit([put(f"{app}/{uid}/notes/{n}", note(f"{uid} {n}")) for uid in uids for n in range(3)])
    store.commit([put(f"{app}/bo/notes/empty", note(""))])
    world.user("gone").erase_account(confirm="gone")
    plan = Plan(f"{app}/{{uid}}/notes/{{id}}", FIELDS)
    seen = []

    def interrupt_once(report):
        seen.append(report.processed)
        if len(seen) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        backfill(world.services, plan, per_second=2, on_page=interrupt_once)
    report = backfill(world.services, plan, per_second=2, on_page=interrupt_once)
    assert seen == [2, 4, 6, 8, 10] and len(pauses) == 4 and 0 < max(pauses) <= 1
    assert (report.created, report.skipped, report.refused) == (6, 4, 0)
    assert {skip.reason: skip.count for skip in report.skips}["a document with no text"] == 1
    assert contents(world.user("bo")) == ["bo 0", "bo 1", "bo 2"] and len(world.documents("gone")) == 1
    memory = world.user().list_memories().memories[0]
    assert (memory.created_at.year, memory.tags, memory.metadata) == (2019, ["old"], None)

    store.commit([put(f"{app}/ada/notes/0", note("Changed"))])
    again = backfill(world.services, plan)
    assert (again.created, again.updated) == (0, 1)
    assert world.user().undo_import(id=report.import_id).deleted == 3
    assert len(contents(world.user("bo"))) == 3


def test_a_repeat_removes_what_the_app_no_longer_has_and_nothing_else(world, app):
    texts = {
        "long": "A long day. " * 5000,
        "kept": "A kept day. " * 5000,
        "home": "I live in Porto.",
        "a": "Emptied",
    }
    world.store.commit([put(f"{app}/ada/notes/{id}", note(text)) for id, text in texts.items()])
    plan = Plan(f"{app}/{{uid}}/notes", FIELDS)
    backfill(world.services, plan)
    world.user().create_memory(content="Written here")
    before = contents(world.user("ada"))
    world.store.commit(
        [
            delete(f"{app}/ada/notes/long"),
            delete(f"{app}/ada/notes/home"),
            put(f"{app}/ada/notes/a", note(" ")),
        ]
    )
    kept = [text for text in before if "kept day" in text or text == "Written here"]
    assert backfill(world.services, plan, dry_run=True).deleted == len(before) - len(kept) > 2
    assert contents(world.user("ada")) == before
    assert backfill(world.services, plan).deleted == len(before) - len(kept)
    assert contents(world.user("ada")) == kept and "Porto" not in str(world.user().get_profile())

    world.store.commit([put(f"{app}/ada/notes/home", note("I live in Porto."))])
    assert backfill(world.services, plan).created == 1


def test_a_shared_collection_names_its_users_in_a_field_and_rebuilds_wait(world, app):
    notes = [put(f"{app}/{n}", note(f"Note {n}", owner="ada" if n else "bo")) for n in range(13)]
    world.services.store.commit([*notes, put(f"{app}/nobody", note("Lost"))])
    report = backfill(world.services, Plan(app, FIELDS, "owner"))
    assert (report.created, report.refused) == (13, 1) and contents(world.user("bo")) == ["Note 0"]
    assert len(contents(world.user("ada"))) == 12
    (job,) = read_book(world.space("ada")).jobs
    world.clock.advance(60)
    run_job(world.space("ada"), job.id)
    assert world.user().get_status().jobs[0].waiting_for == "an import"


@pytest.mark.parametrize(
    "pattern", ["notes/{id}", "{kind}/{uid}/notes", "users/{uid}/notes/one", "none/{uid}/n"]
)
def test_a_pattern_that_cannot_work_is_refused(sqlite_world, pattern):
    with pytest.raises(InvalidInput, match="pattern"):
        backfill(sqlite_world.services, Plan(pattern, FIELDS))
