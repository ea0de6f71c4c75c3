"""Files of each format: with a text at each place that is parsed, and of awkward structure."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.report import Report
from corememory.transfer.importing.sources import File
from corememory.transfer.importing.staging import Stage, staged
from corememory.transfer.uploads.receiving import MAX_BYTES, MAX_UNPACKED


@contextmanager
def staged_file(name: str, content: str | bytes, tick: Callable[[], None] = lambda: None) -> Iterator[Stage]:
    """All of an upload's import that depends on the file: reading, checking and dividing its records."""
    data = content if isinstance(content, bytes) else content.encode()
    with staged(ImportOptions(), tick=tick, max_unpacked=MAX_UNPACKED) as stage:
        stage.add_file(File(name, len(data), None, lambda: io.BytesIO(data), max_text=MAX_BYTES), name)
        yield stage


def read_file(name: str, content: str | bytes, tick: Callable[[], None] = lambda: None) -> Report:
    with staged_file(name, content, tick) as stage:
        return stage.report


def zipped(files: Mapping[str, str | bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def pdf(content: bytes, pages: int = 1, padding: int = 0) -> bytes:
    """Pages that all show one compressed stream."""
    packed, kids = zlib.compress(content), b" ".join(b"%d 0 R" % (4 + page) for page in range(pages))
    font = b"<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d/Resources%s>>" % (kids, pages, font),
        b"<</Length %d/Filter/FlateDecode>>\nstream\n%s\nendstream" % (len(packed), packed),
        *[b"<</Type/Page/Parent 2 0 R/Contents 3 0 R>>"] * pages,
    ]
    body, table = bytearray(b"%PDF-1.4\n" + b"\n" * padding), bytearray(b"0000000000 65535 f \n")
    for number, source in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, source)
    count = len(objects) + 1
    end = b"xref\n0 %d\n%strailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n" % (count, table, count, len(body))
    return bytes(body) + end + b"%%EOF\n"


def shown(text: str) -> bytes:
    return b"BT /F1 12 Tf (%s) Tj ET\n" % text.encode()


def mail(body: str = "Hello", **headers: str) -> str:
    given = {"From": "ana@example.org", "Date": "Mon, 1 Jan 2024 10:00:00 +0000"} | headers
    lines = (f"{name.replace('_', '-')}: {value}".replace("\n", "\n ") for name, value in given.items())
    return "\n".join(lines) + f"\n\n{body}\n"


def nested_mail(depth: int, body: str = "Hello") -> str:
    opening = "".join(f"Content-Type: multipart/mixed; boundary=b{n}x\n\n--b{n}x\n" for n in range(depth))
    closing = "".join(f"--b{n}x--\n" for n in reversed(range(depth)))
    return f"From: ana@example.org\n{opening}\n{body}\n{closing}"


def mail_of_parts(count: int) -> str:
    return mail("--b\n\nHello\n" * count + "--b--", Content_Type="multipart/mixed; boundary=b")


def calendar(*parts: str) -> str:
    return f"BEGIN:VCALENDAR\n{''.join(parts)}END:VCALENDAR\n"


def event(lines: str = "") -> str:
    return f"BEGIN:VEVENT\nSUMMARY:Rowing\n{lines}\nEND:VEVENT\n"


def zone(*rules: str, since: int = 1970) -> str:
    """A zone named `Own`, two hours ahead of UTC."""
    start = f"BEGIN:STANDARD\nDTSTART:{since:04}0101T000000\nTZOFFSETFROM:+0200\nTZOFFSETTO:+0200\n"
    periods = "".join(f"{start}RRULE:{rule}\nEND:STANDARD\n" for rule in rules)
    return f"BEGIN:VTIMEZONE\nTZID:Own\n{periods}END:VTIMEZONE\n"


def _zoned_events(count: int) -> str:
    return "".join(event(f"DTSTART;TZID=Own:{2024 + n // 9}010{1 + n % 9}T100000") for n in range(count))


def _cell(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _chatgpt(texts: list[str], id: str = "chat") -> str:
    nodes = {
        str(n): {"parent": str(n - 1), "message": {"author": {"role": "user"}, "content": {"parts": [text]}}}
        for n, text in enumerate(texts)
    }
    return json.dumps([{"id": id, "title": texts[0], "mapping": nodes}])


def _claude(text: str, id: str = "turn", attachments: int = 1) -> str:
    attached = [{"file_name": text, "extracted_content": text}] * attachments
    message = {"uuid": id, "sender": "human", "text": text, "attachments": attached}
    return json.dumps([{"uuid": "chat", "chat_messages": [message]}])


def _keep(text: str, items: int = 1) -> str:
    lists = {
        "listContent": [{"text": text}] * items,
        "labels": [{"name": "a"}],
        "annotations": [{"url": text}],
    }
    return json.dumps({"isTrashed": False, "createdTimestampUsec": 17 * 10**14, "textContent": text} | lists)


def _day_one(text: str) -> str:
    entry = {"uuid": "A1", "creationDate": "2024-01-01T10:00:00Z", "text": text, "timeZone": text}
    return json.dumps({"entries": [entry]})


def _simplenote(count: int) -> bytes:
    notes = {"activeNotes": [{"id": f"n{k}", "content": f"Note {k}"} for k in range(count)]}
    return zipped({"source/notes.json": json.dumps(notes)} | {f"{k}.txt": f"Note {k}" for k in range(count)})


def _series(rule: str, count: int) -> str:
    return calendar(event(f"DTSTART:20240101T100000Z\nRRULE:{rule}\nEXDATE:20240101T100000Z") * count)


NOTION_PAGE, NOTION_TABLE, LOGSEQ_PAGE = f"a {'0' * 32}.md", f"a {'0' * 32}.csv", "2024_01_01.md"
_DAYLIO = "full_date,time,mood,activities,note\n"


def numbered(form: str, count: int) -> str:
    return "".join(form.format(number) for number in range(count))


Files = dict[str, tuple[str, int, Callable[[str], str | bytes]]]
WITH_TEXT: Files = {
    "text": ("a.txt", 200_000, lambda text: text),
    "text in a code page": ("a.txt", 100_000, lambda text: f"é {text}".encode("cp1252", "replace")),
    "Markdown": ("a.md", 200_000, lambda text: text),
    "Markdown: front matter": ("a.md", 20_000, lambda text: f"---\nabout: {text}\n---\nHello"),
    "Markdown: tags": ("a.md", 20_000, lambda text: f"---\ntags: {text}\n---\nHello"),
    "CSV": ("a.csv", 20_000, lambda text: f"content\n{text}\n"),
    "CSV: header": ("a.csv", 50_000, lambda text: f"content,{text[:-1].replace(chr(10), ',')}\nHello\n"),
    "CSV: tags, weight": ("a.csv", 50_000, lambda t: f"content,tags,weight\nHello,{_cell(t)},{_cell(t)}\n"),
    "CSV: date": ("a.csv", 50_000, lambda text: f"content,date\nHello,{_cell(text[8:-2])}\n"),
    "JSON": ("a.json", 100_000, lambda text: f'[{{"text": {text[8:]}}}]'),
    "JSON Lines": ("a.jsonl", 40_000, lambda text: json.dumps({"text": text, text: 1}) + f"\n{text}\n"),
    "ChatGPT": ("a.json", 100_000, lambda text: _chatgpt([text])),
    "Claude": ("a.json", 100_000, _claude),
    "mem0": ("a.json", 50_000, lambda text: json.dumps([{"id": 1, "memory": text, "categories": text}])),
    "MCP": ("a.jsonl", 50_000, lambda t: json.dumps({"type": t, "name": "Ana", "observations": [t]})),
    "Markdown: properties alone": ("a.md", 20_000, lambda text: f"---\na: {json.dumps(text)}\n---\n"),
    "Keep": ("a.json", 50_000, _keep),
    "Day One": ("a.json", 100_000, _day_one),
    "Simplenote": ("a.json", 100_000, lambda text: json.dumps({"activeNotes": [{"content": text}]})),
    "Daylio": ("a.csv", 50_000, lambda t: f"{_DAYLIO}2024-01-01,9:00,good,{_cell(t)},{_cell('<br>' + t)}\n"),
    "Logseq": (LOGSEQ_PAGE, 100_000, lambda text: f"tags:: a\nb:: {text}\n- {text}"),
    "Notion": (NOTION_PAGE, 100_000, lambda text: f"# A\n\nCreated: {text}\n\n{text}"),
    "Notion: table": (NOTION_TABLE, 50_000, lambda text: f"Name,Date\n{_cell(text)},{_cell(text)}\n"),
    "mail": ("a.eml", 50_000, mail),
    "mail: forwarded": ("a.eml", 50_000, lambda text: mail(text, Subject="Fwd: a")),
    "mail: labels": ("a.eml", 50_000, lambda text: mail(X_Gmail_Labels=text)),
    "mail: HTML": ("a.eml", 50_000, lambda text: mail(text, Content_Type="text/html")),
    "mail: subject": ("a.eml", 50_000, lambda text: mail(Subject=text)),
    "mail: sender": ("sent.eml", 50_000, lambda text: mail(From=text)),
    "mail: date": ("a.eml", 50_000, lambda text: mail(Date=text)),
    "mail: content type": ("a.eml", 50_000, lambda text: mail(Content_Type=f"text/plain; a={text}")),
    "mbox": ("a.mbox", 50_000, lambda text: f"From a Mon Jan 1 10:00:00 2024\n{mail()}\nFrom {text}\n"),
    "calendar": ("a.ics", 50_000, lambda text: calendar(event(f"DESCRIPTION:<br>{text}"))),
    "calendar: parameters": ("a.ics", 50_000, lambda text: calendar(event(f"ATTENDEE;CN={text}:a"))),
    "calendar: lists": ("a.ics", 50_000, lambda text: calendar(event(f"CATEGORIES:{text}\nRRULE:{text}"))),
    "PDF": ("a.pdf", 50_000, lambda text: pdf(shown(text))),
    "zip: names": ("a.zip", 15_000, lambda text: zipped({f"{text}.md": "Hello"})),
}
"""For each, the file's name and the length of the larger text."""

STRUCTURES: dict[str, tuple[str, int, Callable[[int], str | bytes]]] = {
    "CSV: columns": ("a.csv", 9000, lambda n: f"content{numbered(',c{}', n)}\nHello{',a' * n}\n"),
    "CSV: columns, short rows": ("a.csv", 2000, lambda n: f"content{',' * n}\n" + numbered("a{}\n", n)),
    "CSV: a long heading": ("a.csv", 2000, lambda n: f"content,{'a ' * 10 * n}\n" + "a,b\n" * n),
    "CSV: refused rows": ("a.csv", 50_000, lambda n: "content,date\n" + "a,b,c\n" * n),
    "JSON: depth": ("a.json", 900, lambda n: '[{"text": "a", "b": ' + "[" * n + "]" * n + "}]"),
    "JSON: keys": ("a.json", 50_000, lambda n: '{"text": "a"' + numbered(', "k{}": 1', n) + "}"),
    "JSON: items": ("a.json", 1_000_000, lambda n: json.dumps([{"text": "a", "b": [0] * n}])),
    "JSON: comments": ("a.json", 100_000, lambda n: "// a\n" * n + "[]"),
    "JSON: objects on a line": ("a.jsonl", 5000, lambda n: numbered('{{"text": "a{}"}}', n)),
    "JSON: long text, large metadata": (
        "a.json", 20_000, lambda n: json.dumps([{"text": "word " * 30 * n, "b": [0] * n}]),
    ),
    "ChatGPT: turns": ("a.json", 5000, lambda n: _chatgpt(["Hello"] * n)),
    "ChatGPT: turns, a long id": ("a.json", 3000, lambda n: _chatgpt(["Hello"] * n, "a" * 100 * n)),
    "Claude: attachments, a long id": ("a.json", 3000, lambda n: _claude("Hello", "a" * 100 * n, n)),
    "MCP: observations, a long name": (
        "a.json", 3000, lambda n: json.dumps([{"name": "a" * 10 * n, "observations": ["b"] * n}]),
    ),
    "Markdown: keys": ("a.md", 5000, lambda n: "---\n" + numbered("k{}: a\n", n) + "---\nHello"),
    "Markdown: depth": ("a.md", 20_000, lambda n: f"---\na: {'[' * n}{']' * n}\n---\nHello"),
    "Markdown: aliases": (
        "a.md", 300,
        lambda n: "---\n" + "".join(f"k{k + 1}: &a{k + 1} [*a{k}, *a{k}]\n" for k in range(n)) + "---\nHello",
    ),
    "Keep: items": ("a.json", 5000, lambda n: _keep("Hello", n)),
    "Daylio: rows": ("a.csv", 2000, lambda n: _DAYLIO + "2024-01-01,9:00,good,a | b,\n" * n),
    "Logseq: properties": (LOGSEQ_PAGE, 20_000, lambda n: numbered("k{}:: a\n", n) + "-\n  id:: a\n" * n),
    "Notion: links": (NOTION_PAGE, 20_000, lambda n: f"[a]({'0' * 31} (" * n),
    "Notion: rows": (NOTION_TABLE, 2000, lambda n: "Name,Notes\n" + numbered("a{},b\n", n)),
    "Simplenote: copies": ("a.zip", 1000, _simplenote),
    "mail: lines like headers": ("a.eml", 10_000, lambda n: mail("Ab: cd\n" * n)),
    "mail: depth": ("a.eml", 400, lambda n: nested_mail(n, "a\n" * 50 * n)),
    "mail: parts": ("a.eml", 10_000, mail_of_parts),
    "mail: headers": ("a.eml", 50_000, lambda n: "X-A: b\n" * n + mail()),
    "mail: headers, parts": ("a.eml", 900, lambda n: "X-A: b\n" * 20 * n + mail_of_parts(n)),
    "mail: punycode": ("a.eml", 200_000, lambda n: mail("a" * n + "-" + "b" * n, Content_Type=(
        "text/plain; charset=punycode"
    ))),
    "mbox: messages": ("a.mbox", 1000, lambda n: f"From a Mon Jan 1 10:00:00 2024\n{mail()}" * n),
    "calendar: depth": ("a.ics", 5000, lambda n: calendar(event("BEGIN:VALARM\n" * n + "END:VALARM\n" * n))),
    "calendar: guests": ("a.ics", 10_000, lambda n: calendar(event(numbered("ATTENDEE:a{}\n", n)))),
    "calendar: folded lines": ("a.ics", 100_000, lambda n: calendar(event("DESCRIPTION:a" + "\n a" * n))),
    "calendar: a zone of many rules": (
        "a.ics", 500, lambda n: calendar(zone(*["FREQ=YEARLY"] * n), _zoned_events(n)),
    ),
    "calendar: a zone that changes each second": (
        "a.ics", 100, lambda n: calendar(zone("FREQ=SECONDLY"), _zoned_events(n)),
    ),
    "calendar: series that never recur": (
        "a.ics", 20, lambda n: _series("FREQ=MONTHLY;BYMONTH=2;BYMONTHDAY=30", n),
    ),
    "PDF: pages": ("a.pdf", 3000, lambda n: pdf(shown("Hello"), n)),
    "PDF: operators": ("a.pdf", 20_000, lambda n: pdf(b"".join(shown(f"word {k}") for k in range(n)))),
    "PDF: pages that share a stream": ("a.pdf", 300, lambda n: pdf(shown("Hello " * 20) * 30 * n, n)),
    "zip: files": ("a.zip", 2000, lambda n: zipped({f"{k}.md": "Hello" for k in range(n)})),
    "zip: tables of one name": (
        "a.zip", 2000, lambda n: zipped({f"{k}/a.csv": f"id,content\n1,Hello {k}\n" for k in range(n)}),
    ),
    "zip: exports": (
        "a.zip", 1000, lambda n: zipped({f"{k}/manifest.json": "corememory-export" for k in range(n)}),
    ),
    "zip: rows, a long name": (
        "a.zip", 3000, lambda n: zipped({"a/" * 10 * n + "a.csv": "content\n" + numbered("a{}\n", n)}),
    ),
    "zip: zips": ("a.zip", 500, lambda n: zipped({f"{k}.zip": zipped({"a.md": f"a{k}"}) for k in range(n)})),
    "zip: deflate": ("a.zip", 10**6, lambda n: zipped({"a.txt": "word " * n})),
    "zip: bzip2": ("a.zip", 10**6, lambda n: zipped({"a.txt": "word " * n}, zipfile.ZIP_BZIP2)),
    "zip: LZMA": ("a.zip", 10**6, lambda n: zipped({"a.txt": "word " * n}, zipfile.ZIP_LZMA)),
}  # fmt: skip
"""For each, the file's name and the larger count of whatever it has many of."""
