import pytest

from corememory.base.errors import Unavailable
from corememory.ports.store import delete, put
from corememory.storage.markers import mark
from corememory.upkeep.events import on_write
from corememory.upkeep.fold import memories as fold_memories
from corememory.upkeep.fold import run as fold
from corememory.upkeep.fold.backlog import count_marked
from corememory.upkeep.sweep import sweep
from tests.support.fakes import WordEmbedder

DAY = 86400


def app_writes(world, id, data, kind="memory", event=True):
    path = world.space().path("memories" if kind == "memory" else "links", id)
    world.store.commit([put(path, data) if data else delete(path)])
    if event:
        on_write(world.space(), kind, id)


def core(world):
    return world.store.get(world.space().path("system", "core"))


def total(world):
    return core(world).data["statistics"]["total_memories"]


def test_a_lone_write_is_folded_and_embedded_by_its_own_trigger(world):
    world.services.embedder = WordEmbedder()
    app_writes(world, "a", {"content": "Planted beans", "weight": 0.9})
    snippets = core(world).data["snippets"]
    assert (total(world), snippets["recent"][0]["excerpt"], snippets["significant"][0]["memory_id"]) == (
        1,
        "Planted beans",
        "a",
    )
    assert (world.user().get_status().pending, world.queue.tasks) == (0, [])


def test_writes_that_follow_closely_are_left_to_one_task_after_their_window(world):
    now = world.clock()
    world.services.clock = lambda: now
    for id in "abcd":
        app_writes(world, id, {"content": id})
    (task,) = world.queue.tasks
    assert (total(world), task.kind, task.not_before > now) == (1, "fold", True)
    world.deliver()
    assert total(world) == 4


def test_a_repeated_event_does_not_touch_the_core(world):
    app_writes(world, "a", {"content": "Once"})
    before = core(world)
    world.clock.advance(10)
    on_write(world.space(), "memory", "a")
    assert core(world) == before


@pytest.mark.parametrize(
    ("id", "data", "field"),
    [
        ("bad", {"content": 7}, "content"),
        ("bad", {"title": "No content"}, "content"),
        ("bad", {"content": "x", "tags": [{"a": 1}]}, "tags"),
        ("bad", {"content": "x", "created_at": "soon"}, "created_at"),
        ("core", {"content": "x"}, "id"),
    ],
)
def test_a_malformed_document_is_reported_and_blocks_nothing(world, id, data, field):
    app_writes(world, id, data)
    app_writes(world, "good", {"content": "Fine"})
    world.deliver()
    status = world.user().get_status()
    assert (total(world), status.pending, [problem.id for problem in status.problems]) == (1, 0, [id])
    assert status.problems[0].message.startswith(field)
    world.user().delete_memory(id=id)
    assert world.user().get_status().problems == []


def test_a_link_outlasts_a_member_being_malformed_for_a_while(world):
    for id in "ab":
        app_writes(world, id, {"content": id})
    app_writes(world, "l", {"memory_ids": ["a", "b"], "relationship_type": "related_to"}, "link")
    counts = []
    for data in ({"content": "a"}, {"content": 7}, {"content": "mended"}):
        app_writes(world, "a", data)
        counts.append(world.user().get_profile().statistics.total_relationships)
    assert counts == [1, 0, 1]


def test_a_fault_in_a_rule_costs_one_memory_and_a_rebuild_tries_it_again(sqlite_world, monkeypatch):
    derive = fold_memories.contribution
    with monkeypatch.context() as patched:
        patched.setattr(
            fold_memories, "contribution", lambda m, *rest: 1 / 0 if m.id == "a" else derive(m, *rest)
        )
        sqlite_world.user().create_memories(memories=[{"id": id, "content": id} for id in "ab"])
        sqlite_world.settle()
    assert (total(sqlite_world), sqlite_world.user().get_status().problems[0].code) == (1, "internal")
    sqlite_world.user().rebuild_profile()
    sqlite_world.deliver()
    assert (total(sqlite_world), sqlite_world.user().get_status().problems) == (2, [])


def test_memories_too_large_for_one_commit_are_folded_over_several(world):
    words = [f"w{number}x" for number in range(7000)]
    world.user().create_memories(memories=[{"content": " ".join(words[n:])} for n in range(8)])
    world.settle()
    assert total(world) == 8
    assert world.documents()["system/fold"]["folds"] > 1


def test_an_embedder_outage_delays_vectors_only(world):
    embedder = world.services.embedder = WordEmbedder()
    embedder.down = True
    app_writes(world, "a", {"content": "Planted beans"})
    assert (total(world), world.user().get_status().pending) == (1, 1)
    with pytest.raises(Unavailable):
        world.deliver()
    embedder.down = False
    sweep(world.services)
    world.deliver()
    assert world.user().get_status().pending == 0


def test_a_vector_is_kept_until_its_text_or_the_embedder_changes(world):
    first = world.services.embedder = WordEmbedder()
    ada = world.user()
    ada.create_memories(memories=[{"id": "a", "content": "Beans"}, {"content": "A long day out. " * 200}])
    sweep(world.services)
    world.deliver()
    count = len(first.texts)
    ada.update_memory(id="a", patch={"weight": 1})
    world.deliver()
    assert len(first.texts) == count > 2
    second = world.services.embedder = WordEmbedder("fake:other")
    assert ada.get_status().pending == count
    sweep(world.services)
    world.deliver()
    assert (sorted(second.texts), ada.get_status().pending) == (sorted(first.texts), 0)


def test_a_write_is_kept_while_the_queue_is_down_and_the_sweep_folds_it(world):
    sweep(world.services)
    world.queue.down = True
    world.user().create_memory(content="Kept")
    world.queue.down = False
    assert sweep(world.services) == 1
    world.deliver()
    assert total(world) == 1


def test_the_sweep_repairs_lost_events_and_leaves_idle_users_alone(world):
    def after(seconds):
        world.clock.advance(seconds)
        visited = sweep(world.services)
        world.deliver()
        return visited

    after(0)
    app_writes(world, "a", {"content": "A new user, whose first event is lost"}, event=False)
    assert (after(DAY), total(world)) == (1, 1)
    app_writes(world, "b", {"content": "Seen"})
    app_writes(world, "a", None, event=False)
    after(3601)
    assert [row["memory_id"] for row in core(world).data["snippets"]["recent"]] == ["b"]
    assert after(DAY) == 0
    app_writes(world, "b", {"content": "Edited unseen"}, event=False)
    after(31 * DAY)
    assert core(world).data["snippets"]["recent"][0]["excerpt"] == "Edited unseen"


def test_a_search_embeds_what_was_just_written_and_goes_on_if_it_cannot(world):
    embedder = world.services.embedder = WordEmbedder()
    ada = world.user()
    ada.create_memory(content="Planted beans")
    assert (len(ada.memory_search(query="beans").results), ada.get_status().pending) == (1, 0)
    embedder.down = True
    ada.create_memory(content="Picked beans")
    assert (len(ada.memory_search(query="beans").results), ada.get_status().pending) == (2, 1)


def test_a_memory_made_again_while_its_deletion_is_folded_keeps_its_path(world, monkeypatch):
    ada, page = world.user(), {"id": "a", "content": "The car is blue", "path": "notes/car"}
    ada.create_memory(**page)
    world.settle()
    release = fold_memories.paths.release

    def make_again_first(*arguments):
        monkeypatch.setattr(fold_memories.paths, "release", release)
        ada.create_memory(**page)
        return release(*arguments)

    monkeypatch.setattr(fold_memories.paths, "release", make_again_first)
    app_writes(world, "a", None, event=False)
    world.space().commit(*mark(world.space(), "memory", ["a"]))
    world.settle()
    assert ada.get_memory(path="notes/car").memory.id == "a"


def test_ids_that_do_not_fit_a_fold_are_not_marked_twice(sqlite_world, monkeypatch):
    ids, space = list("abcdef"), sqlite_world.space()
    sqlite_world.user().create_memories(memories=[{"id": id, "content": id} for id in ids])
    monkeypatch.setattr(fold, "MAX_BYTES", 1)
    assert fold.fold(space, ids, markers=False).left == ids[1:]
    assert count_marked(space) == len(ids)
