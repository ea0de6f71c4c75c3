"""Telling two files of one name apart.

A note, or a numbered row, is known by its file's name, and many files are called `todo.md` or `notes.csv`.
So the ledger keeps each one's origin: a hash of the file's place on disk, or of an upload's bytes. A record
of another origin and other text gets an id of its own, unless the owner says that it is a newer version.
"""

from collections.abc import Mapping, Sequence

from corememory.base.text import stable_hash
from corememory.transfer.importing.ledger import Line, key_of
from corememory.transfer.importing.pieces import Piece, part_id

_LONGEST_GAP = 8
"""Undone imports leave gaps among the numbers."""


class Namesakes:
    def __init__(self, ledger: Mapping[str, Line], *, update: bool) -> None:
        self._lines, self._update = dict(ledger), update
        self._last: dict[str, int] = {}
        """By the first id of a name, the highest number that is taken."""
        self._numbers: dict[tuple[str, str], set[int]] = {}
        """By that id and an origin or a source, the numbers that have it. A name may have thousands."""

    def id_for(
        self, pieces: Sequence[Piece], origin: str, *, on_disk: bool, formerly: Sequence[Piece] = ()
    ) -> tuple[str, bool]:
        """The id for a record, and whether it is new beside a record of the same name.

        `formerly` is what an earlier release made of the same text.
        """
        first = pieces[0].id
        last = self._last_taken(first)
        fitting = (
            self._numbers.get((first, origin))
            or self._saying(first, pieces)
            or (formerly and self._saying(first, formerly))
            or ({last} if self._update and last >= 0 else None)
            # The first release kept no origins, and took every file of one name for the same.
            or (self._numbers.get((first, "")) if on_disk else None)
        )
        number = max(fitting or [last + 1])
        id = _numbered(first, number)
        if earlier := self._lines.get(key_of(id)):
            for mark in (earlier.origin, earlier.source):
                self._numbers[first, mark].discard(number)
        for part, piece in enumerate(pieces):
            self._lines[key_of(part_id(id, part))] = Line(piece.source, "", False, origin=origin)
        if earlier:
            self._index(first, number, self._lines[key_of(id)])
        return id, 0 <= last < number

    def _last_taken(self, first: str) -> int:
        """-1 for a new name. The search goes on from where it last ended."""
        number = last = self._last.get(first, -1)
        while (number := number + 1) <= last + _LONGEST_GAP:
            if line := self._lines.get(key_of(_numbered(first, number))):
                self._last[first] = last = number
                self._index(first, number, line)
        return last

    def _index(self, first: str, number: int, line: Line) -> None:
        for mark in (line.origin, line.source):
            self._numbers.setdefault((first, mark), set()).add(number)

    def _saying(self, first: str, pieces: Sequence[Piece]) -> set[int]:
        alike = self._numbers.get((first, pieces[0].source), ())
        return {number for number in alike if self._says_the_same(_numbered(first, number), pieces)}

    def _says_the_same(self, id: str, pieces: Sequence[Piece]) -> bool:
        lines = [self._lines.get(key_of(part_id(id, part))) for part in range(len(pieces) + 1)]
        return [line and line.source for line in lines] == [*(piece.source for piece in pieces), None]


def _numbered(first: str, number: int) -> str:
    return stable_hash(first, "namesake", number) if number else first
