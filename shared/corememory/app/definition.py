"""The app's definition, as `corememory.yaml` gives it."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, StrictBool, model_validator

from corememory.app.mirror import Mirror
from corememory.app.naming import trigger_name
from corememory.base.caching import cached_property
from corememory.base.shapes import Input, check_text, fault, not_blank
from corememory.base.text import normalise, stable_hash

MAX_FIELDS = 50
FIELD_NAME = r"[a-z][a-z0-9]*(_[a-z0-9]+)*"
_BUILT_IN = ("name", "languages", "timezone", "communication", "ai_instructions")
"""These stand in `gaps` beside the app's fields."""

FieldType = Literal["string", "number", "boolean", "date", "list"]
Phrase = Annotated[str, Field(max_length=100), AfterValidator(not_blank)]


def _check_name(name: str) -> str:
    if len(name) > 64 or not re.fullmatch(FIELD_NAME, name):
        raise ValueError("a field's name must be in snake case, such as `race_date`, and at most 64 long")
    if name in _BUILT_IN:
        raise ValueError("the built-in profile has this field already; choose another name")
    return name


class AppField(Input):
    """One of the app's own profile fields."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    type: FieldType = Field("string", description="A `list` holds texts. Any other field has one value.")
    description: Annotated[str, Field(max_length=500), AfterValidator(check_text)] = Field(
        "", description="What it holds, with the unit of a number. The model goes by this."
    )
    choices: Annotated[list[Phrase], Field(max_length=50)] = Field(
        [], description="The only values that a string, or an item of a list, may have."
    )
    sensitive: StrictBool = Field(False, description="Only a caller with the sensitive scope sees it.")

    @model_validator(mode="before")
    @classmethod
    def _well_formed(cls, data: Any) -> Any:
        if not isinstance(data, dict | AppField):
            raise ValueError("must be a mapping, such as {type: string}")
        for key, value in data.items() if isinstance(data, dict) else ():
            if value is None and key not in cls.model_fields:
                raise fault(
                    str(key), "is not a known key. If it is part of a text with a comma, quote the text"
                )
        return data

    @model_validator(mode="after")
    def _choices_fit(self) -> Self:
        if self.choices and self.type not in ("string", "list"):
            raise fault("choices", "only a string or a list has choices")
        if len(set(map(normalise, self.choices))) < len(self.choices):
            raise fault("choices", "has the same choice twice")
        return self

    @property
    def is_list(self) -> bool:
        return self.type == "list"

    @property
    def is_normalised(self) -> bool:
        """Whether its values have a fixed form, and so need not be in a quote word for word."""
        return bool(self.choices) or self.type not in ("string", "list")

    @property
    def form(self) -> str:
        """What a value, or an item of a list, must be."""
        forms = {"number": "a number", "boolean": "true or false", "date": "a date as YYYY-MM-DD"}
        return f"one of: {', '.join(self.choices)}" if self.choices else forms.get(self.type, "a text")


class AppDefinition(Input):
    model_config = ConfigDict(ignored_types=(cached_property,))

    fields: Annotated[
        dict[Annotated[str, AfterValidator(_check_name)], AppField],
        Field(max_length=MAX_FIELDS, json_schema_extra={"propertyNames": {"pattern": f"^{FIELD_NAME}$"}}),
    ] = Field({}, description="The app's own profile fields. A field's name is the predicate of its facts.")
    remember: Annotated[list[Phrase], Field(max_length=50)] = Field(
        [], description="Topics on which the model should miss no fact."
    )
    ignore: Annotated[list[Phrase], Field(max_length=50)] = Field(
        [], description="Topics on which no fact is inferred."
    )
    mirror: Annotated[list[Mirror], Field(max_length=10)] = Field(
        [], description="The app's own Firestore collections, which the memories follow."
    )
    templates: list[dict[str, Any]] = []
    """Checked, and each with the fields that it inherits."""

    @model_validator(mode="after")
    def _topics_agree(self) -> Self:
        if both := set(map(normalise, self.remember)) & set(map(normalise, self.ignore)):
            raise fault("ignore", f"`{min(both)}` is also under `remember`")
        return self

    @model_validator(mode="after")
    def _mirrors_differ(self) -> Self:
        names = [trigger_name(mirror.collection) for mirror in self.mirror]
        for number, name in enumerate(names):
            if name in names[:number]:
                raise fault(f"mirror.{number}.collection", f"is mirrored already, by the trigger {name}")
        return self

    @property
    def is_empty(self) -> bool:
        return not (self.digest or self.templates or self.mirror)

    @cached_property
    def digest(self) -> str:
        """It changes when a memory or the profile would be derived otherwise. Empty if nothing is defined."""
        sensitive = [name for name, field in self.fields.items() if field.sensitive]
        return self.reading_digest and stable_hash(self.reading_digest, sensitive, list(self.fields))

    @cached_property
    def reading_digest(self) -> str:
        """It changes when the model would be told something else."""
        fields = {name: field.model_dump(exclude={"sensitive"}) for name, field in self.fields.items()}
        told = [fields, sorted(self.remember), sorted(self.ignore)]
        return stable_hash(told) if any(told) else ""

    @cached_property
    def templates_digest(self) -> str:
        return stable_hash(self.templates) if self.templates else ""

    def still_sensitive(self, earlier: Iterable[str]) -> list[str]:
        """The sensitive fields, with those `earlier` ones that have not been defined as open since."""
        return sorted(name for name in {*earlier, *self.fields} if not self.is_open(name))

    def hiding(self, names: Iterable[str]) -> "AppDefinition":
        """With a sensitive field in place of each removed one, so that its facts stay hidden."""
        hidden = AppField(type="list", sensitive=True)
        removed = {name: hidden for name in names if name not in self.fields}
        return (
            AppDefinition.model_construct(fields=self.fields | removed, ignore=self.ignore)
            if removed
            else self
        )

    def key_of(self, name: str) -> str:
        """`Claim.field`. A field that stops being sensitive has another, so its old claims cannot show."""
        return f"{name}:sensitive" if self.fields[name].sensitive else name

    def is_open(self, name: str) -> bool:
        """Whether a value of this name needs no sensitive scope. That of a removed field does."""
        return name in self.fields and not self.fields[name].sensitive


NO_APP = AppDefinition.model_construct()
