"""Updating conversations' summaries, several to a call, each from its old summary and its new turns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from corememory.access.caller import OWNER, Call
from corememory.base.times import stamp
from corememory.extraction.model.batching import BATCH_CHARACTERS, batches
from corememory.extraction.model.showing import Piece
from corememory.extraction.model.summarising import Stretch, summaries_in, summaries_prompt
from corememory.memories.episodes.chunks import is_system
from corememory.memories.episodes.summaries import Compaction, Part
from corememory.memories.queries import load_memories
from corememory.ports.model import ModelError
from corememory.ports.store import Doc, Filter, Query, Write, delete, put, scan, version_of
from corememory.storage.user_store import UserStore
from corememory.upkeep.jobs.book import PAUSES
from corememory.upkeep.rebuild.asking import PROBE, Asker, isolating, refused_ids
from corememory.upkeep.rebuild.storing import commit_readings

CONVERSATIONS = 12
"""The most in one call, for the length of the reply."""
MAX_TURNS = 100
MAX_TURN = 8_000
MAX_REPLY = 400
"""An assistant's turns are most of a chat's text, and their start shows what they are about."""
BRIEF = 300
"""A lone memory this short is its own summary."""
_AROUND_A_TURN = 30


@dataclass(frozen=True)
class _Work:
    """The next step for one conversation. With no turns to show, it needs no call."""

    doc: Doc
    stretch: Stretch
    part: Part | None = None
    """As it will be afterwards, but for its text."""
    more: bool = False

    @property
    def size(self) -> int:
        return len(self.stretch.so_far) + sum(map(_size, self.stretch.turns))


def has_stale_summaries(space: UserStore) -> bool:
    return bool(space.store.query(replace(_stale(space, 1), fields=())))


def summarise(asker: Asker, *, every: bool) -> None:
    """Unless `every`, only the conversations that have gone quiet."""
    space, going_on, progress = asker.space, set[str](), True
    most, room = map(asker.window.scaled, (CONVERSATIONS, BATCH_CHARACTERS))
    while progress:
        stale = space.store.query(_stale(space, 2 * CONVERSATIONS + len(going_on)))
        if not (docs := [doc for doc in stale if doc.id not in going_on]):
            return
        withheld = _sources_of_rejected(space)
        works = [_next_work(asker, doc, withheld) for doc in docs]
        going_on |= {work.doc.id for work in works if not (every or _is_quiet(space, work))}
        works = [work for work in works if work.doc.id not in going_on]
        progress = _store(space, [(work, work.stretch.so_far) for work in works if not work.stretch.turns])
        progress |= len(works) < len(docs)
        for sensitive in (False, True):
            tier = [w for w in works if w.stretch.turns and w.part and w.part.sensitive == sensitive]
            for batch in batches(tier, lambda work: work.size, most, room):
                progress |= _compact(asker, batch)
                asker.pause_if_late()


def _stale(space: UserStore, limit: int) -> Query:
    return Query(space.path("summaries"), [("stale", "==", True)], limit=limit)


def _is_quiet(space: UserStore, work: _Work) -> bool:
    """A first summary comes at the first pause. A later one waits longer, since each costs a call."""
    pause = PAUSES["summarise" if work.stretch.so_far else "extract"]
    return work.part is None or not space.now() - pause < work.part.covered_until <= space.now()


def _compact(asker: Asker, batch: Sequence[_Work]) -> bool:
    def written(stretches: Sequence[Stretch]) -> list[str]:
        return summaries_in(asker.ask(summaries_prompt(stretches)), stretches)

    stored = False
    for works, result in isolating(
        batch, lambda some: written([work.stretch for work in some]), lambda: written([Stretch("", [PROBE])])
    ):
        if isinstance(result, ModelError):
            asker.count_set_aside(result)
            result = [works[0].stretch.so_far]
        stored |= _store(asker.space, list(zip(works, result, strict=True)))
    return stored


def _next_work(asker: Asker, doc: Doc, withheld: set[str]) -> _Work:
    space, room = asker.space, asker.window.scaled(BATCH_CHARACTERS)
    parts = {part.sensitive: part for part in Compaction.model_validate(doc.data).parts}
    pending = [(tier, *_uncovered(space, doc.id, tier, parts.get(tier))) for tier in (False, True)]
    for sensitive, before, entries in pending:
        ids = [entry.id for entry in entries[:MAX_TURNS]]
        skipped = withheld | refused_ids(space, ids)
        loaded = load_memories(Call(space), [id for id in ids if id not in skipped])
        every = [
            Piece(memory, memory.content[: MAX_REPLY if memory.role == "assistant" else min(MAX_TURN, room)])
            for memory in loaded
            if memory.sensitive == sensitive and not is_system(memory)
        ]
        turns = next(batches(every, _size, MAX_TURNS, room), [])
        if not ids or (before is None and len(ids) == 1 and sum(map(_size, turns)) <= BRIEF):
            continue
        covered = ids.index(turns[-1].memory.id) + 1 if len(turns) < len(every) else len(ids)
        last = entries[covered - 1]
        part = Part(
            text="",
            covered_until=last.data["created_at"],
            turns=covered + (before.turns if before else 0),
            model=asker.model.name,
            sensitive=sensitive,
            last_turn=last.data["turn"],
            last_id=last.id,
        )
        more = covered < len(entries) or (not sensitive and bool(pending[1][2]))
        return _Work(doc, Stretch(before.text if before else "", turns), part, more)
    return _Work(doc, Stretch("", []))


def _uncovered(
    space: UserStore, key: str, sensitive: bool, part: Part | None
) -> tuple[Part | None, list[Doc]]:
    """The summary to build on, and the entries after it. A turn out of order starts it afresh."""
    where: list[Filter] = [("sensitive", "==", sensitive), ("keys", "contains", key)]
    every = Query(space.path("index"), where, ["-created_at"], fields=["turn"])
    if part:
        reached = stamp(part.covered_until), part.last_turn, part.last_id
        since = scan(space.store, replace(every, where=[*where, ("created_at", ">=", part.covered_until)]))
        later = sorted((entry for entry in since if _place(entry) > reached), key=_place)
        if part.turns + len(later) == space.store.count(every):
            return part, later
    return None, sorted(scan(space.store, every), key=_place)


def _store(space: UserStore, done: Sequence[tuple[_Work, str]]) -> bool:
    """Store each summary whose turns and old summary all still stand. Returns whether there was any."""
    writes: list[Write] = []

    def build(valid: set[str]) -> list[Write]:
        # A text's hash leaves out its conversation, so a turn that moved is still valid.
        entries = space.store.get_many(
            space.paths("index", valid - _sources_of_rejected(space)), ["conversation"]
        )
        homes = {entry.id: entry.data["conversation"] for entry in entries if entry}
        docs = space.store.get_many([work.doc.path for work, _ in done], ["stale"])
        writes[:] = [
            _write(work, text)
            for (work, text), doc in zip(done, docs, strict=True)
            if version_of(doc) == work.doc.version
            and all(homes.get(turn.memory.id) == work.doc.id for turn in work.stretch.turns)
        ]
        return writes

    if done:
        inputs = {turn.memory.id: turn.memory.text_hash for work, _ in done for turn in work.stretch.turns}
        commit_readings(space, inputs, build)
    return bool(writes)


def _write(work: _Work, text: str) -> Write:
    parts = {part.sensitive: part for part in Compaction.model_validate(work.doc.data).parts}
    if work.part:
        parts[work.part.sensitive] = work.part.model_copy(update={"text": text})
    row = Compaction(stale=work.more, parts=[parts[tier] for tier in sorted(parts)])
    path, version = work.doc.path, work.doc.version
    return put(path, row.stored(), version) if parts else delete(path, version)


def _sources_of_rejected(space: UserStore) -> set[str]:
    where: list[Filter] = [OWNER.visible, ("rejected", "==", True)]
    claims = scan(space.store, Query(space.path("claims"), where, ["-valid_from"], fields=["memory_id"]))
    return {claim.data["memory_id"] for claim in claims}


def _place(entry: Doc) -> tuple[str, int, str]:
    return entry.data["created_at"], entry.data["turn"], entry.id


def _size(turn: Piece) -> int:
    return len(turn.text) + _AROUND_A_TURN
