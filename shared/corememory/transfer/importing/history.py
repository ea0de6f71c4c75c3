"""`imports/`: the list of a user's imports, and undoing one. It holds counts, and no file's name."""

import time

from corememory.access.caller import Call
from corememory.base.errors import NotFound
from corememory.base.shapes import Input, Row, Shape
from corememory.base.text import stable_hash
from corememory.base.times import Time
from corememory.memories.filter_keys import import_key
from corememory.memories.memory import Id
from corememory.memories.queries import entries_with
from corememory.memories.writing import delete_memories
from corememory.ports.store import Query, delete, scan
from corememory.storage.paging import read_page
from corememory.storage.user_store import UserStore, is_id
from corememory.transfer.importing.ledger import release
from corememory.upkeep.fold.run import fold_in_turn, fold_now
from corememory.upkeep.jobs.run import hold_jobs

HOLD_SECONDS = 120
_UNDONE_AT_ONCE = 250


class Import(Shape):
    id: Id
    formats: list[str]
    started_at: Time
    done: bool = False
    total: int = 0
    created: int = 0
    updated: int = 0
    skipped: int = 0
    refused: int = 0


class ImportRow(Import, Row):
    pass


class ImportId(Input):
    id: Id


class Undone(Shape):
    deleted: int
    done: bool


def read_import(space: UserStore, id: str) -> ImportRow | None:
    doc = space.store.get(space.path("imports", id))
    return ImportRow.model_validate(doc.data) if doc else None


def id_for(space: UserStore, fingerprint: str) -> str:
    """The id of the unfinished import of these records, which is then resumed, or else a new one."""
    number = 0
    while (row := read_import(space, stable_hash(fingerprint, number))) and row.done:
        number += 1
    return stable_hash(fingerprint, number)


def list_imports(space: UserStore, limit: int, cursor: str | None) -> tuple[list[Import], str | None]:
    docs, next_cursor = read_page(
        space.store, Query(space.path("imports"), order=["-started_at"]), limit, cursor
    )
    return [Import.model_validate(doc.data) for doc in docs], next_cursor


def unlist(space: UserStore, id: str) -> None:
    if is_id(id):
        space.commit(delete(space.path("imports", id)))


def undo(call: Call, id: str, seconds: float) -> Undone:
    """Delete the memories that an import created, for about this long, so that they can be imported afresh.

    Those that the owner had deleted before are not among them, so they stay in the ledger, and stay away.
    """
    space, deadline = call.space, time.monotonic() + seconds
    while fold_in_turn(space).more:  # Its memories are found by their index entries.
        if time.monotonic() > deadline:
            return Undone(deleted=0, done=False)
    ids = [entry.id for entry in scan(space.store, entries_with(call, import_key(id)))]
    if not ids and read_import(space, id) is None:
        raise NotFound("No import has that id. Find ids with list_imports.")
    deleted = 0
    for start in range(0, len(ids), _UNDONE_AT_ONCE):
        if start and time.monotonic() > deadline:
            return Undone(deleted=deleted, done=False)
        batch = ids[start : start + _UNDONE_AT_ONCE]
        hold_jobs(space, HOLD_SECONDS)
        release(space, batch)
        deleted += len(delete_memories(call, batch))
        fold_now(space, batch, seconds=0)
    unlist(space, id)
    hold_jobs(space, 0)
    return Undone(deleted=deleted, done=True)
