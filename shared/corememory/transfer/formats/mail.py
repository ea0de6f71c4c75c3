"""Mail, as mbox or eml. Only what the owner sent, less what it quotes, is the owner's words."""

import email.errors
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from email.header import decode_header
from email.message import EmailMessage, Message
from email.parser import BytesHeaderParser
from email.utils import parseaddr, parsedate_to_datetime
from itertools import chain, pairwise

from corememory.base.errors import InvalidInput
from corememory.base.text import stable_hash
from corememory.transfer.formats.dates import as_time, read_time
from corememory.transfer.formats.decoding import Text, guess_code_page, text_of, unicode_encoding
from corememory.transfer.formats.html import html_text
from corememory.transfer.formats.items import (
    Former,
    Item,
    Notice,
    Record,
    Skipped,
    Unreadable,
    cut_off,
    one_record,
)
from corememory.transfer.formats.limits import MAX_WHOLE, MB, lines_of
from corememory.transfer.formats.mail_names import any_means, purpose_of
from corememory.transfer.formats.mime import MAX_HEADER, parse_mail
from corememory.transfer.formats.quoting import is_surely_quoted, quoted_lines, split_body
from corememory.transfer.importing.options import ImportOptions, character_set
from corememory.transfer.importing.sources import File

_SEPARATOR = re.compile(rb"From \S+ .*\d\d:\d\d.*\s*")
_HEADER = re.compile(rb"[!-9;-~]+:")
_USUAL_SEPARATOR = re.compile(rb"From \S+ +\w{3} \w{3} +\d\d? \d\d:\d\d[\w:+ -]{0,20} \d{4}[\w+ -]{0,20}\s*")
_YEAR = re.compile(rb"\b(?:19|20)\d\d\b")
_MAX_LINES = 2_000_000
_MAX_BODY = 10 * MB


def is_mailbox(head: bytes) -> bool:
    first, _, rest = head.partition(b"\n")
    return bool(_SEPARATOR.fullmatch(first) and _HEADER.match(rest))


def read(file: File, options: ImportOptions) -> Iterator[Item]:
    mine = {address.lower() for address in options.me} | _senders_of_sent_mail(file)
    if not mine:
        yield Notice("All mail counts as others' words, since your address is not known. Give it with --me.")
    for place, data, last in _messages(file):
        yield from one_record(place, data, _read, last, mine, options, file.tick)


def _messages(file: File) -> Iterator[tuple[str, bytes, bool]]:
    """Each message with its place, and whether it is the last. Python's `mailbox` cannot read in a zip."""
    head = file.head()
    # Text with a mark, or with the line ends of an old Mac, is first made into what a mail program writes.
    encoding = unicode_encoding(head) or (None if b"\n" in head else text_of(file).encoding)
    with file.open() if encoding is None else io.BytesIO(Text(file, encoding).whole().encode()) as stream:
        lines: list[bytes] = []
        place, size, count = "", 0, 0
        for (number, line), (_, following) in pairwise(chain(lines_of(stream), [(0, b"")])):
            if line.startswith(b"From ") and file.suffix != ".eml" and _separates(line, following, not lines):
                if lines:
                    yield place, b"".join(lines), False
                count += 1
                lines, size, place = [], 0, f"message {count} (line {number})"
            elif lines or line.strip():
                if not (lines or count or _HEADER.match(line) or line.startswith(b"From ")):
                    raise Unreadable("It is not mail: it does not start with a `From ` line or a header.")
                lines.append(line[1:] if count and line.startswith(b">From ") else line)
                size += len(line)
                _check_size(size, len(lines))
        yield place, b"".join(lines), True


def _separates(line: bytes, following: bytes, first: bool) -> bool:
    """Not every program escapes a line of text that starts with `From `."""
    if not _SEPARATOR.fullmatch(line):
        return False
    return first or bool(
        _USUAL_SEPARATOR.fullmatch(line) or (_YEAR.search(line) and _HEADER.match(following))
    )


def _check_size(size: int, lines: int) -> None:
    if size > MAX_WHOLE:
        raise Unreadable(f"It holds a message larger than {MAX_WHOLE // MB} MB, the limit.")
    if lines > _MAX_LINES:
        raise Unreadable(f"It holds a message of more than {_MAX_LINES:,} lines, the limit.")


def _senders_of_sent_mail(file: File) -> set[str]:
    """The owner's addresses, from mail that Gmail labels as sent or that lies in a folder named so."""
    names = {part.lower().removesuffix(file.suffix) for part in (file.home, *file.path.parts)}
    all_sent = any_means("sent", names)
    found = set()
    for _, data, _ in _messages(file):
        if all_sent or b"X-Gmail-Labels" in data[:4096]:
            headers = BytesHeaderParser().parsebytes(data[:65536])
            if all_sent or any_means("sent", _labels(headers)):
                with suppress(RecursionError):
                    found.add(parseaddr(str(headers["From"] or "")[:MAX_HEADER])[1].lower())
    return found - {""}


def _labels(message: Message) -> list[str]:
    """Gmail writes them in UTF-8, either as it is or as encoded words."""
    raw = next((value for name, value in message.raw_items() if name.lower() == "x-gmail-labels"), "")
    text = " ".join(raw[:MAX_HEADER].encode(errors="surrogateescape").decode(errors="replace").split())
    with suppress(email.errors.HeaderParseError):
        words = (word for word, _ in decode_header(text))
        text = "".join(word if isinstance(word, str) else word.decode(errors="replace") for word in words)
    return text.split(",")


def _read(
    place: str, data: bytes, last: bool, mine: set[str], options: ImportOptions, tick: Callable[[], None]
) -> Iterator[Item]:
    _check_size(len(data), data.count(b"\r"))
    message = parse_mail(data, tick)
    unclosed = any(isinstance(d, email.errors.CloseBoundaryNotFoundDefect) for d in message.defects)
    if last and (unclosed or not re.search(rb"\n\r?\n", data)):
        raise cut_off("its last message is not whole")
    raw = {name.lower(): value for name, value in message.raw_items()}
    id = raw.get("message-id", "").strip()
    if any_means("discarded", _labels(message)):
        yield Skipped("mail in spam or trash", key=("mail", id, "own"))
        return
    if "from" not in raw:
        raise InvalidInput("It has no `From` header.")
    name, address = parseaddr(_header(message, "From", options))
    subject = _header(message, "Subject", options)
    body = _body(message, options)
    purpose = purpose_of(subject, in_thread="in-reply-to" in raw or "references" in raw)
    own, earlier = split_body(body, tick, purpose)
    if purpose == "forward" and not earlier and not _has_attached_mail(message):
        own, earlier = "", own
        if earlier and address.lower() in mine:
            yield Notice("A forward that does not show where your own words end counts as others' words.")
    sent = _sent_at(raw.get("date"), options)
    id = id or stable_hash(address, subject, str(sent), split_body(body, tick, None)[0])
    thread = (raw.get("references", "").split() or raw.get("in-reply-to", "").split() or [id])[0]
    # An earlier message in a reply is in the mailbox already. One that was passed on may be nowhere else.
    texts = {"own": own, "forwarded": "" if purpose == "reply" and is_surely_quoted(earlier) else earlier}
    whole = ("mail", id, "own")
    formerly = {
        "own": Former(),
        "forwarded": Former(within=whole) if own else Former(whole, fragments=(whole,)),
    }
    if not any(texts.values()):
        yield Skipped("mail with no text of its own", key=whole)
    elif earlier != texts["forwarded"] or quoted_lines(body) > quoted_lines(earlier):
        yield Skipped("the text that a mail quotes")
    yield Skipped("an attachment or further part of a mail", _unread_parts(message, _body_part(message)))
    for part, text in texts.items():
        if text:
            by_me = part == "own" and address.lower() in mine
            context = {
                "conversation_id": f"mail-{stable_hash(ascii(thread))}",
                "role": "user" if by_me else "other",
                "speaker": (name or address)[:200] or None if part == "own" else None,
            }
            fields = {"content": text, "title": subject, "type": "email", "created_at": sent}
            yield Record(place, ("mail", id, part), fields | {"context": context}, former=formerly[part])


def _has_attached_mail(message: EmailMessage) -> bool:
    return any(part.get_content_type() == "message/rfc822" for part in message.walk())


def _unread_parts(part: Message, body: Message | None, repeats: bool = False) -> int:
    """An attached mail is one part. The same text in another form, such as HTML, is none."""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        repeats = repeats or part.get_content_subtype() == "alternative"
        inner = (each for each in part.get_payload() if isinstance(each, Message))
        return sum(_unread_parts(each, body, repeats) for each in inner)
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return int(part is not body and not (repeats and is_text and not part.get_filename()))


def _sent_at(header: str | None, options: ImportOptions) -> datetime | None:
    with suppress(ValueError):
        # The mail parser ignores AM and PM, which are not in the standard.
        if header and not re.search(r"\d ?[AP]M\b", header, re.IGNORECASE):
            return as_time(parsedate_to_datetime(header), options)
    return read_time(header, options, "Date")


def _header(message: EmailMessage, name: str, options: ImportOptions) -> str:
    raw = next((value for key, value in message.raw_items() if key.lower() == name.lower()), "")
    if raw.isascii():
        return str(message[name] or "")
    return " ".join(_decode(raw.encode(errors="surrogateescape"), None, options).split())


def _body_part(message: EmailMessage) -> Message | None:
    return message.get_body(("plain", "html"))


def _body(message: EmailMessage, options: ImportOptions) -> str:
    part = _body_part(message)
    payload = part.get_payload(decode=True) if part is not None else None
    if part is None or not isinstance(payload, bytes):
        return ""
    if len(payload) > _MAX_BODY:
        raise InvalidInput(f"Its text is larger than {_MAX_BODY // MB} MB, the limit for one message.")
    text = _decode(payload, part.get_content_charset(), options)
    return html_text(text) if part.get_content_subtype() == "html" else text


def _decode(data: bytes, declared: str | None, options: ImportOptions) -> str:
    """Mail often names the wrong character set, or none. Text that is valid UTF-8 by chance is rare."""
    declared = "cp1252" if declared == "iso-8859-1" else declared and character_set(declared)
    for encoding in (declared, "utf-8") if data.isascii() else ("utf-8", declared, options.encoding):
        with suppress(UnicodeError, LookupError):
            if encoding:
                return data.decode(encoding)
    try:
        return data.decode(guess_code_page(data))
    except Unreadable as error:
        raise InvalidInput(error.message) from None
