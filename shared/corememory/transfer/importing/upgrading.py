"""Finding the memories that an earlier release made of a record, when it read the file in another way."""

from collections.abc import Mapping
from dataclasses import replace

from corememory.base.errors import CoreMemoryError
from corememory.memories.memory import Memory
from corememory.transfer.formats.items import Record
from corememory.transfer.importing.ledger import Line, key_of
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.pieces import Piece, id_of, pieces_of


def former_id(record: Record, ledger: Mapping[str, Line]) -> str | None:
    """The id that it was imported under, if that is not the one that its key gives."""
    former = record.former
    ids = [id for id in (former.id, former.key and id_of(former.key)) if id and key_of(id) in ledger]
    return ids[0] if ids and key_of(id_of(record.key)) not in ledger else None


def former_pieces(
    record: Record, place: str, options: ImportOptions, under: str | None = None
) -> list[Piece]:
    """A note as it used to be read, but as sensitive as it is now."""
    if record.former.fields is None:
        return []
    fields = record.former.fields | {"sensitivity": record.fields.get("sensitivity")}
    try:
        return pieces_of(replace(record, fields=fields), place, options, under)
    except CoreMemoryError:
        return []


def with_former_parts(record: Record, pieces: list[Piece], ledger: Mapping[str, Line]) -> list[Piece]:
    former = record.former
    fragments = [id for id in map(id_of, former.fragments) if key_of(id) in ledger and id != pieces[0].id]
    whole = [id_of(former.within)] if former.within and key_of(id_of(former.within)) in ledger else []
    if not (fragments or whole):
        return pieces
    pieces = [replace(piece, drawn_from=[*fragments, *whole]) for piece in pieces]
    return [replace(pieces[0], replaces=fragments), *pieces[1:]]


def as_sensitive_as_before(piece: Piece, memories: Mapping[str, Memory]) -> Piece:
    """Text that was in a sensitive memory stays sensitive in the one that it moves to."""
    if any(id in memories and memories[id].sensitive for id in piece.drawn_from):
        return replace(piece, document=piece.document | {"sensitivity": "sensitive"})
    return piece
