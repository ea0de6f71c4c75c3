"""Undoing an import: what it replaced comes back, and what it created goes, unless a later import has it too.

Each memory is dealt with in one commit, so an undo that was interrupted can be repeated.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import orjson
from pydantic import Field

from corememory.access.caller import SENSITIVE_WRITE, Call
from corememory.base.errors import Conflict, NotFound
from corememory.base.shapes import Shape
from corememory.memories.filter_keys import import_key
from corememory.memories.followers import going_with
from corememory.memories.memory import Memory
from corememory.memories.queries import entries_with, load_memories
from corememory.memories.replaced import Replaced, replaced_by, version_path
from corememory.memories.writing import Created, create_memories, delete_memories, rewrite
from corememory.ports.store import Query, Write, delete, put, scan
from corememory.storage.user_store import is_id, retry_stale
from corememory.transfer.importing.history import HOLD_SECONDS, ImportRow, read_import
from corememory.transfer.importing.holdings import held_by, let_go, short
from corememory.transfer.importing.ledger import Line, key_of, pages, read_ledger, released
from corememory.upkeep.fold.run import fold_in_turn, fold_now
from corememory.upkeep.jobs.run import hold_jobs

_AT_ONCE = 250


class Undone(Shape):
    deleted: int
    restored: int = Field(0, description="Memories that got back the text which the import had replaced.")
    spared: int = Field(0, description="Memories that stay as they are, since a later import has them too.")
    done: bool


def undo(call: Call, id: str, seconds: float) -> Undone:
    """Work for about this long. What the owner had deleted stays in the ledger, and so stays away.

    A client only deletes what it may see. The import stays listed for the owner to finish.
    """
    space, deadline, result = call.space, time.monotonic() + seconds, Undone(deleted=0, done=False)
    while fold_in_turn(space).more:  # Its memories are found by their index entries.
        if time.monotonic() > deadline:
            return result
    entries = list(scan(space.store, entries_with(call, import_key(id), ["sensitive"])))
    row = read_import(space, id) if is_id(id) else None
    if not entries and row is None:
        raise NotFound("No import has that id. Find ids with list_imports.")
    if any(entry.data["sensitive"] for entry in entries):
        call.caller.require(SENSITIVE_WRITE)
    for _ in _Undoing(call, id, row, result).steps([entry.id for entry in entries]):
        if time.monotonic() > deadline:
            return result
    if call.caller.is_owner and row:
        space.commit(delete(space.path("imports", id)), *let_go(space, id))
    hold_jobs(space, 0)
    fold_now(space)
    result.done = True
    return result


class _Undoing:
    def __init__(self, call: Call, id: str, row: ImportRow | None, result: Undone) -> None:
        self._call, self._space, self._id, self._result = call, call.space, id, result
        space = call.space
        listed = scan(space.store, Query(space.path("imports"), order=["-started_at"]))
        rows = [ImportRow.model_validate(doc.data) for doc in listed]
        self._later = [each for each in reversed(rows) if row and each.started_at > row.started_at]
        self._ledger = read_ledger(space) if self._later else {}
        self._holdings: dict[str, set[str]] = {}

    def steps(self, created: list[str]) -> Iterator[None]:
        """Yields wherever it may stop."""
        space, changed = self._space, []
        for version in replaced_by(space, self._id) if self._call.caller.is_owner else ():
            retry_stale(partial(self._bring_back, version))
            changed.append(version.memory_id)
            yield
        fold_now(space, changed, seconds=0)
        for start in range(0, len(created), _AT_ONCE):
            if start:
                yield
            hold_jobs(space, HOLD_SECONDS)
            heirs = {id: self._heir(id) for id in created[start : start + _AT_ONCE]}
            for id, heir in heirs.items():
                if heir:
                    retry_stale(partial(self._hand_over, id, heir))
            going = [id for id, heir in heirs.items() if not heir]
            going_with(self._call, going)
            self._result.deleted += len(delete_memories(self._call, going, partial(released, space)))
            fold_now(space, list(heirs), seconds=0)

    def _heir(self, memory_id: str) -> ImportRow | None:
        """The first later import that has this memory's record too."""
        key = key_of(memory_id)
        for row in self._later:
            if row.id not in self._holdings:
                self._holdings[row.id] = held_by(self._space, row.id)
            if short(key) in self._holdings[row.id] or row.id == getattr(
                self._ledger.get(key), "import_id", ""
            ):
                return row
        return None

    def _hand_over(self, memory_id: str, heir: ImportRow) -> None:
        """The memory now counts as created by the heir, which has nothing earlier to go back to."""
        space = self._space
        for memory in load_memories(self._call, [memory_id]):
            counted = heir.model_copy(update={"created": heir.created + 1})
            also = [
                delete(version_path(space, heir.id, memory_id)),
                put(space.path("imports", heir.id), counted.stored()),
            ]
            rewrite(self._call, memory, memory, memory.source.model_copy(update={"import_id": heir.id}), also)
            heir.created += 1
            self._result.spared += 1

    def _bring_back(self, version: Replaced) -> None:
        space = self._space
        done = delete(version_path(space, self._id, version.memory_id))
        here = {m.id: m for m in load_memories(self._call, [version.memory_id, version.hangs_on])}
        if heir := self._heir(version.hangs_on):
            theirs = space.store.get(version_path(space, heir.id, version.memory_id), ["left"])
            inherited = version.model_copy(update={"import_id": heir.id} | (theirs.data if theirs else {}))
            space.commit(done, inherited.put(space))
            self._result.spared += 1
        elif version.hangs_on in here and self._restore(version, here, [done, *self._earlier_line(version)]):
            self._result.restored += 1
        else:
            space.commit(done)

    def _restore(self, version: Replaced, here: dict[str, Memory], also: list[Write]) -> bool:
        """It never becomes less sensitive. False if its path has since been given to another memory."""
        draft, memory = version.draft(), here.get(version.memory_id)
        if here[version.hangs_on].sensitive:
            draft.sensitivity = "sensitive"
        owner = here[version.hangs_on].source.import_id
        source = version.source.model_copy(update={"import_id": owner})
        if memory is None:
            (result,) = create_memories(self._call, [draft], source, also)
            return isinstance(result, Created)
        with suppress(Conflict):
            rewrite(self._call, memory, draft, source, also)
            return True
        return False

    def _earlier_line(self, version: Replaced) -> list[Write]:
        line = Line(*fields) if (fields := orjson.loads(version.line)) else None
        return pages(self._space, {key_of(version.memory_id): line}, line.import_id if line else "")
