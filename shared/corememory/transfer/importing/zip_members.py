"""Reading a zip's member in small steps, and no further than the size that the zip gave for it.

Python's `zipfile` unpacks all that it has read of bzip2 or LZMA at once, and a few bytes can hold gigabytes.
"""

import bz2
import copy
import io
import lzma
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, cast

from corememory.transfer.formats.items import Unreadable
from corememory.transfer.formats.limits import MB

DAMAGED = "The zip is cut off or damaged. Save or download it again."
_UNSUPPORTED = "The zip's compression is not supported. Unpack it, and import the folder."
_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error, EOFError, OSError, ValueError)
_LZMA_HEADER = struct.Struct("<4xBI")
_MAX_DICTIONARY = 256 * MB


@contextmanager
def as_damage() -> Iterator[None]:
    try:
        yield
    except NotImplementedError:
        raise Unreadable(_UNSUPPORTED) from None
    except (*_FAULTS, OverflowError):
        raise Unreadable(DAMAGED) from None


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    with as_damage():
        return io.BufferedReader(_Member(_unpacking(archive, member), member))


def _unpacking(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> io.BufferedIOBase:
    if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return cast(io.BufferedIOBase, archive.open(member))
    as_stored = copy.copy(member)
    as_stored.compress_type, as_stored.file_size = zipfile.ZIP_STORED, member.compress_size
    del as_stored.CRC
    packed = archive.open(as_stored)
    if member.compress_type == zipfile.ZIP_BZIP2:
        return bz2.BZ2File(packed)
    if member.compress_type == zipfile.ZIP_LZMA:
        return lzma.LZMAFile(packed, format=lzma.FORMAT_RAW, filters=[_lzma_filter(packed, member.file_size)])
    raise Unreadable(_UNSUPPORTED)


def _lzma_filter(packed: IO[bytes], size: int) -> dict[str, int]:
    bits, dictionary = _LZMA_HEADER.unpack(packed.read(_LZMA_HEADER.size))
    # The decoder allocates what the header asks for, though nothing can refer back beyond the file's start.
    dictionary = max(min(dictionary, size), 4096)
    if dictionary > _MAX_DICTIONARY:
        raise Unreadable(_UNSUPPORTED)
    widths = {"lc": bits % 9, "lp": bits // 9 % 5, "pb": bits // 45}
    return {"id": lzma.FILTER_LZMA1, "dict_size": dictionary, **widths}


class _Member(io.RawIOBase):
    def __init__(self, source: io.BufferedIOBase, member: zipfile.ZipInfo) -> None:
        self._source, self._left = source, member.file_size
        self._checksum, self._expected = 0, member.CRC

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with as_damage():
            data = self._source.read1(min(len(buffer), self._left, MB)) if self._left else b""
        self._left -= len(data)
        self._checksum = zlib.crc32(data, self._checksum)
        if not (data and self._left) and self._checksum != self._expected:
            raise Unreadable(DAMAGED)
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._source.close()
        super().close()
