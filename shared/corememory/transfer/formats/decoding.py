"""Text as people save it: byte order marks, UTF-16, code pages and any line end."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO

from corememory.transfer.formats.items import Unreadable, cut_off
from corememory.transfer.formats.limits import MB
from corememory.transfer.importing.sources import File

JSON_LINES = (".jsonl", ".ndjson")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_HIGH = re.compile(rb"[\x80-\xff]")
_HIGH_RUN = re.compile(rb"[\x80-\xff]{3,}")
_UTF8_LETTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}")
# What a DOS, Mac or Central European file looks like when it is read as Western: signs inside words.
_NOT_WESTERN = re.compile(r"[^\W\d_][‚ƒ„†‡ˆ‰‹›˜¡¢£¤¥¦§¨¬¯±³¹¼½¾¿Ž][a-z]|[a-z][À-Þ][a-z]|[a-z][‚„ƒŽ](?!\w)")
NAME_IT = "Save it as UTF-8, or name its encoding with --encoding."


@dataclass(frozen=True)
class Text:
    """A file and its encoding."""

    file: File
    encoding: str
    guessed: bool = False
    errors: str = "strict"

    @contextmanager
    def open(self) -> Iterator[IO[str]]:
        """The text, with every line end as `\\n`."""
        with self.file.open() as stream:
            try:
                yield io.TextIOWrapper(stream, self.encoding, self.errors)
            except UnicodeError as error:
                if re.search("truncated|end of data|incomplete", str(error)):
                    raise cut_off("it ends in the middle of a character") from None
                raise Unreadable(f"It is not valid {self.encoding}. {NAME_IT}") from None

    def head(self) -> str:
        """The start of the text, without the white space before it."""
        with self.open() as stream:
            return stream.read(65536).lstrip("\ufeff \t\n")

    def whole(self) -> str:
        self.file.check_fits(self.file.max_text)
        with self.open() as stream:
            return stream.read().lstrip("\ufeff").rstrip("\x1a")


def text_of(file: File, encoding: str | None = None) -> Text:
    """Find a file's encoding. `encoding` is for files that are not Unicode."""
    head = file.head()
    if wide := unicode_encoding(head):
        return Text(file, wide)
    if len(_CONTROL.findall(head)) > max(len(head) // 100, 2):
        raise Unreadable("It is not text, nor in any format that can be imported.")
    fault = _first_fault(file)
    if fault is None:
        return Text(file, "utf-8")
    if encoding:
        return Text(file, encoding)
    line, sample = fault
    if file.suffix in JSON_LINES:
        return _json_lines_text(file, sample)
    if 2 * sum(map(len, _UTF8_LETTER.findall(sample))) > len(_HIGH.findall(sample)) * 1.2:
        raise Unreadable(f"It is UTF-8, but line {line} is in another encoding. {NAME_IT}")
    return Text(file, guess_code_page(sample), guessed=True)


def _json_lines_text(file: File, sample: bytes) -> Text:
    """Each line stands alone, so unless all are in one clear code page, only the faulty ones are refused."""
    foreign = (line for line in sample.splitlines() if not line.isascii())
    if all("\ufffd" in line.decode(errors="replace") for line in foreign):
        with suppress(Unreadable):
            return Text(file, guess_code_page(sample), guessed=True)
    return Text(file, "utf-8", errors="surrogateescape")


def unicode_encoding(head: bytes) -> str | None:
    """The encoding that a byte order mark names, or UTF-16 if every other byte is zero."""
    for mark, name in _MARKS:
        if head.startswith(mark):
            return name
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) // 8, 10 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def guess_code_page(sample: bytes) -> str:
    """Western Windows if the text reads well in it, since a detector is unsure of a few accents."""
    western = sample.decode("cp1252", errors="replace")
    in_runs = sum(map(len, _HIGH_RUN.findall(sample)))
    if 2 * in_runs <= len(_HIGH.findall(sample)):
        if "\ufffd" not in western and not _NOT_WESTERN.search(western):
            return "cp1252"
    else:
        from charset_normalizer import from_bytes

        match = from_bytes(sample).best()
        if match and match.coherence > 0.2:
            return match.encoding
    raise Unreadable(f"It is not UTF-8, and its code page is not clear. {NAME_IT}")


def _first_fault(file: File) -> tuple[int, bytes] | None:
    """The first line that is not UTF-8 and the text around it, or None if there is none."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    line, unicode_seen = 1, b""
    with file.open() as stream:
        while block := stream.read(MB):
            try:
                decoder.decode(block)
            except UnicodeDecodeError as error:
                sample = unicode_seen + block[max(error.start - 32768, 0) : error.start + 32768]
                return line + block.count(b"\n", 0, error.start), sample
            line += block.count(b"\n")
            if not unicode_seen and not block.isascii():
                unicode_seen = b" ".join(_UTF8_LETTER.findall(block)[:100])
    if rest := decoder.getstate()[0]:
        if unicode_seen or len(rest) > 1:
            raise cut_off("it ends in the middle of a character")
        return line, rest
    return None
