"""The rules of importing again: what is new, what has changed, and where the owner has the last word."""

from typing import Any, Literal

from corememory.base.merge_patch import difference
from corememory.base.text import stable_hash
from corememory.base.times import stamp
from corememory.memories.memory import Draft, Memory
from corememory.transfer.importing.ledger import Line
from corememory.transfer.importing.pieces import Piece

Verdict = Literal["create", "update", "protect", "level", "known", "deleted", "edited", "taken"]
"""`protect` only makes a memory sensitive. `level` only tells the ledger that it matches its record."""
_NOT_WORDING = ("created_at", "utc_offset", "sensitivity")


def wording(document: dict[str, Any]) -> str:
    return stable_hash({name: value for name, value in document.items() if name not in _NOT_WORDING})


def line_for(piece: Piece, memory: Draft, import_id: str) -> Line:
    return Line(piece.source, wording(memory.document()), piece.sensitive, import_id, piece.origin)


def is_known(piece: Piece, line: Line | None) -> bool:
    """Whether the ledger alone shows that there is nothing to do."""
    return line is not None and line.source == piece.source and (line.sensitive or not piece.sensitive)


def judge(piece: Piece, line: Line | None, memory: Memory | None, force: bool) -> Verdict:
    if memory is None:
        return "deleted" if line and not force else "create"
    imported = line is not None and not line.restored
    now = wording(memory.document())
    hides = piece.sensitive and not memory.sensitive
    if force or (imported and line and line.source != piece.source and line.written == now):
        return "update" if changes(piece, memory) else "level"
    if now == wording(piece.document) or (not imported and memory.content == piece.document["content"]):
        return "protect" if hides else "level"
    if not imported:
        return "taken"
    return "protect" if hides else "known" if line and line.source == piece.source else "edited"


def changes(piece: Piece, memory: Memory) -> dict[str, Any]:
    """The merge patch that makes a memory match its record. It never makes one less sensitive."""
    old, new = memory.document(), dict(piece.document)
    if memory.sensitive:
        new["sensitivity"] = "sensitive"
    if not piece.dated:
        # The first release dated an event that was still to come on its own day.
        ahead = memory.created_at > memory.updated_at
        new["created_at"] = new.get("created_at", stamp(memory.updated_at)) if ahead else old["created_at"]
    return difference(old, new)
