"""The model reads the memories that it has not read yet, and its readings are stored."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from corememory.access.caller import OWNER, Call
from corememory.base.slices import slices
from corememory.extraction.model.batching import BATCH_CHARACTERS, BATCH_ITEMS, batches
from corememory.extraction.model.reader import read
from corememory.extraction.model.showing import Piece
from corememory.extraction.reading import EDITION, Reading
from corememory.memories.episodes.summaries import Compaction, summary_path
from corememory.memories.filter_keys import conversation_of
from corememory.memories.memory import Memory
from corememory.memories.queries import load_memories
from corememory.ports.model import Cause, ModelError
from corememory.ports.store import Filter, Query, Write, patch, put, scan
from corememory.search.indexing import spans
from corememory.storage.markers import mark
from corememory.storage.user_store import UserStore
from corememory.upkeep.fold.run import fold_now
from corememory.upkeep.fold.state import read_zone
from corememory.upkeep.rebuild.asking import PROBE, Asker, isolating
from corememory.upkeep.rebuild.context import MOST_KNOWN, known_facts, turns_before
from corememory.upkeep.rebuild.storing import commit_readings

PIECE_CHARACTERS = 4_000
WINDOW = 1_000
"""Of a long backlog the newest are read first, this many at a time, so that the profile is current early."""


def has_unread(space: UserStore) -> bool:
    where: list[Filter] = [("unread", "==", True), OWNER.visible]
    return bool(space.store.query(Query(space.path("index"), where, ["-created_at"], 1, fields=())))


def read_unread(asker: Asker) -> None:
    """In order of time, so that a memory can correct an earlier one. The two sensitivities share no call.

    A memory on which the model fails is set aside once others have been read. Until then it fails the job.
    """
    failed: list[tuple[Memory, ModelError]] = []
    progress = False
    attempt, alone = partial(_read, asker, in_context=True), partial(_read, asker, in_context=False)
    for batch in _unread_batches(asker):
        for memories, result in isolating(batch, attempt, partial(_probe, asker), alone):
            if isinstance(result, ModelError):
                failed.append((memories[0], result))
            else:
                _store(asker.space, memories, result)
                # The next batch is shown the facts of this one.
                fold_now(asker.space, seconds=120)
                progress = True
        if progress or len(failed) >= BATCH_ITEMS:
            for memory, error in failed:
                _store(asker.space, [memory], {memory.id: _blank(asker, memory, error.cause)})
                asker.count_set_aside(error)
            failed = []
            asker.pause_if_late()
    if failed:
        raise failed[0][1]


def _unread_batches(asker: Asker) -> Iterator[list[Memory]]:
    most, room = map(asker.window.scaled, (BATCH_ITEMS, BATCH_CHARACTERS))
    for sensitive in (False, True):
        yield from batches(_unread(asker, sensitive), lambda memory: len(memory.content), most, room)


def _unread(asker: Asker, sensitive: bool) -> Iterator[Memory]:
    space, zone = asker.space, read_zone(asker.space)
    where: list[Filter] = [("unread", "==", True), ("sensitive", "==", sensitive)]
    entries = scan(space.store, Query(space.path("index"), where, ["-created_at"], fields=["turn"]))
    while window := list(islice(entries, WINDOW)):
        window.sort(key=lambda entry: (entry.data["created_at"], entry.data["turn"], entry.id))
        for some in slices(window, BATCH_ITEMS):
            ids = [entry.id for entry in some]
            loaded = load_memories(Call(space), ids)
            memories = [memory.at_home_in(zone) for memory in loaded if memory.sensitive == sensitive]
            if changed := set(ids) - {memory.id for memory in memories}:
                commit_readings(space, dict.fromkeys(changed, ""), lambda _: [])
            # An assistant's words say nothing about the owner, so they cost no call.
            if unheard := [memory for memory in memories if memory.role == "assistant"]:
                _store(space, unheard, {memory.id: _blank(asker, memory) for memory in unheard})
            yield from (memory for memory in memories if memory.role != "assistant")


def _read(asker: Asker, memories: Sequence[Memory], *, in_context: bool) -> dict[str, Reading]:
    before = turns_before(asker.space, memories) if in_context else {}
    known = known_facts(asker.space, memories)[: asker.window.scaled(MOST_KNOWN)] if in_context else []
    size = min(PIECE_CHARACTERS, asker.window.scaled(BATCH_CHARACTERS))
    pieces = [
        Piece(memory, memory.content[start:end], before.get(memory.id, ()))
        for memory in memories
        for start, end in spans(memory.content, size)
    ]
    return read(asker.ask, pieces, known, asker.model.name, asker.judge, asker.app)


def _probe(asker: Asker) -> object:
    return read(asker.ask, [PROBE], [], asker.model.name, asker.judge, asker.app)


def _blank(asker: Asker, memory: Memory, refused: Cause | None = None) -> Reading:
    return Reading(
        text_hash=memory.text_hash,
        model=asker.model.name,
        edition=EDITION,
        judge=asker.judge,
        app=asker.app.reading_digest,
        refused=refused,
    )


def _store(space: UserStore, memories: Sequence[Memory], readings: Mapping[str, Reading]) -> None:
    def build(valid: set[str]) -> list[Write]:
        kept = [memory for memory in memories if valid.issuperset(readings[memory.id].inputs(memory.id))]
        writes = [put(space.path("readings", memory.id), readings[memory.id].stored()) for memory in kept]
        return [
            *writes,
            *_summaries_outdated(space, kept),
            *mark(space, "reading", [each.id for each in kept]),
        ]

    inputs: dict[str, str] = {}
    for id, reading in readings.items():
        for each, text_hash in reading.inputs(id).items():
            # One memory seen in two states has changed meanwhile, and matches neither.
            inputs[each] = text_hash if inputs.get(each, text_hash) == text_hash else ""
    commit_readings(space, inputs, build)


def _summaries_outdated(space: UserStore, memories: Sequence[Memory]) -> list[Write]:
    paths = [summary_path(space, key) for key in set(map(conversation_of, memories)) if key]
    return [
        patch(path, {"stale": True}, doc.version) if doc else put(path, Compaction(stale=True).stored())
        for path, doc in zip(paths, space.store.get_many(paths, ["stale"]), strict=True)
    ]
