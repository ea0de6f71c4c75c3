"""The fold: brings derived state level with the memories, in one commit that is conditional on `system/fold`.

An event is only a hint. The fold reads each marked memory as it is now, beside the entry that records what it
last contributed, so repeated and reordered events change nothing. Of two racing folds one commits, and the
other's markers stay. No lock is held on anything that a user writes.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from corememory.access.tombstone import queue_erasure, tombstone_path
from corememory.base.errors import TooLarge, Unavailable
from corememory.base.locks import lock_for
from corememory.base.logs import log_failure
from corememory.edits.owner_edits import infers, owner_edits_from, owner_edits_path
from corememory.ports.store import StaleWrite, put, version_of
from corememory.storage.folding import ask_for_fold
from corememory.storage.user_store import UserStore, retry_stale
from corememory.templates.history import forget_notes
from corememory.upkeep.fold.backlog import BATCH, Backlog, has_markers, take_markers
from corememory.upkeep.fold.core import fold_core, fold_quotes, valid_prose
from corememory.upkeep.fold.links import fold_links, links_affected
from corememory.upkeep.fold.memories import fold_memories
from corememory.upkeep.fold.plan import Plan
from corememory.upkeep.fold.state import CHECK_AFTER_CHANGE, state_from, state_path
from corememory.upkeep.fold.tallies import fold_counters
from corememory.upkeep.fold.top_lists import fold_top_lists
from corememory.upkeep.jobs.book import JobType, book_from, book_path, dispatch

REBUILD_EVERY = 100
FIRST_REBUILD = 10
BURST = 3
# Firestore counts index entries toward a commit's 10 MiB, and they can be twenty times a row's JSON.
MAX_BYTES = 400_000
_READ_AT_ONCE = 125


@dataclass(frozen=True)
class Folded:
    more: bool = False
    """Markers were left for another fold."""
    left: Sequence[str] = ()
    """Those of the ids asked for that did not fit."""
    to_embed: dict[str, tuple[str, int]] = field(default_factory=dict)
    """For each path that needs a vector, its text and its version."""


def fold(space: UserStore, ids: Sequence[str] = (), *, markers: bool = True) -> Folded:
    """Fold one batch, starting with these memories. Raises `StaleWrite` if another fold came first."""
    # The size is an estimate, and a batch that the store always refused would block the user for good.
    for room in (MAX_BYTES, MAX_BYTES // 8):
        with suppress(TooLarge):
            return _fold(space, ids, markers, room)
    return _fold(space, ids, markers, room=1)


def _fold(space: UserStore, ids: Sequence[str], markers: bool, room: int) -> Folded:
    store = space.store
    # The order of these reads matters: state, then markers, then whatever the markers point at.
    state_doc, tombstone = store.get_many([state_path(space), tombstone_path(space)])
    if tombstone:
        queue_erasure(space)
        return Folded()
    backlog = take_markers(space) if markers else Backlog(more=True)
    if not backlog.writes and not ids:
        return Folded()
    edits_doc, prose_doc, book_doc = store.get_many(
        [owner_edits_path(space), space.path("system", "prose"), book_path(space)]
    )
    state, book = state_from(state_doc), book_from(book_doc)
    # Marker deletions go first, since the marker of an expiry may be written again.
    plan = Plan(space, state, state.read_inputs(), owner_edits_from(edits_doc), room, writes=backlog.writes)
    backlog.writes = []
    counts_before = (plan.inputs.update_count, state.sensitive_updates)

    _fold_rows(plan, backlog, ids)
    fold_counters(plan)
    fold_top_lists(plan)
    fold_quotes(plan)
    prose = valid_prose(plan, prose_doc)
    plan.inputs.last_full_rebuild = book.last_rebuild
    fold_core(plan, prose)

    due = _job_due(plan, counts_before, withdrawn=prose_doc is not None and prose is None)
    if due:
        book.request(due, space.now(), patient=True)
        plan.writes.append(put(book_path(space), book.stored(), version_of(book_doc)))
    _advance(plan)
    _forget_lessons(plan)
    version = space.commit(
        *plan.writes, *backlog.writes, put(state_path(space), state.stored(), version_of(state_doc))
    )

    if due:
        dispatch(space, book)
    if plan.forgets:
        store.scrub()
    to_embed = {path: (text, version) for path, text in plan.to_embed.items()}
    return Folded(backlog.more, [id for id in ids if id not in plan.entries], to_embed)


def fold_in_turn(space: UserStore, ids: Sequence[str] = ()) -> Folded:
    """Fold one batch, whoever else is folding. Threads take turns only to save work."""
    with lock_for("fold", space.path()):
        with suppress(StaleWrite):
            return fold(space, ids)
        # Another process is folding. A fold of these ids alone is quick enough to get in between its commits.
        return retry_stale(lambda: fold(space, ids, markers=not ids))


def fold_now(space: UserStore, ids: Sequence[str] = (), seconds: float = 5) -> None:
    """Fold these memories for certain, and other markers for a while. The rest is queued."""
    deadline = time.monotonic() + seconds
    folded = fold_in_turn(space, ids)
    unfinished = bool(folded.to_embed)
    while folded.left or (folded.more and time.monotonic() < deadline):
        folded = fold_in_turn(space, folded.left)
        unfinished |= bool(folded.to_embed)
    if folded.more or (unfinished and space.services.embedder):
        ask_for_fold(space)


def freshen(space: UserStore) -> None:
    """Let a caller read their own writes. If the store cannot be written, they read the last state."""
    if has_markers(space):
        try:
            fold_now(space)
        except Unavailable as error:
            log_failure("fold failed", error)


def _fold_rows(plan: Plan, backlog: Backlog, first: Sequence[str]) -> None:
    work = dict.fromkeys(first, False) | backlog.memories
    ids = list(work)
    for start in range(0, min(len(ids), BATCH + _READ_AT_ONCE), _READ_AT_ONCE):
        if not plan.full:
            fold_memories(plan, {id: work[id] for id in ids[start : start + _READ_AT_ONCE]})
    links = list(dict.fromkeys([*links_affected(plan), *backlog.links]))
    fold_links(plan, links[:BATCH])
    # Only what came from markers goes back, since the caller asks again for the rest of `first`.
    backlog.put_back(plan.space, [id for id in backlog.memories if id not in plan.entries], links[BATCH:])


def _forget_lessons(plan: Plan) -> None:
    """Before the commit, so that a crash in between repeats it and does not skip it."""
    gone = {
        id: old
        for id, (old, new) in plan.entries.items()
        if new is None or (old and old.sensitive != new.sensitive)
    }
    forget_notes(plan.space, gone, [old.excerpt for old in gone.values() if old])


def _job_due(plan: Plan, before: tuple[int, int], withdrawn: bool) -> JobType | None:
    def crossed(old: int, new: int) -> bool:
        return old < FIRST_REBUILD <= new or old // REBUILD_EVERY < new // REBUILD_EVERY

    reads = plan.space.services.model is not None and infers(plan.owner_edits)
    if crossed(before[0], plan.inputs.update_count) or (withdrawn and reads):
        return "rebuild"
    # Sensitive memories are read too, but never move the time of the last rebuild, which clients see.
    if reads and (crossed(before[1], plan.state.sensitive_updates) or any(plan.rows["summaries"].values())):
        return "extract"
    return None


def _advance(plan: Plan) -> None:
    state, now = plan.state, plan.space.now()
    state.folds += 1
    state.digest = plan.inputs.model_dump_json()
    state.started_at = state.started_at or now
    state.reconciled_at = state.reconciled_at or now
    if plan.updates:
        state.changed_at, state.burst = now, plan.updates >= BURST
    if plan.updates or state.sweep_at is None:
        state.sweep_at = min(now + CHECK_AFTER_CHANGE, state.sweep_at or now + CHECK_AFTER_CHANGE)
