"""The fold: brings derived state level with the memories, in one commit that is conditional on `system/fold`.

An event is only a hint. The fold reads each marked memory as it is now, beside the entry that records what it
last contributed, so repeated and reordered events change nothing. Of two racing folds one commits, and the
other's markers stay. No lock is held on anything that a user writes.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from corememory.access.tombstone import deletion_path, is_being_deleted, queue_erasure, tombstone_path
from corememory.base.errors import TooLarge, Unavailable
from corememory.base.locks import lock_for
from corememory.base.logs import log_failure
from corememory.edits.owner_edits import (
    change_owner_edits,
    infers,
    owner_edits_from,
    owner_edits_path,
    read_owner_edits,
    set_inference,
)
from corememory.extraction.derive import EDITION
from corememory.extraction.make_believe import is_make_believe
from corememory.memories.replaced import forget_versions
from corememory.ports.store import ABSENT, StaleWrite, delete, put, version_of
from corememory.storage.app_copy import app_of, publish_app
from corememory.storage.folding import ask_for_fold
from corememory.storage.markers import mark
from corememory.storage.user_store import UserStore, retry_stale
from corememory.templates.history import forget_notes
from corememory.upkeep.fold.backlog import BATCH, Backlog, has_markers, take_markers
from corememory.upkeep.fold.core import fold_core, fold_quotes, valid_prose
from corememory.upkeep.fold.former_keys import follow_new_keys
from corememory.upkeep.fold.links import fold_links, links_affected
from corememory.upkeep.fold.memories import fold_memories
from corememory.upkeep.fold.plan import Attempt, Plan
from corememory.upkeep.fold.state import CHECK_AFTER_CHANGE, is_outdated, judge_for, state_from, state_path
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
    """The ids asked for that did not fit, and the memories that rest on them and are yet to follow."""
    to_embed: dict[str, tuple[str, int]] = field(default_factory=dict)
    """For each path that needs a vector, its text and its version."""


def fold(
    space: UserStore,
    ids: Sequence[str] = (),
    *,
    markers: bool = True,
    on_text: Callable[[str], None] = lambda _: None,
) -> Folded:
    """Fold one batch, starting with these memories. Raises `StaleWrite` if another fold came first."""
    # A batch that always failed would block the user for good. So it shrinks to one memory, and if that
    # fails too, the memory is set aside as a problem.
    for room in (MAX_BYTES, MAX_BYTES // 8, 1):
        attempt = Attempt(room, on_text)
        try:
            return _fold(space, ids, markers, attempt)
        except (StaleWrite, Unavailable):
            raise
        except Exception as error:
            if not isinstance(error, TooLarge):
                log_failure("fold failed", error)
    return _fold(space, ids, markers, Attempt(1, on_text, set_aside=attempt.last))


def _fold(space: UserStore, ids: Sequence[str], markers: bool, attempt: Attempt) -> Folded:
    store = space.store
    # The order of these reads matters: state, then markers, then whatever the markers point at.
    state_doc, tombstone = store.get_many([state_path(space), tombstone_path(space)])
    if tombstone or (state_doc is None and is_being_deleted(space)):
        queue_erasure(space)
        return Folded()
    backlog = take_markers(space) if markers else Backlog(more=True)
    state = state_from(state_doc)
    if not (backlog.writes or ids or (state_doc and is_outdated(space, state))):
        return Folded()
    if state_doc is None and not space.is_default and not infers(read_owner_edits(space.account)):
        change_owner_edits(space, partial(set_inference, on=False))
    edits_doc, prose_doc, book_doc = store.get_many(
        [owner_edits_path(space), space.path("system", "prose"), book_path(space)]
    )
    book = book_from(book_doc)
    app = app_of(space.services, state.app)
    if app.digest != state.app:
        publish_app(space.services)
    # Marker deletions go first, since the marker of an expiry may be written again.
    plan = Plan(
        space, state, state.read_inputs(), owner_edits_from(edits_doc), app, attempt, writes=backlog.writes
    )
    backlog.writes = []
    updates_before, conditions_before = plan.inputs.update_count, state.conditions
    state.edition, state.judge, state.app = max(state.edition, EDITION), judge_for(space, state), app.digest
    sensitive_before = plan.owner_edits.sensitive_fields
    plan.owner_edits.sensitive_fields = app.still_sensitive(sensitive_before)

    outdated = _fold_rows(plan, backlog, ids)
    mentions = (mention for _, new in plan.entries.values() if new for mention in new.mentions)
    rekeyed = edits_doc and follow_new_keys(plan.owner_edits, mentions)
    if rekeyed or plan.owner_edits.sensitive_fields != sensitive_before:
        plan.writes.append(put(owner_edits_path(space), plan.owner_edits.stored(), version_of(edits_doc)))
    # Each step reads what those above it have planned: counts from entries, top lists from rows and counts,
    # and the core memory from all of them.
    fold_counters(plan)
    fold_top_lists(plan)
    fold_quotes(plan)
    prose = valid_prose(plan, prose_doc)
    plan.inputs.last_full_rebuild = book.last_rebuild
    state.zone = fold_core(plan, prose) or ""
    if state.conditions != conditions_before and (state_doc or state.zone):
        backlog.derive_all(space)

    if due := _job_due(plan, updates_before, withdrawn=prose_doc is not None and prose is None):
        book.request(due, space.now(), patient=True)
    if requested := bool(due) and book != book_from(book_doc):
        plan.writes.append(put(book_path(space), book.stored(), version_of(book_doc)))
    _advance(plan)
    _forget_lessons(plan)
    plan.forgets |= forget_versions(space, plan.rewritten)
    # The core memory quotes explicit values, so a change to them may take text out of it.
    plan.forgets |= bool(edits_doc and edits_doc.born < edits_doc.version > version_of(state_doc))
    saved = replace(put(state_path(space), state.stored(), version_of(state_doc)), forgets=plan.forgets)
    if state_doc is None and not space.is_default:
        plan.writes.append(delete(deletion_path(space), ABSENT))  # Only a condition.
    version = space.commit(*plan.writes, *backlog.writes, saved)

    if requested:
        dispatch(space, book)
    if plan.forgets:
        store.scrub()
    to_embed = {path: (text, version) for path, text in plan.to_embed.items()}
    left = [*(id for id in ids if id not in plan.entries), *outdated] if ids else []
    return Folded(backlog.more, left, to_embed)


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


def mark_if_outdated(space: UserStore) -> None:
    """Where no sweep runs, let the next read derive again what an earlier release or definition derived."""
    with suppress(Unavailable):
        doc = space.store.get(state_path(space), ["edition", "judge", "app"])
        if doc and is_outdated(space, state_from(doc)):
            space.commit(*mark(space, "host"))


def _fold_rows(plan: Plan, backlog: Backlog, first: Sequence[str]) -> list[str]:
    """Plan memories, then those that rest on them, then links. Returns the memories left out of date."""
    work = dict.fromkeys(first, False) | backlog.memories
    waiting, outdated = list(work), dict[str, None]()
    while waiting and not plan.full and len(plan.entries) < BATCH + _READ_AT_ONCE:
        some, waiting = waiting[:_READ_AT_ONCE], waiting[_READ_AT_ONCE:]
        found = fold_memories(plan, {id: work.get(id, False) for id in some})
        outdated = {id: None for id in outdated if id not in some or id not in plan.entries}
        outdated |= dict.fromkeys(found)
        waiting = list(dict.fromkeys([*(id for id in found if id not in plan.entries), *waiting]))
    links = list(dict.fromkeys([*links_affected(plan), *backlog.links]))
    followers, links_left = fold_links(plan, links[:BATCH])
    outdated |= dict.fromkeys(followers)
    backlog.add_memories(list(outdated))
    # Only what came from markers goes back, since the caller asks again for the rest of `first`.
    undone = [id for id in backlog.memories if id not in plan.entries or id in outdated]
    backlog.put_back(plan.space, undone, [*links_left, *links[BATCH:]])
    return list(outdated)


def _forget_lessons(plan: Plan) -> None:
    """Before the commit, so that a crash in between repeats it and does not skip it."""
    gone = {
        id: old
        for id, (old, new) in plan.entries.items()
        if new is None or (old and old.sensitive != new.sensitive)
    }
    forget_notes(plan.space, gone, [old.excerpt for old in gone.values() if old])


def _job_due(plan: Plan, updates_before: int, withdrawn: bool) -> JobType | None:
    old, new = updates_before, plan.inputs.update_count
    reads = plan.space.services.model is not None and infers(plan.owner_edits)
    if old < FIRST_REBUILD <= new or old // REBUILD_EVERY < new // REBUILD_EVERY or (withdrawn and reads):
        return "rebuild"
    unread = any(
        now and now.unread and not (before and before.unread and before.text_hash == now.text_hash)
        for before, now in plan.entries.values()
    )
    return "extract" if reads and (unread or any(plan.rows["summaries"].values())) else None


def _advance(plan: Plan) -> None:
    state, now = plan.state, plan.space.now()
    state.folds += 1
    for old, new in plan.entries.values():
        state.resting += bool(new and new.rests_on) - bool(old and old.rests_on)
        state.make_believe += is_make_believe(new.asks if new else ()) - is_make_believe(
            old.asks if old else ()
        )
    state.digest = plan.inputs.model_dump_json()
    state.started_at = state.started_at or now
    state.reconciled_at = state.reconciled_at or now
    if plan.updates:
        state.changed_at, state.burst = now, plan.updates >= BURST
    if plan.updates or state.sweep_at is None:
        state.sweep_at = min(now + CHECK_AFTER_CHANGE, state.sweep_at or now + CHECK_AFTER_CHANGE)
