"""The files in a path: itself, or those in a folder or a zip."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from corememory.transfer.formats.items import Unreadable

MB = 1024 * 1024
MAX_UNPACKED = 4096 * MB
MAX_FILES = 500_000
MAX_WHOLE = 100 * MB
"""The most that is held in memory at once: a note, a PDF, a mail or one JSON value."""
_DAMAGED = "The zip is cut off or damaged. Save or download it again."


@dataclass(frozen=True)
class File:
    """A file that can be read more than once. `name` is its path from the folder or zip that was named."""

    name: str
    size: int
    modified: datetime | None
    opener: Callable[[], IO[bytes]]
    home: str = ""
    """The folder that `name` starts in, which tells two notes of one name apart."""

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except (zipfile.BadZipFile, zlib.error, EOFError):
            raise Unreadable(_DAMAGED) from None
        except OSError as error:
            raise Unreadable(f"It cannot be read: {error.strerror or type(error).__name__}.") from None

    def head(self, size: int = 65536) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def whole(self) -> bytes:
        self.check_fits()
        with self.open() as stream:
            return stream.read()

    def check_fits(self) -> None:
        if self.size > MAX_WHOLE:
            raise Unreadable(f"It is larger than {MAX_WHOLE // MB} MB, the limit for a file of its format.")


def file_at(path: Path, root: Path | None = None) -> File:
    root = root or path.parent
    status = path.stat()
    modified = datetime.fromtimestamp(int(status.st_mtime), UTC)
    name = _text(path.relative_to(root).as_posix())
    return File(name, status.st_size, modified, lambda: path.open("rb"), _text(root.resolve().name))


def files_in_folder(root: Path) -> list[File]:
    """The files below a folder, in order of name, less hidden ones such as `.obsidian` and `.trash`."""

    def refuse(error: OSError) -> None:
        raise Unreadable(f"{_text(str(error.filename))} cannot be read: {error.strerror}.")

    paths: list[Path] = []
    for folder, folders, names in os.walk(root, onerror=refuse):
        folders[:] = [name for name in folders if not _hidden(name)]
        paths += [Path(folder, name) for name in names if not _hidden(name)]
    return [file_at(path, root) for path in sorted(paths) if path.is_file()]


def is_zip(file: File) -> bool:
    return file.head(4) in (b"PK\x03\x04", b"PK\x05\x06")


@contextmanager
def files_in_zip(file: File, max_unpacked: int = MAX_UNPACKED) -> Iterator[list[File]]:
    """The files in a zip. They are read from it, and never written to disk under their own names."""
    with file.open() as stream:
        try:
            archive = zipfile.ZipFile(stream)
        except (ValueError, NotImplementedError):
            raise Unreadable(_DAMAGED) from None
        members = sorted((m for m in archive.infolist() if not m.is_dir()), key=lambda m: m.filename)
        unpacked = sum(member.file_size for member in members)
        if unpacked > max_unpacked:
            raise Unreadable(
                f"The zip unpacks to {unpacked / MB:,.0f} MB, over the limit of {max_unpacked // MB:,} MB. "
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
        yield [File(n, m.file_size, _modified(m), partial(_open_member, archive, m), home) for n, m in shown]


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(member)
    except NotImplementedError:
        raise Unreadable(
            "The zip's compression is not supported. Unpack it, and import the folder."
        ) from None


def _modified(member: zipfile.ZipInfo) -> datetime | None:
    try:
        # 1980 is what a zip says when it was given no time.
        return datetime(*member.date_time, tzinfo=UTC) if member.date_time[0] > 1980 else None
    except ValueError:
        return None


def _hidden(name: str) -> bool:
    return (name.startswith(".") and name != ".") or name in ("__MACOSX", "node_modules")


def _text(name: str) -> str:
    return name.encode(errors="replace").decode()
