"""Day One's JSON export: a file for each journal."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from corememory.base.times import check_zone
from corememory.transfer.formats.dates import read_time
from corememory.transfer.formats.items import Item, Notice, Record, Skipped, one_record
from corememory.transfer.formats.json_stream import Values
from corememory.transfer.formats.note_apps import ATTACHMENT, EMPTY, given_context, is_set
from corememory.transfer.formats.rows import split_tags
from corememory.transfer.importing.options import ImportOptions

_MOMENT = re.compile(r"!\[[^\[\]\n]{0,200}\]\(dayone-moment:[^()\s]{0,200}\)")
_ESCAPED = re.compile(r"\\([\\`*_{}\[\]()#+.!>|~-])")
_ATTACHED = ("photos", "videos", "audios", "pdfAttachments")
_OWN_KEYS = {"timeZone", "richText", "starred", "creationDevice", "editingTime"}
_PLACE = ("placeName", "localityName", "country")


def recognises(value: dict[str, Any]) -> bool:
    return (
        value.keys() >= {"uuid", "creationDate"}
        and "content" not in value
        and not _OWN_KEYS.isdisjoint(value)
    )


def read(values: Values, options: ImportOptions) -> Iterator[Item]:
    for place, value in values:
        yield from one_record(place, value, _read, options)


def _read(place: str, entry: dict[str, Any], options: ImportOptions) -> Iterator[Item]:
    yield Skipped(ATTACHMENT, sum(len(entry.get(kind) or ()) for kind in _ATTACHED))
    text = _ESCAPED.sub(r"\1", _MOMENT.sub("", entry.get("text") or "")).replace("\u200b", "")
    text = text if "text" in entry else _rich_text(entry)
    if not (text := re.sub(r"\n{3,}", "\n\n", text).strip()):
        yield Skipped(EMPTY)
        return
    zone = None
    if named := entry.get("timeZone"):
        with suppress(ValueError):
            zone = check_zone(str(named).replace("\\", ""))
        if zone is None:
            yield Notice(f"The time zone `{str(named)[:60]}` is not known. --timezone names one.")
    where = entry.get("location") or {}
    about = {
        "starred": is_set(entry.get("starred")),
        "weather": (entry.get("weather") or {}).get("conditionsDescription"),
        **{name: where.get(name) for name in ("latitude", "longitude")},
    }
    heading = text.partition("\n")[0]
    fields = {
        "id": str(entry["uuid"]).strip(),
        "content": text,
        "title": heading.lstrip("# ") if heading.startswith("# ") else None,
        "type": "journal",
        "tags": split_tags(entry.get("tags") or [])[:50],
        "created_at": read_time(entry["creationDate"], options, "creationDate"),
        "timezone": zone,
        "location": ", ".join(dict.fromkeys(filter(None, map(where.get, _PLACE))))[:200] or None,
        "context": given_context(options),
        "metadata": {name: value for name, value in about.items() if value} or None,
    }
    yield Record(place, (), fields)


def _rich_text(entry: dict[str, Any]) -> str:
    """The editor's own form of the text, which is JSON in a string."""
    runs = json.loads(entry.get("richText") or "{}").get("contents") or ()
    return "".join(run.get("text") or "" for run in runs)
