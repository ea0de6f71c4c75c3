"""Markdown, with front matter and Obsidian's links and tags, and plain text."""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain
from typing import Any

import yaml

from corememory.base.errors import InvalidInput
from corememory.memories.front_matter import check_shape
from corememory.transfer.formats.dates import as_time, read_time
from corememory.transfer.formats.decoding import Text
from corememory.transfer.formats.items import Former, Item, Notice, Record, Skipped, one_record
from corememory.transfer.formats.note_apps import EMPTY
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
_KNOWN_KEYS = {*_DATE_KEYS, *_KEPT_AS_FIELDS, "title", "type", "tags", "tag", "permalink", "source", "url"}
_UNSET = ("", "null", "~")
_LINK_MARKS = re.compile(r"\[\[(?:[^\[\]|\n]{1,200}\|)?|\]\]")
_TEMPLATES = re.compile(r"[\W\d_]{0,8}(?:templates|vorlagen|modèles|plantillas)", re.IGNORECASE)
_MAX_BLOCKS = 5
_MAX_FRONT_MATTER = 100_000
_MAX_DEPTH = 20
_MAX_LISTED = 50
_SEARCHED = 1_000_000
"""How much of a note is searched for links and tags."""


@dataclass(frozen=True)
class Page:
    front: dict[str, Any]
    body: str
    as_written: tuple[dict[str, Any], str]
    """The first block of front matter and all that follows it, before any app's conventions are applied."""


def read(text: Text, options: ImportOptions) -> Iterator[Item]:
    yield from one_record("", text, _read, options)


def passed_over(files: Sequence[File]) -> Iterator[tuple[str, str]]:
    for file in files:
        if file.suffix == ".md" and any(map(_TEMPLATES.fullmatch, file.path.parts[:-1])):
            yield file.name, "a template, in a folder named so"


def file_key(file: File) -> tuple[str, ...]:
    return "file", f"{file.home}/{file.name}".lstrip("/")


def document(file: File, fields: dict[str, Any]) -> Record:
    """The memory of a whole file, which is known by its name."""
    return Record("", file_key(file), fields, seen_at=file.modified, movable=True)


def _read(_place: str, text: Text, options: ImportOptions) -> Iterator[Item]:
    page = yield from parse(text)
    yield note(text.file, page, options, {})


def parse(text: Text) -> Generator[Notice, None, Page]:
    body = text.whole()
    front: dict[str, Any] = {}
    if (match := _FRONT_MATTER.match(body)) and len(match[1]) < _MAX_FRONT_MATTER:
        if (parsed := _front_matter(match[1])) is not None:
            return (yield from _with_further_blocks(text.file, parsed, body[match.end() :]))
        if front := _line_by_line(match[1]):
            # The block stays in the text, so that nothing is lost; `sensitivity` must still be honoured.
            yield Notice(f"{text.file.name}: its front matter is not valid YAML, and was read line by line.")
    elif body.lstrip().startswith("---") and re.search(r"(?im)^sensitivity:", body[:2000]):
        raise InvalidInput("Its front matter has no closing `---`, so it may be cut off.")
    return Page(front, body, (front, body))


def _with_further_blocks(file: File, front: dict[str, Any], body: str) -> Generator[Notice, None, Page]:
    """A tool that does not see a note's front matter puts its own above it."""
    first = (front, body)
    for _ in range(_MAX_BLOCKS):
        if not (match := _FRONT_MATTER.match(body)) or len(match[1]) >= _MAX_FRONT_MATTER:
            break
        parsed = _front_matter(match[1])
        more = parsed or _line_by_line(match[1])
        if not _KNOWN_KEYS.intersection(map(plain, more)):
            break  # Text between two rules.
        hidden = any(
            plain(name) == "sensitivity"
            and value not in _UNSET
            and typed("sensitivity", value) == "sensitive"
            for name, value in (*front.items(), *more.items())
        )
        front = front | {name: value for name, value in more.items() if value not in _UNSET}
        front |= {name: "sensitive" for name in front if hidden and plain(name) == "sensitivity"}
        if not parsed:
            yield Notice(f"{file.name}: its front matter is not valid YAML, and was read line by line.")
            break
        body = body[match.end() :]
    return Page(front, body, first)


def _line_by_line(block: str) -> dict[str, Any]:
    return {name: value.strip() for name, value in _KEY_LINE.findall(block)}


def note(file: File, page: Page, options: ImportOptions, defaults: dict[str, Any]) -> Record | Skipped:
    """`defaults` are fields that an app's own conventions give. Front matter outranks them."""
    if "excalidraw-plugin" in page.front:
        return Skipped("a drawing")
    fields = _note_fields(file, page.front, page.body, options, defaults)
    if not fields["content"]:
        return Skipped(EMPTY)
    record = document(file, fields)
    if defaults or page.as_written != (page.front, page.body):
        return replace(record, former=Former(fields=_note_fields(file, *page.as_written, options, {})))
    return record


def _note_fields(
    file: File, front: dict[str, Any], body: str, options: ImportOptions, defaults: dict[str, Any]
) -> dict[str, Any]:
    fields = _fields({name: value for name, value in front.items() if value not in _UNSET}, options)
    fields["tags"] += defaults.get("tags", [])
    fields = {"title": file.path.stem} | defaults | fields
    if "context" in defaults:
        fields["context"] = defaults["context"]
    fields["content"] = body.strip()
    if not fields["content"] and (body := _properties_as_text(fields)):
        fields["content"] = _LINK_MARKS.sub("", body)
    if "created_at" not in fields and (day := _DAY.search(file.path.stem)):
        with suppress(ValueError):
            fields["created_at"] = as_time(date.fromisoformat(day[0]), options)
    if file.suffix not in (".txt", ".text"):
        prose = _CODE.sub("", body[:_SEARCHED])
        linked = (link[1].rpartition("/")[2].strip() for link in _LINK.finditer(prose))
        fields["related_entities"] = _first(name for name in linked if name and not _DAY.fullmatch(name))
        fields["tags"] = _first(chain(fields["tags"], (tag[1] for tag in _TAG.finditer(prose))))
    return fields


def _properties_as_text(fields: dict[str, Any]) -> str:
    """A note of properties alone. They follow its title on one line, since they are about what it names."""
    properties = (fields["metadata"] or {}) | {"tags": fields["tags"]}
    said = [f"{name}: {text}" for name, value in properties.items() if (text := _flat(value))]
    return f"{fields['title']} ({'; '.join(said)})" if said else ""


def _flat(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{name} {text}" for name, inner in value.items() if (text := _flat(inner))]
    return ", ".join(filter(None, map(_flat, value))) if isinstance(value, list) else str(value).strip()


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
