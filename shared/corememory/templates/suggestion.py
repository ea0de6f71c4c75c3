"""What a request for suggestions gives, and what it gets."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field

from corememory.base.shapes import Input, JsonObject, Name, Shape, omitted_if_none
from corememory.base.times import Time, Zone, parse_time
from corememory.memories.memory import Content, Context, Id, Sensitivity


def _keeping_offset(value: object) -> datetime:
    """With no time zone at hand, the offset is what tells the user's time of day."""
    moment = parse_time(value)
    if not 1800 <= moment.year <= 2300:
        raise ValueError("must lie between the years 1800 and 2300")
    given = datetime.fromisoformat(value.upper()) if isinstance(value, str) else value
    return given if isinstance(given, datetime) and given.tzinfo else moment


class Circumstances(Context):
    """Where and when a note was made. A memory's own `context` is also accepted."""

    timestamp: Annotated[datetime, BeforeValidator(_keeping_offset)] | None = Field(
        None, description="Now, if left out."
    )
    timezone: Zone | None = Field(None, description="The profile's, if left out.")
    location: JsonObject | Name | None = None
    location_type: Name | None = Field(None, description="Such as `office`; or `type` within `location`.")
    conversation_type: Name | None = Field(
        None, description="Such as `work`.", validation_alias=AliasChoices("conversation_type", "type")
    )


class SuggestionRequest(Input):
    content: Content
    context: Circumstances | None = None
    template_id: Id | None = Field(None, description="Fill in this template alone, whether or not it fits.")
    limit: Annotated[int, Field(ge=1, le=20, strict=True)] | None = Field(
        None, description="The owner's `max_suggestions`, if left out."
    )
    sensitivity: Sensitivity = Field(
        "normal", description="A choice for a sensitive note teaches only those who may read such notes."
    )


class Suggestion(Shape):
    template_id: str
    template_name: str
    template_description: str
    confidence: float
    reason: str
    preview_fields: list[str]
    usage_count: int
    last_used: Time | None
    prefill: dict[str, Any] = Field(description="The values found in the note. Pass them as `content`.")
    missing_fields: list[str] = Field(description="The required fields that the note does not give.")


class Offer(Shape):
    """A memory that could be made: `template_id`, `content` and `made_from` go to create_memory."""

    template_id: str
    content: dict[str, Any]
    missing_fields: list[str]
    reason: str
    made_from: str | None = omitted_if_none()


class Suggestions(Shape):
    suggestion_id: str = Field(description="For record_template_choice.")
    suggestions: list[Suggestion]
    separate_memories: list[Offer] = Field(
        description="When the note is about several things, one memory for each; otherwise empty."
    )
