"""iCalendar: events, tasks and journal entries. A recurring event is one memory, with its rule."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import islice
from typing import Any

from corememory.base.errors import InvalidInput
from corememory.base.times import check_zone
from corememory.memories.memory import YEARS
from corememory.transfer.formats.dates import as_time, zone_of
from corememory.transfer.formats.decoding import Text
from corememory.transfer.formats.html import html_text
from corememory.transfer.formats.items import Item, Notice, Record, Skipped, Unreadable, cut_off, one_record
from corememory.transfer.formats.limits import MB, lines_of
from corememory.transfer.formats.recurrence import first_day_held
from corememory.transfer.formats.zones import defined_zone
from corememory.transfer.importing.options import ImportOptions

_NOT_TEXT = re.compile(r"BEGIN|END|DT|DUE|RRULE|RECURRENCE|EXDATE|CREATED|CLASS|TZ|ORGANIZER", re.IGNORECASE)
_UNUSED = re.compile(r"(ATTACH|X-ALT-DESC)[;:]", re.IGNORECASE)
_MAX_ENTRY = MB
_MAX_PROPERTIES = 50_000
_MAX_ZONES = 1000
_CALENDARS_ZONE = re.compile(r"^X-WR-TIMEZONE:[ \t]*(\S+)", re.MULTILINE | re.IGNORECASE)
_TIMES = ("DTSTART", "DTEND", "DUE", "CREATED", "DTSTAMP", "RECURRENCE-ID")
_MAX_LISTED_DAYS = 100
Zones = dict[str, tzinfo | None]
Overrides = dict[str, list[date]]
"""By a series' UID, the times at which an entry of its own moves, changes or cancels it."""
_TYPES = {"VEVENT": "event", "VTODO": "todo", "VJOURNAL": "journal"}


def read(text: Text, options: ImportOptions) -> Iterator[Item]:
    if not text.head().upper().startswith("BEGIN:VCALENDAR"):
        raise Unreadable("It is not a calendar: it does not start with BEGIN:VCALENDAR.")
    options = _with_calendars_zone(options, text.head())
    defined = (defined_zone(source) for _, kind, source in _components(text) if kind == "VTIMEZONE")
    zones = dict(islice(defined, _MAX_ZONES))
    overrides = _overrides(text, zones)
    for place, kind, source in _components(text):
        if kind in _TYPES:
            yield from one_record(place, source, _read, _TYPES[kind], zones, overrides, options)


def _overrides(text: Text, zones: Zones) -> Overrides:
    found: Overrides = {}
    for _, kind, source in _components(text):
        if kind in _TYPES and re.search(r"(?im)^RECURRENCE-ID", source):
            text.file.tick()
            # A faulty entry is refused when its turn comes.
            with suppress(
                InvalidInput,
                AttributeError,
                LookupError,
                TypeError,
                ValueError,
                OverflowError,
                RecursionError,
            ):
                event = _parse(source)
                if time := _when(event, "RECURRENCE-ID", zones):
                    found.setdefault(str(event["UID"]).strip(), []).append(time)
    return found


def _with_calendars_zone(options: ImportOptions, head: str) -> ImportOptions:
    """Google writes times in UTC, and names the zone that its user sees them in once, at the top."""
    if not options.timezone and (named := _CALENDARS_ZONE.search(head)):
        with suppress(ValueError):
            return options.model_copy(update={"timezone": check_zone(named[1])})
    return options


def _components(text: Text) -> Iterator[tuple[str, str, str]]:
    """The calendar's parts one by one, so that a large one is not held whole and a bad event has a line."""
    lines: list[str] = []
    size, place, kind, closed, unused = 0, "", "", False, False
    with text.open() as stream:
        for number, line in lines_of(stream, text.file.max_text):
            word, _, name = line.rstrip().lstrip("\ufeff").upper().partition(":")
            if name == "VCALENDAR" and word in ("BEGIN", "END"):
                closed = word == "END" and not kind
            elif not kind and word == "BEGIN":
                lines, size, place, kind = [], 0, f"line {number}", name
            unused = unused if line[0] in " \t\n" else bool(_UNUSED.match(line))
            if kind and not unused and size <= _MAX_ENTRY:
                lines.append(line.rstrip() + "\n" if _NOT_TEXT.match(line) else line)
                size += len(lines[-1])
            if kind and (word, name) == ("END", kind):
                yield place, kind, "".join(lines)
                kind = ""
    if not closed:
        raise cut_off("it has no END:VCALENDAR" if not kind else f"the {kind} at {place} has no end")


def _parse(source: str) -> Any:
    from icalendar import Component

    if len(source) > _MAX_ENTRY:
        raise InvalidInput(f"It is larger than {_MAX_ENTRY // MB} MB without its attachments, the limit.")
    if len(re.findall(r"\n\S", source)) > _MAX_PROPERTIES:
        raise InvalidInput(f"It has more than {_MAX_PROPERTIES:,} properties, the limit.")
    # icalendar would keep such a zone for all users.
    if re.search(r"(?im):VTIMEZONE[^\S\n]*$", re.sub(r"(?<!\n)\n+[ \t]", "", source)):
        raise InvalidInput("It defines a time zone within itself.")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return Component.from_ical(source)
        except OSError:  # A zone's name is looked up as a path, which may be a folder or too long.
            raise InvalidInput.at("TZID", "is not a time zone, such as Europe/Lisbon") from None


def _read(
    place: str, source: str, type: str, zones: Zones, overrides: Overrides, options: ImportOptions
) -> Iterator[Item]:
    event = _parse(source)
    summary, where, notes = (str(event.get(n, "")).strip() for n in ("SUMMARY", "LOCATION", "DESCRIPTION"))
    for name, _ in event.errors:
        if not name:
            raise InvalidInput("It has a line that is not iCalendar, such as one with a control character.")
        if name in ("DTSTART", "DTEND", "DUE", "EXDATE"):
            raise InvalidInput.at(name, "is not an iCalendar time, such as 20250310T143000Z")
    if str(event.get("STATUS", "")).strip().upper() == "CANCELLED":
        yield Skipped("a cancelled event")
        return
    if not (summary or notes):
        yield Skipped("an event with no text")
        return
    times = {name: _when(event, name, zones) for name in _TIMES}
    start, end = (_local(time, options) for time in (times["DTSTART"] or times["DUE"], times["DTEND"]))
    if isinstance(start, datetime) and not start.tzinfo and not options.timezone:
        yield Notice("Some of the calendar's times have no known zone, and were read as UTC. See --timezone.")
    key = ("calendar", str(event.get("UID") or f"{summary} {start}").strip(), str(times["RECURRENCE-ID"]))
    repeats = ", ".join(rule.to_ical().decode() for rule in _each(event, "RRULE"))
    dropped: set[date] = set()
    if repeats and start and not times["RECURRENCE-ID"]:
        begins = times["DTSTART"] or start
        others = [*_excluded(event, zones), *overrides.pop(key[1], ())]
        dropped = {_day(time, begins) for time in others}
        if (first := _day(begins, begins)) in dropped:
            try:
                held = first_day_held(first, repeats, dropped)
            except ValueError:
                held = first
                yield Notice(f"`{summary[:100]}` is dated on a day that it leaves out: its rule is unusual.")
            if held is None:
                yield Skipped("a recurring event with no date left")
                return
            repeats += f", counted from {_day(start, start)}"
            start, end = (
                time and _local(time + (held - first), options) for time in (begins, times["DTEND"])
            )
            assert start
        dropped = {_day(_local(time, options) or time, start) for time in others}
    was = _day(times["RECURRENCE-ID"], start) if start and times["RECURRENCE-ID"] else None
    organizer = event.get("ORGANIZER")
    context: dict[str, str] = {"role": options.role or "user"}
    if organizer is not None and not options.is_me(_address(organizer)):
        context = {"role": "other", "speaker": _name(organizer)}
        if not options.me:
            yield Notice("Events with an organizer count as others' words. Give your address with --me.")
    guests = [guest for guest in _each(event, "ATTENDEE") if not options.is_me(_address(guest))]
    lines = {
        "When": start and _span(start, end),
        "Instead of": was if start and was != _day(start, start) else None,
        "Repeats": repeats,
        "Except": ", ".join(map(str, sorted(dropped)[:_MAX_LISTED_DAYS])),
        "Where": where,
        "With": ", ".join(map(_name, guests[:20])),
    }
    details = "\n".join(f"{label}: {value}" for label, value in lines.items() if value)
    notes = html_text(notes) if "</" in notes or "<br" in notes else notes
    tags = [tag.strip() for group in _each(event, "CATEGORIES") for tag in group.cats if tag.strip()]
    # A memory is dated when it was written at the latest. What is still to come has its day in its text.
    at, stamped = _past(options, start, times["CREATED"]), _past(options, times["DTSTAMP"])
    fields = {
        "content": f"{summary}\n{details}\n\n{notes}".strip(),
        "title": summary,
        "type": type,
        "created_at": at,
        "timezone": _zone_name(start),
        "tags": tags[:50],
        "location": where[:200] or None,
        "sensitivity": "sensitive" if event.get("CLASS") in ("PRIVATE", "CONFIDENTIAL") else None,
        "context": context,
    }
    yield Record(place, key, fields, seen_at=stamped)


def _past(options: ImportOptions, *moments: date | None) -> datetime | None:
    times = (as_time(moment, options) for moment in moments if moment)
    return next((time for time in times if time <= datetime.now(UTC)), None)


def _excluded(event: Any, zones: Zones) -> Iterator[date]:
    for group in _each(event, "EXDATE"):
        yield from (_in_zone(time.dt, group.params, zones) for time in group.dts)


def _day(moment: date, start: date) -> date:
    """The day of a time, in the zone in which its series starts."""
    if not isinstance(moment, datetime):
        return moment
    zone = getattr(start, "tzinfo", None)
    return (moment.astimezone(zone) if zone and moment.tzinfo and moment.year in YEARS else moment).date()


def _each(event: Any, name: str) -> list[Any]:
    value = event.get(name, [])
    return value if isinstance(value, list) else [value]


def _when(event: Any, name: str, zones: Zones) -> date | None:
    if name not in event or any(name == faulty for faulty, _ in event.errors):
        return None
    moment = event[name].dt
    return _in_zone(moment, event[name].params, zones) if isinstance(moment, date) else None


def _in_zone(moment: date, parameters: Any, zones: Zones) -> date:
    # A zone that the file defines is worked out year by year, so it is not asked about the far future.
    if isinstance(moment, datetime) and not moment.tzinfo and moment.year in YEARS:
        return moment.replace(tzinfo=zones.get(parameters.get("TZID")))
    return moment


def _local(moment: date | None, options: ImportOptions) -> date | None:
    if isinstance(moment, datetime) and moment.tzname() == "UTC":
        return moment.astimezone(zone_of(options))
    return moment


def _span(start: date, end: date | None) -> str:
    if not isinstance(start, datetime):
        last = end and end - timedelta(days=1)  # The end of an all-day event is the day after it.
        return (
            f"{start} to {last}" if last and not isinstance(last, datetime) and last > start else str(start)
        )
    until = f" to {end:%H:%M}" if isinstance(end, datetime) and end.date() == start.date() else ""
    until = until or (f" to {end:%Y-%m-%d %H:%M}" if end else "")
    return f"{start:%Y-%m-%d %H:%M}{until} {start.tzname() or ''}".rstrip()


def _zone_name(start: date | None) -> str | None:
    try:
        name = check_zone(str(getattr(start, "tzinfo", None)))
    except ValueError:
        return None
    return None if name == "UTC" else name


def _address(person: Any) -> str:
    return str(person).strip().lower().removeprefix("mailto:")


def _name(person: Any) -> str:
    return (str(person.params.get("CN", "")).strip() or _address(person) or "unknown")[:200]
