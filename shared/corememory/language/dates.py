"""Dates in a sentence, counted from the day on which it was said."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, tzinfo

from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta

from corememory.language.lexicon import compiled, pairs
from corememory.language.sentences import Sentence

_NAMES = parserinfo()
_LENGTHS = {"day": 10, "week": 7, "month": 7, "year": 4}
_NEAR_DAYS = {
    "day before yesterday": -2,
    "day after tomorrow": 2,
    "yesterday": -1,
    "last night": -1,
    "tomorrow": 1,
}
_SHIFTS = {"last": -1, "this": 0, "next": 1}
_MONTH = "(?P<month>{months}|{short_months})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:18|19|2[0-2])\d\d)"
_COUNT = r"(?P<count>\d{1,3}|{numbers}) (?P<unit>day|week|month|year)s?"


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
    """The first date among some words. "On Friday" is the coming one if `ahead`, else the last."""
    if language := sentence.language:
        for word, offset in language.dates.items():
            if word in sentence.text:
                count, unit = offset.split()
                return When(_shifted(today, int(count), unit), unit)
        return None
    if not compiled(_HINT).search(sentence.plain):
        return None
    for index in range(start, end):
        for source, read in _FORMS:
            if found := sentence.match(compiled(source), index):
                try:
                    day, unit = read(found, today, ahead)
                except ValueError:  # 31 February
                    return None
                parts = found.groupdict()
                return When(day, unit, *sentence.covered(found), bool(parts.get("year")))
    return None


def _shifted(today: date, count: int, unit: str) -> date:
    if unit == "year":
        return date(today.year + count, 1, 1)
    if unit == "month":
        return today + relativedelta(months=count, day=1)
    return today + relativedelta(days=count * (7 if unit == "week" else 1))


def _near(found: re.Match[str], today: date, ahead: bool) -> tuple[date, str]:
    return _shifted(today, _NEAR_DAYS.get(found["near"], 0), "day"), "day"


def _counted(found: re.Match[str], today: date, ahead: bool) -> tuple[date, str]:
    count = int(pairs("numbers").get(found["count"], found["count"]))
    return _shifted(today, -count if found[0].endswith("ago") else count, found["unit"]), found["unit"]


def _adjacent(found: re.Match[str], today: date, ahead: bool) -> tuple[date, str]:
    shift, unit = _SHIFTS[found["shift"]], found["unit"]
    return (_shifted(today, shift, unit) if shift else today), unit


def _weekday(found: re.Match[str], today: date, ahead: bool) -> tuple[date, str]:
    shift = _SHIFTS.get(found["shift"], 0)
    weekday = _NAMES.weekday(found["weekday"].replace("weekend", "saturday")) or 0
    if shift > 0 or (ahead and not shift):
        return _shifted(today, (weekday - today.weekday()) % 7 or 7, "day"), "day"
    return _shifted(today, -((today.weekday() - weekday) % 7 or 7 * abs(shift)), "day"), "day"


def _calendar(found: re.Match[str], today: date, ahead: bool) -> tuple[date, str]:
    parts = found.groupdict()
    unit = "day" if parts.get("day") else "month" if parts.get("month") else "year"
    named, day = parts.get("month") or "1", int(parts.get("day") or 1)
    month = _NAMES.month(named) or int(named)
    if parts.get("year"):
        return date(int(parts["year"]), month, day), unit
    shift = _SHIFTS.get(parts.get("shift") or "", 0)
    step = shift or (1 if ahead else -1)
    gap = (month - today.month) * 32 + (day - today.day if unit == "day" else 0)
    year = today.year + (step if gap * step < 0 or (shift and not gap) else 0)
    while (month, day) == (2, 29) and (date(year, 3, 1) - date(year, 2, 28)).days == 1:
        year += step
    return date(year, month, day), unit


_HINT = r"\S*(?:day|morrow|night|morning|noon|evening|week|weekend|month|year)s?|\d\S*|{months}"
_FORMS: list[tuple[str, Callable[[re.Match[str], date, bool], tuple[date, str]]]] = [
    (
        "(?:the )?(?P<near>day before yesterday|day after tomorrow|yesterday|last night|tomorrow"
        "|today|tonight|this (?:morning|afternoon|evening))",
        _near,
    ),
    (f"(?:about )?{_COUNT} ago", _counted),
    (f"in {_COUNT}", _counted),
    ("(?<!the )(?<!my )(?P<shift>last|this|next) (?P<unit>week|month|year)", _adjacent),
    ("(?P<shift>last|this|next|on|by) (?P<weekday>{weekdays}|(?<!on )weekend)", _weekday),
    (rf"(?:on |by |since )?{_YEAR}-(?P<month>\d\d)-(?P<day>\d\d)", _calendar),
    (f"(?:on |by |since )?(?:the )?{_DAY} (?:of )?{_MONTH}(?: (?:, )?{_YEAR})?", _calendar),
    (f"(?:on |by |since )?{_MONTH} (?:the )?{_DAY}(?: (?:, )?{_YEAR})?", _calendar),
    (f"(?:at|since|by) the (?:start|beginning|end) of {_MONTH}(?: {_YEAR})?", _calendar),
    (f"(?P<shift>in|since|by|from|last|this|next) {_MONTH}(?: {_YEAR})?", _calendar),
    (f"(?:in|since|by) {_YEAR}", _calendar),
]
