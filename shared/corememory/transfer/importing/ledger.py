"""`import_ledger/`: what was imported, as hashes. It outlives the memories, so that deleted ones stay away.

Pages are only ever added, one for each batch that changed something, and a later line replaces an earlier.
So an import reads one document for every 250 records that it knows, and an unchanged record costs no more.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from corememory.base.shapes import Row
from corememory.base.slices import slices
from corememory.base.text import new_id, stable_hash
from corememory.ports.store import Query, Write, put, scan
from corememory.storage.user_store import UserStore

COLLECTION = "import_ledger"
LINES_PER_PAGE = 5000


class Line(NamedTuple):
    source: str
    """The hash of the record in its file."""
    written: str
    """The hash of the memory that it became, by which a later edit of the owner's shows."""
    sensitive: bool
    import_id: str = ""
    origin: str = ""
    """For a record that is known by its file's name, a hash of where that file was."""

    @property
    def restored(self) -> bool:
        return self.source == RESTORED.source


RESTORED = Line("restored", "-", False)
"""For a memory that came from an export, and from no file."""


class Page(Row):
    import_id: str = ""
    lines: str
    """A line for each memory: its key, and its `Line` unless it was released. A list would be indexed."""


def key_of(memory_id: str) -> str:
    return stable_hash("imported", memory_id)


def read_ledger(space: UserStore) -> dict[str, Line]:
    """The latest line for each key."""
    ledger: dict[str, Line] = {}
    for doc in sorted(scan(space.store, Query(space.path(COLLECTION)), 100), key=lambda doc: doc.born):
        page = Page.model_validate(doc.data)
        for key, *rest in map(str.split, page.lines.splitlines()):
            if rest:
                ledger[key] = Line(rest[0], rest[1], rest[2] == "1", page.import_id, *rest[3:])
            else:
                ledger.pop(key, None)
    return ledger


def pages(space: UserStore, lines: Mapping[str, Line | None], import_id: str = "") -> list[Write]:
    text = [
        f"{key} {v.source} {v.written} {v.sensitive:d} {v.origin}".rstrip() if v else key
        for key, v in lines.items()
    ]
    return [
        put(space.path(COLLECTION, new_id()), Page(import_id=import_id, lines="\n".join(group)).stored())
        for group in slices(text, LINES_PER_PAGE)
    ]


def released(space: UserStore, memory_ids: Iterable[str]) -> list[Write]:
    """The writes that forget that these memories were imported, so that they can be imported afresh."""
    return pages(space, dict.fromkeys(map(key_of, memory_ids)))
