"""The time zones that a calendar defines for itself."""

import io
import re
from datetime import tzinfo

from dateutil.tz import tzical

_MAX_LINES = 200
_MAX_LINE = 1000
_MAX_RULES = 40
_NAME = re.compile(r"^TZID(?:;[^:\n]*)?:(.*)$", re.MULTILINE | re.IGNORECASE)
_PROPERTY = re.compile(
    r"^(BEGIN|END|DTSTART|RRULE|RDATE|EXDATE|TZOFFSETFROM|TZOFFSETTO|TZNAME)(?:;[^:\n]*)?:(.*)$",
    re.MULTILINE | re.IGNORECASE,
)
_RULE_PART = re.compile(
    r"FREQ=YEARLY|INTERVAL=[1-9]|(?:UNTIL|COUNT|WKST|BYMONTH|BYDAY|BYHOUR|BYMINUTE|BYSECOND|BYSETPOS)=[\w+-]+"
    r"|BY(?:MONTH|YEAR)DAY=-?\d+(?:,-?\d+){0,6}|"
)


def defined_zone(source: str) -> tuple[str, tzinfo | None]:
    """The name of a VTIMEZONE, and the zone unless it is damaged or unlike any real one.

    icalendar is not asked, since it would keep the zone for all users.
    """
    source = source.replace("\n ", "").replace("\n\t", "")
    found = _NAME.search(source)
    name = found[1].replace("\\", "") if found else ""
    lines = [(key.upper(), value.strip()) for key, value in _PROPERTY.findall(source)]
    rules = sum(key == "RRULE" for key, _ in lines)
    if len(lines) > _MAX_LINES or rules > _MAX_RULES or not all(_is_plausible(*line) for line in lines):
        return name, None
    said = [f"{key}:{value if key == 'TZNAME' else value.upper()}" for key, value in lines]
    try:
        return name, tzical(io.StringIO("\n".join([*said[:1], "TZID:defined", *said[1:]]))).get()
    except (ValueError, LookupError, TypeError, OverflowError):
        return name, None


def _is_plausible(key: str, value: str) -> bool:
    """Each change of the clocks is worked out in turn, so a rule may name only a few in a year."""
    if len(value) > _MAX_LINE or not value.isprintable():
        return False
    rule = value.upper() if key == "RRULE" else ""
    in_each_month = re.search("BY(MONTH)?DAY=", rule) and not re.search("BY(MONTH|YEARDAY)=", rule)
    return not in_each_month and all(map(_RULE_PART.fullmatch, rule.split(";")))
