"""Which format a file has, by its name and its first bytes."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from corememory.transfer.formats import (
    calendar,
    chatgpt,
    claude,
    day_one,
    daylio,
    keep,
    logseq,
    mail,
    markdown,
    mcp_memory,
    mem0,
    notion,
    pdf,
    simplenote,
    table,
)
from corememory.transfer.formats.decoding import Text, text_of
from corememory.transfer.formats.items import Item, Notice, Refused, Unreadable, one_record
from corememory.transfer.formats.json_stream import Values
from corememory.transfer.formats.rows import Rows
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.sources import File


@dataclass(frozen=True)
class Format:
    """A file has the first format of the table that its name or its start shows."""

    name: str
    suffixes: tuple[str, ...]
    read_bytes: Callable[[File, ImportOptions], Iterator[Item]] | None = None
    """For a format that decodes its own text. It is recognised before any is decoded."""
    starts: Callable[[bytes], bool] = lambda head: False
    read_text: Callable[[Text, ImportOptions], Iterator[Item]] = markdown.read


@dataclass(frozen=True)
class App:
    """An app whose files are in one of the general formats, with conventions of its own."""

    name: str
    formats: tuple[str, ...]
    recognises: Callable[[Text], bool]
    read: Callable[[Text, ImportOptions], Iterator[Item]]
    passed_over: Callable[[Sequence[File]], Iterable[tuple[str, str]]] = lambda files: ()
    """The names of the files in its export that only repeat others, each with the reason."""


_APPS = (
    App("keep", ("json",), keep.recognises, keep.read, keep.passed_over),
    App("simplenote", ("json",), simplenote.recognises, simplenote.read, simplenote.passed_over),
    App("notion", ("markdown", "csv"), notion.recognises, notion.read, notion.passed_over),
    App("logseq", ("markdown",), logseq.recognises, logseq.read, logseq.passed_over),
    App("daylio", ("csv",), daylio.recognises, daylio.read),
)
_FORMATS = (
    Format("pdf", (".pdf",), pdf.read, lambda head: head.startswith(b"%PDF-")),
    Format("mail", (".mbox", ".mbx", ".eml"), mail.read, mail.is_mailbox),
    Format("calendar", (".ics", ".ical"), read_text=calendar.read),
    Format("json", (".json", ".jsonl", ".ndjson")),
    Format("csv", (".csv", ".tsv"), read_text=table.read),
    Format("markdown", (".md", ".markdown")),
    Format("text", (".txt", ".text", "")),
)
_BY_SUFFIX = {suffix: row for row in _FORMATS for suffix in row.suffixes}
_JSON_EXPORTS = {"chatgpt": chatgpt, "claude": claude, "mem0": mem0, "mcp": mcp_memory, "dayone": day_one}
_CHAT_FILE = re.compile(r"conversations(-\d+)?\.json")
_JSON_START = re.compile(r'[\[\s]*\{\s*"')
_SUPPORTED = "JSON, JSON Lines, CSV, Markdown, text, PDF, mbox, eml and iCalendar can be imported."


def reasons_to_skip(files: Sequence[File]) -> Iterator[tuple[File, str | None]]:
    """Each file of a folder or zip, and why it is passed over, if it is."""
    exports = {file.path.parent for file in files if _CHAT_FILE.fullmatch(file.path.name)}
    needless = dict(markdown.passed_over(files))
    for app in _APPS:
        needless.update(app.passed_over(files))
    for file in files:
        wanted_in_export = _CHAT_FILE.fullmatch(file.path.name) or file.path.name == "memories.json"
        # The owner's own notes may lie beside an export, so only its other JSON files are passed over.
        if file.path.parent in exports and file.suffix == ".json" and not wanted_in_export:
            yield file, "a chat export's file that holds no conversation"
        elif file.name in needless:
            yield file, needless[file.name]
        elif file.suffix in (*_BY_SUFFIX, ".zip") and (file.suffix or _is_mailbox(file)):
            yield file, None if file.size else "an empty file"
        else:
            yield file, "a file in a format that is not imported"


def _is_mailbox(file: File) -> bool:
    try:
        return mail.is_mailbox(file.head(4096))
    except Unreadable:
        return False


def read_file(file: File, options: ImportOptions) -> tuple[str, Iterator[Item]]:
    """The name of a file's format, and its items. Both steps raise `Unreadable`."""
    if not (head := file.head(4096)):
        raise Unreadable("The file is empty.")
    for row in _FORMATS:
        if row.read_bytes and (file.suffix in row.suffixes or row.starts(head)):
            return row.name, row.read_bytes(file, options)
    text = text_of(file, options.encoding)
    row = _text_format(file.suffix, text.head())
    for app in () if options.fields else _APPS:
        if row.name in app.formats and app.recognises(text):
            return app.name, _with_guess(text, app.read(text, options))
    name, items = (
        _read_json(text, options) if row.name == "json" else (row.name, row.read_text(text, options))
    )
    return name, _with_guess(text, items)


def _text_format(suffix: str, start: str) -> Format:
    """What the text shows itself to be outranks a suffix that says little."""
    row = _BY_SUFFIX.get(suffix)
    named = row.name if row else None
    if start[:15].upper() == "BEGIN:VCALENDAR":
        return _BY_SUFFIX[".ics"]
    if named in (None, "text", "csv") and _JSON_START.match(start):
        return _BY_SUFFIX[".json"]
    if named != "markdown" and re.match(r"<(!doctype|html|\?xml)|\{\\rtf", start, re.IGNORECASE):
        raise Unreadable(f"It is HTML, XML or RTF. {_SUPPORTED}")
    if row is None:
        raise Unreadable(f"Its format ({suffix}) is not known. {_SUPPORTED}")
    return row


def _with_guess(text: Text, items: Iterator[Item]) -> Iterator[Item]:
    if text.guessed:
        yield Notice(f"Text that is not UTF-8 was read as {text.encoding}. --encoding names another.")
    yield from items


def _read_json(text: Text, options: ImportOptions) -> tuple[str, Iterator[Item]]:
    values = Values(text)
    first = next((value for _, value in values if isinstance(value, dict)), None)
    if first is None and any(values) and all(isinstance(value, Refused) for _, value in values):
        raise Unreadable("It is not JSON, nor JSON Lines: no line holds a JSON value.")
    if first and not options.fields:
        for name, reader in _JSON_EXPORTS.items():
            if reader.recognises(first):
                return name, reader.read(values, options)
    return "json", _read_objects(values, options)


def _read_objects(values: Values, options: ImportOptions) -> Iterator[Item]:
    rows = Rows(values.text.file.path.stem, options, lambda: (value for _, value in values), is_json=True)
    for place, value in values:
        yield from one_record(place, value, rows.read)
