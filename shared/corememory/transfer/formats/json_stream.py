"""The values in a JSON or JSON Lines file, one at a time, each with its line."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from corememory.transfer.formats.decoding import JSON_LINES, NAME_IT, Text
from corememory.transfer.formats.items import MAX_ITEMS, Refused, Unreadable, cut_off
from corememory.transfer.formats.limits import MB, check_value, json_parts, lines_of

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN = re.compile(r"[\s,\ufeff\x1a\x1e]*")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_CUT_TOKEN = re.compile(r"-|t|tr|tru|f|fa|fal|fals|n|nu|nul")
_CUT_NUMBER_OR_ESCAPE = re.compile(r"(?<=\d)(\.|[eE][+-]?)|(?<=\\)u[0-9a-fA-F]{0,4}(\\u?[0-9a-fA-F]{0,4})?")
_RECORD_KEYS = {"content", "text", "mapping", "chat_messages", "memory", "conversations_memory"}
_ASIDES = ("#", "/", "`")
"""How comments and Markdown's fences start."""
_WRAPPERS = ("results", "memories", "entities", "entries", "activeNotes")
_OWN_LISTS = {"tags", "facts", "related_entities", "memory_files", "chat_messages"}


@dataclass
class Values:
    """A file's records: its lines, the items of its array, or those of the arrays in its one object."""

    text: Text
    envelope: dict[str, Any] = field(default_factory=dict)
    """What that one object holds besides. It is whole once the records have been read."""
    unwraps: bool = True
    """If not, the one object is itself the record, whatever arrays it has."""
    list_name: str = ""
    """The name of the array that the latest record was in."""

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        """Each value after its place. A line that is not JSON comes as `Refused`."""
        lined = _is_lined(self.text)
        with self.text.open() as stream:
            most = self.text.file.max_text
            yield from _lines(stream, most) if lined else self._documents(_Scanner(stream, most))

    def _documents(self, scanner: "_Scanner") -> Iterator[tuple[str, Any]]:
        while start := scanner.peek():
            if start == "[":
                yield from scanner.items()
            elif start == "{":
                yield from self._object(scanner)
            elif start in _ASIDES:
                scanner.skip_line()
            else:
                raise Unreadable(f"It is not JSON: line {scanner.line} starts no object or array.")

    def _object(self, scanner: "_Scanner") -> Iterator[tuple[str, Any]]:
        place, wraps = f"line {scanner.line}", False
        members: dict[str, Any] = {}
        size = parts = 0
        scanner.step()
        while scanner.peek() != "}":
            key = scanner.value()
            if not isinstance(key, str) or scanner.expect_more() != ":":
                raise Unreadable(f"It is not valid JSON at line {scanner.line}: expecting a name and `:`.")
            scanner.step()
            may_wrap = self.unwraps and key.lower() not in _OWN_LISTS and not _RECORD_KEYS & members.keys()
            if may_wrap and scanner.at_records():
                wraps, self.list_name = True, key
                yield from scanner.items()
            else:
                members[key] = scanner.value()
                size += len(key) + len(scanner.latest())
                parts += 1 + json_parts(scanner.latest())
                check_value(place, size, parts, self.text.file.max_text)
        scanner.step()
        is_record = bool(_RECORD_KEYS & members.keys())
        if wraps and is_record:
            raise Unreadable(
                f"The object at {place} is a record and holds records. Put it inside `[` and `]`."
            )
        if wraps or (not is_record and any(members.get(key) == [] for key in _WRAPPERS)):
            self.envelope = members
        else:
            yield place, members


def _is_lined(text: Text) -> bool:
    first, _, rest = text.head().partition("\n")
    if text.file.suffix in JSON_LINES:
        # A document may have that name too, but its second line is then no whole object.
        second = rest.lstrip().partition("\n")[0].rstrip()
        opens_document = first.startswith("[") or first.strip() == "{"
        return not opens_document or (first.strip() != "[" and second.endswith("}") and _is_json(second))
    return first.rstrip().endswith("}") and rest.lstrip().startswith("{") and _is_json(first)


def _is_json(line: str) -> bool:
    try:
        return bool(_objects(line))
    except (ValueError, RecursionError):
        return False


def _objects(line: str) -> list[Any]:
    values, position = [], _skip(line, 0)
    while position < len(line):
        value, end = _DECODER.raw_decode(line, position)
        values.append(value)
        if len(values) > MAX_ITEMS:
            raise Unreadable(f"It has a line of more than {MAX_ITEMS:,} values, the limit.")
        position = _skip(line, end)
    return values


def _lines(stream: IO[str], most: int) -> Iterator[tuple[str, Any]]:
    for number, line in lines_of(stream, most):
        place = f"line {number}"
        check_value(place, len(line), json_parts(line), most)
        if line.lstrip().startswith(_ASIDES):
            continue
        if not line.isascii() and _STRAY_BYTE.search(line):
            yield place, Refused(place, f"It is not UTF-8. {NAME_IT}")
            continue
        try:
            values = _objects(line)
        except (ValueError, RecursionError) as error:
            if not line.endswith("\n") and _ends_early(error):
                raise cut_off(f"it ends in the middle of line {number}") from None
            values = [Refused(place, f"It is not valid JSON: {_fault(error)}.")]
        yield from ((place, value) for value in values)


class _Scanner:
    """A window on the text, which grows until the next value fits in it."""

    def __init__(self, stream: IO[str], most: int) -> None:
        self._stream, self._most, self._window, self._at = stream, most, "", 0
        self.line = 1
        self._start = 0

    def peek(self) -> str:
        """The next character that is not a space or a comma, or nothing at the end."""
        while True:
            self._move(_skip(self._window, self._at))
            if self._at < len(self._window) or not self._grow():
                return self._window[self._at : self._at + 1]

    def expect_more(self) -> str:
        if not (character := self.peek()):
            raise cut_off(f"it ends at line {self.line}, before its brackets are closed")
        return character

    def step(self) -> None:
        self._at += 1

    def skip_line(self) -> None:
        while (end := self._window.find("\n", self._at)) < 0 and self._grow():
            pass
        self._move(len(self._window) if end < 0 else end)

    def at_records(self) -> bool:
        """Whether an array of objects comes next."""
        if self.expect_more() != "[":
            return False
        while len(self._window) - self._at < 1024 and self._grow():
            pass
        first = _skip(self._window, self._at + 1)
        return self._window.startswith("{", first)

    def items(self) -> Iterator[tuple[str, Any]]:
        self.step()
        number = 0
        while self.expect_more() != "]":
            number += 1
            yield f"item {number} (line {self.line})", self.value()
        self.step()

    def value(self) -> Any:
        self.expect_more()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._window, self._at)
            except (ValueError, RecursionError) as error:
                if not _ends_early(error):
                    line = self.line + self._window.count("\n", self._at, getattr(error, "pos", self._at))
                    raise Unreadable(f"It is not valid JSON at line {line}: {_fault(error)}.") from None
                if not self._grow():
                    raise cut_off(f"it ends inside the value that starts at line {self.line}") from None
                continue
            # A number at the window's edge may go on beyond it.
            if end < len(self._window) - 2 or not self._grow():
                self._start = self._at
                self._move(end)
                return value

    def latest(self) -> str:
        """The text of the value that was just read."""
        return self._window[self._start : self._at]

    def _move(self, position: int) -> None:
        self.line += self._window.count("\n", self._at, position)
        self._at = position

    def _grow(self) -> bool:
        held = len(self._window) - self._at
        if more := self._stream.read(max(MB, min(held, self._most - held))):
            self._window, self._at = self._window[self._at :] + more, 0
            check_value(f"line {self.line}", held, json_parts(self._window), self._most)
        return bool(more)


def _skip(text: str, position: int) -> int:
    match = _BETWEEN.match(text, position)
    return match.end() if match else position


def _ends_early(error: Exception) -> bool:
    """Whether more text could mend the fault. A cut `false` or `\\uXXXX` is reported from where it starts."""
    if not isinstance(error, json.JSONDecodeError):
        return False
    if error.msg.startswith("Unterminated string") or error.pos >= len(error.doc):
        return True
    cut = _CUT_TOKEN if error.msg == "Expecting value" else _CUT_NUMBER_OR_ESCAPE
    return bool(cut.fullmatch(error.doc, error.pos))


def _fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
    return "it is nested too deeply" if isinstance(error, RecursionError) else "a number is too long"
