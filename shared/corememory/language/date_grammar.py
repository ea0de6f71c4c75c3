"""The one grammar of dates: the stretch of time that some words name, counted from when they were said."""

import re
from calendar import isleap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache

from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta

from corememory.language.lexicon import table

_NAMES = parserinfo()
_STEPS = {"last": -1, "this": 0, "next": 1}
Parts = dict[str, str]


@dataclass(frozen=True)
class DateSpan:
    """From `start` up to but not including `end`, in the speaker's zone. Weeks start on Monday."""

    start: datetime
    end: datetime
    unit: str
    """`hour`, `day`, `weekend`, `week`, `month`, `season`, `year`, or a `stretch` like "the past 3 weeks"."""
    words: tuple[int, int] = (0, 0)
    """The characters that name it."""
    has_year: bool = False
    bare: bool = False
    """A month or a year with no word to say that it is a time, as in "December receipts"."""


def mentions_date(text: str) -> bool:
    return any(pattern.search(text) for pattern, _ in _forms())


def dates_in(text: str, now: datetime, offset: int = 0, *, ahead: bool = False) -> Iterator[DateSpan]:
    """In order, the longest reading of a place first. With `ahead`, "on Friday" is the coming one."""
    found = [(match, read) for pattern, read in _forms() for match in pattern.finditer(text, offset)]
    for match, read in sorted(found, key=lambda item: (item[0].start(), -item[0].end())):
        parts = {name: said.lower() for name, said in match.groupdict().items() if said}
        try:
            span = read(parts, now, ahead)
        except (ValueError, OverflowError):
            continue  # "31 February" is no date.
        if span:
            yield replace(span, words=match.span(), has_year=bool({"year", "year_step"} & parts.keys()))


def _length(unit: str, number: int = 1) -> relativedelta:
    return {
        "hour": relativedelta(hours=number),
        "day": relativedelta(days=number),
        "week": relativedelta(weeks=number),
        "month": relativedelta(months=number),
        "year": relativedelta(years=number),
    }[unit]


def period(unit: str, moment: datetime, step: int = 0) -> DateSpan:
    """The calendar day, week, month or year that lies `step` of them from the moment's own."""
    start = moment.replace(hour=moment.hour if unit == "hour" else 0, minute=0, second=0, microsecond=0)
    if unit == "week":
        start -= timedelta(days=start.weekday())
    elif unit in ("month", "year"):
        start = start.replace(day=1, month=1 if unit == "year" else start.month)
    return DateSpan(start + _length(unit, step), start + _length(unit, step + 1), unit)


def _number(parts: Parts) -> int:
    word = parts.get("number", "1")
    return int(table("dates")["numbers"].get(word, word))


def _date(parts: Parts, now: datetime, ahead: bool) -> DateSpan:
    """With no year, the nearest such date in the direction of the sentence. 29 February may be years off."""
    unit = "day" if "day" in parts else "month" if "month" in parts else "year"
    month, day = _NAMES.month(parts.get("month", "")) or int(parts.get("month", 1)), int(parts.get("day", 1))
    if "year_step" in parts:
        parts = parts | {"year": str(now.year + _STEPS[parts["year_step"]])}
    told = _STEPS.get(parts.get("step", ""), 0)
    step = told or (1 if ahead else -1)
    gap = (month - now.month) * 32 + (day - now.day if unit == "day" else 0)
    year = int(parts.get("year", now.year + (step if gap * step < 0 or (told and not gap) else 0)))
    while "year" not in parts and (month, day) == (2, 29) and not isleap(year):
        year += step
    return period(unit, datetime(year, month, day, tzinfo=now.tzinfo))


def _alone(parts: Parts, now: datetime, ahead: bool) -> DateSpan:
    return replace(_date(parts, now, ahead), bare=True)


def _season(parts: Parts, now: datetime, ahead: bool) -> DateSpan:
    """Three months, by the zone's hemisphere. One that spans New Year belongs to the year of its January."""
    words = table("dates")
    southern = str(now.tzinfo).startswith(tuple(words["southern_zones"].split()))
    month = (words["seasons"][parts["season"]] + 6 * southern - 1) % 12 + 1

    def of(year: int) -> DateSpan:
        start = datetime(year - (month == 12), month, 1, tzinfo=now.tzinfo)
        return DateSpan(start, start + _length("month", 3), "season")

    if "year" in parts or "year_step" in parts:
        return of(int(parts.get("year") or now.year + _STEPS[parts["year_step"]]))
    near = [of(year) for year in range(now.year - 1, now.year + 3)]
    step = parts.get("step", "")
    if step == "this":
        return min(near, key=lambda span: abs(span.start + (span.end - span.start) / 2 - now))
    if step == "next" or (ahead and not step):
        return next(span for span in near if now < (span.start if step else span.end))
    return next(span for span in reversed(near) if (span.end if step else span.start) <= now)


def _calendar(parts: Parts, now: datetime, ahead: bool) -> DateSpan:
    step = _STEPS[parts["step"]]
    if "unit" not in parts:
        monday = period("week", now, step).end
        return DateSpan(monday - timedelta(days=2), monday, "weekend")
    span = period(parts["unit"], now, step)
    # People say "last week" both of the calendar's and of the past seven days.
    return replace(span, end=period("day", now).start) if (span.unit, step) == ("week", -1) else span


def _rolling(parts: Parts, now: datetime, ahead: bool) -> DateSpan:
    length = _length(parts["unit"], _number(parts))
    if parts["step"] in ("next", "coming"):
        return DateSpan(now, now + length, "stretch")
    return DateSpan(now - length, period("day", now).end, "stretch")


def _ago(parts: Parts, now: datetime, ahead: bool) -> DateSpan:
    return period(parts["unit"], now, -_number(parts))


def _hence(parts: Parts, now: datetime, ahead: bool) -> DateSpan | None:
    """Of the past, "in three days" says how long something took."""
    return period(parts["unit"], now, _number(parts)) if ahead else None


def _weekday(parts: Parts, now: datetime, ahead: bool) -> DateSpan:
    days = ((_NAMES.weekday(parts["weekday"]) or 0) - now.weekday()) % 7
    nearest = (days or 7) if ahead else (days and days - 7)
    return period("day", now, {"next": days or 7, "last": days - 7}.get(parts.get("step", ""), nearest))


def _named(parts: Parts, now: datetime, ahead: bool) -> DateSpan:
    unit, step = table("dates")["periods"][parts["name"]]
    return period(unit, now, step)


@cache
def _forms() -> list[tuple[re.Pattern[str], Callable[[Parts, datetime, bool], DateSpan | None]]]:
    words = table("dates")
    month = "(?P<month>{})\\.?".format("|".join(name for names in _NAMES.MONTHS for name in reversed(names)))
    weekday = "(?P<weekday>{})".format("|".join(names[-1] for names in _NAMES.WEEKDAYS))
    day, year = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>(?:18|19|2[0-2])\d\d)"
    unit, step = "(?P<unit>hour|day|week|month|year)s?", "(?P<step>last|this|next)"
    number = r"(?:a )?(?P<number>\d{{1,3}}|{})(?: of)?".format("|".join(words["numbers"]))
    placed = "(?:{})".format("|".join(f"(?<=\\b{word} )" for word in words["prepositions"].split()))
    season = "(?P<season>{})".format("|".join(words["seasons"]))
    within = "|".join(rf"(?<=\b{word} )" for word in ("in", "during", "over", "since"))
    of_year = "(?:,| of)? (?P<year_step>last|this|next) year"
    forms = [
        (rf"{year}-(?P<month>\d\d)(?:-(?P<day>\d\d))?", _date),
        (rf"{year}年(?:(?P<month>\d\d?)月(?:(?P<day>\d\d?)日)?)?", _date),
        (rf"{day}(?: of)? ?{month}(?: ?,? ?{year})?", _date),
        (rf"{month} (?:the )?{day}(?: ?,? ?{year})?", _date),
        (rf"{month}(?: of)? ?,? ?{year}", _date),
        (rf"(?:{step} |{placed}){month}(?!['’]| 's)", _date),
        (rf"(?:{day}(?: of)? )?{month}{of_year}", _date),
        (rf"{month} (?:the )?{day}{of_year}", _date),
        (rf"{placed}{year}", _date),
        (rf"\A{year}(?=\W*\Z)", _alone),
        (rf"\A{month}(?=\W*\Z)", _alone),
        (rf"(?P<month>{words['plain_months']})(?!['’]| 's)", _alone),
        (rf"{season}(?:{of_year}|(?: of)? {year})", _season),
        (rf"(?<!the )(?<!my ){step} {season}", _season),
        (
            rf"(?:{within}|\A(?=\w+\W*\Z))(?:the )?{season}(?! of)",
            _season,
        ),
        (rf"(?<!the )(?<!my ){step} (?:(?P<unit>week|month|year)|weekend)", _calendar),
        (rf"(?P<step>past|(?<=the )last|(?<=the )next|coming|previous) {unit}(?! of)", _rolling),
        (rf"(?P<step>past|last|next|coming|previous) {number} {unit}", _rolling),
        (rf"{number} {unit} ago", _ago),
        (rf"in {number} {unit}", _hence),
        (rf"(?:(?:{step}|on) |(?<=since )|(?<=by )){weekday}", _weekday),
        ("(?P<name>{})".format("|".join(words["periods"])), _named),
    ]
    frame = r"(?<![A-Za-z0-9])(?:{})(?![A-Za-z0-9])"
    return [(re.compile(frame.format(source), re.IGNORECASE | re.ASCII), read) for source, read in forms]
