"""Dates as people and programs write them. One that could be day-first or month-first is never guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo

from corememory.base.errors import InvalidInput
from corememory.base.text import excerpt
from corememory.base.times import parse_local_time, zone_or_utc
from corememory.transfer.formats.items import Unreadable
from corememory.transfer.importing.options import DateOrder, ImportOptions

_NUMBER = re.compile(r"-?\d+([.,]\d+)?")
_NUMERIC_DATE = re.compile(r"(?<![\d:./-])(\d\d?) ?([./-]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
_CJK_DATE = re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]")
_GMT_OFFSET = re.compile(r"\b(?:GMT|UTC)(?=[+-]\d)")
_MAX_LENGTH = 200
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_ZONES = {"EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CET": 1, "CEST": 2, "JST": 9}
_MONTHS = {
    "Jan": "januar januari janvier enero janeiro gennaio",
    "Feb": "februar februari février febrero fevereiro febbraio",
    "Mar": "märz maart mars marzo março",
    "Apr": "avril abril aprile",
    "May": "mai mei mayo maio maggio",
    "Jun": "juni juin junio junho giugno",
    "Jul": "juli juillet julio julho luglio",
    "Aug": "augustus août agosto",
    "Sep": "septembre septiembre setembro settembre",
    "Oct": "oktober octobre octubre outubro ottobre",
    "Nov": "novembre noviembre novembro",
    "Dec": "dezember décembre diciembre dezembro dicembre",
    "": "de",
}
_ENGLISH = {name: month for month, names in _MONTHS.items() for name in names.split()}


def in_english(date: str) -> str:
    """A date with its month's name translated from a Western European language."""
    return re.sub(r"[^\W\d_]+", lambda word: _ENGLISH.get(word[0].lower(), word[0]), date)


def read_time(value: object, options: ImportOptions, field: str = "created_at") -> datetime | None:
    """The time that a value stands for, or None if it is empty.

    Raises `Unreadable` for an ambiguous date, since its file's other dates are as much in doubt.
    """
    if isinstance(value, dict):
        value = _from_firestore(value)
    text = excerpt(str(value), 2 * _MAX_LENGTH).strip("[]")
    if value is None or not text:
        return None
    try:
        moment = _parse(text, options.dates)
        return parse_local_time(moment if moment.tzinfo else moment.replace(tzinfo=zone_of(options)))
    except (ValueError, ArithmeticError, OSError):
        advice = f"read {options.dates}" if options.dates and _NUMERIC_DATE.search(text) else "with a year"
        message = f"`{text[:40]}` is not a date {advice}; write it as 2025-03-10 or 2025-03-10T14:30:00Z"
        raise InvalidInput.at(field, message) from None


def zone_of(options: ImportOptions) -> tzinfo:
    return zone_or_utc(options.timezone)


def as_time(moment: date, options: ImportOptions) -> datetime:
    """A date or a time that a parser has read, with the import's zone if it has none."""
    if not isinstance(moment, datetime):
        moment = datetime(moment.year, moment.month, moment.day)
    return moment if moment.tzinfo else moment.replace(tzinfo=zone_of(options))


def order_shown_by(values: Iterable[object]) -> DateOrder | None:
    """The order that a column proves by a day above 12, unless it proves both."""
    shown: set[DateOrder] = set()
    for value in values:
        if isinstance(value, str) and (match := _NUMERIC_DATE.search(value)):
            first, second = int(match[1]), int(match[3])
            if (first > 12) != (second > 12):
                shown.add("day-first" if first > 12 else "month-first")
    return shown.pop() if len(shown) == 1 else None


def _from_firestore(timestamp: dict[str, object]) -> object:
    """The time of a Firestore timestamp as JavaScript writes one. Any other object stays as it is."""
    match {name.lstrip("_"): part for name, part in timestamp.items()}:
        case {"seconds": int(seconds), "nanoseconds": int(nanoseconds)}:
            with suppress(ValueError, OverflowError, OSError):
                return datetime.fromtimestamp(seconds, UTC) + timedelta(microseconds=nanoseconds // 1000)
    return timestamp


def _parse(text: str, order: DateOrder | None) -> datetime:
    if len(text) > _MAX_LENGTH:
        raise ValueError
    if _NUMBER.fullmatch(text):
        return _from_number(text)
    with suppress(ValueError):
        return datetime.fromisoformat(text.upper())
    from dateutil import parser

    text = _GMT_OFFSET.sub("", _CJK_DATE.sub(r"\1-\2-\3 ", text))  # dateutil reads GMT+2 as two hours behind.
    text = _NUMERIC_DATE.sub(lambda match: _in_iso_order(match, order), text, count=1)
    # What the text leaves out comes from the default, so two defaults show whether it is a whole date.
    one, other = (parser.parse(text, default=datetime(2000 + n, n, n), tzinfos=_zone) for n in (4, 8))
    if one != other:
        raise ValueError
    return one


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    if name is None:
        return None
    if name not in _ZONES:
        raise ValueError
    return timezone(timedelta(hours=_ZONES[name]))


def _from_number(text: str) -> datetime:
    number = float(text.replace(",", "."))
    if len(text) in (8, 14) and text.isdigit():
        return datetime.strptime(text.ljust(14, "0"), "%Y%m%d%H%M%S")
    if 10_000 <= number < 100_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86400))
    if number < 1e8:
        raise ValueError
    while number >= 1e11:
        number /= 1000
    return datetime.fromtimestamp(number, UTC)


def _in_iso_order(match: re.Match[str], order: DateOrder | None) -> str:
    first, second, year = int(match[1]), int(match[3]), match[4]
    order = order or order_shown_by([match[0]])
    if order is None and first != second and max(first, second) <= 12:
        raise Unreadable(
            f"The date {match[0]} could be day-first or month-first. "
            "Say which with --dates day-first or --dates month-first."
        )
    day, month = (first, second) if order == "day-first" else (second, first)
    return datetime.strptime(f"{year} {month} {day}", "%Y %m %d" if len(year) == 4 else "%y %m %d").strftime(
        "%Y-%m-%d"
    )
