"""The files in a path: itself, or those in a folder or a zip."""

import hashlib
import io
import os
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from corememory.base.caching import cached_property
from corememory.base.text import whole_characters
from corememory.transfer.formats.items import Unreadable
from corememory.transfer.formats.limits import MAX_WHOLE, MB
from corememory.transfer.importing.zip_members import DAMAGED, as_damage, open_member

MAX_UNPACKED = 4096 * MB
MAX_FILES = 500_000
_MAX_NAME = 4096
_BLOCK = 65536


@dataclass(frozen=True)
class File:
    """A file that can be read more than once. `name` is its path from the folder or zip that was named."""

    name: str
    size: int
    modified: datetime | None
    opener: Callable[[], IO[bytes]]
    home: str = ""
    """The folder that `name` starts in, which tells two notes of one name apart."""
    tick: Callable[[], None] = lambda: None
    """Called at each step of reading it. It may raise `Unreadable` to give up."""
    max_text: int = MAX_WHOLE
    """The size of one note, row or JSON value. Text can take four times its size in memory, at each copy."""
    folders: Mapping[PurePosixPath, Sequence["File"]] = field(default_factory=dict, compare=False, repr=False)
    """All the files that it came with, by their folder."""

    @cached_property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def sha256(self) -> str:
        checksum = hashlib.sha256()
        with self.open() as stream:
            while block := stream.read(2**20):
                checksum.update(block)
        return checksum.hexdigest()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield io.BufferedReader(_Watched(stream, self.tick), _BLOCK)
        except OSError as error:
            raise Unreadable(f"It cannot be read: {error.strerror or type(error).__name__}.") from None

    def head(self, size: int = 65536) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def whole(self) -> bytes:
        self.check_fits()
        with self.open() as stream:
            return stream.read()

    def check_fits(self, most: int = MAX_WHOLE) -> None:
        if self.size > most:
            raise Unreadable(f"It is larger than {most // MB} MB, the limit for a file of its format.")


class _Watched(io.RawIOBase):
    def __init__(self, stream: IO[bytes], tick: Callable[[], None]) -> None:
        self._stream, self._tick = stream, tick

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._tick()
        data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def seekable(self) -> bool:
        return self._stream.seekable()

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._stream.seek(offset, whence)


def file_at(path: Path, root: Path | None = None) -> File:
    root = root or path.parent
    status = path.stat()
    modified = datetime.fromtimestamp(int(status.st_mtime), UTC)
    name = whole_characters(path.relative_to(root).as_posix())
    return File(
        name, status.st_size, modified, lambda: path.open("rb"), whole_characters(root.resolve().name)
    )


def files_in_folder(root: Path) -> list[File]:
    """The files below a folder, in order of name, less hidden ones such as `.obsidian` and `.trash`."""

    def refuse(error: OSError) -> None:
        raise Unreadable(f"{whole_characters(str(error.filename))} cannot be read: {error.strerror}.")

    paths: list[Path] = []
    for folder, folders, names in os.walk(root, onerror=refuse):
        folders[:] = [name for name in folders if not _hidden(name)]
        paths += [Path(folder, name) for name in names if not _hidden(name)]
    return [file_at(path, root) for path in sorted(paths) if path.is_file()]


def together(files: Sequence[File], tick: Callable[[], None]) -> list[File]:
    """The same files, each knowing the others."""
    folders: dict[PurePosixPath, list[File]] = {}
    joined = [replace(file, folders=folders, tick=tick) for file in files]
    for file in joined:
        folders.setdefault(file.path.parent, []).append(file)
    return joined


@contextmanager
def unpacked(member: File) -> Iterator[File]:
    """A zip's member as a temporary file, since a zip inside it cannot be read from start to end."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "member")
        with member.open() as source, path.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        yield replace(member, opener=lambda: path.open("rb"))


def is_zip(file: File) -> bool:
    return file.head(4) in (b"PK\x03\x04", b"PK\x05\x06")


@contextmanager
def files_in_zip(file: File, max_unpacked: int = MAX_UNPACKED, already: int = 0) -> Iterator[list[File]]:
    """The files in a zip. They are read from it, and never written to disk under their own names.

    A zip inside a zip shares the limit with all that has `already` been unpacked.
    """
    with file.open() as stream:
        with as_damage():
            archive = zipfile.ZipFile(stream)
        members = [member for member in archive.infolist() if member.filename[-1:] not in ("", "/")]
        members.sort(key=lambda member: member.filename)
        # Members that share their bytes would have those read again and again.
        if sum(member.compress_size for member in members) > file.size:
            raise Unreadable(DAMAGED)
        if any(len(member.filename) > _MAX_NAME for member in members):
            raise Unreadable(f"The zip holds a name longer than {_MAX_NAME:,} characters, the limit.")
        size = already + sum(member.file_size for member in members)
        if size > max_unpacked:
            raise Unreadable(
                f"The zip unpacks to {size / MB:,.0f} MB, over the limit of {max_unpacked // MB:,} MB. "
                "Unpack it, and import the folder with `corememory import`."
            )
        if len(members) > MAX_FILES:
            raise Unreadable(f"The zip holds more than {MAX_FILES:,} files, which is the limit.")
        if any(member.flag_bits & 1 for member in members):
            raise Unreadable("The zip has a password. Unpack it, and import the folder.")
        names = [member.filename.replace("\\", "/") for member in members]
        shown = [(n, m) for n, m in zip(names, members, strict=True) if not any(map(_hidden, n.split("/")))]
        # A zip of a folder and a zip of its contents both name their notes as the folder itself does.
        one_folder = len({name.partition("/")[:2] for name, _ in shown}) == 1 and "/" in shown[0][0]
        home = "" if one_folder else file.path.stem
        yield [
            File(
                name,
                m.file_size,
                _modified(m),
                partial(open_member, archive, m),
                home,
                file.tick,
                file.max_text,
            )
            for name, m in shown
        ]


def _modified(member: zipfile.ZipInfo) -> datetime | None:
    try:
        # 1980 is what a zip says when it was given no time.
        return datetime(*member.date_time, tzinfo=UTC) if member.date_time[0] > 1980 else None
    except ValueError:
        return None


def _hidden(name: str) -> bool:
    return (name.startswith(".") and name != ".") or name in ("__MACOSX", "node_modules")
