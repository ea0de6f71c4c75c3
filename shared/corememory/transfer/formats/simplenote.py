"""Simplenote's export: `source/notes.json`, and a text file that repeats each note."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from corememory.base.text import stable_hash
from corememory.storage.user_store import is_id
from corememory.transfer.formats.dates import read_time
from corememory.transfer.formats.decoding import Text, text_of
from corememory.transfer.formats.items import Former, Item, Record, Skipped, Unreadable, one_record
from corememory.transfer.formats.json_stream import Values
from corememory.transfer.formats.markdown import file_key
from corememory.transfer.formats.note_apps import EMPTY, TRASHED, whose
from corememory.transfer.formats.rows import split_tags
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.sources import File

_LISTS = ("activeNotes", "trashedNotes")
_IN_EXPORT = ("source", "notes.json")


def recognises(text: Text) -> bool:
    if not any(f'"{name}"' in text.head() for name in _LISTS):
        return False
    values = Values(text)
    next(iter(values), None)
    return values.list_name in _LISTS or "activeNotes" in values.envelope


def passed_over(files: Sequence[File]) -> Iterator[tuple[str, str]]:
    for file in files:
        if file.path.parts[-2:] == _IN_EXPORT:
            with suppress(Unreadable):  # It is refused when its turn comes.
                if recognises(text := text_of(file)):
                    notes = (note for _, note in Values(text) if isinstance(note, dict))
                    said = {_gist(str(note.get("content"))) for note in notes}
                    reason = "a copy of a note in Simplenote's notes.json"
                    yield from ((copy.name, reason) for gist, copy in _texts_beside(file) if gist in said)


def read(text: Text, options: ImportOptions) -> Iterator[Item]:
    copies = {gist: file_key(copy) for gist, copy in _texts_beside(text.file)}
    values = Values(text)
    for place, value in values:
        if values.list_name == "trashedNotes":
            content = value.get("content") if isinstance(value, dict) else ""
            yield Skipped(TRASHED, key=copies.get(_gist(str(content))))
        else:
            yield from one_record(place, value, _read, copies, options)


def _read(
    place: str, note: dict[str, Any], copies: dict[str, tuple[str, ...]], options: ImportOptions
) -> Iterator[Item]:
    if not (content := (note.get("content") or "").replace("\r\n", "\n").strip()):
        yield Skipped(EMPTY)
        return
    context = yield from whose(options, shared=bool(note.get("collaboratorEmails")))
    fields = {
        "content": content,
        "title": content.partition("\n")[0].lstrip("# ") if "\n" in content else None,
        "tags": split_tags(note.get("tags") or [])[:50],
        "created_at": read_time(note.get("creationDate"), options, "creationDate"),
        "context": context,
    }
    id = str(note.get("id") or "")
    former = Former(key=copies.pop(_gist(content), None), id=id if is_id(id) else None)
    yield Record(place, ("simplenote", id or content), fields, former=former)


def _texts_beside(notes: File) -> Iterator[tuple[str, File]]:
    if notes.path.parts[-2:] != _IN_EXPORT:
        return
    top = notes.path.parent.parent
    for file in (*notes.folders.get(top / "trash", ()), *notes.folders.get(top, ())):
        if file.suffix == ".txt":
            notes.tick()
            with suppress(Unreadable):
                yield _gist(text_of(file).whole()), file


def _gist(text: str) -> str:
    """The same for a note and its copy, which lists the tags below the text."""
    words = text.replace("\r\n", "\n").partition("\n\nTags:\n  ")[0]
    return stable_hash(ascii(words.strip()))
