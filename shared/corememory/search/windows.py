"""The stretch of time that a query names, such as "last week" or "in March 2024"."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from corememory.language.date_grammar import dates_in

EARLIEST = datetime(1800, 1, 1, tzinfo=UTC)
LATEST = datetime(2301, 1, 1, tzinfo=UTC)
_BOUND = re.compile(r"\b(since|after|before|until|by|between|from)\s+(?:the\s+)?$", re.IGNORECASE)
_JOIN = re.compile(r"\s*(and|to|until|through|-|–)\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Window:
    """From `start` up to but not including `end`. `words` are where the query says so."""

    start: datetime
    end: datetime
    words: tuple[int, int]
    bare: bool = False
    """Its words may mean something else."""


def window_in(query: str, now: datetime) -> Window | None:
    """The first window that a query names. `now` is in the user's zone."""
    if (first := _first(query, 0, now)) is None:
        return None
    (begins, ends), second = first.words, _first(query, first.words[1], now)
    bound = _BOUND.search(query, 0, begins)
    if second and _JOIN.fullmatch(query, ends, second.words[0]):
        if first.start >= second.end:  # "From March to May 2023" gives its year once.
            first = _first(query, 0, second.start.astimezone(now.tzinfo)) or first
        return Window(min(first.start, second.start), max(first.end, second.end), (begins, second.words[1]))
    start, end = {
        "since": (first.start, LATEST),
        "after": (first.end, LATEST),
        "before": (EARLIEST, first.start),
        "until": (EARLIEST, first.end),
        "by": (EARLIEST, first.end),
    }.get(bound[1].lower() if bound else "", (first.start, first.end))
    return Window(start, end, (bound.start() if bound else begins, ends), first.bare and not bound)


def _first(query: str, offset: int, now: datetime) -> Window | None:
    span = next(dates_in(query, now, offset), None)
    return (
        Window(span.start.astimezone(UTC), span.end.astimezone(UTC), span.words, span.bare) if span else None
    )
