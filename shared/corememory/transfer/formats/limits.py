"""How much a reader may hold at once."""

from collections.abc import Iterator
from typing import IO, AnyStr

from corememory.transfer.formats.items import Unreadable

MB = 1024 * 1024
MAX_WHOLE = 100 * MB
"""The most that is held in memory at once: a note, a PDF, a mail or one JSON value."""
MAX_LINES = 2_000_000
MAX_VALUES = 5_000_000
"""A line or a value takes a hundred bytes or so once it is parsed, however short it was in its file."""


def lines_of(stream: IO[AnyStr]) -> Iterator[tuple[int, AnyStr]]:
    """Each line after its number."""
    number = 0
    while line := stream.readline(MAX_WHOLE):
        number += 1
        if len(line) == MAX_WHOLE:
            raise Unreadable(f"Line {number} is larger than {MAX_WHOLE // MB} MB, the limit.")
        yield number, line


def check_whole(what: str, size: int, lines: int) -> None:
    if size > MAX_WHOLE:
        raise Unreadable(f"It holds {what} larger than {MAX_WHOLE // MB} MB, the limit.")
    if lines > MAX_LINES:
        raise Unreadable(f"It holds {what} of more than {MAX_LINES:,} lines, the limit.")


def json_parts(text: str | bytes) -> int:
    """At most how many values it has. Marks within strings count, since only a parser tells them apart."""
    return sum(map(text.count, ",[{")) if isinstance(text, str) else sum(map(text.count, b",[{"))


def check_value(place: str, size: int, parts: int) -> None:
    if size > MAX_WHOLE:
        raise Unreadable(f"The value at {place} is larger than {MAX_WHOLE // MB} MB, the limit for one.")
    if parts > MAX_VALUES:
        raise Unreadable(f"The value at {place} has more than {MAX_VALUES:,} parts, the limit for one.")
