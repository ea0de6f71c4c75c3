"""How much a reader may hold at once."""

from collections.abc import Iterator
from typing import IO, AnyStr

from corememory.transfer.formats.items import Unreadable

MB = 1024 * 1024
MAX_WHOLE = 100 * MB
"""The most that is held in memory at once: a note, a PDF, a mail or one JSON value."""
MAX_VALUES = 5_000_000
"""A value takes a hundred bytes or so once it is parsed, however short it was in its file."""


def lines_of(stream: IO[AnyStr], most: int = MAX_WHOLE) -> Iterator[tuple[int, AnyStr]]:
    """Each line after its number."""
    number = 0
    while line := stream.readline(most + 1):
        number += 1
        if len(line) > most:
            raise Unreadable(f"Line {number} is larger than {most // MB} MB, the limit.")
        yield number, line


def json_parts(text: str | bytes) -> int:
    """At most how many values it has. Marks within strings count, since only a parser tells them apart."""
    return sum(map(text.count, ",[{")) if isinstance(text, str) else sum(map(text.count, b",[{"))


def check_value(place: str, size: int, parts: int, most: int) -> None:
    if size > most:
        raise Unreadable(f"The value at {place} is larger than {most // MB} MB, the limit for one.")
    if parts > MAX_VALUES:
        raise Unreadable(f"The value at {place} has more than {MAX_VALUES:,} parts, the limit for one.")
