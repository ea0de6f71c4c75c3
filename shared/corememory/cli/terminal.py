"""Printing users' text, so that it can neither steer the terminal nor fail in its encoding."""

import io
import json
import sys

_JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    return "".join(character if _is_harmless(character) else " " for character in text)


def print_json(value: object, indent: int | None = None) -> None:
    """What the terminal would obey, or cannot show, is written as an escape. The JSON means the same."""
    utf8 = (sys.stdout.encoding or "").lower() == "utf-8"
    text = json.dumps(value, indent=indent, ensure_ascii=not utf8)
    escapes = {ord(c): json.dumps(c)[1:-1] for c in set(text) if c != "\n" and not _is_harmless(c)}
    print(text.translate(escapes | {0x7F: "\\u007f"}), flush=True)


def tolerate_any_encoding() -> None:
    """A character that the output's encoding lacks becomes a question mark."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def _is_harmless(character: str) -> bool:
    return character.isprintable() or character in _JOINERS
