"""The `suggestion_id`. It carries the offers and the note's trace, so that suggesting stores nothing."""

import base64
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from corememory.base.errors import NotFound
from corememory.base.slices import slices
from corememory.base.text import stable_hash
from corememory.templates.learning import MAX_WORDS, SKETCH_BITS
from corememory.templates.state import Lesson

VALID_FOR = timedelta(days=30)
_CHECK = 5


@dataclass(frozen=True)
class SuggestionToken:
    lesson: Lesson
    memory_id: str = ""


def encode_token(uid: str, token: SuggestionToken) -> str:
    lesson = token.lesson
    head = f"{lesson.sensitive:02x}{int(lesson.at.timestamp()):010x}"
    parts = (head, lesson.id, lesson.note, lesson.kind, lesson.words, lesson.sketch, "".join(lesson.offered))
    body = b"".join(bytes([len(part) // 2]) + bytes.fromhex(part) for part in parts)
    body += token.memory_id.encode()
    return "s" + base64.urlsafe_b64encode(_check(uid, body) + body).decode().rstrip("=")


def decode_token(uid: str, suggestion_id: str, now: datetime) -> SuggestionToken:
    """Raises `NotFound` for an id that is damaged, too old, or another user's."""
    try:
        token = _unpack(base64.urlsafe_b64decode(suggestion_id[1:] + "=="))
        if now - VALID_FOR < token.lesson.at and suggestion_id == encode_token(uid, token):
            return token
    except (ValueError, IndexError, OverflowError):
        pass
    raise NotFound(
        f"There is no such suggestion. Pass a whole `suggestion_id` of the last {VALID_FOR.days} days."
    )


def _unpack(packed: bytes) -> SuggestionToken:
    rest, parts = packed[_CHECK:], []
    for longest in (6, 6, 3, 4, 2 * MAX_WORDS, 1 + SKETCH_BITS // 8, 80):
        size = min(rest[0], longest)
        parts.append(rest[1 : 1 + size].hex())
        rest = rest[1 + size :]
    head, id, note, kind, words, sketch, offered = parts
    lesson = Lesson(
        id=id,
        at=datetime.fromtimestamp(int(head[2:], 16), UTC),
        sensitive=head[:2] != "00",
        note=note,
        kind=kind,
        words=words,
        sketch=sketch,
        offered=list(slices(offered, 8)),
    )
    return SuggestionToken(lesson, rest.decode())


def _check(uid: str, body: bytes) -> bytes:
    """Catches slips, and is no secret: whoever may record a choice may teach what they like in any case."""
    return bytes.fromhex(stable_hash(uid, body.hex()))[:_CHECK]
