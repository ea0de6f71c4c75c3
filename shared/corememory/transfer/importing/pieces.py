"""A record, checked and cut to size: what waits between reading a file and writing it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from corememory.base.errors import InvalidInput
from corememory.base.text import excerpt, stable_hash
from corememory.base.times import stamp
from corememory.memories.episodes.chunks import MAX_CHUNK, split_text
from corememory.memories.memory import CORE_ID, MAX_CONTENT, YEARS, Draft
from corememory.storage.user_store import DEFAULT_SPACE
from corememory.transfer.formats.items import Record
from corememory.transfer.importing.options import ImportOptions

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_MAX_TITLE = 300
_NOT_SOURCE = ("sensitivity", "utc_offset")
"""Ledgers hold hashes that were made without the offset."""


@dataclass(frozen=True)
class Piece:
    """One valid memory of an import."""

    place: str
    id: str
    document: dict[str, Any]
    source: str
    """A hash of what the file says, but for its sensitivity."""
    dated: bool
    """Its time is its own, and not that of its file."""
    named: bool = False
    """The file gave its id, so a memory that was not imported may have it."""
    movable: bool = False
    parts: int = 0
    """For the first piece of a record that may be divided, how many it has now."""
    origin: str = ""
    """As in the ledger."""
    replaces: Sequence[str] = ()
    """The memories in which an earlier release kept parts of it."""
    drawn_from: Sequence[str] = ()
    """Those, and any other memory that held its text. If one was deleted, it stays away."""

    @property
    def sensitive(self) -> bool:
        return bool(self.document["sensitivity"] == "sensitive")

    def draft(self) -> Draft:
        return Draft.parse(self.document | {"id": self.id})


@dataclass(frozen=True)
class Kept:
    """One row of an export, to be restored. `part` is the name of its file."""

    place: str
    part: str
    data: dict[str, Any]
    read: bool = False
    """It is a memory, and the export has the model's reading of it."""
    space: str = DEFAULT_SPACE
    """The space that it was in. The default one's rows go to the space that the import is for."""


def id_of(key: tuple[str, ...]) -> str:
    return stable_hash("import", ascii(key))


def part_id(id: str, part: int) -> str:
    return stable_hash(id, "part", part) if part else id


def pieces_of(record: Record, place: str, options: ImportOptions, under: str | None = None) -> list[Piece]:
    """Raises the error that the API would give for the memory. `under` replaces the id that its key gives."""
    fields = {name: value for name, value in record.fields.items() if value is not None}
    if options.timezone:
        fields.setdefault("timezone", options.timezone)
    id = fields.pop("id", None)
    named = id is not None
    id = id if named else under or id_of(record.key)
    if id == CORE_ID:
        raise InvalidInput.at("id", "`core` is reserved for the core memory")
    content = fields.get("content", "")
    chunks = [content]
    if record.divisible and isinstance(content, str):
        # Chat services cut text by UTF-16 units, which leaves half an emoji now and then.
        content = _HALF_CHARACTER.sub("\ufffd", content)
        chunks = _divided(content) if len(content) > MAX_CONTENT else [content]
        if isinstance(title := fields.pop("title", ""), str) and title.strip():
            fields["title"] = excerpt(title, _MAX_TITLE)
    pieces = []
    for part, chunk in enumerate(chunks):
        if part == 1:  # Large metadata stays with the first part, or each would cost as much again.
            fields = {name: value for name, value in fields.items() if len(str(value)) <= MAX_CHUNK}
        draft = Draft.parse(fields | {"id": id, "content": chunk})
        draft.check_size()
        document = draft.document()
        source = stable_hash(
            part, {name: value for name, value in document.items() if name not in _NOT_SOURCE}
        )
        if options.sensitive:
            document["sensitivity"] = "sensitive"
        if record.seen_at and YEARS.start < record.seen_at.year < YEARS[-1]:
            document.setdefault("created_at", stamp(record.seen_at))
        if len(chunks) > 1:
            document |= _as_episode(document, id, part)
        parts = len(chunks) if record.divisible and part == 0 else 0
        pieces.append(
            Piece(
                place,
                part_id(id, part),
                document,
                source,
                "created_at" in fields,
                named,
                record.movable,
                parts,
            )
        )
    return pieces


def _divided(content: str) -> list[str]:
    try:
        return split_text(content) or [""]
    except ValueError as error:
        raise InvalidInput.at("content", str(error)) from None


def _as_episode(document: dict[str, Any], id: str, part: int) -> dict[str, Any]:
    """The fields by which `get_episode` joins the parts of a long text again."""
    return {
        "context": document.get("context", {"role": "user"}) | {"conversation_id": id, "turn": part},
        "metadata": document.get("metadata", {}) | {"message": {"part": part, "text": True}},
    }
