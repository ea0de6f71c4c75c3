"""What the chat exports share: a conversation becomes one memory a turn."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from corememory.base.errors import InvalidInput
from corememory.base.text import excerpt
from corememory.memories.episodes.chunks import split_text
from corememory.memories.memory import Role
from corememory.transfer.formats.items import Item, Record, Skipped

LEFT_BEHIND = "a turn that was edited or tried again"
NOT_SPOKEN = "a picture, a tool's call or result, or a model's reasoning"
_MAX_ID = 1000
_MAX_TITLE = 300


@dataclass(frozen=True)
class Turn:
    id: str
    role: Role
    text: str
    at: datetime | None
    title: str | None = None


def checked_id(id: str) -> str:
    """An id is repeated for each part of what it names."""
    if len(id) > _MAX_ID:
        raise InvalidInput(f"It has an id of more than {_MAX_ID:,} characters.")
    return id


def conversation(
    place: str, service: str, id: str, title: object, started: datetime | None, turns: Iterable[Turn]
) -> Iterator[Item]:
    """A turn with no time takes that of the one before. The title is a model's, so it is only metadata."""
    spoken = [turn for turn in turns if turn.text.strip()]
    if not spoken:
        yield Skipped("a conversation with no text")
    id, at, number = checked_id(id), started, 0
    for turn in spoken:
        at = turn.at or at
        speaker = service if turn.role == "assistant" else None
        turn_id, name = checked_id(turn.id), isinstance(turn.title, str) and excerpt(turn.title, _MAX_TITLE)
        for part, chunk in enumerate(split_text(turn.text)):
            metadata = {"conversation_title": str(title)} if title and number == 0 else {}
            fields = {
                "content": chunk,
                "title": name or None,
                "type": "conversation",
                "created_at": at,
                "context": {"conversation_id": id, "turn": number, "role": turn.role, "speaker": speaker},
                "metadata": metadata | ({"message": {"part": part}} if part else {}) or None,
            }
            number += 1
            yield Record(f"{place}, turn {number}", (service, id, turn_id, str(part)), fields)


def branch_to(leaf: str | None, parents: Mapping[str, Any]) -> list[str]:
    """The ids from the root to a leaf. Other branches are edits and retries that were left behind."""
    branch: dict[str, None] = {}
    while leaf is not None and leaf in parents and leaf not in branch:
        branch[leaf] = None
        leaf = parents[leaf]
    return list(reversed(branch))
