"""Cutting a message into memories that, joined again, are exactly the message."""

import re
from collections import deque
from collections.abc import Mapping
from typing import Any, Literal

from corememory.base.shapes import Shape
from corememory.base.times import Time
from corememory.memories.memory import MAX_CONTENT, Draft, Memory

MAX_CHUNK = 7_000
MIN_CHUNK = 4_200
"""Large enough that the longest message fits one batch of memories."""
_BREAKS = [re.compile(pattern) for pattern in (r"\n\s*\n", r"\n", r"[.!?]\s+|[。！？]", r"\s")]
_VISIBLE = re.compile(r"[^\s\u200b\ufeff\x00]")

ORIGIN = "message"
MessageRole = Literal["user", "assistant", "other", "system", "tool"]


class Origin(Shape):
    """`metadata.message` of a chunk: what its message had that a memory has no field for."""

    id: str | None = None
    role: MessageRole | None = None
    at: Time | None = None
    part: int = 0
    text: bool = False
    """It came as `text`, not as one of `messages`."""


def split_text(text: str) -> list[str]:
    """Contiguous slices, cut at a paragraph, line, sentence or word where there is one. None is blank."""
    chunks: list[str] = []
    start = 0
    while visible := _VISIBLE.search(text, start):
        end = _cut(text, start) if visible.end() <= start + MIN_CHUNK else _cut(text, visible.start())
        end = end if _VISIBLE.search(text, end) else len(text)
        if end - start > MAX_CONTENT:
            raise ValueError(f"has a run of white space too long for a memory of {MAX_CONTENT:,} characters")
        chunks.append(text[start:end])
        start = end
    return chunks


def message_drafts(
    chunks: list[str], origin: Origin, context: Mapping[str, Any], **fields: Any
) -> list[Draft]:
    """A draft for each chunk of one message. `context` has the first one's turn; `fields` are Draft's."""
    # A system prompt or a tool's output only repeats what is known, as the assistant does.
    role = "assistant" if origin.role in ("system", "tool") else origin.role or "user"
    own = fields.get("metadata") or {}
    return [
        Draft.parse(
            fields
            | {
                "content": chunk,
                "context": {**context, "role": role, "turn": context["turn"] + part},
                "metadata": own | {ORIGIN: _stored(origin.model_copy(update={"part": part}))},
            }
        )
        for part, chunk in enumerate(chunks)
    ]


def origin_of(memory: Memory) -> Origin:
    """A memory that was not ingested, or whose metadata was rewritten, is a message by itself."""
    try:
        return Origin.model_validate((memory.metadata or {}).get(ORIGIN, {}))
    except ValueError:
        return Origin()


def writers_metadata(memory: Memory) -> dict[str, Any] | None:
    """Without the origin that the server added."""
    added = ORIGIN if memory.source.origin in ("ingest", "import") else None
    items = (memory.metadata or {}).items()
    return {name: value for name, value in items if name != added or not isinstance(value, dict)} or None


def is_system(memory: Memory) -> bool:
    """A system prompt or a tool's output. It is kept with its conversation, and nobody said it."""
    return memory.role == "assistant" and origin_of(memory).role in ("system", "tool")


def _stored(origin: Origin) -> dict[str, Any]:
    return origin.model_dump(mode="json", exclude_defaults=True)


def _cut(text: str, start: int) -> int:
    if len(text) - start <= MAX_CHUNK:
        return len(text)
    for pattern in _BREAKS:
        if last := deque(pattern.finditer(text, start + MIN_CHUNK, start + MAX_CHUNK), maxlen=1):
            return last[0].end()
    return start + MAX_CHUNK
