"""Filtering memories by the writer's own `metadata`."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, Field, WithJsonSchema

from corememory.base.shapes import check_json
from corememory.base.text import stable_hash

MAX_INDEXED = 100
"""Of one memory's plain values, the first so many by name can be filtered on."""
MAX_FILTERS = 10
_PLAIN = (str, int, float)
_PLAIN_SCHEMA = {"anyOf": [{"type": "string"}, {"type": "number"}, {"type": "boolean"}]}


def _check_filter(wanted: dict[str, Any]) -> dict[str, Any]:
    for name, value in check_json(wanted).items():
        if not isinstance(value, _PLAIN):
            raise ValueError(f"can match only a text, a number, true or false, and `{name}` is none of these")
    return wanted


MetadataFilter = Annotated[
    dict[str, Annotated[Any, WithJsonSchema(_PLAIN_SCHEMA)]],
    Field(max_length=MAX_FILTERS, description="Only memories whose `metadata` has all of these values."),
    AfterValidator(_check_filter),
]


def metadata_keys(metadata: Mapping[str, Any] | None) -> list[str]:
    """The filter keys of its plain top-level values. 3 equals 3.0, and neither equals "3"."""
    plain = sorted((name, value) for name, value in (metadata or {}).items() if isinstance(value, _PLAIN))
    return [f"metadata:{stable_hash(name, _canonical(value))}" for name, value in plain[:MAX_INDEXED]]


def _canonical(value: str | float) -> str:
    return repr(int(value) if isinstance(value, float) and value.is_integer() else value)
