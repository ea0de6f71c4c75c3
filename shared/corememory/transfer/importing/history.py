"""`imports/`: the list of a user's imports. It holds counts, and the name of the file or folder."""

from typing import Annotated

from pydantic import Field

from corememory.base.shapes import MAX_NAME, Input, Row, Shape
from corememory.base.text import stable_hash
from corememory.base.times import Time
from corememory.memories.memory import Id
from corememory.ports.store import Query
from corememory.storage.paging import read_page
from corememory.storage.user_store import UserStore

HOLD_SECONDS = 120


class Import(Shape):
    id: Id
    name: Annotated[str, Field(max_length=MAX_NAME)] | None = Field(
        None, description="Of the file or folder."
    )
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
