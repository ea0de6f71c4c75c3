"""Daylio's CSV export. Most entries are a mood and some activities, with no note."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from corememory.base.errors import InvalidInput
from corememory.transfer.formats import table
from corememory.transfer.formats.clocks import read_clock
from corememory.transfer.formats.dates import order_shown_by, read_time
from corememory.transfer.formats.decoding import Text
from corememory.transfer.formats.html import html_text
from corememory.transfer.formats.items import Former, Item, Notice, Record, Skipped, one_record
from corememory.transfer.formats.note_apps import EMPTY, given_context
from corememory.transfer.formats.rows import RowKeys, plain, read_sensitivity
from corememory.transfer.importing.options import ImportOptions

_OWN_COLUMNS = {"fulldate", "mood", "activities"}
_USED = {*_OWN_COLUMNS, "date", "weekday", "time", "notetitle", "note"}
_MARKUP = re.compile(r"</?(?:br|p|b|i|u|s|ul|ol|li|div|span|font|strike)\b[^<>]{0,200}>", re.IGNORECASE)


def recognises(text: Text) -> bool:
    return _header(text) is not None


def _header(text: Text) -> table.Header | None:
    if "mood" not in text.head().lower():
        return None
    return next(
        (row for row in table.possible_headers(text) if set(map(plain, row.cells)) >= _OWN_COLUMNS), None
    )


def read(text: Text, options: ImportOptions) -> Iterator[Item]:
    header = _header(text)
    assert header is not None
    if options.dates is None:
        column = next(cell.strip() for cell in header.cells if plain(cell) == "fulldate")
        days = (
            row.get(column) for _, row in table.rows_below(text, header, options) if isinstance(row, dict)
        )
        options = options.model_copy(update={"dates": order_shown_by(days)})
    seen: Counter[str] = Counter()
    row_keys = RowKeys()
    for place, row in table.rows_below(text, header, options):
        yield from one_record(place, row, _read, seen, row_keys, options)


def _read(
    place: str, given: dict[str, str], seen: Counter[str], row_keys: RowKeys, options: ImportOptions
) -> Iterator[Item]:
    row = {plain(name): cell.strip() for name, cell in given.items()}
    mood, title, note = (row.get(name, "") for name in ("mood", "notetitle", "note"))
    activities = [name for part in row.get("activities", "").split("|") if (name := part.strip())]
    lines = [
        html_text(note.replace("\n", "<br>")) if _MARKUP.search(note) else note or title,
        mood and f"Mood: {mood}",
        f"Activities: {', '.join(activities)}" if activities else "",
    ]
    if not any(lines):
        yield Skipped(EMPTY)
        return
    if not (day := read_time(row.get("fulldate"), options, "full_date")):
        raise InvalidInput.at("full_date", "is empty")
    clock = " ".join(row.get("time", "").split())
    # An entry is known by this reading, even where it is wrong, as for `20.30`, so that its key is stable.
    keyed = None
    with suppress(InvalidInput):
        keyed = read_time(f"{day:%Y-%m-%d} {clock}", options, "time")
    hour = read_clock(clock)
    at = (read_time(f"{day:%Y-%m-%d} {hour}", options, "time") if hour else keyed) or day
    others = {name: cell for name, cell in given.items() if plain(name) not in _USED and cell.strip()}
    if not (hour or keyed):
        yield Notice(
            "Some entries have only their day, since their time is not understood. See `metadata.time`."
        )
        others["time"] = clock
    marked = row.get("sensitivity") or row.get("sensitive")
    fields = {
        "content": "\n".join(filter(None, lines)),
        "title": title if note else None,
        "type": "journal",
        "tags": [name[:100] for name in activities[:50]],
        "created_at": at,
        "sensitivity": read_sensitivity(marked) if marked else None,
        "context": given_context(options),
        "metadata": ({"mood": mood} if mood else {}) | others or None,
    }
    minute = f"{keyed or at:%Y-%m-%d %H:%M}" if keyed or hour else f"{day:%Y-%m-%d} {clock}"
    seen[minute] += 1
    former = Former(key=row_keys.of(note, keyed or at, given_context(options))) if note else Former()
    yield Record(place, ("daylio", minute, str(seen[minute])), fields, former=former)
