"""Uploads of a few kilobytes that unpack to about as much as the limits allow, in its most costly form."""

import json
import struct
import zipfile
from collections.abc import Callable

from benchmarks.awkward.files import calendar, event, mail, numbered, pdf, shown, zipped
from corememory.transfer.formats.limits import MB

_LARGE = 95 * MB


def understated(method: int, size: int) -> bytes:
    """A zip that says that its note has 100,000 bytes."""
    data = bytearray(zipped({"a.md": bytes(size)}, method))
    for at in (22, data.rfind(b"PK\x01\x02") + 24):
        struct.pack_into("<I", data, at, 100_000)
    return bytes(data)


def _of(name: str, unit: str, wrap: Callable[[str], str] = str, size: int = _LARGE) -> Callable[[], bytes]:
    return lambda: zipped({name: wrap(unit * (size // len(unit.encode())))})


def _html(body: str) -> str:
    return mail(body, Content_Type="text/html")


def _noted(text: str) -> str:
    return calendar(event(f"DESCRIPTION:{text}"))


def _page(unit: bytes, size: int) -> Callable[[], bytes]:
    return lambda: pdf(unit * (size // len(unit))) + b" " * (size // 400) + b"%%EOF\n"


BOMBS: dict[str, Callable[[], bytes]] = {
    "zip: understated, deflate": lambda: understated(zipfile.ZIP_DEFLATED, 300 * MB),
    "zip: understated, bzip2": lambda: understated(zipfile.ZIP_BZIP2, 300 * MB),
    "zip: understated, LZMA": lambda: understated(zipfile.ZIP_LZMA, 300 * MB),
    "text: words": _of("a.txt", "a "),
    "Markdown: code": _of("a.md", "`ab` c"),
    "Markdown: tags": _of("a.md", "#a "),
    "Markdown: links": _of("a.md", "[[a]]"),
    "CSV: cells": _of("a.csv", ",ab", "content\n{}".format),
    "CSV: blank rows": _of("a.csv", "\n", "content\n{}".format),
    "CSV: tags": _of("a.csv", "ab;", "content,tags\na,{}\n".format),
    "CSV: date": _of("a.csv", "ab ", "content,date\na,{}\n".format),
    "CSV: weight": _of("a.csv", "\ufdfa", "content,weight\na,{}\n".format),
    "CSV: title": _of("a.csv", "ab ", "content,title\na,{}\n".format),
    "JSON: objects": _of("a.json", "{},", '[{{"text": "a", "b": [{}0]}}]'.format),
    "JSON: fewer objects": _of("a.json", "{},", '[{{"text": "a", "b": [{}0]}}]'.format, 7 * MB),
    "JSON: keys": lambda: zipped({"a.json": '[{"text": "a"' + numbered(',"{}":1', 4_000_000) + "}]"}),
    "JSON: a tag": _of("a.json", "\ufdfa", '[{{"content": "a", "tags": ["{}"]}}]'.format),
    "JSON Lines: numbers on a line": _of("a.jsonl", "1 "),
    "MCP: type": _of("a.json", "\ufdfa", '[{{"type": "{}", "name": "a", "observations": []}}]'.format),
    "Claude: one turn": _of(
        "a.json", "a ", lambda text: json.dumps([{"uuid": "a", "chat_messages": [{"text": text}]}])
    ),
    "mail: lines": _of("a.eml", "ab\n", mail),
    "mail: one line": _of("a.eml", "ab ", mail),
    "mail: a header": _of("a.eml", "ab ", lambda text: mail(Subject=text)),
    "mail: HTML words": _of("a.eml", "ab ", _html),
    "mail: HTML entities": _of("a.eml", "&a", _html),
    "mail: HTML tags": _of("a.eml", "<p>a", _html, 7 * MB),
    "calendar: one line": _of("a.ics", "a\\,", _noted),
    "calendar: HTML": _of("a.ics", "<br>", _noted),
    "calendar: categories": _of("a.ics", "a,", lambda text: calendar(event(f"CATEGORIES:{text}"))),
    "calendar: parameters": _of("a.ics", ";A=b", lambda text: calendar(event(f"ATTENDEE{text}:a"))),
    "calendar: properties": _of("a.ics", "A:b\n", lambda text: calendar(event(text)), 7 * MB),
    "PDF: operators": _page(b"q Q ", 70 * MB),
    "PDF: text": _page(shown("a"), 70 * MB),
}
