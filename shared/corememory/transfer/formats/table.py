"""CSV and its relatives, as spreadsheets save them."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from corememory.transfer.formats.decoding import Text
from corememory.transfer.formats.items import Item, Refused, Unreadable, cut_off, one_record
from corememory.transfer.formats.limits import MAX_WHOLE, check_value, lines_of
from corememory.transfer.formats.rows import Rows, match_columns, plain
from corememory.transfer.importing.options import ImportOptions

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 30
_MAX_NAME = 250


@dataclass(frozen=True)
class Header:
    delimiter: str
    cells: list[str]


def read(text: Text, options: ImportOptions) -> Iterator[Item]:
    header = _find_header(text, options)
    rows = Rows(text.file.path.stem, options, lambda: (row for _, row in rows_below(text, header, options)))
    for place, row in rows_below(text, header, options):
        yield from one_record(place, row, rows.read)


def possible_headers(text: Text) -> Iterator[Header]:
    """The first rows, as each delimiter would part them. Titles and notes may stand above the header."""
    head = text.head()
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            rows = csv.reader(io.StringIO(head), delimiter=delimiter, skipinitialspace=True)
            yield from (Header(delimiter, cells) for cells in islice(rows, _ROWS_ABOVE_HEADER))


def widest_header(text: Text) -> Header:
    """For columns of any names: the first row that is parted as most are, and is more than a title."""
    headers = [header for header in possible_headers(text) if any(map(str.strip, header.cells))]
    if not headers:
        raise Unreadable("It has no header that names its columns.")
    shapes = Counter((header.delimiter, len(header.cells)) for header in headers)
    shape = max(shapes, key=lambda shape: (shape[1] > 1 and shapes[shape] > 1, shapes[shape], shape[1]))
    fitting = [header for header in headers if (header.delimiter, len(header.cells)) == shape]
    return next((header for header in fitting if sum(bool(c.strip()) for c in header.cells) > 1), fitting[0])


def _find_header(text: Text, options: ImportOptions) -> Header:
    """The row and delimiter that name the most fields."""
    best, most = None, (0, False, 0)
    for header in possible_headers(text):
        matched = match_columns(tuple(header.cells), tuple(options.fields.items()))
        score = (len(matched), "content" in map(plain, header.cells), len(header.cells))
        if matched.keys() & {"content", "title"} and score > most:
            best, most = header, score
    if best is None:
        raise Unreadable(
            "No header names a column of text, such as `content`, `text` or `note`. "
            "Add one, or name the column with --field content=NAME."
        )
    for column in options.fields.values():
        if plain(column) not in map(plain, best.cells):
            raise Unreadable(f"The header has no column `{column}`, which --field names.")
    return best


def rows_below(
    text: Text, header: Header, options: ImportOptions
) -> Iterator[tuple[str, dict[str, str] | Refused]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_WHOLE))
    names, heading = _distinct(header.cells), list(map(str.strip, header.cells))
    # A short row is filled up only with the columns that hold a field, so it costs what its own cells do.
    needed = match_columns(tuple(names), tuple(options.fields.items())).values()
    size = parts = 0
    last_line, ended = "", False

    def lines() -> Iterator[str]:
        nonlocal last_line, ended, size, parts
        with text.open() as stream:
            for number, last_line in lines_of(stream, text.file.max_text):
                size, parts = size + len(last_line), parts + last_line.count(header.delimiter)
                check_value(f"line {number}", size, parts, text.file.max_text)
                yield last_line.lstrip("\ufeff").rstrip("\x1a")
        ended = True

    reader = csv.reader(lines(), delimiter=header.delimiter, skipinitialspace=True)
    below_header, start = False, 1
    for cells in reader:
        place, start = f"line {start}", reader.line_num + 1
        size = parts = 0
        if ended:  # The reader asks for another line within a row only while a quote is open.
            raise cut_off(f"a quote that opens in the row at {place} is never closed")
        if list(map(str.strip, cells)) == heading:
            below_header = True
        elif below_header and any(map(str.strip, cells)) and not _is_comment(cells):
            if len(cells) < len(names) and not last_line.endswith("\n"):
                raise cut_off(f"its last row, at {place}, lacks columns")
            if len(names) == 1:
                cells = [f"{header.delimiter} ".join(cells)]
            if any(map(str.strip, cells[len(names) :])):
                cause = f"It has {len(cells)} cells, and the header has {len(names)}. Put its text in quotes."
                yield place, Refused(place, cause)
            else:
                row = dict(zip(names, cells, strict=False))
                yield place, row | {name: "" for name in needed if name not in row}
    if not below_header:
        raise Unreadable("Its header does not end within its first 65,536 characters, the limit.")


def _is_comment(cells: list[str]) -> bool:
    return len(cells) == 1 and cells[0].startswith(("# ", "```"))


def _distinct(cells: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = cell.strip()[:_MAX_NAME]
        while not name or name in names:
            name = f"{name or 'column'} {number}"
        names[name] = None
    return list(names)
