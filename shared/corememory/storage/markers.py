"""Markers: hints that something the fold reads has changed. Each has a unique id and is never rewritten."""

from collections.abc import Iterable
from typing import Literal

from corememory.base.shapes import Row
from corememory.base.slices import slices
from corememory.base.text import new_id
from corememory.ports.store import Index, Write, put
from corememory.storage.user_store import UserStore

MarkerKind = Literal["memory", "link", "reading", "fact", "host", "prose", "all"]
"""What the ids name.

memory, link: those documents. reading: memories whose `readings/` document was written. fact: fact keys whose
claims must be derived again. all: every memory after the one id, if there is one. host, prose: no ids.
"""
IDS_PER_MARKER = 100

INDEXES = (Index("pending", order=("fold_at",)), Index("pending", order=("fold_at",), group=True))


class Marker(Row):
    kind: MarkerKind
    ids: list[str] = []
    fold_at: str = ""
    """Empty for at once, which no clock skew can hide; or the stamp at which a memory expires."""


def mark(space: UserStore, kind: MarkerKind, ids: Iterable[str] | None = None) -> list[Write]:
    """The writes that tell the fold of a change. Commit them in the change's own batch."""
    unique = list(dict.fromkeys(ids or ()))
    groups = list(slices(unique, IDS_PER_MARKER))
    return [
        put(space.path("pending", new_id()), Marker(kind=kind, ids=group).stored())
        for group in ([[]] if ids is None else groups)
    ]
