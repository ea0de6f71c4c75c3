"""What search keeps of a memory: passages, each with its terms and the text to embed."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from corememory.language.terms import terms
from corememory.memories.episodes.chunks import is_system
from corememory.memories.memory import Memory
from corememory.memories.recalled import without_recalled
from corememory.search.vocabulary import cue

PASSAGE = 1000
"""The most characters in a passage: about what the smallest embedder reads."""
MAX_TERMS = 1000
MAX_MEMORY_TERMS = 20_000
"""Each is an index entry, and those of a memory's old and new text must fit one Firestore commit."""
MAX_NOTES = 12_000
ASKS, DATED, PERSONAL, NAMING, DEED = "#asks", "#dated", "#personal", "#naming", "#deed"
USERS_VOICE = "#user"
SYSTEM = "#system"
"""Marks a system or tool message, and begins each of its terms, so that an ordinary search never reads it."""
_NAME_WITHIN = re.compile("[a-z] [A-Z][a-z]")
_BREAKS = [re.compile(mark) for mark in (r"\n\s*\n", r"[.!?]\s+|[。！？\n]", r"[\s，、]")]


@dataclass(frozen=True)
class PassageText:
    """`start` and `end` are offsets in the content. Both are 0 for a passage of the memory's other fields."""

    start: int
    end: int
    terms: list[str]
    frequencies: list[int]
    length: int
    text: str
    """Empty if it is to have no vector."""


def passages(memory: Memory) -> list[PassageText]:
    """At least one passage. The title counts in each; the other fields join the first if they fit."""
    notes, own = _notes(memory), without_recalled(memory).content
    stretches = [(start, end, own[start:end]) for start, end in spans(own) if own[start:end].strip()]
    stretches = stretches or [(0, 0, "")]
    start, end, first = stretches[0]
    if len(first) + len(notes) <= PASSAGE:
        stretches[0] = start, end, f"{first}\n{notes}"
    elif notes:
        stretches += [(0, 0, notes[start:end]) for start, end in spans(notes)]
    found = []
    for start, end, body in stretches:
        text = f"{memory.title or ''}\n{body}".strip()
        counts = Counter(terms(text))
        kept = dict(counts.most_common(min(MAX_TERMS, MAX_MEMORY_TERMS // len(stretches))))
        if is_system(memory) or not text:
            kept, text = {SYSTEM + term: count for term, count in kept.items()} | {SYSTEM: 1}, ""
        else:
            kept |= dict.fromkeys(_marks(memory, body), 1)
        found.append(PassageText(start, end, list(kept), list(kept.values()), counts.total(), text))
    return found


def speaker_term(term: str) -> str:
    """Stands among the terms of what was said by someone whose name has this term."""
    return f"@{term}"


def voice_of(memory: Memory) -> str | None:
    """Whose turn it is, where a search may want that one's alone: the user's, or a named speaker's."""
    if memory.context is None:
        return None
    unnamed = USERS_VOICE if memory.role == "user" else None
    return next(iter(terms(memory.context.speaker or "")), unnamed)


def spans(text: str, size: int = PASSAGE) -> Iterator[tuple[int, int]]:
    """Cut a text into stretches of at most `size`: at a paragraph if it can, else a sentence, else a word."""
    start = 0
    while len(text) - start > size:
        cuts = ([m.end() for m in mark.finditer(text, start + size // 2, start + size)] for mark in _BREAKS)
        end = next((found[-1] for found in cuts if found), start + size)
        yield start, end
        start = end
    yield start, len(text)


def _marks(memory: Memory, text: str) -> list[str]:
    """Terms that no word can equal, which tell the ranking about a turn of a conversation."""
    if memory.context is None:
        return []
    marks = {
        ASKS: "?" in text or "？" in text,
        DATED: cue("dated").search(text),
        PERSONAL: cue("first_person").search(text),
        NAMING: _NAME_WITHIN.search(text),
        DEED: cue("deed").search(text),
    }
    speaker = terms(memory.context.speaker or "")
    return [*map(speaker_term, speaker), *(mark for mark, applies in marks.items() if applies)]


def _notes(memory: Memory) -> str:
    """What the memory's other fields say that its content does not."""
    fields = [memory.tags, memory.related_entities, memory.path, memory.location, memory.ai_interpretation]
    values = dict.fromkeys(_strings([*fields, memory.structured_content]))
    return "\n".join(value for value in list(values)[:500] if value not in memory.content)[:MAX_NOTES]


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        # Firestore returns a map's keys in any order, and the same memory must give the same passages.
        yield from _strings([value[key] for key in sorted(value)])
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)
