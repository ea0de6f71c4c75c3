"""Finding the memories that are sensitive, and those that look as if they should be."""

from typing import Annotated

from pydantic import Field, StrictBool

from corememory.access.caller import Call
from corememory.base.shapes import Input, Limit, Shape
from corememory.language.delicate import is_delicate
from corememory.memories.memory import Content, Id, Memory
from corememory.memories.queries import load_memories
from corememory.ports.store import Doc, Query
from corememory.storage.paging import Cursor, read_page

_FLAGS = ("delicate", "sensitive")


class SensitiveQuery(Input):
    marked: StrictBool = Field(True, description="False lists those that look sensitive and are not marked.")
    limit: Limit = 50
    cursor: Cursor | None = None


class SensitivityCheck(Input):
    content: Content | None = Field(None, description="A note that is not saved yet.")
    memory_ids: Annotated[list[Id], Field(max_length=100)] = []


class SensitivityHints(Shape):
    looks_sensitive: bool = Field(description="Whether `content` does.")
    memory_ids: list[str] = Field(description="Those given that look sensitive and are not marked.")


def list_sensitive(call: Call, args: SensitiveQuery) -> tuple[list[Memory], str | None]:
    # No delicate memory is showable, so that index narrows the search and writes need no other.
    flag, value, keep = ("sensitive", True, None) if args.marked else ("showable", False, _unmarked)
    query = Query(call.space.path("index"), [(flag, "==", value)], ["-created_at"], fields=_FLAGS)
    entries, next_cursor = read_page(call.space.store, query, args.limit, args.cursor, keep)
    return load_memories(call, [entry.id for entry in entries]), next_cursor


def check(call: Call, args: SensitivityCheck) -> SensitivityHints:
    entries = call.space.store.get_many(call.space.paths("index", args.memory_ids), _FLAGS)
    return SensitivityHints(
        looks_sensitive=is_delicate(args.content or ""),
        memory_ids=[entry.id for entry in entries if entry and _unmarked(entry)],
    )


def _unmarked(entry: Doc) -> bool:
    return bool(entry.data.get("delicate")) and not entry.data["sensitive"]
