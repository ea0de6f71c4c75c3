"""Dates in a sentence, counted from the day on which it was said."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from corememory.language.date_grammar import DateSpan, dates_in
from corememory.language.lexicon import compiled
from corememory.language.sentences import Sentence

_LENGTHS = {"day": 10, "week": 7, "month": 7, "year": 4}
_HINT = r"\S*(?:day|morrow|night|morning|noon|evening|week|weekend|month|year)s?|\d\S*|{months}"
_LEADING = r"(?:(?:on|by|since|in|from|about) )?(?:the )?$|(?:at|since|by) the (?:start|beginning|end) of $"
"""The words before a date that belong to it."""


@dataclass(frozen=True)
class When:
    """A day, or the first day of a month or year, and the words that named it."""

    day: date
    unit: str
    start: int = 0
    end: int = 0
    has_year: bool = True

    @property
    def iso(self) -> str:
        """As precise as it was said. A week is given as its month."""
        return self.day.isoformat()[: _LENGTHS[self.unit]]

    @property
    def yearly(self) -> str:
        """As a date that comes round each year."""
        return self.iso if self.has_year else f"-{self.iso[4:]}"


def local_day(moment: datetime, zone: tzinfo) -> date:
    return moment.astimezone(zone).date()


def instant(day: date, said_at: datetime, zone: tzinfo) -> datetime:
    """A time on that day both in the zone and in UTC. For the day of saying, the time of saying."""
    if day == local_day(said_at, zone):
        return said_at
    noon = datetime.combine(day, time(12), zone).astimezone(UTC)
    return min(max(noon, datetime.combine(day, time.min, UTC)), datetime.combine(day, time(23, 59), UTC))


def find_when(sentence: Sentence, today: date, start: int, end: int, *, ahead: bool) -> When | None:
    """The first date that starts among some words. With `ahead`, "on Friday" is the coming one."""
    now = datetime.combine(today, time(12), UTC)
    if language := sentence.language:
        named = re.search(language.dates, sentence.text)
        return named and _when(next(dates_in(named[0], now)), today, 0, 0)
    if not compiled(_HINT).search(sentence.plain):
        return None
    for span in dates_in(sentence.plain, now, sentence.offset(min(start, len(sentence.words))), ahead=ahead):
        first, last = (sentence.plain.count(" ", 0, at) for at in span.words)
        lead = re.search(rf"(?<!\S)(?:{_LEADING})", sentence.between(max(first - 4, start), first) + " ")
        first -= len(lead[0].split()) if lead else 0
        if first < end and span.unit not in ("hour", "stretch", "season") and not span.bare:
            return _when(span, today, first, last + 1)
    return None


def _when(span: DateSpan, today: date, start: int, end: int) -> When:
    """A week is taken at today's weekday, and the period that is running at today."""
    day = span.start.date() + timedelta(days=today.weekday() if span.unit == "week" else 0)
    is_running = (
        not span.has_year and span.unit in ("month", "year") and span.start.date() <= today < span.end.date()
    )
    return When(today if is_running else day, span.unit.replace("weekend", "day"), start, end, span.has_year)
