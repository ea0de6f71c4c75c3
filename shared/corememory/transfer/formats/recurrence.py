"""The first day on which a recurring event does take place."""

import re
from collections.abc import Collection
from datetime import date, datetime
from itertools import islice

_PART = re.compile(
    r"FREQ=(?:DAILY|WEEKLY|MONTHLY|YEARLY)|(?:INTERVAL|COUNT)=[1-9]\d{0,5}|UNTIL=\d{8}\w{0,8}|WKST=\w\w"
    r"|BY(?:DAY|MONTH|MONTHDAY|SETPOS)=[\w,+-]{1,100}"
)
_CYCLE = 400
"""After so many years, dates fall on the same days of the week again."""


def first_day_held(start: date, rule: str, dropped: Collection[date]) -> date | None:
    """None if every day is dropped. Raises `ValueError` for a rule that is faulty, or costly to work out."""
    from dateutil.rrule import rrulestr

    parts = rule.upper().split(";")
    by_days = re.search("DAILY|WEEKLY", rule.upper()) and re.search("BYMONTHDAY|BYSETPOS", rule.upper())
    if by_days or not all(map(_PART.fullmatch, parts)):
        raise ValueError(rule)
    until = next((date.fromisoformat(part[6:14]) for part in parts if part.startswith("UNTIL=")), date.max)
    # A rule that never matches is searched up to the year 9999, so the search starts close to that.
    shift = (9900 - start.year) // _CYCLE * _CYCLE
    begins = datetime(start.year + shift, start.month, start.day)
    times = rrulestr(";".join(part for part in parts if not part.startswith("UNTIL=")), dtstart=begins)
    days = (time.date().replace(year=time.year - shift) for time in islice(times, len(dropped) + 1))
    return next((day for day in days if day not in dropped and day <= until), None)
