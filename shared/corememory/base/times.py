"""Times are UTC and RFC 3339. In the store they have a fixed width, so that they sort as text."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from typing import Annotated, Literal, get_args
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BeforeValidator, PlainSerializer, SerializationInfo, WithJsonSchema

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def utc_now() -> datetime:
    return datetime.now(UTC)


def stamp(moment: datetime) -> str:
    """The stored form of a time."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def rfc3339(moment: datetime) -> str:
    """The wire form of a time."""
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


def parse_time(value: object) -> datetime:
    """Read a datetime or ISO 8601 text. A date alone, or a time with no offset, is UTC."""
    if type(value) is datetime and value.tzinfo is UTC:
        return value
    return parse_local_time(value).astimezone(UTC)


def parse_local_time(value: object) -> datetime:
    """The same moment as `parse_time`, with the offset that it was written with."""
    try:
        if isinstance(value, str) and _ISO_DATE.match(value):
            value = datetime.fromisoformat(value.upper())
        if isinstance(value, datetime):
            if value.tzinfo is UTC:
                return value
            return (
                value.astimezone(UTC).astimezone(value.tzinfo) if value.tzinfo else value.replace(tzinfo=UTC)
            )
    except (ValueError, OverflowError):
        pass
    raise ValueError("must be an RFC 3339 time, such as 2025-03-10T14:30:00Z")


def offset_of(value: object) -> int:
    """The minutes east of UTC with which a time was written. 0 for anything else."""
    if isinstance(value, str) and value.endswith("Z"):
        return 0
    try:
        return (parse_local_time(value).utcoffset() or timedelta()) // timedelta(minutes=1)
    except ValueError:
        return 0


def _dump(moment: datetime, info: SerializationInfo) -> str:
    return stamp(moment) if info.context == "stored" else rfc3339(moment)


@cache
def _zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def check_zone(name: str) -> str:
    if name not in _zones():
        raise ValueError("must be an IANA time zone, such as Europe/Lisbon")
    return name


def zone_or_utc(name: str | None) -> tzinfo:
    """UTC also for an unknown name: a restored profile may name a zone that this machine does not have."""
    return ZoneInfo(name) if name and name in _zones() else UTC


Time = Annotated[
    datetime,
    BeforeValidator(parse_time),
    PlainSerializer(_dump, when_used="json"),
    WithJsonSchema({"type": "string", "format": "date-time"}),
]
LocalTime = Annotated[
    datetime,
    BeforeValidator(parse_local_time),
    PlainSerializer(_dump, when_used="json"),
    WithJsonSchema({"type": "string", "format": "date-time"}),
]
Zone = Annotated[str, AfterValidator(check_zone)]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
