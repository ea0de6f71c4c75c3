"""The Template model: the fields of a kind of memory, and the signs that a note is of that kind."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, field_validator, model_validator

from corememory.base.shapes import Input, JsonObject, Name, Unit, check_json, check_text, fault, not_blank
from corememory.base.times import Time, Weekday
from corememory.memories.memory import MemoryType
from corememory.templates.wording import check_keyword

MAX_FIELDS = 50

TemplateId = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$")]
FieldName = Annotated[str, Field(pattern=r"^[^\W\d_][\w-]{0,63}$")]
Sentence = Annotated[str, Field(max_length=1000), AfterValidator(check_text)]
Keywords = Annotated[
    list[Annotated[str, Field(max_length=100), AfterValidator(check_keyword)]], Field(max_length=300)
]
Version = Annotated[int, Field(ge=1, le=2**31, strict=True)]
Number = Annotated[float, Field(strict=True)]

FieldType = Literal["string", "text", "number", "boolean", "datetime", "enum", "array", "object"]
TimeOfDay = Literal["morning", "afternoon", "evening", "night", "breakfast", "lunch", "dinner"]
EntityKind = Literal[
    "person_name", "company_name", "job_title", "place_name", "country", "venue_name", "event_name",
    "book_title", "author_name", "film_title", "project_name", "dish", "cuisine", "activity",
    "date", "due_date", "email", "phone", "url", "money", "rating", "distance", "duration",
]  # fmt: skip


class Bounds(Input):
    """The range of a number, or of the length of a text or an array."""

    min: Number | None = None
    max: Number | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min is not None and self.max is not None and self.min > self.max:
            raise fault("min", "must not be above `max`")
        return self


class Part(Input):
    """A field within an object."""

    name: FieldName
    type: FieldType = "string"
    required: StrictBool = False
    description: Sentence = ""
    options: Annotated[list[Name], Field(max_length=100)] = Field(
        [], description="The values that a text, or each item of an array, may have."
    )
    validation: Bounds | None = None
    default_value: Annotated[Any, AfterValidator(check_json)] = None
    fill: Name | None = Field(None, description="What to prefill it with, such as `person_name` or `rating`.")

    @model_validator(mode="after")
    def _options_fit(self) -> Self:
        if self.type == "enum" and not self.options:
            raise fault("options", "an enum needs options")
        if self.options and self.type not in ("enum", "string", "array"):
            raise fault("options", "only an enum, a string or an array has options")
        return self


def _distinct(fields: list[Any]) -> list[Any]:
    names = [field.name for field in fields]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"has two fields named `{repeated[0]}`")
    return fields


class TemplateField(Part):
    fields: Annotated[list[Part], Field(max_length=MAX_FIELDS), AfterValidator(_distinct)] = Field(
        [], description="The fields of an object, or of each item of an array."
    )

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if self.fields and (self.type not in ("object", "array") or self.options):
            raise fault("fields", "only an object, or an array with no options, has fields")
        return self


class TriggerContext(Input):
    """Circumstances that favour a template. Only `keywords_required` can rule it out."""

    time_of_day: Annotated[list[TimeOfDay], Field(max_length=7)] = []
    day_of_week: Annotated[list[Weekday], Field(max_length=7)] = []
    location_present: StrictBool | None = None
    location_type: Name | None = None
    conversation_type: Name | None = None
    keywords_required: Annotated[int, Field(ge=0, le=10, strict=True)] = 0


class TriggerEntity(Input):
    type: EntityKind
    confidence: Unit = Field(0.5, description="How strongly such an entity points to the template.")


class Related(Input):
    """A template that follows from this one."""

    template_id: TemplateId
    auto_create: StrictBool = Field(False, description="Create the memory and link it.")
    suggest: StrictBool = Field(True, description="Offer the memory, when it is not created.")
    condition: Annotated[str, Field(pattern=r"^(always|has_[\w-]{1,70})$")] = Field(
        "always", description="`always`, `has_FIELD`, or `has_new_FIELD` for names with no such memory yet."
    )


class Definition(Input):
    """A template as its author gives it."""

    template_name: Name
    template_description: Sentence = ""
    category: Name = "custom"
    memory_type: MemoryType = Field("note", description="The `type` of its memories, unless they give one.")
    fields: Annotated[list[TemplateField], Field(max_length=MAX_FIELDS), AfterValidator(_distinct)] = []
    composed_from: Annotated[list[TemplateId], Field(max_length=10)] = Field(
        [], description="Templates whose fields this one inherits."
    )
    auto_apply: StrictBool = Field(True, description="Whether it may be suggested.")
    trigger_keywords: Keywords = Field([], description="Words and phrases of which one is enough.")
    hint_keywords: Keywords = Field([], description="Words and phrases that count only with other signs.")
    ignore_phrases: Keywords = Field([], description="Phrases within which a keyword does not count.")
    precedence: Unit = Field(0, description="Puts it before other templates that also clearly fit.")
    trigger_entities: Annotated[list[TriggerEntity], Field(max_length=10)] = []
    trigger_context: TriggerContext = Field(default_factory=TriggerContext)
    sample_notes: Annotated[list[Annotated[Sentence, AfterValidator(not_blank)]], Field(max_length=24)] = (
        Field([], description="Notes that it suits. New notes are compared with them by meaning.")
    )
    related_templates: Annotated[list[Related], Field(max_length=10)] = []
    example: JsonObject | None = Field(None, description="The content of a memory that uses it.")

    @field_validator("category")
    @classmethod
    def _lower_case(cls, category: str) -> str:
        return category.strip().lower()


class Template(Definition):
    id: TemplateId
    template_version: Version = 1
    builtin: bool = False
    from_app: bool = Field(False, description="The app's definition gives it to every user.")
    parent_template_id: TemplateId | None = Field(None, description="The template that it was copied from.")
    created_at: Time | None = None
    updated_at: Time | None = None

    @property
    def main_field(self) -> TemplateField | None:
        """The text field that says what a memory is about."""
        texts = [field for field in self.fields if field.type in ("string", "text")]
        return next((field for field in texts if field.required), None)

    @property
    def descriptions(self) -> list[str]:
        """The texts that stand for the template in the embedder's space."""
        about = f"{self.template_name}. {self.template_description}"
        if self.sample_notes:
            return [about, *self.sample_notes]
        return [about, *filter(None, [", ".join(self.trigger_keywords[:30])])]
