"""Uploads of a few kilobytes that unpack to about as much as the limits allow, in its most costly form."""

import json
import struct
import zipfile
from collections.abc import Callable

from benchmarks.awkward.files import calendar, event, mail, numbered, pdf, shown, zipped, zone
from corememory.transfer.formats.limits import MAX_WHOLE, MB
from corememory.transfer.uploads.receiving import MAX_BYTES

_TEXT = MAX_BYTES - 1000
_WHOLE = MAX_WHOLE - 1000
_ENTRY = MB - 1000
_WIDE = "😀"
"""One such character makes Python keep four bytes for each of a text's."""


def understated(method: int, size: int) -> bytes:
    """A zip that says that its note has 100,000 bytes."""
    data = bytearray(zipped({"a.md": b"a" * size}, method))
    for at in (22, data.rfind(b"PK\x01\x02") + 24):
        struct.pack_into("<I", data, at, 100_000)
    return bytes(data)


def _of(name: str, unit: str, wrap: Callable[[str], str] = str, size: int = _TEXT) -> Callable[[], bytes]:
    return lambda: zipped({name: wrap(unit * (size // len(unit.encode())))})


def _html(body: str) -> str:
    return mail(body, Content_Type="text/html")


def _noted(text: str) -> str:
    return calendar(event(f"DESCRIPTION:{text}"))


def _zoned(rule: str, year: int) -> Callable[[], bytes]:
    parts = zone(*[rule] * 33, since=1), event(f"DTSTART;TZID=Own:{year}0101T100000")
    return lambda: zipped({"a.ics": calendar(*parts)})


def _page(unit: bytes, wrap: bytes, size: int) -> Callable[[], bytes]:
    """With enough padding that the page is within what a PDF may unpack to."""
    return lambda: pdf(wrap % (unit * (size // len(unit))), padding=size // 400)


BOMBS: dict[str, Callable[[], bytes]] = {
    "zip: understated, deflate": lambda: understated(zipfile.ZIP_DEFLATED, 300 * MB),
    "zip: understated, bzip2": lambda: understated(zipfile.ZIP_BZIP2, 300 * MB),
    "zip: understated, LZMA": lambda: understated(zipfile.ZIP_LZMA, 300 * MB),
    "text: words": _of("a.txt", "a ", f"{_WIDE}{{}}".format),
    "text: too large": _of("a.txt", "a ", f"{_WIDE}{{}}".format, _WHOLE),
    "Markdown: code": _of("a.md", "`ab` c"),
    "Markdown: tags": _of("a.md", "#a "),
    "Markdown: links": _of("a.md", "[[a]]"),
    "CSV: cells": _of("a.csv", ",ab", "content\n{}".format),
    "CSV: blank rows": _of("a.csv", "\n", "content\n{}".format),
    "CSV: tags": _of("a.csv", "ab;", "content,tags\na,{}\n".format),
    "CSV: date": _of("a.csv", "ab ", "content,date\na,{}\n".format),
    "CSV: weight": _of("a.csv", "\ufdfa", "content,weight\na,{}\n".format),
    "CSV: title": _of("a.csv", "ab ", f"content,title\na,{_WIDE}{{}}\n".format),
    "CSV: too large": _of("a.csv", "a ", f"content\n{_WIDE}{{}}\n".format, _WHOLE),
    "CSV: a wide header": _of("a.csv", ",", "content{}\na\n".format, 4 * MB),
    "JSON: objects": _of("a.json", "{},", '[{{"text": "a", "b": [{}0]}}]'.format),
    "JSON: fewer objects": _of("a.json", "{},", '[{{"text": "a", "b": [{}0]}}]'.format, 7 * MB),
    "JSON: keys": lambda: zipped({"a.json": '[{"text": "a"' + numbered(',"{}":1', 2_000_000) + "}]"}),
    "JSON: a key": _of("a.json", "ab ", '[{{"text": "a", "{}": 1}}]'.format),
    "JSON: a text": _of("a.json", "a ", f'[{{{{"text": "{_WIDE}{{}}"}}}}]'.format),
    "JSON: tags": _of("a.json", '"a",', '[{{"text": "a", "tags": [{}"a"]}}]'.format, 18 * MB),
    "JSON: a tag": _of("a.json", "\ufdfa", '[{{"content": "a", "tags": ["{}"]}}]'.format),
    "JSON Lines: numbers on a line": _of("a.jsonl", "1 "),
    "MCP: type": _of("a.json", "\ufdfa", '[{{"type": "{}", "name": "a", "observations": []}}]'.format),
    "Claude: one turn": _of(
        "a.json", "a ", lambda text: json.dumps([{"uuid": "a", "chat_messages": [{"text": text}]}])
    ),
    "mail: lines": _of("a.eml", "ab\n", mail, _WHOLE),
    "mail: one line": _of("a.eml", "ab ", lambda text: mail(_WIDE + text), _WHOLE),
    "mail: a header": _of("a.eml", "ab ", lambda text: mail(Subject=text), _WHOLE),
    "mail: HTML words": _of("a.eml", "ab ", _html, 9 * MB),
    "mail: HTML entities": _of("a.eml", "&a", _html, 9 * MB),
    "mail: HTML tags": _of("a.eml", "<p>a", _html, 9 * MB),
    "calendar: too large": _of("a.ics", "a\\,", _noted),
    "calendar: one line": _of("a.ics", "a\\,", _noted, _ENTRY),
    "calendar: HTML": _of("a.ics", "<br>", _noted, _ENTRY),
    "calendar: categories": _of("a.ics", "a,", lambda text: calendar(event(f"CATEGORIES:{text}")), _ENTRY),
    "calendar: parameters": _of("a.ics", ";A=b", lambda text: calendar(event(f"ATTENDEE{text}:a")), _ENTRY),
    "calendar: properties": _of("a.ics", "A:b\n", lambda text: calendar(event(text)), _ENTRY),
    "calendar: fewer properties": _of("a.ics", "A:b\n", lambda text: calendar(event(text)), 199_000),
    "calendar: zones": _of("a.ics", zone("FREQ=YEARLY"), calendar, _WHOLE),
    "calendar: a zone's weekly rules": _zoned("FREQ=YEARLY;BYDAY=SU", 2300),
    "calendar: a zone's daily rules": _zoned("FREQ=YEARLY;BYMONTH=3;BYMONTHDAY=1,2,3,4,5,6,7", 2300),
    "calendar: a zone's last year": _zoned("FREQ=YEARLY;BYMONTH=3;BYMONTHDAY=1,2,3,4,5,6,7", 9999),
    "PDF: too large": _page(b"a", shown("%s"), 70 * MB),
    "PDF: operators": _page(shown("a"), b"%s", 7 * MB),
    "PDF: one string": _page(b"a", shown("%s"), 9 * MB),
    "PDF: a comment": _page(b"a", shown("a") + b"%%%s", 70 * MB),
}
