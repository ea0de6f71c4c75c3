"""What follows a write: the trigger's body, the fold task's, and finishing all of a space's work at once."""

import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Literal

from corememory.access.tombstone import is_being_deleted, is_erased, queue_erasure
from corememory.base.errors import Unavailable
from corememory.base.locks import lock_for
from corememory.base.logs import log_failure
from corememory.ports.store import StaleWrite
from corememory.search import vectors
from corememory.storage.folding import WINDOW_SECONDS, queue_in_window
from corememory.storage.markers import mark
from corememory.storage.user_store import UserStore
from corememory.upkeep.embedding_ahead import EmbeddingAhead
from corememory.upkeep.fold.backlog import has_markers
from corememory.upkeep.fold.run import fold
from corememory.upkeep.fold.state import read_pace
from corememory.upkeep.jobs.book import read_book
from corememory.upkeep.jobs.run import run_job

BURST_WINDOW_SECONDS = 5
TASK_SECONDS = 200
_TEXTS_AT_HAND = 2000
_TEXTS_AHEAD = 500
"""No progress is shown while the last of these are waited for."""
_LONGEST_WAIT = 60


def on_write(space: UserStore, kind: Literal["memory", "link"], id: str, *, marked: bool = False) -> None:
    """Handle a Firestore event. A lone write is folded here; those of a burst are left to one task.

    `marked` says that the server made the write, so that its marker came with it.
    """
    pace = read_pace(space)
    if pace is None and (is_erased(space) or is_being_deleted(space)):
        queue_erasure(space)
        return
    if pace is None and not space.is_default and space.is_empty():
        return  # The event is from the space's deletion. A marker would bring the space back.
    if not marked:
        space.commit(*mark(space, kind, [id]))
    window = BURST_WINDOW_SECONDS if pace and pace.burst else WINDOW_SECONDS
    # In a burst the pause outlasts the window, so that the window's task folds and no trigger does.
    pause = timedelta(seconds=window + 1 if pace and pace.burst else window)
    if pace and pace.changed_at and space.now() < pace.changed_at + pause:
        queue_in_window(space, "fold", window)
        return
    try:
        folded = fold(space)
        if vectors.embed(space, folded.to_embed) and not folded.more:
            return
    except StaleWrite:
        pass
    except Unavailable as error:
        log_failure("left to a task", error)
    queue_in_window(space, "fold")


def catch_up(space: UserStore) -> None:
    """Fold what is marked and embed what waits. Whenever it must stop short, it queues a task to go on."""
    deadline = time.monotonic() + TASK_SECONDS
    steps = _steps(space, EmbeddingAhead(space, 0), patient=False)
    if any(gave_way or time.monotonic() > deadline for gave_way in steps):
        queue_in_window(space, "fold")


def _steps(space: UserStore, ahead: EmbeddingAhead, *, patient: bool) -> Iterator[bool]:
    """Do a batch at a time, folds first. Unless `patient`, yield True if another worker is at it."""
    texts: dict[str, tuple[str, int]] = {}
    folding, embedding = lock_for("fold", space.path()), lock_for("embed", space.path())
    more = True
    while True:
        while more:
            try:
                with folding:
                    folded = fold(space, on_text=ahead.add)
            except StaleWrite:
                yield not patient
                continue
            more = folded.more
            texts |= folded.to_embed if len(texts) < _TEXTS_AT_HAND else {}
            yield False
        if space.services.embedder is None:
            return
        if not embedding.acquire(blocking=patient):
            yield True
            continue
        try:
            if texts:
                batch = {path: texts.pop(path) for path in list(texts)[: vectors.BATCH]}
                vectors.embed(space, batch, ahead.finish())
            elif is_erased(space) or not vectors.embed_waiting(space):
                return
            else:
                more = has_markers(space)
        finally:
            embedding.release()
        yield False


def drain(space: UserStore, progress: Callable[[], None]) -> None:
    """Like `catch_up`, but to the end, beside whoever else is at it."""
    ahead = EmbeddingAhead(space, _TEXTS_AHEAD)
    try:
        for _ in _steps(space, ahead, patient=True):
            progress()
    finally:
        ahead.abandon()


def settle(space: UserStore, progress: Callable[[], None] = lambda: None) -> None:
    """Do all of a space's pending work now. A job that must wait long, as for a budget, is left to wait."""
    tried = None
    while True:
        drain(space, progress)
        job = next(iter(read_book(space).unfinished), None)
        if job is None or is_erased(space):
            return
        wait = (job.due_at - space.now()).total_seconds()
        if job.id == tried and wait > _LONGEST_WAIT:
            return
        if job.id == tried and wait > 0:
            space.services.sleep(min(wait, 0.2) if job.status == "running" else wait)
        run_job(space, job.id, eager=True)
        tried = job.id
