"""Which format a file has, by its name and its first bytes."""

import re
from collections.abc import Iterator, Sequence

from corememory.transfer.formats import (
    calendar,
    chatgpt,
    claude,
    mail,
    markdown,
    mcp_memory,
    mem0,
    pdf,
    table,
)
from corememory.transfer.formats.decoding import Text, text_of
from corememory.transfer.formats.items import Item, Notice, Refused, Unreadable, one_record
from corememory.transfer.formats.json_stream import Values
from corememory.transfer.formats.rows import Rows
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.sources import File

_BY_SUFFIX = {
    ".json": "json", ".jsonl": "json", ".ndjson": "json",
    ".csv": "csv", ".tsv": "csv",
    ".md": "markdown", ".markdown": "markdown", ".txt": "text", ".text": "text",
    ".mbox": "mail", ".mbx": "mail", ".eml": "mail",
    ".ics": "calendar", ".ical": "calendar",
    ".pdf": "pdf",
}  # fmt: skip
_CHAT_FILE = re.compile(r"conversations(-\d+)?\.json")
_JSON_START = re.compile(r'[\[\s]*\{\s*"')
_SUPPORTED = "JSON, JSON Lines, CSV, Markdown, text, PDF, mbox, eml and iCalendar can be imported."


def reasons_to_skip(files: Sequence[File]) -> Iterator[tuple[File, str | None]]:
    """Each file of a folder or zip, and why it is passed over, if it is."""
    exports = {file.path.parent for file in files if _CHAT_FILE.fullmatch(file.path.name)}
    for file in files:
        wanted_in_export = _CHAT_FILE.fullmatch(file.path.name) or file.path.name == "memories.json"
        # The owner's own notes may lie beside an export, so only its other JSON files are passed over.
        if file.path.parent in exports and file.suffix == ".json" and not wanted_in_export:
            yield file, "a chat export's file that holds no conversation"
        elif file.suffix in (*_BY_SUFFIX, ".zip") or (not file.suffix and _is_mailbox(file)):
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
    head = file.head(4096)
    kind = _BY_SUFFIX.get(file.suffix)
    if not head:
        raise Unreadable("The file is empty.")
    if kind == "pdf" or head.startswith(b"%PDF-"):
        return "pdf", pdf.read(file, options)
    if kind == "mail" or mail.is_mailbox(head):
        return "mail", mail.read(file, options)
    text = text_of(file, options.encoding)
    start = text.head()
    if start[:15].upper() == "BEGIN:VCALENDAR":
        kind = "calendar"
    elif kind in (None, "text", "csv") and _JSON_START.match(start):
        kind = "json"
    elif kind != "markdown" and re.match(r"<(!doctype|html|\?xml)|\{\\rtf", start, re.IGNORECASE):
        raise Unreadable(f"It is HTML, XML or RTF. {_SUPPORTED}")
    elif kind is None and file.suffix:
        raise Unreadable(f"Its format ({file.suffix}) is not known. {_SUPPORTED}")
    if kind == "json":
        kind, items = _read_json(text, options)
    else:
        items = {"csv": table, "calendar": calendar}.get(kind or "", markdown).read(text, options)
    return kind or "text", _with_guess(text, items)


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
        for name, reader in (("chatgpt", chatgpt), ("claude", claude), ("mem0", mem0), ("mcp", mcp_memory)):
            if reader.recognises(first):
                return name, reader.read(values, options)
    return "json", _read_objects(values, options)


def _read_objects(values: Values, options: ImportOptions) -> Iterator[Item]:
    rows = Rows(values.text.file.path.stem, options, lambda: (value for _, value in values), is_json=True)
    for place, value in values:
        yield from one_record(place, value, rows.read)
