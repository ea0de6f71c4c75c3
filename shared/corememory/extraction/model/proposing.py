"""The prompt by which the model proposes claims, and the way from its reply to findings."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, get_args

from pydantic import Field, ValidationError

from corememory.app.definition import NO_APP, AppDefinition
from corememory.base.shapes import Shape
from corememory.base.times import parse_time
from corememory.extraction.claim import Claim
from corememory.extraction.model.app_prompts import for_proposing
from corememory.extraction.model.replies import items_in, prompt_for
from corememory.extraction.model.showing import Piece, as_context, authorship, day_of, weekday_of
from corememory.extraction.predicates import PREDICATES
from corememory.extraction.reading import Finding
from corememory.memories.filter_keys import conversation_of
from corememory.memories.memory import Aspect, AsText, EntityType, Memory
from corememory.ports.model import Prompt

INSTRUCTIONS = f"""\
You keep a record of facts about the owner of some notes and chat messages, and about the people in their \
life. List what each item of `memories` tells you that is worth knowing later, in whatever language or \
spelling it is written. A fact counts also when it is given in passing, inside a request or as a bare \
answer to the turn before.

Items are in order of time, and those with the same `chat` are one conversation. `before` holds turns that \
came just before an item, and `known` holds facts already on record. Both only help you to understand the \
items: take no fact from them. An item with `by` was said by that person, and says nothing of the owner.

For each fact give:
- ref: the item's ref.
- quote: the sentence or two that state it, copied letter for letter from the item's text.
- subject: "user" for the owner. For anyone else, their name if the item or the turns before give it, or \
else a word such as "sister".
- predicate: one of {", ".join(PREDICATES)}; or, if none fits, a short name in snake case. Reuse the \
predicate of a known fact of the same kind. `name` is the owner's own name, `preferred_name` what they like \
to be called, and `lives_in` their town today. A sport, game, instrument or craft that they \
pursue is `plays` or `has_hobby`. `asks_to_forget` is a request to forget a topic.
- object: the value alone, in as few words as name it, copied from the quote in its own language and \
spelling.
- statement: the fact as one short sentence, such as "The user keeps bees.", in the item's language.
- ends: true if the item says that this has stopped being so, or that a plan or a task is done.
- replaces: if the item ends, corrects or takes the place of a known fact, or of one from an earlier item, \
that fact's object exactly; otherwise "". A second pet, child or hobby replaces nothing. If an \
ending does not name what ends, as in "I left", give the word that ends it as the object.
- detail: for related_to, what the person is to the subject, in English; for has_pet, the pet's name; for \
pet_name, the kind of animal; for speaks, the ISO 639 code; for prefers_verbosity, minimal, concise, \
balanced or detailed; for birthday and anniversary, YYYY-MM-DD or --MM-DD; otherwise "".
- lasting: false for a wish, interest or liking that may belong to this moment or this task alone.
- delicate: true for health, drugs, money, legal matters, religion, sexuality or residency.
- aspect, and object_type if the object is a named thing ("none" if not).
- since: the day on which it began or will happen, as YYYY-MM-DD, counted from the item's date, and the \
first day if only a month or a week is named; "" if unsaid.

For example, "quit halden mills, n my uncle per took up curling. should i try it" states three facts: \
(user, works_at, halden mills) with ends true, (user, related_to, per) and (per, has_hobby, curling).

What is true of a relative, friend or customer is not true of the owner. The "I" of a story, a role play, \
an example, or a text pasted to be fixed, translated or summarised is not the owner, unless they say that \
it is about them. Leave out what is only asked, supposed or joked about, praise of a reply, and the task at \
hand. Add nothing from your own knowledge. Many items state no fact."""


class Proposed(Shape):
    ref: int
    quote: str
    subject: str
    predicate: str
    object: Annotated[str, AsText]
    statement: str = ""
    ends: bool = False
    replaces: str = ""
    detail: str = ""
    lasting: bool = True
    delicate: bool = False
    aspect: str = Field("", json_schema_extra={"enum": [*get_args(Aspect)]})
    object_type: str = Field("", json_schema_extra={"enum": ["none", *get_args(EntityType)]})
    since: str = ""


@dataclass(frozen=True)
class Known:
    """A fact on record, and the memory that states it."""

    claim: Claim
    memory: Memory

    def shown(self) -> dict[str, str]:
        claim = self.claim
        said = {"detail": claim.detail} if claim.detail and claim.detail in self.memory.content else {}
        return {"subject": claim.subject, "predicate": claim.predicate, "object": claim.object, **said}


@dataclass(frozen=True)
class Offered:
    """A finding for a memory, before any check."""

    memory: Memory
    finding: Finding
    replaces: str
    """The object of the fact that the model says it replaces."""


def claims_prompt(
    pieces: Sequence[Piece], known: Sequence[Known] = (), app: AppDefinition = NO_APP
) -> Prompt:
    """A turn is shown once: as an item, or before the first item that follows it."""
    shown = {piece.memory.id for piece in pieces}
    chats: dict[str, int] = {}
    memories = []
    for ref, piece in enumerate(pieces, 1):
        item: dict[str, Any] = {"ref": ref, "date": day_of(piece.memory), **authorship(piece.memory)}
        if any(field.type == "date" for field in app.fields.values()):
            item["weekday"] = weekday_of(piece.memory)
        if conversation := conversation_of(piece.memory):
            item["chat"] = chats.setdefault(conversation, len(chats) + 1)
        if before := [turn for turn in piece.before if turn.id not in shown]:
            item["before"] = [as_context(turn) for turn in before]
            shown |= {turn.id for turn in before}
        memories.append(item | {"text": piece.text})
    data = {"known": [each.shown() for each in known], "memories": memories}
    return prompt_for("\n\n".join([INSTRUCTIONS, *for_proposing(app)]), data, "claims", Proposed)


def offered_in(reply: str, pieces: Sequence[Piece]) -> Iterator[Offered]:
    for item in items_in(reply, "claims", Proposed):
        if 1 <= item.ref <= len(pieces):
            memory = pieces[item.ref - 1].memory
            with suppress(ValidationError):
                yield Offered(memory, Finding.model_validate(_fields(item, memory)), item.replaces)


def _fields(item: Proposed, memory: Memory) -> dict[str, Any]:
    fields = item.model_dump(
        include={"quote", "subject", "predicate", "object", "ends", "lasting", "delicate"}
    )
    fields |= {"text": item.statement[:1000] or None, "detail": item.detail.strip()[:100]}
    if item.aspect in get_args(Aspect):
        fields["aspect"] = item.aspect
    if item.object_type in get_args(EntityType):
        fields["object_type"] = item.object_type
    # The item's own date adds nothing, and would move the claim back to midnight.
    if len(item.since) == len("2000-01-01") and item.since != day_of(memory):
        with suppress(ValueError):
            fields["valid_from"] = parse_time(item.since).replace(tzinfo=memory.zone)
    return fields
