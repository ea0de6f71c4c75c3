"""What one fold is going to commit."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import orjson

from corememory.app.definition import AppDefinition
from corememory.base.errors import CoreMemoryError
from corememory.base.shapes import Row, Shape
from corememory.base.text import stable_hash
from corememory.edits.owner_edits import OwnerEdits
from corememory.index.rows import Entry
from corememory.overview.inputs import ProfileInputs
from corememory.ports.store import Doc, Write, delete, patch, put
from corememory.storage.user_store import UserStore
from corememory.upkeep.fold.state import FoldState

Rows = dict[str, dict[str, Any] | None]
"""The new state of some rows of a collection, by id. None is a deleted row."""
MAX_WRITES = 1200


class Problem(Shape):
    """A stored document that cannot be used. It counts for nothing until it is mended or deleted."""

    kind: Literal["memory", "link"]
    id: str
    code: str
    message: str


class ProblemRow(Problem, Row):
    """`problems/{hash}`."""


@dataclass
class Attempt:
    room: int
    """The `size` at which a plan takes no more memories."""
    on_text: Callable[[str], None]
    """Is told each text that needs a vector, before the commit."""
    set_aside: str | None = None
    """A memory to treat as malformed, since no fold that took it in would commit."""
    last: str | None = None
    """The memory that was last taken in."""


@dataclass
class Plan:
    space: UserStore
    state: FoldState
    inputs: ProfileInputs
    owner_edits: OwnerEdits
    app: AppDefinition
    attempt: Attempt
    writes: list[Write] = field(default_factory=list)
    size: int = 0
    """About the bytes of JSON that it writes, replaces and deletes."""
    rows: defaultdict[str, Rows] = field(default_factory=lambda: defaultdict(dict))
    entries: dict[str, tuple[Entry | None, Entry | None]] = field(default_factory=dict)
    """The old and the new entry of each memory that was looked at."""
    exists: dict[str, bool] = field(default_factory=dict)
    """Whether each of those memories has a document, even a malformed one."""
    rewritten: dict[str, Doc | None] = field(default_factory=dict)
    """The documents of those that were edited, or None for those that are gone."""
    to_embed: dict[str, str] = field(default_factory=dict)
    """The text for each path that needs a new vector."""
    updates: int = 0
    forgets: bool = False
    """Some text is gone, so the store's files need scrubbing."""

    @property
    def full(self) -> bool:
        return self.size >= self.attempt.room or len(self.writes) >= MAX_WRITES

    def set_row(
        self, collection: str, id: str, row: dict[str, Any] | None, keep: tuple[str, ...] = ()
    ) -> None:
        """Write or delete a derived row. With `keep`, it exists, and those fields and its vector stay."""
        path = self.space.path(collection, id)
        self.rows[collection][id] = row
        if row is None:
            self.writes.append(delete(path))
            return
        self.size += len(orjson.dumps(row))
        self.writes.append(
            patch(path, {k: v for k, v in row.items() if k not in keep}) if keep else put(path, row)
        )

    def drop(self, collection: str, id: str) -> None:
        if id not in self.rows[collection]:
            self.set_row(collection, id, None)

    def count_update(self, *sensitive: bool) -> None:
        """Count a change, given the sensitivity of its sides. Clients see the count of normal changes."""
        self.updates += 1
        if not all(sensitive):
            self.inputs.update_count += 1
            self.inputs.last_updated = self.space.now()

    def report(self, kind: Literal["memory", "link"], errors: dict[str, CoreMemoryError | None]) -> None:
        """Record which of these documents are malformed now, and clear those that no longer are."""
        ids = {id: stable_hash(kind, id) for id in errors}
        paths = self.space.paths("problems", ids.values()) if self.state.problems else []
        known = {doc.id for doc in self.space.store.get_many(paths, ()) if doc}
        for id, error in errors.items():
            self.state.problems += (error is not None) - (ids[id] in known)
            if error is not None:
                row = ProblemRow(kind=kind, id=id, code=error.code, message=error.message[:500])
                self.set_row("problems", ids[id], row.stored())
            elif ids[id] in known:
                self.drop("problems", ids[id])
