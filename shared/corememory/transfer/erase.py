"""Erasing an account, or deleting one space of it: first a tombstone, and then everything else.

An account is gone over once more when work in flight has ended.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice

from corememory.access.tombstone import Visit, deletion_path, is_being_deleted, tombstone_path
from corememory.base.errors import Conflict, TooLarge
from corememory.base.shapes import FORMAT, Row
from corememory.base.text import new_id, stable_hash
from corememory.base.times import Time, rfc3339, stamp
from corememory.ports.store import ABSENT, StaleWrite, Store, delete, put
from corememory.storage.folding import ask_for_fold
from corememory.storage.jobs import Job
from corememory.storage.user_store import SPACES, UserStore, retry_stale
from corememory.upkeep.fold.state import state_path
from corememory.upkeep.reconcile import reconcile

IN_FLIGHT = timedelta(minutes=15)
"""No request, trigger or job that began before the tombstone runs for longer."""
TASK_SECONDS = 240
REQUEST_SECONDS = 10
SPACE_SECONDS = 40
_BATCH = 400


class Tombstone(Row):
    job_id: str
    erased_at: Time
    deleted: int = 0
    completed_at: Time | None = None
    sweep_at: Time | None = None
    """When the next pass is due, so that the sweep makes up for a lost task. None after the last."""
    grant: str | None = None
    """The id of the grant that asked, which may still ask for progress."""
    visits: dict[str, Visit] = {}
    """The latest `link` and the latest `session`, since an erased account can store no token."""

    @property
    def job(self) -> Job:
        return Job(
            id=self.job_id,
            type="erase",
            status="completed" if self.completed_at else "running",
            created_at=self.erased_at,
            finished_at=self.completed_at,
        )

    @property
    def quiet_at(self) -> datetime:
        return self.erased_at + IN_FLIGHT


def read_tombstone(space: UserStore) -> Tombstone | None:
    doc = space.store.get(tombstone_path(space))
    if doc is None:
        return None
    return Tombstone.model_validate({"job_id": "erase", "erased_at": doc.created_at} | doc.data)


def erasure_job(space: UserStore) -> Job | None:
    """The erasure as `get_status` lists it, or None if the account is not erased."""
    tombstone = read_tombstone(space)
    return tombstone.job if tombstone else None


def begin_erasure(space: UserStore, grant: str | None = None) -> Job:
    """Leave the tombstone, and delete as much as one request has time for. Tasks do the rest."""
    now = space.now()
    tombstone = Tombstone(job_id=new_id(), erased_at=now, sweep_at=now, grant=grant)
    with suppress(StaleWrite):
        space.commit(put(tombstone_path(space), tombstone.stored(), ABSENT))
    continue_erasure(space, REQUEST_SECONDS)
    return (read_tombstone(space) or tombstone).job


def continue_erasure(space: UserStore, seconds: float = TASK_SECONDS) -> None:
    """Make one pass over what has a tombstone, and queue the next. Safe to repeat, even twice at once."""
    tombstone = read_tombstone(space)
    if tombstone is None:
        _continue_deletion(space, seconds)
        return
    space = space.account
    last = space.now() >= tombstone.quiet_at
    deleted, finished = _delete_all(space, time.monotonic() + seconds)
    if finished:
        space.store.scrub(thorough=True)
    due = space.now() if not finished else None if last else tombstone.quiet_at

    def record() -> None:
        if doc := space.store.get(tombstone_path(space)):
            latest = Tombstone.model_validate(tombstone.stored() | doc.data)
            latest.deleted += deleted
            latest.completed_at = (latest.completed_at or space.now()) if finished else None
            latest.sweep_at = due
            space.commit(put(doc.path, latest.stored(), doc.version))

    retry_stale(record)
    if due is not None:
        name = stable_hash("erase", tombstone.job_id, "last") if finished else new_id()
        space.enqueue("erase", name, due)


def reopen(space: UserStore) -> None:
    """Let an erased uid start again, empty."""
    tombstone = read_tombstone(space)
    if tombstone is None:
        return
    if space.now() < tombstone.quiet_at:
        when = rfc3339(tombstone.quiet_at.replace(microsecond=0) + timedelta(seconds=1))
        raise Conflict(f"Work from before the erasure may still be running. Try again after {when}.")
    if not _delete_all(space, time.monotonic() + REQUEST_SECONDS)[1]:
        raise Conflict("The erasure is not finished. Try again when get_status says that it is.")
    space.commit(delete(tombstone_path(space)))


def delete_space(space: UserStore) -> bool:
    """Returns whether all of it is gone. Otherwise tasks do the rest.

    The fold's state goes with the first commit, so no fold or reading that is under way can land.
    """
    tombstone = put(deletion_path(space), {"format": FORMAT, "sweep_at": stamp(space.now())})
    shown = (delete(space.path("system", name)) for name in ("view", "core", "sensitive"))
    space.commit(tombstone, delete(state_path(space)), *shown)
    return _continue_deletion(space, SPACE_SECONDS)


def _continue_deletion(space: UserStore, seconds: float) -> bool:
    """Go over the space until nothing is found, so that no write of that time is left in part."""
    deadline = time.monotonic() + seconds
    while is_being_deleted(space):
        deleted, finished = _delete_all(space, deadline)
        if not finished or (deleted and time.monotonic() > deadline):
            space.enqueue("erase", new_id())
            return False
        if not deleted:
            space.store.scrub(thorough=True)
            space.commit(delete(deletion_path(space)))
            # A memory that an app wrote a moment ago stays, though its trigger saw the tombstone.
            if reconcile(space):
                ask_for_fold(space)
    return True


def _delete_all(space: UserStore, deadline: float) -> tuple[int, bool]:
    """How many documents were deleted, and whether none is left."""
    kept = tombstone_path(space) if space.is_default else deletion_path(space)
    paths = (path for path in _paths_below(space.store, space.path()) if path != kept)
    deleted = 0
    while batch := list(islice(paths, _BATCH)):
        _delete(space, batch)
        deleted += len(batch)
        if len(batch) == _BATCH and time.monotonic() > deadline:
            return deleted, False
    space.commit(delete(space.path()))
    return deleted, True


def _delete(space: UserStore, paths: Sequence[str]) -> None:
    """Firestore counts what a deletion removes toward a commit's size, so a refused batch is halved."""
    try:
        space.commit(*map(delete, paths))
    except TooLarge:
        if len(paths) == 1:
            raise
        _delete(space, paths[: len(paths) // 2])
        _delete(space, paths[len(paths) // 2 :])


def _paths_below(store: Store, path: str) -> Iterator[str]:
    # Only a space has collections of its own, and rules let an app make no others.
    for collection in store.collections(path):
        for id in store.document_ids(f"{path}/{collection}"):
            if collection == SPACES:
                yield from _paths_below(store, f"{path}/{collection}/{id}")
            yield f"{path}/{collection}/{id}"
