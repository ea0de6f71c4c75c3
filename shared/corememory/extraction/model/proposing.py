"""The prompt by which the model proposes claims, and the way from its reply to proposals."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import Field, ValidationError

from corememory.base.shapes import Shape
from corememory.base.times import parse_time
from corememory.extraction.claim import Reading
from corememory.extraction.model.replies import items_in, prompt_for
from corememory.extraction.predicates import PREDICATES
from corememory.memories.memory import Aspect, EntityType, Memory, Proposal
from corememory.ports.model import Cause, Prompt

INSTRUCTIONS = f"""\
You keep a record of lasting facts for the owner of some notes and messages. List what each item of \
`memories` states. An item with `by` was said by that other person, not by the owner.

For each fact give:
- ref: the item's ref.
- quote: the sentence that states it, copied letter for letter from the item's text.
- subject: "user" for the owner, or else the name of whom it is about. What is true of a relative, friend \
or colleague is not true of the owner.
- predicate: one of {", ".join(PREDICATES)}; or, if none fits, a short verb in snake case.
- object: a few words copied from the quote, in its own language.
- aspect, and object_type if the object is a named thing ("none" if not).
- ends: true only if the text says that this has stopped being so.
- since: the day on which it began or will happen, as YYYY-MM-DD, counted from the item's date; "" if \
unsaid.

For example, "I quit Halden Mills, and my uncle Per took up curling. Should I try it?" states three \
facts: (user, works_at, Halden Mills) with ends true, (user, related_to, Per) and (Per, has_hobby, \
curling).

Leave out questions, wishes, guesses, jokes and passing remarks. Add nothing from your own knowledge. An \
item may state no lasting fact."""


class Proposed(Shape):
    ref: int
    quote: str
    subject: str
    predicate: str
    object: str
    aspect: str = Field("", json_schema_extra={"enum": [*get_args(Aspect)]})
    object_type: str = Field("", json_schema_extra={"enum": ["none", *get_args(EntityType)]})
    ends: bool = False
    since: str = ""


class Refusal(Reading):
    """The reading of a memory on which a working model fails. It is tried again when its text changes."""

    refused: Cause


@dataclass(frozen=True)
class Piece:
    """A memory's content, or a stretch of a long one."""

    memory: Memory
    text: str


def day_of(memory: Memory) -> str:
    return memory.created_at.astimezone(memory.zone).date().isoformat()


def speaker_of(memory: Memory) -> str:
    """`user` for the owner."""
    named = memory.context.speaker if memory.context and memory.role == "other" else None
    # Someone else who is called "user" must not pass for the owner.
    return named if named and named.strip().lower() != "user" else memory.role


def claims_prompt(pieces: Sequence[Piece]) -> Prompt:
    memories = [{"ref": ref, **_shown(piece)} for ref, piece in enumerate(pieces, 1)]
    return prompt_for(INSTRUCTIONS, {"memories": memories}, "claims", Proposed)


def proposals_in(reply: str, pieces: Sequence[Piece]) -> Iterator[tuple[Memory, Proposal]]:
    """Each proposal with the memory that it cites. None has met the verifier yet."""
    for item in items_in(reply, "claims", Proposed):
        if 1 <= item.ref <= len(pieces):
            memory = pieces[item.ref - 1].memory
            with suppress(ValidationError):
                yield memory, Proposal.model_validate(_fields(item, memory))


def _shown(piece: Piece) -> dict[str, str]:
    memory = piece.memory
    by = {} if memory.role == "user" else {"by": speaker_of(memory)}
    return {"date": day_of(memory), **by, "text": piece.text}


def _fields(item: Proposed, memory: Memory) -> dict[str, Any]:
    fields = item.model_dump(include={"quote", "subject", "predicate", "object", "ends"})
    if item.aspect in get_args(Aspect):
        fields["aspect"] = item.aspect
    if item.object_type in get_args(EntityType):
        fields["object_type"] = item.object_type
    # The item's own date adds nothing, and would move the claim back to midnight.
    if len(item.since) == len("2000-01-01") and item.since != day_of(memory):
        with suppress(ValueError):
            fields["valid_from"] = parse_time(item.since).replace(tzinfo=memory.zone)
    return fields
