"""What `memory_ingest` takes."""

from collections import Counter
from datetime import UTC
from typing import Annotated, Any, Literal, Self

import orjson
from pydantic import AfterValidator, Field, PlainValidator, model_validator

from corememory.base.shapes import Input, JsonObject, Name, Shape, check_text, fault
from corememory.base.times import Time, Zone
from corememory.memories.episodes.chunks import ORIGIN, MessageRole
from corememory.memories.episodes.ledger import MAX_MESSAGES, mark_of
from corememory.memories.episodes.message import MAX_BYTES, LongText, Message, Moment, plausible
from corememory.memories.episodes.sdk_messages import read_message
from corememory.memories.episodes.sdk_parts import SkipReason
from corememory.memories.memory import MemoryType, Sensitivity, Tags

MAX_METADATA = 8 * 1024
WRITTEN_BY_OTHERS: frozenset[MemoryType] = frozenset(
    {"article", "contract", "documentation", "email", "invoice", "pdf", "reference", "transcript", "webpage"}
)


def _fit_for_each(metadata: dict[str, Any]) -> dict[str, Any]:
    if ORIGIN in metadata:
        raise ValueError(f"must not have the key `{ORIGIN}`, which the server uses")
    if len(orjson.dumps(metadata)) > MAX_METADATA:
        raise fault("", "is larger than 8 KB, and each memory would get a copy", "too_large")
    return metadata


class SentMessage(Input, extra="allow"):
    """In this shape, or as OpenAI, Anthropic, Gemini, ADK, LangChain or the Vercel AI SDK gives it."""

    id: Name | list[str] | None = Field(None, description="Makes repeats certain to be recognised.")
    role: MessageRole | Literal["developer", "function", "model", "human", "ai"] = Field(
        "user", description="Only `user` is the owner speaking."
    )
    content: str | list[Any] | dict[str, Any] | None = None
    speaker: Name | None = None
    at: Moment | None = None


class Skipped(Shape):
    index: int = Field(description="The position in `messages`. Any text beside what was skipped is kept.")
    reason: SkipReason


AnyMessage = Annotated[Any, PlainValidator(read_message, json_schema_input_type=SentMessage)]
"""Each becomes a `Read`."""


class Ingest(Input):
    text: LongText | None = Field(None, description="An email, a document or a note.")
    messages: Annotated[list[AnyMessage], Field(max_length=MAX_MESSAGES, fail_fast=True)] | None = Field(
        None, description="Turns of a conversation: `{role, content}`, or as your model's SDK gives them."
    )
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
    expires: Annotated[Time, AfterValidator(plausible)] | None = Field(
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
        """The messages that have words to keep, or the text as one."""
        if self.text is None:
            return [message for read in self.messages or () for message in read.kept]
        role = self.role or ("other" if self.type in WRITTEN_BY_OTHERS else "user")
        return [Message.model_construct(role=role, content=self.text, speaker=self.speaker, at=self.at)]

    def skipped(self) -> list[Skipped]:
        numbered = enumerate(self.messages or ())
        return [Skipped(index=index, reason=reason) for index, read in numbered for reason in read.skipped]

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
