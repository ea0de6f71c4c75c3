"""Telling two files of one name apart.

A note, or a numbered row, is known by its file's name, and many files are called `todo.md` or `notes.csv`.
So the ledger keeps each one's origin: a hash of the file's place on disk, or of an upload's bytes. A record
of another origin and other text gets an id of its own, unless the owner says that it is a newer version.
"""

from collections.abc import Mapping, Sequence
from itertools import count

from corememory.base.text import stable_hash
from corememory.transfer.importing.ledger import Line, key_of
from corememory.transfer.importing.pieces import Piece, part_id

_LONGEST_GAP = 8
"""Undone imports leave gaps among the numbers."""


class Namesakes:
    def __init__(self, ledger: Mapping[str, Line], *, update: bool) -> None:
        self._lines, self._update = dict(ledger), update

    def id_for(self, pieces: Sequence[Piece], origin: str, *, on_disk: bool) -> tuple[str, bool]:
        """The id for a record, and whether it is new beside a record of the same name."""
        first = pieces[0].id
        taken, free = self._taken(first)
        # The first release kept no origins, and took every file of one name for the same.
        ours = (origin, "") if on_disk else (origin,)
        fitting = (
            [id for id in taken if self._lines[key_of(id)].origin == origin]
            or [id for id in taken if self._says_the_same(id, pieces)]
            or [id for id in taken if self._update or self._lines[key_of(id)].origin in ours]
        )
        id = fitting[-1] if fitting else free
        for part, piece in enumerate(pieces):
            self._lines[key_of(part_id(id, part))] = Line(piece.source, "", False, origin=origin)
        return id, bool(taken and not fitting)

    def _taken(self, first: str) -> tuple[list[str], str]:
        """The ids that records of this name have, oldest first, and the next one."""
        taken, last = [], -1
        for number in count():
            if number > last + _LONGEST_GAP:
                break
            if key_of(id := _numbered(first, number)) in self._lines:
                taken.append(id)
                last = number
        return taken, _numbered(first, last + 1)

    def _says_the_same(self, id: str, pieces: Sequence[Piece]) -> bool:
        lines = [self._lines.get(key_of(part_id(id, part))) for part in range(len(pieces) + 1)]
        return [line and line.source for line in lines] == [*(piece.source for piece in pieces), None]


def _numbered(first: str, number: int) -> str:
    return stable_hash(first, "namesake", number) if number else first
