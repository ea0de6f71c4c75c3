"""The first half of an import: read and check everything into a temporary file, and write nothing.

A file that turns out to be cut off is taken out of it again, so none is ever half imported.
"""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import IO

import orjson

from corememory.access.caller import Call
from corememory.base.errors import CoreMemoryError
from corememory.base.text import stable_hash, whole_characters
from corememory.templates.applying import apply_template
from corememory.transfer.exporting import archive
from corememory.transfer.formats.items import Item, Notice, Record, Refused, Skipped, Unreadable
from corememory.transfer.importing.detection import read_file, reasons_to_skip
from corememory.transfer.importing.ledger import key_of, read_ledger
from corememory.transfer.importing.namesakes import Namesakes
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.pieces import Kept, Piece, id_of, pieces_of
from corememory.transfer.importing.report import BESIDE, LEFT_OVER, Report
from corememory.transfer.importing.sources import (
    MAX_UNPACKED,
    File,
    file_at,
    files_in_folder,
    files_in_zip,
    is_zip,
    together,
    unpacked,
)
from corememory.transfer.importing.upgrading import former_id, former_pieces, with_former_parts

BATCH_RECORDS = 250
BATCH_BYTES = 700_000
"""So that a batch of an upload fits one Firestore document."""
_OFFICE = (".docx", ".xlsx", ".pptx", ".odt", ".ods", ".epub", ".pages", ".numbers")


class Stage:
    """`call` finds the templates that records name. `tick` is called at each step of the reading, and may
    raise `Unreadable` to give up. `on_read` is called for each record."""

    def __init__(
        self,
        spool: IO[bytes],
        options: ImportOptions,
        call: Call | None,
        tick: Callable[[], None],
        max_unpacked: int,
        on_read: Callable[[], None],
    ) -> None:
        self._spool, self._options, self._call = spool, options, call
        self._tick, self._max_unpacked, self._on_read = tick, max_unpacked, on_read
        self._sources: dict[str, int] = {}
        self.ledger = read_ledger(call.space) if call else {}
        self._key_by_source = {line.source: key for key, line in self.ledger.items()}
        self._namesakes = Namesakes(self.ledger, update=options.update or options.force)
        self.held: list[str] = []
        """The ledger keys of the records that an earlier import had too."""
        self._origin, self._on_disk = "", True
        self._unpacked = 0
        self.report = Report()

    def add_path(self, path: Path) -> None:
        self._origin, self._on_disk = os.path.realpath(path), True
        with self._all_or_nothing(str(path)):
            if path.is_dir():
                self._add_files(files_in_folder(path), f"{path}/")
            elif path.is_file():
                self._add_file(file_at(path), str(path))
            else:
                raise Unreadable("There is no such file or folder.")

    def add_file(self, file: File, place: str) -> None:
        """A file with no place on disk, which is known again only by its bytes."""
        self._origin, self._on_disk = file.sha256(), False
        self._add_file(file, place)

    def _add_file(self, file: File, place: str, zips_around: int = 0) -> None:
        file = replace(file, tick=self._tick)
        with self._all_or_nothing(place):
            if not is_zip(file):
                if file.suffix == ".zip":
                    raise Unreadable("It is named as a zip, but is not one.")
                self.add_items(*read_file(file, self._options), place)
            elif file.suffix in _OFFICE or (file.suffix != ".zip" and b"[Content_Types].xml" in file.head()):
                raise Unreadable("It is an office document. Save it as CSV, text or PDF first.")
            elif zips_around > 1:
                raise Unreadable(
                    "It is a zip inside two others. Unpack the outer one, and import the folder."
                )
            elif zips_around:
                with unpacked(file) as inner:
                    self._add_zip(inner, place, zips_around)
            else:
                self._unpacked = 0
                self._add_zip(file, place, zips_around)

    def _add_zip(self, file: File, place: str, zips_around: int) -> None:
        with files_in_zip(file, self._max_unpacked, self._unpacked) as files:
            self._unpacked += sum(member.size for member in files)
            self._add_files(files, f"{place}/", zips_around + 1)

    def batches(self) -> Iterator[bytes]:
        """The valid records, as JSON Lines."""
        self._spool.seek(0)
        lines: list[bytes] = []
        size = 0
        for line in self._spool:
            if lines and (len(lines) == BATCH_RECORDS or size + len(line) > BATCH_BYTES):
                yield b"".join(lines)
                lines, size = [], 0
            lines.append(line)
            size += len(line)
        if lines:
            yield b"".join(lines)

    def fingerprint(self) -> str:
        """The same for the same records, wherever their files lie."""
        whole = hashlib.blake2b(digest_size=12)
        for id, source in self._sources.items():
            whole.update(f"{id}/{source}/".encode())
        return whole.hexdigest()

    def _add_files(self, files: Sequence[File], prefix: str, zips_around: int = 0) -> None:
        wanted, container = 0, self._origin
        exports, files = archive.exports_among(files)
        for folder, inside in exports.items():
            place = str(PurePosixPath(prefix, folder))
            wanted += 1
            with self._all_or_nothing(place):
                self.add_items("export", archive.read(folder, inside, self._options), place)
        for file, reason in reasons_to_skip(together(files, self._tick)):
            if reason:
                self.report.skip(reason)
            else:
                wanted += 1
                self._origin = f"{container}/{file.name}"
                self._add_file(file, prefix + file.name, zips_around)
        if not wanted:
            raise Unreadable("It holds no file in a format that can be imported.")

    def add_items(self, format: str, items: Iterable[Item | Kept], file: str) -> None:
        self.report.formats = sorted({*self.report.formats, format})
        item = None
        for item in items:
            self._tick()
            self._on_read()
            match item:
                case Record():
                    self._add_record(item, _place(file, item.place))
                case Kept():
                    self._keep(item)
                case Refused():
                    self.report.refuse(_place(file, item.place), item.cause)
                case Skipped():
                    self.report.skip(item.reason, item.count)
                    if item.key and key_of(id := id_of(item.key)) in self.ledger:
                        self.report.notice(LEFT_OVER.format(id=id, reason=item.reason))
                case Notice():
                    self.report.notice(item.text)
        if item is None:
            self.report.notice(f"{file} holds no records.")

    def _add_record(self, record: Record, place: str) -> None:
        try:
            pieces = self._pieces(self._with_template(record), place)
        except CoreMemoryError as error:
            self.report.refuse(place, error.message)
            return
        earlier = self._sources.get(pieces[0].id)
        if earlier is None:
            self.report.undated += not pieces[0].dated
            for piece in pieces:
                self._sources[piece.id] = int(piece.source[:15], 16)
                self._keep(piece)
                moved = self._key_by_source.get(piece.source) if piece.movable else None
                if key := key_of(piece.id) if key_of(piece.id) in self.ledger else moved:
                    self.held.append(key)
        elif record.is_named and earlier != int(pieces[0].source[:15], 16):
            self.report.refuse(place, "An earlier record has the same id, path or name, and other content.")
        else:
            self.report.skip("a repeat of an earlier record")

    def _pieces(self, record: Record, place: str) -> list[Piece]:
        pieces = pieces_of(record, place, self._options, former_id(record, self.ledger))
        if not record.movable or record.fields.keys() & {"id", "path"}:
            return with_former_parts(record, pieces, self.ledger)
        formerly = former_pieces(record, place, self._options) if self.ledger else []
        origin = stable_hash(ascii(self._origin))[:12]
        id, beside = self._namesakes.id_for(pieces, origin, on_disk=self._on_disk, formerly=formerly)
        if id != pieces[0].id:
            pieces = pieces_of(record, place, self._options, id)
        if (
            formerly
            and key_of(id) not in self.ledger
            and self._all_known(formerly)
            and not self._options.force
        ):
            pieces = former_pieces(record, place, self._options, id)
        moved = self._all_known(pieces)
        if beside and not moved:
            self.report.notice(BESIDE)
        return [replace(piece, origin=origin, movable=moved) for piece in pieces]

    def _all_known(self, pieces: list[Piece]) -> bool:
        """A long text has moved only if all of it has."""
        return all(piece.source in self._key_by_source for piece in pieces)

    def _with_template(self, record: Record) -> Record:
        """A memory with a `template_version` was checked when it was made, and may outlive its template."""
        if self._call is None or "template_id" not in record.fields or "template_version" in record.fields:
            return record
        return replace(record, fields=apply_template(self._call, record.fields))

    def _keep(self, record: Piece | Kept) -> None:
        self._spool.write(orjson.dumps(record) + b"\n")
        self.report.total += 1

    @contextmanager
    def _all_or_nothing(self, place: str) -> Iterator[None]:
        outer, offset, count, held = self.report, self._spool.tell(), len(self._sources), len(self.held)
        self.report = Report()
        try:
            yield
            outer.add(self.report)
        except Unreadable as error:
            outer.refuse(_place(place, error.place), error.message)
            self._spool.truncate(self._spool.seek(offset))
            while len(self._sources) > count:
                self._sources.popitem()
            del self.held[held:]
        finally:
            self.report = outer


@contextmanager
def staged(
    options: ImportOptions,
    call: Call | None = None,
    tick: Callable[[], None] = lambda: None,
    max_unpacked: int = MAX_UNPACKED,
    on_read: Callable[[], None] = lambda: None,
) -> Iterator[Stage]:
    with tempfile.TemporaryFile() as spool:
        yield Stage(spool, options, call, tick, max_unpacked, on_read)


def records_in(batch: bytes) -> list[Piece | Kept]:
    rows = map(orjson.loads, batch.splitlines())
    return [Kept(**row) if "part" in row else Piece(**row) for row in rows]


def _place(file: str, within: str) -> str:
    return whole_characters(f"{file}, {within}" if within else file)
