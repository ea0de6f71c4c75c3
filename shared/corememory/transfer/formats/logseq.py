"""A Logseq graph in Markdown: outlines in `journals/` and `pages/`, with `key:: value` properties."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import takewhile
from typing import Any
from urllib.parse import unquote

from corememory.base.errors import InvalidInput
from corememory.transfer.formats import markdown
from corememory.transfer.formats.dates import as_time, read_time
from corememory.transfer.formats.decoding import Text
from corememory.transfer.formats.items import Item, Notice, Skipped, one_record
from corememory.transfer.formats.note_apps import EMPTY
from corememory.transfer.formats.rows import read_sensitivity
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.sources import File

_JOURNAL = re.compile(r"(\d{4})_(\d\d)_(\d\d)")
_PROPERTY = re.compile(r"([\w.-]{1,60})::(?: (.*))?")
_BOOKKEEPING = re.compile(
    r"""^[ \t]*+(?:
        (?:id|collapsed|heading|background-color|(?:card-|query-|logseq\.)[\w.-]{1,40})::.*
        | :(?:LOGBOOK|PROPERTIES|END): | :(?:done|doing|todo|now|later|id|custom_id):[ ]\S* | CLOCK:[ ]\[.*
        | -
    )[ \t]*+(?:\n|\Z)""",
    re.MULTILINE | re.VERBOSE,
)
_AS_FRONT_MATTER = ("title", "tags", "source", "url")
_DATES = ("date", "created", "created-at")
_SENSITIVITY = re.compile(r"^[ \t-]*+sensitivity:: (.*)", re.MULTILINE | re.IGNORECASE)
_HIGHLIGHT = re.compile(
    r"^[ \t-]*+(?:ls-type:: annotation|.{0,40}synced by (?:\[\[|#)Readwise)", re.MULTILINE
)
_WEB_LINK = re.compile(r"(?:\[[^\[\]]{0,300}\]\(|<)https?://")
_QUOTE_MARK = re.compile(r"([ \t]*+(?:- )?)#\+(BEGIN|END)_QUOTE[ \t]*", re.IGNORECASE)


def recognises(text: Text) -> bool:
    file = text.file
    if _JOURNAL.fullmatch(file.path.stem):
        return True
    if file.path.parent.name not in ("pages", "journals"):
        return False
    graph = file.path.parent.parent
    days = file.folders.get(graph / "journals", ())[:20]
    return graph / "logseq" in file.folders or any(_JOURNAL.fullmatch(day.path.stem) for day in days)


def passed_over(files: Sequence[File]) -> Iterator[tuple[str, str]]:
    for file in files:
        if re.search(r"(?:^|/)logseq/(?:bak|version-files)/", file.name):
            yield file.name, "Logseq's backup of a page"


def read(text: Text, options: ImportOptions) -> Iterator[Item]:
    yield from one_record("", text, _read, options)


def _read(_place: str, text: Text, options: ImportOptions) -> Iterator[Item]:
    as_markdown = yield from markdown.parse(text)
    properties = _page_properties(as_markdown.body)
    body = _BOOKKEEPING.sub("", as_markdown.body)
    front = {name: properties[name] for name in _AS_FRONT_MATTER if name in properties} | as_markdown.front
    if any(read_sensitivity(found[1]) == "sensitive" for found in _SENSITIVITY.finditer(body)):
        front["sensitivity"] = "sensitive"
    if not body.strip() and front.keys() <= {"title"}:
        yield Skipped(EMPTY)
        return
    stem = text.file.path.stem
    defaults: dict[str, Any] = {"title": unquote(stem.replace("___", "/"))}
    for name in properties.keys() & set(_DATES):
        with suppress(InvalidInput):  # A property may hold anything. The page then counts as undated.
            if (at := read_time(properties[name], options)) and 1800 <= at.year <= date.today().year:
                defaults["created_at"] = min(at, defaults.get("created_at", at))
    if day := _JOURNAL.fullmatch(stem):
        with suppress(ValueError):
            written = date(*map(int, day.groups()))
            defaults = {"title": str(written), "type": "journal", "created_at": as_time(written, options)}
    clipped = any(_WEB_LINK.match(properties.get(name, "")) for name in ("source", "url"))
    # A journal may hold a highlight among the owner's own words.
    if not options.role and not day and _HIGHLIGHT.search(body):
        yield Notice("Pages of highlights from a PDF or from Readwise count as others' words.")
        clipped = True
    if clipped:
        defaults["context"] = {"role": "other"}
    page = replace(as_markdown, front=front, body="\n".join(_with_marked_quotes(body)))
    yield markdown.note(text.file, page, options, defaults)


def _with_marked_quotes(body: str) -> Iterator[str]:
    """The lines, with each quote's lines starting in `>`, so that they are no evidence about the owner."""
    quoting = in_bullet = False
    for line in body.split("\n"):
        bare = line.strip()
        if in_bullet and (not bare or bare.startswith("- ")):
            in_bullet = False
            if bare:
                yield ""  # In Markdown, a quote runs on to the next empty line.
        if bare.startswith("- >"):
            in_bullet = True
            yield bare[2:]
        elif mark := _QUOTE_MARK.fullmatch(line):
            quoting = mark[2].upper() == "BEGIN"
            if not quoting:
                yield ""
        else:
            yield f"> {bare.removeprefix('> ')}" if quoting or in_bullet else line


def _page_properties(body: str) -> dict[str, str]:
    """The `key:: value` lines that a page starts with."""
    lines = takewhile(bool, map(_PROPERTY.match, body.lstrip().split("\n", 200)[:200]))
    return {line[1].lower(): re.sub(r"\[\[|\]\]", "", line[2] or "").strip() for line in lines if line}
