"""Base classes for what crosses an entry point or rests in the store, and checks on free-form JSON."""

import math
from itertools import islice
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from corememory.base.errors import Violation, refusal
from corememory.base.forks import no_fork

FORMAT = 1
MAX_DEPTH = 10
MAX_NAME = 200
MAX_KEY = 120
"""In bytes, so that ten levels fit Firestore's 1,500 for a field's path."""
_MAX_FIELDS = 100


class Shape(BaseModel):
    """A result, or part of one. A field can be read as `result.memory` or as `result["memory"]`."""

    model_config = ConfigDict(hide_input_in_errors=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def model_rebuild(cls, **options: Any) -> bool | None:
        """A model is built at its first use, under a lock of pydantic's that a fork must not inherit."""
        with no_fork():
            return super().model_rebuild(**options)

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        return getattr(self, name)

    def __contains__(self, name: str) -> bool:
        """Whether the reply has this key, as it would over HTTP."""
        field = type(self).model_fields.get(name)
        if field is None:
            return name in (self.model_extra or ()) or name in type(self).model_computed_fields
        return not (field.exclude_if and field.exclude_if(getattr(self, name)))

    def wire(self) -> dict[str, Any]:
        """The JSON form that entry points send."""
        return self.model_dump(mode="json")

    def stored(self) -> dict[str, Any]:
        """The JSON form that the store keeps, in which times sort as text."""
        return self.model_dump(mode="json", context="stored")


class Input(Shape):
    """Arguments from outside. Unknown fields are refused by name."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _few_unknown_fields(cls, data: Any) -> Any:
        """Each costs an error, and the first few are all that a refusal names."""
        if not isinstance(data, dict) or len(data) <= _MAX_FIELDS:
            return data
        return dict(islice(data.items(), _MAX_FIELDS)) | {n: data[n] for n in cls.model_fields if n in data}

    @classmethod
    def parse(cls, data: object, under: str = "") -> Self:
        """Validate, raising our own error. `under` is the path of `data` within the request."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise refusal(error, under) from None


class Row(Shape):
    """A document that the server keeps."""

    format: int = FORMAT


def fault(field: str, message: str, kind: str = "invalid") -> PydanticCustomError:
    """An error for a model validator to raise, so that the refusal still names a field."""
    return PydanticCustomError(kind, "{message}", {"message": message, "field": field})


def check_json(value: Any, depth: int = MAX_DEPTH) -> Any:
    """Refuse what is not JSON, is nested too deeply, or cannot be kept exactly by both stores."""
    if isinstance(value, dict | list):
        if depth == 0:
            raise ValueError(f"is nested more than {MAX_DEPTH} levels deep")
        for key in value if isinstance(value, dict) else ():
            if not isinstance(key, str) or len(check_text(key).encode()) > MAX_KEY:
                raise ValueError(f"has a key that is not text of at most {MAX_KEY} bytes")
        for item in value.values() if isinstance(value, dict) else value:
            check_json(item, depth - 1)
    elif isinstance(value, str):
        check_text(value)
    elif isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError("holds a number that is not finite")
    elif isinstance(value, int):
        if not -(2**63) <= value < 2**63:
            raise ValueError("holds a whole number beyond 64 bits; send it as text")
    elif value is not None:
        raise ValueError("holds a value that is not JSON")
    return value


def check_text(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError("holds half of a Unicode surrogate pair") from None
    return text


def is_blank(text: str) -> bool:
    return not text.strip().strip("\u200b\ufeff\x00")


def not_blank(text: str) -> str:
    if is_blank(text):
        raise ValueError("must not be empty")
    return check_text(text)


def omitted_if_none() -> Any:
    """The default of an optional field that replies leave out when it has no value."""
    return Field(default=None, exclude_if=lambda value: value is None)


class Failure(Shape):
    """An error as a reply holds it."""

    code: str
    message: str
    violations: list[Violation] | None = omitted_if_none()
    required_scopes: list[str] | None = omitted_if_none()


JsonObject = Annotated[dict[str, Any], AfterValidator(check_json)]
Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(not_blank)]
Unit = Annotated[float, Field(ge=0, le=1, strict=True)]
Limit = Annotated[int, Field(ge=1, le=100, strict=True)]
