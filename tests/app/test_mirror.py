"""An app's own collection, followed through events that come late, twice or never."""

import random
from dataclasses import dataclass

import pytest

from corememory.api.tasks import run_sweep
from corememory.app.definition import AppDefinition
from corememory.base.text import new_id
from corememory.mirroring.comparing import EVERY, compare_now
from corememory.mirroring.following import on_source_write
from corememory.ports.store import delete, put
from corememory.transfer.importing.backfill import backfill
from corememory.transfer.importing.collection import Plan
from corememory.transfer.importing.report import Report
from tests.support.world import World

TOWNS = ["Porto", "Tartu", "Denver", "Leeds", "Osaka"]
LONG = "I walked far. " * 4000


@dataclass
class Notes:
    """A collection that all users share, unless `mapping` has a path with {uid}."""

    world: World
    name: str

    def define(self, path="", **mapping):
        mapping = {"content": "text", "tags": "labels"} | ({} if path else {"user_field": "by"}) | mapping
        self.world.services.app = AppDefinition.parse(
            {"mirror": [{"collection": self.name + path, **mapping}]}
        )
        (self.mirror,) = self.world.services.app.mirror

    def write(self, id, text, by="ada", **more):
        """Returns its event, which has not been delivered. No text deletes it."""
        path = f"{self.name}/{id}"
        old = self.world.store.get(path)
        self.world.store.commit(
            [delete(path) if text is None else put(path, {"text": text, "by": by, **more})]
        )
        users = [old.data["by"] if old else "", "" if text is None else by]
        return lambda: on_source_write(self.world.services, self.mirror.collection, path, lambda field: users)

    def memories(self, uid="ada"):
        self.world.settle(uid)
        return self.world.user(uid).list_memories().memories

    def texts(self, uid="ada"):
        return sorted(memory.content for memory in self.memories(uid))

    def compare(self, **options):
        compare_now(
            self.world.services,
            self.mirror,
            report := Report(dry_run=options.pop("dry_run", False)),
            **options,
        )
        return report


@pytest.fixture
def notes(world):
    notes = Notes(world, f"app{new_id()}")
    notes.define()
    return notes


@pytest.mark.parametrize("lost", [0, 0.4])
@pytest.mark.parametrize("seed", range(3))
def test_the_memories_end_as_the_documents_whatever_happens_to_the_events(notes, seed, lost):
    chance, waiting, truth = random.Random(seed), [], {}
    for step in range(40):
        id, by = chance.choice("abcd"), chance.choice(["ada", "ada", "bo"])
        text = chance.choice([None, "", *(f"I live in {town}. ({step})" for town in TOWNS)])
        truth[id] = by, text
        event = notes.write(id, text, by)
        waiting += [event] * (0 if chance.random() < lost else chance.choice([1, 1, 3]))
        chance.shuffle(waiting)
        while waiting and chance.random() < 0.5:
            waiting.pop()()
    for event in waiting:
        event()
    if lost:
        run_sweep(notes.world.services)
        notes.world.deliver()
    for uid in ("ada", "bo"):
        assert notes.texts(uid) == sorted(text for by, text in truth.values() if by == uid and text)
        stored = str(notes.world.documents(uid))
        assert [town in stored for town in TOWNS] == [town in str(notes.texts(uid)) for town in TOWNS]


@pytest.mark.parametrize("was_there", [False, True])
@pytest.mark.parametrize("later", ["Newer", None])
def test_an_event_that_is_overtaken_while_it_runs_changes_nothing(notes, monkeypatch, was_there, later):
    if was_there:
        notes.write("a", "First")()
    slow, commit = notes.write("a", "Older"), notes.world.store.commit

    def overtaken(writes):
        monkeypatch.setattr(notes.world.store, "commit", commit)
        notes.write("a", later)()
        return commit(writes)

    monkeypatch.setattr(notes.world.store, "commit", overtaken)
    slow()
    assert notes.texts() == ([later] if later else [])


@pytest.mark.parametrize(
    ("mapping", "own", "theirs"),
    [
        ({"role": "sender", "roles": {"Customer": "user", "model": "assistant"}}, "customer", "model"),
        ({"role": "sender", "roles": {True: "user", False: "assistant"}}, True, False),
        ({"role": "sender"}, "users/ada", "users/bo"),
        ({"speaker": "sender"}, "ada", "bo"),
    ],
)
def test_the_apps_own_way_of_naming_a_sender_says_whose_words_they_are(notes, mapping, own, theirs):
    notes.define(**mapping)
    notes.write("a", "I live in Porto.", sender=own)()
    notes.write("b", "I live in Tartu.", sender=theirs)()
    assert len(notes.texts()) == 2 and notes.world.user().get_profile().core.location.city == "Porto"


def test_a_long_text_that_shrinks_or_goes_leaves_no_part(notes):
    notes.write("a", LONG)()
    assert len(notes.texts()) > 1
    notes.write("a", "Short")()
    assert notes.texts() == ["Short"]
    notes.write("a", LONG)()
    notes.write("a", None)()
    assert notes.texts() == []


def test_what_the_owner_deleted_stays_away_and_their_edits_outlast_other_changes(notes):
    notes.write("a", "I live in Porto.")()
    event = notes.write("b", "I like tee.")
    event()
    ids, ada = {memory.content: memory.id for memory in notes.memories()}, notes.world.user()
    ada.delete_memory(id=ids["I live in Porto."])
    ada.update_memory(id=ids["I like tee."], patch={"content": "I like tea."})
    event()
    notes.write("a", "I live in Porto, still.")()
    notes.write("b", "I like tee.", labels=["drink"])()
    notes.compare()
    assert [(memory.content, memory.tags) for memory in notes.memories()] == [("I like tea.", ["drink"])]
    assert ada.get_status().mirrored.forgotten == 1
    notes.write("b", "I like coffee.")()
    assert notes.texts() == ["I like coffee."]
    notes.compare(force=True)
    assert notes.texts() == ["I like coffee.", "I live in Porto, still."]


def test_a_space_that_the_owner_deleted_gets_only_what_is_new(notes):
    notes.define(space="diary")
    notes.write("a", "Old")(), notes.write("b", "Old too")()
    notes.world.user().delete_space(space="diary")
    notes.write("b", "Old, and edited")(), notes.write("c", "New")(), notes.compare()
    assert [each.content for each in notes.world.inside("diary").user().list_memories().memories] == ["New"]


def test_nothing_comes_back_to_an_erased_account(notes):
    event = notes.write("a", "I live in Porto.")
    event()
    notes.world.user().erase_account(confirm="ada")
    event(), notes.write("b", "I work at Northwind.")(), notes.compare()
    assert list(notes.world.documents()) == ["system/erased"]


def test_documents_with_no_text_or_a_bad_field_are_counted(notes):
    notes.define("/{uid}/notes", space="diary", sensitive=True, created_at="at")
    for id, text, more in [("a", "Fine", {}), ("b", " ", {}), ("c", "Odd", {"at": "some day"})]:
        notes.write(f"ada/notes/{id}", text, **more)()
    diary = notes.world.inside("diary").user()
    assert diary.get_status().mirrored.wire() == {"copied": 1, "no_text": 1, "refused": 1, "forgotten": 0}
    assert [memory.sensitivity for memory in diary.list_memories().memories] == [
        "sensitive"
    ] and not notes.texts()
    report = notes.compare()
    assert {skip.reason: skip.count for skip in report.skips}["a document with no text"] == 1
    assert [refusal.place for refusal in report.refusals] == [f"{notes.name}/ada/notes/c"]


def test_the_sweep_copies_what_was_there_and_compares_again_after_a_week(notes):
    def sweep():
        run_sweep(notes.world.services)
        notes.world.deliver()
        return notes.texts()

    notes.write("a", "Old")
    assert notes.compare(dry_run=True).created == 1 and notes.texts() == []
    assert sweep() == ["Old"]
    notes.write("a", None), notes.write("b", "Missed")
    assert sweep() == ["Old"]
    notes.world.clock.advance(EVERY.total_seconds())
    assert sweep() == ["Missed"]


def test_a_mirror_takes_over_what_a_backfill_copied(notes):
    notes.write("a", "Kept"), notes.write("b", "Deleted by the owner"), notes.write("c", "Deleted in the app")
    backfill(notes.world.services, Plan.of(notes.mirror), per_second=1000)
    ids = {memory.content: memory.id for memory in notes.memories()}
    notes.world.user().delete_memory(id=ids["Deleted by the owner"])
    notes.write("c", None)()
    assert notes.compare().created == 0 and notes.texts() == ["Kept"]
