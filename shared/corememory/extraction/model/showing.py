"""Memories as a model is shown them."""

from collections.abc import Sequence
from dataclasses import dataclass

from corememory.memories.memory import Memory

EARLIER_TURN = 400
"""The characters shown of a turn that is only context."""


@dataclass(frozen=True)
class Piece:
    """A memory's content, or a stretch of a long one."""

    memory: Memory
    text: str
    before: Sequence[Memory] = ()
    """The turns before it in its conversation, oldest first."""


def day_of(memory: Memory) -> str:
    return memory.created_at.astimezone(memory.zone).date().isoformat()


def weekday_of(memory: Memory) -> str:
    return f"{memory.created_at.astimezone(memory.zone):%A}"


def speaker_of(memory: Memory) -> str:
    """`user` for the owner."""
    named = memory.context.speaker if memory.context and memory.role == "other" else None
    # Someone else who is called "user" must not pass for the owner.
    return named if named and named.strip().lower() != "user" else memory.role


def authorship(memory: Memory) -> dict[str, str]:
    """What marks a text as other than the owner's own note or message."""
    by = {} if memory.role == "user" else {"by": speaker_of(memory)}
    return by | ({} if memory.type in ("note", "conversation") else {"type": memory.type})


def as_context(turn: Memory) -> dict[str, str]:
    """An assistant's question comes at the end of its turn, and a person's subject at the start."""
    text = turn.content[-EARLIER_TURN:] if turn.role == "assistant" else turn.content[:EARLIER_TURN]
    return {"by": speaker_of(turn), "text": text}
