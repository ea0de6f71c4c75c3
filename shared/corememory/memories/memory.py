"""The Memory model: what a writer sends, and what a reader gets."""

import re
from datetime import timedelta, timezone, tzinfo
from typing import Annotated, Any, Literal, Self

import orjson
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StrictBool,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticCustomError

from corememory.base.errors import InvalidInput, TooLarge, Violation, refusal
from corememory.base.shapes import (
    FORMAT,
    Input,
    JsonObject,
    Name,
    Shape,
    Unit,
    check_json,
    check_text,
    fault,
    not_blank,
)
from corememory.base.text import first_spellings, stable_hash, tag_name
from corememory.base.times import Time, Zone, offset_of, zone_or_utc
from corememory.ports.store import Doc
from corememory.storage.user_store import ID_RULE, is_id

MAX_CONTENT = 50_000
MAX_BYTES = 200 * 1024
YEARS = range(1800, 2301)
CORE_ID = "core"
DEFAULT_WEIGHT = 0.5
_PATH = re.compile(r"[A-Za-z0-9][\w.-]{0,63}(/[A-Za-z0-9][\w.-]{0,63})*", re.ASCII)

MemoryType = Literal[
    "code", "note", "documentation", "reference", "todo", "checklist", "project", "goal", "habit", "email",
    "conversation", "meeting", "person", "article", "webpage", "social", "image", "video", "audio",
    "transcript", "presentation", "spreadsheet", "pdf", "song", "screenplay", "recipe", "idea", "quote",
    "poetry", "journal", "memory", "event", "bookmark", "form", "location", "invoice", "contract", "system",
    "action", "audit", "history", "ghost", "comment", "profile", "agent", "rem",
]  # fmt: skip
Sensitivity = Literal["normal", "sensitive"]
Role = Literal["user", "assistant", "other"]
Aspect = Literal[
    "Identity", "Knowledge", "Decision", "Event", "Problem", "Relationship",
    "Directive", "Preference", "Habit", "Belief", "Goal", "Task",
]  # fmt: skip
EntityType = Literal[
    "Person", "Organization", "Place", "Event", "Project", "Task", "Technology", "Product", "Standard",
    "Concept", "Predicate",
]  # fmt: skip


def _check_id(id: str) -> str:
    if not is_id(id):
        raise ValueError(ID_RULE)
    return id


def _check_content(content: str) -> str:
    if len(content) > MAX_CONTENT:
        message = f"is longer than {MAX_CONTENT:,} characters; send long text to memory_ingest"
        raise PydanticCustomError("too_large", "{message}", {"message": message})
    return not_blank(content)


def _check_path(path: str) -> str:
    if not _PATH.fullmatch(path):
        raise ValueError(
            "must be segments of 1 to 64 letters, digits, `.`, `_` or `-` that start with a letter or digit, "
            "joined by `/`"
        )
    return path


def _check_tag(tag: str) -> str:
    not_blank(tag_name(tag))
    return tag


def _distinct_tags(tags: list[str]) -> list[str]:
    return first_spellings(tags, tag_name)


def _check_location(location: object) -> object:
    if not isinstance(location, dict) and not (isinstance(location, str) and len(location) <= 200):
        raise ValueError("must be an object, or the name of a place")
    return check_json(location)


def _as_text(value: object) -> object:
    return orjson.dumps(check_json(value)).decode() if isinstance(value, int | float) else value


AsText = BeforeValidator(_as_text)
"""Lets a number, true or false stand for its text."""
Location = Annotated[dict[str, Any] | str, BeforeValidator(_check_location)]
Id = Annotated[str, AfterValidator(_check_id)]
Content = Annotated[str, AfterValidator(_check_content)]
PagePath = Annotated[str, Field(max_length=255), AfterValidator(_check_path)]
Tag = Annotated[str, Field(max_length=100), AfterValidator(_check_tag)]
Tags = Annotated[list[Tag], Field(max_length=50), AfterValidator(_distinct_tags)]


class Context(Input):
    """Where a memory stands in a conversation. Only role `user` is the owner speaking."""

    conversation_id: Name | None = None
    turn: Annotated[int, Field(ge=0, le=2**31, strict=True)] | None = None
    speaker: Name | None = None
    role: Role = "user"


class Proposal(Input):
    """A claim as its source proposes it. It makes a fact only if it passes its checks."""

    subject: Name = Field("user", description="`user` for the owner, or a name.")
    predicate: Name = Field(description="In snake case, such as `lives_in`.")
    object: Annotated[Name, AsText]
    quote: Annotated[str, Field(max_length=2000), AfterValidator(not_blank)] = Field(
        description="The words of the memory that say so, exactly."
    )
    aspect: Aspect | None = None
    text: Annotated[str, Field(max_length=1000)] | None = None
    ends: StrictBool = Field(False, description="The memory says that this has stopped being true.")
    valid_from: Time | None = None
    valid_until: Time | None = None
    subject_type: EntityType | None = None
    object_type: EntityType | None = None
    confidence: Unit | None = None


class Source(Shape):
    """How a memory arrived, and from whom. The server sets it."""

    origin: Literal["app", "api", "ingest", "import", "system"] = "app"
    actor: str = "owner"
    import_id: str | None = None
    request: str | None = Field(None, exclude=True)
    """A hash of the fields that it was created with, by which a retry is told from another request."""


class Draft(Input):
    """A memory as a writer gives it."""

    id: Id | None = Field(None, description="Chosen by the server if left out.")
    content: Content
    title: Annotated[str, Field(max_length=300)] | None = None
    type: MemoryType = "note"
    tags: Tags = []
    weight: Unit = Field(DEFAULT_WEIGHT, description="How much it matters.")
    priority_score: Annotated[float, Field(strict=True)] | None = Field(
        None, description="The weight, clamped to 0 to 1. In a reply, null if no weight was ever given."
    )
    sensitivity: Sensitivity = "normal"
    pinned: StrictBool = Field(False, description="It is in every brief whose caller may read it.")
    created_at: Time | None = Field(None, description="When it was said or written; may be in the past.")
    timezone: Zone | None = None
    utc_offset: Annotated[int, Field(gt=-1440, lt=1440, strict=True)] | None = Field(
        None,
        description="Minutes east of UTC, taken from `created_at`. It serves where `timezone` is not given.",
    )
    path: PagePath | None = Field(
        None, description="A name that is unique in its space, such as `notes/car`."
    )
    ai_interpretation: Annotated[str, Field(max_length=10_000)] | None = None
    related_entities: Annotated[list[Name], Field(max_length=50)] = []
    structured_content: JsonObject | None = None
    template_id: Id | None = None
    template_version: Annotated[int, Field(ge=1, le=2**31, strict=True)] | None = None
    location: Location | None = None
    expires: Time | None = Field(None, description="When the memory is to be forgotten.")
    facts: Annotated[list[Proposal], Field(max_length=50)] = []
    context: Context | None = None
    metadata: JsonObject | None = Field(None, description="The writer's own data, which filters can match.")

    @field_validator("title", "ai_interpretation")
    @classmethod
    def _whole_characters(cls, text: str | None) -> str | None:
        return text and check_text(text)

    @field_validator("created_at", "expires")
    @classmethod
    def _plausible(cls, moment: Time | None) -> Time | None:
        if moment and moment.year not in YEARS:
            raise ValueError("must lie between the years 1800 and 2300")
        return moment

    @model_validator(mode="before")
    @classmethod
    def _keep_offset(cls, data: Any) -> Any:
        """Times are stored in UTC, and "today" means the writer's own day."""
        offset = offset_of(data.get("created_at")) if isinstance(data, dict) else None
        return data | {"utc_offset": offset} if offset else data

    @model_validator(mode="after")
    def _settle(self) -> Self:
        if self.priority_score is not None:
            score = min(max(self.priority_score, 0.0), 1.0)
            if "weight" in self.model_fields_set and self.weight != score:
                raise fault("priority_score", "is another name for `weight`; give one of the two")
            self.weight = self.priority_score = score
        elif "weight" in self.model_fields_set:
            self.priority_score = self.weight
        if "sensitivity" not in self.model_fields_set and is_style_path(self.path):
            self.sensitivity = "sensitive"
            self.model_fields_set.remove("sensitivity")
        return self

    @property
    def sensitive(self) -> bool:
        return self.sensitivity == "sensitive"

    @property
    def role(self) -> Role:
        return self.context.role if self.context else "user"

    @property
    def zone(self) -> tzinfo:
        """Where its "today" is."""
        if self.timezone is None and self.utc_offset:
            return timezone(timedelta(minutes=self.utc_offset))
        return zone_or_utc(self.timezone)

    def at_home_in(self, zone: str) -> Self:
        """In the zone of the owner's profile, unless it has a zone or an offset of its own."""
        is_placed = self.timezone or self.utc_offset is not None
        return self if is_placed or not zone else self.model_copy(update={"timezone": zone})

    def document(self) -> dict[str, Any]:
        """The writer's fields as they are stored: no id, and nothing that is empty or was never scored."""
        fields = _UNSCORED_FIELDS if self.priority_score is None else _SCORED_FIELDS
        data = self.model_dump(mode="json", context="stored", include=fields, exclude_none=True)
        return {name: value for name, value in data.items() if value != [] and value is not False}

    def check_size(self) -> None:
        """Raise `TooLarge` if the whole memory is over the limit."""
        data = self.document()
        if len(orjson.dumps(data)) > MAX_BYTES:
            largest = max(data, key=lambda name: len(orjson.dumps(data[name])))
            message = f"makes the memory larger than {MAX_BYTES // 1024} KB"
            raise TooLarge(f"{largest}: {message}", [Violation(largest, message)])


_SCORED_FIELDS = Draft.model_fields.keys() - {"id", "priority_score"}
_UNSCORED_FIELDS = _SCORED_FIELDS - {"weight"}


class Memory(Draft):
    """A stored memory."""

    id: Id
    created_at: Time
    updated_at: Time
    version: int = Field(description="Grows with each change. Pass it as `expected_version`.")
    source: Source = Field(default_factory=Source)

    @property
    def text_hash(self) -> str:
        """A hash of all that a model is shown of this memory. A reading is valid while it matches."""
        said_by = self.context and [self.context.role, self.context.speaker]
        return stable_hash(
            self.content, self.title, self.ai_interpretation, self.sensitivity, said_by, self.created_at
        )


def is_style_path(path: str | None) -> bool:
    return path is not None and path.lower().startswith("style/")


def memory_from(doc: Doc) -> Memory:
    """Read a stored document, which an app may have written. Raises our own error if it is malformed."""
    if doc.id == CORE_ID:
        raise InvalidInput.at("id", "`core` is reserved for the core memory")
    data = {name: value for name, value in doc.data.items() if value is not None}
    if data.pop("format", FORMAT) != FORMAT:
        raise InvalidInput.at("format", "was written by a newer version of Core Memory")
    data.setdefault("created_at", doc.created_at)
    try:
        return Memory.model_validate(
            data | {"id": doc.id, "updated_at": doc.updated_at, "version": doc.version}
        )
    except ValidationError as error:
        raise refusal(error) from None
