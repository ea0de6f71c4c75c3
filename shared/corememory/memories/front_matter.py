"""A page's front matter, and how it maps to a memory's fields."""

import re
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import ConfigDict, Field, model_validator

from corememory.base.errors import InvalidInput
from corememory.base.shapes import MAX_DEPTH, Input, JsonObject, Name, Unit, check_json, fault
from corememory.base.times import Time, rfc3339
from corememory.memories.memory import Memory, MemoryType, PagePath, Sensitivity, Tags

KEPT = "frontmatter"
"""The key in a memory's `metadata` for front matter that has no field of its own."""
MAX_YAML = 20_000
_KINDS = ("episodic", "semantic", "procedural")
_FIELDS = {"title": "title", "tags": "tags", "sensitivity": "sensitivity", "importance": "weight"}
_STAMPED = ("id", "updated", "recorded_at", "review")
_BLOCK = re.compile(r"\ufeff?\s*---[ \t]*\r?\n(.*?\n)??---[ \t]*(?:\r?\n|\Z)(?:[ \t]*\r?\n)*", re.DOTALL)

PageType = Literal["episodic", "semantic", "procedural"] | MemoryType


class FrontMatter(Input):
    """Keys that start with `x_` or `x-` are free."""

    model_config = ConfigDict(extra="allow")

    title: Annotated[str, Field(min_length=1, max_length=300)] | None = None
    type: PageType | None = None
    tags: Tags | None = None
    sensitivity: Sensitivity | None = Field(None, description="Left out, a page keeps the one it has.")
    importance: Unit | None = None
    expires: Time | None = Field(None, description="When the page is to be forgotten.")
    confidence: Unit | None = None
    lifecycle: Literal["active", "validated", "stale", "archived"] | None = None
    valid_from: Name | None = None
    valid_until: Name | None = None
    partition: Literal["default"] | None = None
    source: JsonObject | None = None
    derived_from: Annotated[list[PagePath], Field(max_length=100)] | None = None
    relations: Annotated[list[JsonObject], Field(max_length=100)] | None = None

    @model_validator(mode="after")
    def _closed(self) -> Self:
        for key in check_json(self.model_extra or {}):
            if key not in _STAMPED and not key.startswith(("x_", "x-")):
                raise fault(key, "is not a front matter key; start your own with `x_`")
        return self

    def memory_fields(self) -> dict[str, Any]:
        given = {
            key: value for key, value in self.wire().items() if value is not None and key not in _STAMPED
        }
        names = _FIELDS | {"expires": "expires"} | ({} if self.type in _KINDS else {"type": "type"})
        fields = {field: given.pop(key) for key, field in names.items() if key in given}
        return fields | ({"metadata": {KEPT: given}} if given else {})


def front_matter_of(memory: Memory) -> dict[str, Any]:
    kept = (memory.metadata or {}).get(KEPT)
    kept = kept if isinstance(kept, dict) else {}
    fields = {
        "id": memory.id,
        "title": memory.title or (memory.path and memory.path.rpartition("/")[2]),
        "type": kept["type"] if kept.get("type") in _KINDS else memory.type,
        "tags": memory.tags,
        "sensitivity": memory.sensitivity,
        "importance": memory.priority_score,
        "expires": memory.expires and rfc3339(memory.expires),
        "recorded_at": rfc3339(memory.created_at),
        "updated": rfc3339(memory.updated_at),
    }
    return {key: value for key, value in (kept | fields).items() if value is not None}


def split_page(text: str) -> tuple[FrontMatter | None, str]:
    """The YAML block at the top of a text, if it has one, and the rest."""
    block = _BLOCK.match(text)
    if block is None:
        return None, text
    data = _load(block[1] or "")
    if not isinstance(data, dict):  # Text between two horizontal rules.
        return None, text
    return FrontMatter.parse(data, under="body"), text[block.end() :]


class _Loader(yaml.SafeLoader):
    """Times stay text."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _loader, node: node.value)


def _load(source: str) -> object:
    if len(source) > MAX_YAML:
        raise InvalidInput.at("body", f"its front matter is longer than {MAX_YAML:,} characters")
    try:
        check_shape(source)
        return yaml.load(source, _Loader)
    except (yaml.YAMLError, LookupError, OverflowError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + 2}" if mark else ""
        raise InvalidInput.at("body", f"its front matter is not valid YAML{place}") from None


def check_shape(source: str, most: int = MAX_DEPTH) -> None:
    """Aliases and deep nesting let a short text cost much memory or time, so they are found first."""
    depth = 0
    for event in yaml.parse(source):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent):
            raise InvalidInput.at("body", "its front matter must not use YAML aliases")
        if depth > most:
            raise InvalidInput.at("body", f"its front matter is nested more than {most} levels deep")
