"""Google Keep, as Takeout gives it: a JSON file for each note."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from corememory.transfer.formats.dates import read_time
from corememory.transfer.formats.decoding import Text
from corememory.transfer.formats.items import Former, Item, Record, Skipped, one_record
from corememory.transfer.formats.json_stream import Values
from corememory.transfer.formats.note_apps import ATTACHMENT, EMPTY, TRASHED, given_context, is_set, whose
from corememory.transfer.formats.rows import RowKeys, split_tags
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.sources import File

_OWN_KEY = re.compile(r'"(?:isTrashed|userEditedTimestampUsec)"\s*:')
_TIMES = ("createdTimestampUsec", "userEditedTimestampUsec")


def recognises(text: Text) -> bool:
    if not _OWN_KEY.search(text.head()):
        return False
    first = next((value for _, value in Values(text, unwraps=False) if isinstance(value, dict)), {})
    return any(name in first for name in _TIMES)


def passed_over(files: Sequence[File]) -> Iterator[tuple[str, str]]:
    """Takeout writes each note twice, as JSON and as a page, and lists the labels beside them."""
    names = {file.name for file in files}
    pages = (file for file in files if file.suffix == ".html" and f"{file.name[:-5]}.json" in names)
    for folder in {file.path.parent for file in pages}:
        yield str(folder / "Labels.txt"), "Google Keep's list of labels, which its notes carry"


def read(text: Text, options: ImportOptions) -> Iterator[Item]:
    seen: Counter[str] = Counter()
    for place, value in Values(text, unwraps=False):
        yield from one_record(place, value, _read, text.file.path.stem, seen, options)


def _read(
    place: str, note: dict[str, Any], name: str, seen: Counter[str], options: ImportOptions
) -> Iterator[Item]:
    title, words = (str(note.get(key) or "").strip() for key in ("title", "textContent"))
    created, edited = (read_time(note.get(key) or None, options, key) for key in _TIMES)
    # Read as plain JSON, a note was one row, or else each item and each link of it was.
    keys, given = RowKeys(), given_context(options)
    as_row = keys.of(words or title, created, given)
    if is_set(note.get("isTrashed")):
        yield Skipped(TRASHED, key=as_row)
        return
    yield Skipped(ATTACHMENT, len(note.get("attachments") or ()))
    items = [item for item in note.get("listContent") or () if str(item.get("text") or "").strip()]
    ticks = [f"- [{'x' if is_set(i.get('isChecked')) else ' '}] {str(i['text']).strip()}" for i in items]
    # A link's title and description are the page's own words, so only its address is kept.
    pages = (note.get("annotations") or [])[:100]
    links = [url for page in pages if (url := page.get("url"))]
    content = "\n".join(filter(None, [words, *ticks, *(url for url in links if url not in words)])) or title
    if not content:
        yield Skipped(EMPTY)
        return
    context = yield from whose(options, shared=bool(note.get("sharees")))
    fields = {
        "content": content,
        "title": title if title != content else None,
        "type": "checklist" if items else "note",
        "tags": split_tags([label["name"] for label in note.get("labels") or ()])[:50],
        "created_at": created or edited,
        "context": context,
        "metadata": {"archived": True} if is_set(note.get("isArchived")) else None,
    }
    said = str(created.timestamp()) if created else content
    seen[said] += 1
    parts = [item["text"] for item in items] + [
        link.get("description") or link.get("title") for link in pages
    ]
    former = Former(
        as_row, fragments=tuple(keys.of(str(part).strip(), None, given) for part in parts if part)
    )
    yield Record(place, ("keep", name, said, str(seen[said])), fields, former=former)
