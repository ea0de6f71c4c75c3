"""What `fuzz_parsers` feeds, and the inputs that it starts from. Any exception but a refusal is a finding."""

import hashlib
import json
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import orjson

from benchmarks.awkward import files
from benchmarks.awkward.texts import TEXTS
from corememory import CoreMemoryError
from corememory.base.text import unicode_form
from corememory.extraction.derive import derive
from corememory.language.date_grammar import dates_in
from corememory.language.terms import terms
from corememory.memories.front_matter import split_page
from corememory.memories.memory import Memory
from corememory.templates.library import builtin_definitions, compose
from corememory.templates.note import Note
from corememory.templates.prefill import prefill
from corememory.templates.template import Template
from corememory.transfer.exporting.parts import KIND, MANIFEST, PARTS, VERSION
from corememory.transfer.importing.pieces import Piece
from corememory.transfer.importing.staging import records_in

_TESTS = Path(__file__).parents[2] / "tests"
_NOW = datetime(2025, 3, 10, 12, tzinfo=UTC)
_SAID = (
    "My name is Ana. I moved to Porto on 3 May 2024, and my sister Ines (34) works at Acme as a nurse.",
    "Meeting with Tom next Friday at 14:30 for 45 minutes. Due: 2025-04-01. Paid $1,200.50, rated 4/5.",
    'Ana: I no longer eat meat, since two years ago.\n> He said "I\'m 40"\nIch wohne in Köln. 我住在東京。',
    "My birthday is 14 September 1990. Last week, in 3 days, from March to June 2023, the 1990s, Q3 2024.",
)
_PAGE = "---\ntitle: A\ntags: [a]\nimportance: 0.5\nexpires: 2030-01-01\nx_a: {b: !!int 1, c: !!str d}\n---\n"

EDGES = (
    "0001-01-01", "9999-12-31", "00010101T000000", "99991231T235959", "+23:59", "-2359", "29 February",
    "1e999", "NaN", "null", "true", "[]", "{}", '""', "-1", "9" * 20, "9" * 60, "\\ud800", "\\u0000",
    "²", "٣", "İ", "ß", "½", "\u0301", "\ufeff", "\u2028", "!!binary ", "!!set ", "!!float ",
    "!!timestamp ", "? ", "<<: ", ";TZID=Asia", "CREATED:", "DUE:", "RECURRENCE-ID:", "ORGANIZER:",
    "&#xd800;", "=?utf-7?q?+2AA-?=", "; charset=utf-7", ";TZID=Own", ";TZID=Asia/Tokyo", ";VALUE=DATE",
    "DTSTAMP:", "EXDATE:", "RRULE:FREQ=DAILY", " years ago", " in 9999 years",
)  # fmt: skip
"""Pieces for the fuzzer to insert, which it would seldom come upon by changing bytes."""


@dataclass(frozen=True)
class Target:
    """An input's first byte chooses one of `kinds`, and `feed` gets that and the other bytes."""

    kinds: Sequence[str]
    feed: Callable[[str, bytes], None]
    examples: Callable[[str], Iterator[str | bytes]]

    def run(self, data: bytes) -> None:
        if data:
            self.feed(self.kinds[data[0] % len(self.kinds)], data[1:])

    def seeds(self) -> Iterator[bytes]:
        for number, kind in enumerate(self.kinds):
            for example in self.examples(kind):
                yield bytes([number]) + (example if isinstance(example, bytes) else example.encode())


def _import(name: str, data: bytes) -> None:
    """Whatever is not refused must be fit to write, and the report fit to send."""
    with files.staged_file(name, data) as stage:
        orjson.dumps(stage.report.wire())
        for batch in stage.batches():
            for record in records_in(batch):
                if isinstance(record, Piece):
                    record.draft()


def _files_like(name: str) -> Iterator[str | bytes]:
    suffix = Path(name).suffix
    yield from (path.read_bytes() for path in _TESTS.glob(f"transfer/*samples/**/*{suffix}"))
    yield from (wrap(_SAID[0]) for file, _, wrap in files.WITH_TEXT.values() if file.endswith(suffix))
    yield from (make(3) for file, _, make in files.STRUCTURES.values() if file.endswith(suffix))


def _archive(name: str, data: bytes) -> None:
    """A part of an export gets a manifest that fits it, or nothing would pass its checksum."""
    if name in PARTS:
        listed = {name: {"sha256": hashlib.sha256(data).hexdigest(), "bytes": len(data)}}
        about = {"kind": KIND, "version": VERSION, "exported_at": _NOW.isoformat(), "counts": {}}
        name, data = "a.zip", files.zipped({MANIFEST: json.dumps(about | {"files": listed}), name: data})
    elif name == MANIFEST:
        name, data = "a.zip", files.zipped({name: data})
    _import(name, data)


def _archives_like(name: str) -> Iterator[str | bytes]:
    if name.startswith("a."):
        yield from _files_like(name)
        return
    with zipfile.ZipFile(_TESTS / "compatibility/format_1/export.zip") as export:
        data = export.read(name) if name in export.namelist() else b"{}"
    yield from data.splitlines()[:5] if name.endswith(".jsonl") else [data]


@cache
def _templates() -> list[Template]:
    return list(compose(builtin_definitions()).values())


def _text(kind: str, data: bytes) -> None:
    text = data.decode(errors="ignore")
    if kind == "page":
        with suppress(CoreMemoryError):
            if front := split_page(text)[0]:
                orjson.dumps(front.memory_fields())
    elif kind == "query":
        terms(text)
        list(dates_in(text, _NOW))
        for form in ("NFC", "NFD", "NFKC", "NFKD"):
            assert unicode_form(form, text) == unicodedata.normalize(form, text)
    elif kind == "template":
        orjson.dumps(prefill(_templates()[len(data) % len(_templates())], Note.of(text, _NOW)))
    else:
        try:
            given = {"id": "a", "content": text, "type": kind, "created_at": _NOW, "updated_at": _NOW}
            memory = Memory.parse(given | {"version": 1})
        except CoreMemoryError:
            return
        derive(memory)


def _texts_like(kind: str) -> Iterator[str]:
    yield from [_PAGE] if kind == "page" else [*_SAID, *(make(80) for make in TEXTS.values())]


TARGETS = {
    "json": Target(("a.json", "a.jsonl"), _import, _files_like),
    "notes": Target(
        ("a.csv", "a.md", "a.txt", files.LOGSEQ_PAGE, files.NOTION_PAGE, files.NOTION_TABLE),
        _import,
        _files_like,
    ),
    "mail": Target(("a.eml", "sent.mbox"), _import, _files_like),
    "calendar": Target(("a.ics",), _import, _files_like),
    "archives": Target(("a.zip", "a.zip", "a.zip", "a.pdf", MANIFEST, *PARTS), _archive, _archives_like),
    "text": Target(("journal", "transcript", "query", "template", "page"), _text, _texts_like),
}
