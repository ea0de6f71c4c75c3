"""The prompt for the prose, and the checks that each of its notes must pass."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, get_args

import orjson
from pydantic import Field

from corememory.base.settings import Judge
from corememory.base.shapes import Shape
from corememory.base.text import excerpt
from corememory.extraction.claim import MAX_QUOTE, USER
from corememory.extraction.derive import derive
from corememory.extraction.model.judging import Ask, Check, judge
from corememory.extraction.model.replies import invents, items_in, prompt_for
from corememory.extraction.model.showing import day_of
from corememory.language.delicate import is_delicate
from corememory.language.terms import terms
from corememory.memories.memory import Memory
from corememory.overview.prose import PERSONALITY, Note, NoteKind, names
from corememory.ports.model import Prompt

SHOWN = 500
"""The characters of each memory that the model sees."""
MIN_QUOTE = 8
ROOM: dict[str, tuple[int, int]] = {
    "summary": (8, 240), "pattern": (3, 160), "focus_area": (5, 80), "theme": (5, 60),
    "communication_note": (2, 160), "significance": (5, 160), "trait": (5, 40), "value": (5, 40),
    "communication_style": (1, 120), "working_style": (1, 120),
}  # fmt: skip
"""How many notes of each kind are kept, and the most characters in one."""
_FACTUAL = ("summary", "pattern")
"""The other kinds are judgements, which may rightly use none of the owner's words."""
INSTRUCTIONS = """\
Describe the owner of these memories to an assistant that is about to work with them. `stated` is what \
they have said about themselves outright, and it overrules the memories. Where memories disagree, the \
later one holds.

Write short notes in the third person, in the language of the memories, and keep close to their words. \
Each has a kind, its text, the ref of the one memory that best supports it, and a quote: some words \
copied letter for letter from that memory. The kinds are:
- summary: up to 8 sentences, one to a note, that read well in order. The first three say who the owner \
is.
- pattern: something that they do again and again. focus_area: what takes their attention. theme: a \
subject that recurs, in a word or two.
- trait, value: one or two words each. communication_style, working_style: one phrase each.
- communication_note: how they like to be spoken to.
- significance: for a memory with a weight, why it matters.

Put nothing in a note that its one memory does not support: few notes are better than guesses. What is \
true of other people is not true of the owner. Say nothing of health, money, law, religion, sexuality or \
residency."""


class Drafted(Shape):
    kind: str = Field(json_schema_extra={"enum": [*get_args(NoteKind)]})
    ref: int
    quote: str
    text: str


def prose_prompt(memories: Sequence[Memory], stated: Mapping[str, Any]) -> Prompt:
    shown = [
        {"ref": ref, "date": day_of(memory), "text": memory.content[:SHOWN]}
        | ({} if memory.priority_score is None else {"weight": memory.weight})
        for ref, memory in enumerate(memories, 1)
    ]
    return prompt_for(INSTRUCTIONS, {"stated": stated, "memories": shown}, "notes", Drafted)


def notes_in(reply: str, memories: Sequence[Memory], stated: Mapping[str, Any]) -> list[Note]:
    """The notes that quote the memory which they cite, and bring in no name or number of their own."""
    source = " ".join([orjson.dumps(stated).decode(), *(memory.content[:SHOWN] for memory in memories)])
    known = set(terms(source))
    notes: dict[tuple[str, str], Note] = {}
    kept: Counter[str] = Counter()
    for draft in items_in(reply, "notes", Drafted):
        most, length = ROOM.get(draft.kind, (0, 0))
        if kept[draft.kind] == most or not 1 <= draft.ref <= len(memories):
            continue
        memory, quote, text = memories[draft.ref - 1], draft.quote.strip(), excerpt(draft.text, length)
        if not text or (draft.kind, text.casefold()) in notes or not _quotes(memory, quote):
            continue
        adrift = draft.kind in _FACTUAL and not _echoes(text, memory, known)
        adrift |= _scripts(text).isdisjoint(_scripts(memory.content))
        if not (adrift or invents(text, source) or _misplaced(text, memory)):
            kept[draft.kind] += 1
            notes[draft.kind, text.casefold()] = Note.model_validate(
                {"kind": draft.kind, "text": text, "memory_id": memory.id, "quote": quote[:MAX_QUOTE]}
            )
    return list(notes.values())


def supported_notes(
    ask: Ask,
    notes: Sequence[Note],
    memories: Sequence[Memory],
    stated: Mapping[str, Any],
    by: Judge,
    ignore: Sequence[str] = (),
) -> list[Note]:
    """Those that the judge supports. With no judge, a note on the owner's life must keep to their words."""
    texts = {memory.id: memory.content[:SHOWN] for memory in memories}
    if by == "rules":
        ours = {"user", "owner", *terms(orjson.dumps(stated).decode())}
        return [
            note
            for note in notes
            if note.kind in PERSONALITY
            or ours.union(terms(texts[note.memory_id])).issuperset(terms(note.text))
        ]
    checks = [
        Check(
            text=texts[note.memory_id],
            subject=USER,
            predicate=f"note_{note.kind}",
            object=note.text,
            statement=note.text,
        )
        for note in notes
    ]
    verdicts = judge(ask, checks, ignore)
    return [note for note, verdict in zip(notes, verdicts, strict=True) if verdict == "supported"]


def _scripts(text: str) -> set[str]:
    return {unicodedata.name(letter, "").partition(" ")[0] for letter in set(text) if letter.isalpha()}


def _quotes(memory: Memory, quote: str) -> bool:
    return quote in memory.content and len(quote) >= min(MIN_QUOTE, len(memory.content.strip()))


def _echoes(text: str, memory: Memory, known: set[str]) -> bool:
    """Whether a sentence shares a word with its memory, and a third of its words with all the inputs."""
    said = set(terms(text)) - {"user", "owner"}
    return not said.isdisjoint(terms(memory.content[:SHOWN])) and 3 * len(said & known) >= len(said)


def _misplaced(text: str, memory: Memory) -> bool:
    """Whether a note is delicate, or takes what the memory says of someone else without naming them."""
    claims = derive(memory).claims
    own = {claim.object_key for claim in claims if claim.subject_key == USER}
    return is_delicate(text) or any(
        names(text, claim.object) and not names(text, claim.subject)
        for claim in claims
        if claim.object_key not in own
    )
