"""Notion's Markdown and CSV export. Each file's name ends in an id of 32 digits."""

import re
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from corememory.base.errors import InvalidInput
from corememory.transfer.formats import markdown, table
from corememory.transfer.formats.dates import in_english, order_shown_by, read_time
from corememory.transfer.formats.decoding import Text
from corememory.transfer.formats.items import Former, Item, Notice, Record, Skipped, Unreadable, one_record
from corememory.transfer.formats.note_apps import EMPTY, given_context
from corememory.transfer.formats.rows import Rows, plain, read_sensitivity, split_tags
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.sources import File

_ID = re.compile(r" [0-9a-f]{32}(?:_all)?$")
_PAGE_LINK = re.compile(
    r"(?<!!)\[([^\[\]\n]{1,300})\]\([^\s\[\]]{0,1000}?[0-9a-f]{32}(?:_all)?\.(?:md|csv)\)"
)
_RELATION = re.compile(r" \([^\s()]{0,1000}?[0-9a-f]{32}(?:\.md|\.csv|\?pvs=\d+)?\)")
_PROPERTY = re.compile(r"([^:\n]{1,60}): (.*)")
_DATES = (
    "date", "datum", "fecha", "data", "createdtime", "created", "createdat", "datecreated", "erstellt",
    "erstellungszeit", "datedecréation", "fechadecreación", "criadoem", "作成日時", "创建时间", "생성일시",
)  # fmt: skip
_CREATORS = (
    "createdby",
    "erstelltvon",
    "créépar",
    "crééepar",
    "creadopor",
    "criadopor",
    "作成者",
    "创建者",
    "생성자",
)
_NAME_LENGTH = 50
"""Notion cuts a title to this length to name its file."""


def recognises(text: Text) -> bool:
    return bool(_ID.search(text.file.path.stem))


def passed_over(files: Sequence[File]) -> Iterator[tuple[str, str]]:
    for file in files:
        if file.name.endswith("_all.csv") and _ID.search(file.path.stem):
            yield (
                f"{file.name.removesuffix('_all.csv')}.csv",
                "a view of a Notion table that is imported whole",
            )


def read(text: Text, options: ImportOptions) -> Iterator[Item]:
    if text.file.suffix == ".csv":
        yield from _read_table(text, options)
    else:
        yield from one_record("", text, _read_page, options)


def _read_page(_place: str, text: Text, options: ImportOptions) -> Iterator[Item]:
    page = yield from markdown.parse(text)
    body = _without_ids(page.body).strip()
    heading, _, rest = body.partition("\n")
    title = heading[2:].strip() if heading.startswith("# ") else _title(text.file)
    lines = rest.strip().partition("\n\n")[0].split("\n")[:200] if heading.startswith("# ") else []
    found = [_PROPERTY.fullmatch(line.strip()) for line in lines]
    properties = {line[1]: line[2] for line in found if line} if found and found[0] else {}
    by = yield from _by_creator(properties, options)
    defaults = {"title": title, **by, **_fields(properties, options)}
    yield markdown.note(text.file, replace(page, body=body), options, defaults)


def _read_table(text: Text, options: ImportOptions) -> Iterator[Item]:
    header = table.widest_header(text)

    def rows() -> Iterator[Any]:
        return (row for _, row in table.rows_below(text, header, options))

    if options.dates is None:
        cells = (cell for row in rows() if isinstance(row, dict) for cell in _dates_of(row))
        options = options.model_copy(update={"dates": order_shown_by(cells)})
    file, pages = text.file, Counter[str]()
    for folder in {file.path.stem.removesuffix("_all"), _title(file)}:
        for page in file.folders.get(file.path.parent / folder, ()):
            file.tick()
            pages[plain(_title(page))] += page.suffix == ".md"
    as_plain_rows, seen = Rows(file.path.stem, options, rows), Counter[str]()
    for place, row in table.rows_below(text, header, options):
        yield from one_record(place, row, _read_row, file, pages, seen, as_plain_rows, options)


def _read_row(
    place: str,
    row: dict[str, str],
    file: File,
    pages: Counter[str],
    seen: Counter[str],
    as_plain_rows: Rows,
    options: ImportOptions,
) -> Iterator[Item]:
    cells = {name: _without_ids(cell).strip() for name, cell in row.items()}
    title = cells.pop(next((name for name in cells if plain(name) in ("name", "title")), next(iter(cells))))
    former, context = Former(), given_context(options)
    with suppress(InvalidInput):
        *_, plain_row = as_plain_rows.read(place, row)
        assert isinstance(plain_row, Record)
        former = Former(key=plain_row.key, id=plain_row.fields.get("id"))
        context = plain_row.fields.get("context")  # A column may name the row's author.
    if pages[name := plain(title[:_NAME_LENGTH])] > 0:
        pages[name] -= 1
        yield Skipped("a row of a Notion table that is imported as its page")
        return
    properties = {name: cell for name, cell in cells.items() if cell}
    content = "\n".join([title, *(f"{name}: {cell}" for name, cell in properties.items())]).strip()
    if not content:
        yield Skipped(EMPTY)
        return
    seen[title] += 1
    by = yield from _by_creator(properties, options)
    fields = {"content": content, "title": title, "context": context, **by}
    key = ("notion", file.path.stem.removesuffix("_all")[-32:], title, str(seen[title]))
    yield Record(place, key, fields | _fields(properties, options), seen_at=file.modified, former=former)


def _by_creator(
    properties: dict[str, str], options: ImportOptions
) -> Generator[Notice, None, dict[str, Any]]:
    """The `context` of a page that someone other than the owner may have made."""
    creator = next((value.strip() for name, value in properties.items() if plain(name) in _CREATORS), "")
    if not creator or options.role or creator.casefold() in map(str.casefold, options.me):
        return {}
    yield Notice("Pages with a `Created by` count as others' words, unless you give that name with --me.")
    return {"context": {"role": "other", "speaker": creator[:200]}}


def _fields(properties: dict[str, str], options: ImportOptions) -> dict[str, Any]:
    named = {plain(name): value for name, value in properties.items()}
    fields: dict[str, Any] = {"tags": split_tags(named.get("tags", ""))[:50]}
    if at := next(filter(None, (_time(value, options) for value in _dates_of(properties))), None):
        fields["created_at"] = at
    if marked := named.get("sensitivity") or named.get("sensitive"):
        fields["sensitivity"] = read_sensitivity(marked)
    if any(named.get(name, "").startswith("http") for name in ("url", "source", "link")):
        fields["context"] = {"role": "other"}
    return fields


def _dates_of(properties: dict[str, str]) -> list[str]:
    """When it was made comes before a date that it is about."""
    named = {plain(name): value for name, value in properties.items()}
    return [named[name] for name in (*_DATES[4:], *_DATES[:4]) if name in named]


def _time(value: str, options: ImportOptions) -> datetime | None:
    """A property may hold anything, so one that is no past date leaves its page without a date."""
    start = re.sub(r"[()]", "", value[:200].partition("→")[0])
    try:
        at = read_time(in_english(start), options)
    except Unreadable:
        raise
    except InvalidInput:
        return None
    return at if at and at.year >= 1800 and at <= datetime.now(at.tzinfo) else None


def _title(file: File) -> str:
    return _ID.sub("", file.path.stem).strip() or "Untitled"


def _without_ids(text: str) -> str:
    return _RELATION.sub("", _PAGE_LINK.sub(r"\1", text))
