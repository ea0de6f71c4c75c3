"""What `memory_ingest` takes."""

from collections import Counter
from datetime import UTC
from typing import Annotated, Any, Self

import orjson
from pydantic import AfterValidator, Field, model_validator

from corememory.base.shapes import Input, JsonObject, Name, check_text, fault, not_blank
from corememory.base.times import LocalTime, Time, Zone
from corememory.memories.episodes.chunks import ORIGIN, MessageRole, split_text
from corememory.memories.episodes.ledger import MAX_MESSAGES, mark_of
from corememory.memories.memory import MemoryType, Sensitivity, Tags

MAX_BYTES = 2 * 1024 * 1024
MAX_METADATA = 8 * 1024
WRITTEN_BY_OTHERS: frozenset[MemoryType] = frozenset(
    {"article", "contract", "documentation", "email", "invoice", "pdf", "reference", "transcript", "webpage"}
)


def _plausible(moment: Time) -> Time:
    if not 1800 <= moment.year < 2300:
        raise ValueError("must lie between the years 1800 and 2300")
    return moment


def _splittable(text: str) -> str:
    split_text(not_blank(text)[:MAX_BYTES])
    return text


def _fit_for_each(metadata: dict[str, Any]) -> dict[str, Any]:
    if ORIGIN in metadata:
        raise ValueError(f"must not have the key `{ORIGIN}`, which the server uses")
    if len(orjson.dumps(metadata)) > MAX_METADATA:
        raise fault("", "is larger than 8 KB, and each memory would get a copy", "too_large")
    return metadata


Moment = Annotated[LocalTime, AfterValidator(_plausible)]
LongText = Annotated[str, AfterValidator(_splittable)]


class Message(Input):
    id: Name | None = Field(None, description="Makes repeats certain to be recognised.")
    role: MessageRole = Field("user", description="Only `user` is the owner speaking.")
    content: LongText
    speaker: Name | None = None
    at: Moment | None = None


class Ingest(Input):
    text: LongText | None = Field(None, description="An email, a document or a note.")
    messages: (
        Annotated[list[Message], Field(min_length=1, max_length=MAX_MESSAGES, fail_fast=True)] | None
    ) = None
    conversation_id: Name | None = Field(None, description="The episode to add to; a new one if left out.")
    labels: Tags = Field([], description="Tags for each new memory.")
    timezone: Zone | None = None
    sensitivity: Sensitivity = "normal"
    request_id: Name | None = Field(None, description="A repeat with the same one returns the same ids.")
    type: MemoryType | None = Field(None, description="By default `conversation`, or `note` for `text`.")
    title: Annotated[str, Field(max_length=300), AfterValidator(check_text)] | None = None
    at: Moment | None = Field(
        None, description="The time of `text`, or of messages with none. By default now."
    )
    role: MessageRole | None = Field(
        None, description="Who wrote `text`: by default `other` for an email or a document, else `user`."
    )
    speaker: Name | None = Field(None, description="The author of `text`.")
    metadata: Annotated[JsonObject, AfterValidator(_fit_for_each)] | None = Field(
        None, description="Your own data, kept with each new memory. At most 8 KB."
    )
    expires: Annotated[Time, AfterValidator(_plausible)] | None = Field(
        None, description="When the new memories are to be forgotten."
    )

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.text is None) == (self.messages is None):
            raise fault("text", "give either `text` or `messages`")
        for name in ("role", "speaker"):
            if self.messages and getattr(self, name):
                raise fault(name, "goes with `text`; each of `messages` has its own")
        if sum(len(message.content.encode()) for message in self.sent()) > MAX_BYTES:
            message = "is larger than 2 MB; send it in parts, with one `conversation_id`"
            raise fault("messages" if self.messages else "text", message, "too_large")
        return self

    def sent(self) -> list[Message]:
        """The messages, or the text as one."""
        role = self.role or ("other" if self.type in WRITTEN_BY_OTHERS else "user")
        return self.messages or [
            Message.model_construct(role=role, content=self.text or "", speaker=self.speaker, at=self.at)
        ]

    def marks(self) -> list[str]:
        """A hash for each message. One that has been edited is another message."""
        times: Counter[str] = Counter()
        marks = []
        for message in self.sent():
            # A system prompt is sent again with every window of a conversation, so its place says nothing.
            named = bool(message.id or message.at or self.text or message.role == "system")
            known_by = message.id or [
                message.role,
                message.speaker,
                message.at and message.at.astimezone(UTC),
            ]
            mark = mark_of(known_by, message.content, named=named)
            times[mark] += 1
            marks.append(mark_of(mark, times[mark], named=True) if named and not message.id else mark)
        return marks
