"""Markdown, with front matter and Obsidian's links and tags, and plain text."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime
from itertools import chain
from typing import Any

import yaml

from corememory.base.errors import InvalidInput
from corememory.memories.front_matter import check_shape
from corememory.transfer.formats.dates import as_time, read_time
from corememory.transfer.formats.decoding import Text
from corememory.transfer.formats.items import Item, Notice, Record, Skipped, one_record
from corememory.transfer.formats.rows import is_type, plain, split_tags, typed
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.sources import File

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_KEY_LINE = re.compile(r"^([A-Za-z_][\w -]{0,40}):(?:[ \t]+(.*))?$", re.MULTILINE)
_CODE = re.compile(r"^```.*?(?:^```|\Z)|`[^`\n]+`", re.DOTALL | re.MULTILINE)
_TAG = re.compile(r"(?<!\S)#(?![0-9a-fA-F]{6}\b)([^\W\d][\w/-]{0,99})")
_LINK = re.compile(r"(?<!!)\[\[([^\[\]|#\n]{1,200})[^\[\]\n]{0,200}\]\]")
_DAY = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)")
_DATE_KEYS = ("createdat", "created", "creationdate", "datecreated", "date")
_KEPT_AS_FIELDS = ("weight", "timezone", "sensitivity")
_MAX_FRONT_MATTER = 100_000
_MAX_DEPTH = 20
_MAX_LISTED = 50
_SEARCHED = 1_000_000
"""How much of a note is searched for links and tags."""


def read(text: Text, options: ImportOptions) -> Iterator[Item]:
    yield from one_record("", text, _read, options)


def document(file: File, fields: dict[str, Any], at: datetime | None = None) -> Record:
    """The memory of a whole file, which is known by its name."""
    key = ("file", f"{file.home}/{file.name}".lstrip("/"))
    return Record("", key, fields, seen_at=at or file.modified, movable=True)


def _read(_place: str, text: Text, options: ImportOptions) -> Iterator[Item]:
    body = text.whole()
    front: dict[str, Any] = {}
    if (match := _FRONT_MATTER.match(body)) and len(match[1]) < _MAX_FRONT_MATTER:
        if (parsed := _front_matter(match[1])) is not None:
            front, body = parsed, body[match.end() :]
        elif lines := dict(_KEY_LINE.findall(match[1])):
            # The block stays in the text, so that nothing is lost; `sensitivity` must still be honoured.
            front = {name: value.strip() for name, value in lines.items()}
            yield Notice(f"{text.file.name}: its front matter is not valid YAML, and was read line by line.")
    elif body.lstrip().startswith("---") and re.search(r"(?im)^sensitivity:", body[:2000]):
        raise InvalidInput("Its front matter has no closing `---`, so it may be cut off.")
    if not body.strip():
        yield Skipped("an empty note")
        return
    if "excalidraw-plugin" in front:
        yield Skipped("a drawing")
        return
    fields = _fields(
        {name: value for name, value in front.items() if value not in ("", "null", "~")}, options
    )
    fields["content"] = body.strip()
    fields.setdefault("title", text.file.path.stem)
    if "created_at" not in fields and (day := _DAY.search(text.file.path.stem)):
        with suppress(ValueError):
            fields["created_at"] = as_time(date.fromisoformat(day[0]), options)
    if text.file.suffix not in (".txt", ".text"):
        prose = _CODE.sub("", body[:_SEARCHED])
        linked = (link[1].rpartition("/")[2].strip() for link in _LINK.finditer(prose))
        fields["related_entities"] = _first(name for name in linked if name and not _DAY.fullmatch(name))
        fields["tags"] = _first(chain(fields.get("tags", []), (tag[1] for tag in _TAG.finditer(prose))))
    yield document(text.file, fields)


def _first(names: Iterable[str]) -> list[str]:
    distinct: dict[str, None] = {}
    for name in names:
        distinct[name] = None
        if len(distinct) == _MAX_LISTED:
            break
    return list(distinct)


def _front_matter(block: str) -> dict[str, Any] | None:
    """The mapping, with every scalar as text: YAML would make `no` false and `12:30` a number."""
    block = _without_hashes(block)
    if "{{" in block:
        block = re.sub(r"(?m):[ \t]+(\{\{.*)$", ":", block)  # A template's placeholder, such as {{date}}.
    try:
        check_shape(block, _MAX_DEPTH)
        parsed = yaml.load(block, yaml.BaseLoader)
    except (yaml.YAMLError, InvalidInput, ValueError, OverflowError):
        return None
    return {} if parsed is None else parsed if isinstance(parsed, dict) else None


def _without_hashes(block: str) -> str:
    """Keep the tags in `tags: #a #b` and `- #a`, where YAML sees comments."""

    def listed(line: re.Match[str]) -> str:
        return re.sub(r"(?<!#)#+(?=\w)", "", re.sub(r"(?<=\w) ++#++(?=\w)", ", ", line[0]))

    return re.sub(r"(?im)^(tags?:|[ \t]*- #).*$", listed, block)


def _fields(front: dict[str, Any], options: ImportOptions) -> dict[str, Any]:
    names = {plain(name): name for name in front}
    fields = {name: typed(name, front.pop(names[name])) for name in _KEPT_AS_FIELDS if name in names}
    if "title" in names and (title := front.pop(names["title"])):
        fields["title"] = " ".join(map(str, title)) if isinstance(title, list) else str(title)
    if "type" in names and is_type(kind := typed("type", front[names["type"]])):
        fields["type"] = kind
        del front[names["type"]]
    fields["tags"] = [
        tag for key in ("tags", "tag") if key in names for tag in split_tags(front.pop(names[key]))
    ]
    if key := next((key for key in _DATE_KEYS if isinstance(front.get(names.get(key, "")), str)), None):
        fields["created_at"] = read_time(front.pop(names[key]), options, names[key])
    clipped = any(str(front.get(names.get(key, ""))).startswith("http") for key in ("source", "url"))
    if role := "other" if clipped else options.role:
        fields["context"] = {"role": role}
    return fields | {"metadata": front or None}
