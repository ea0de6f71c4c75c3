"""Paging through the memories that some filters select, newest first."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Annotated

from pydantic import Field, StrictBool

from corememory.access.caller import Call
from corememory.base.shapes import Limit, Name
from corememory.base.times import WEEKDAYS, Weekday, stamp
from corememory.memories import filter_keys
from corememory.memories.memory import Memory, MemoryType, Sensitivity, Tags
from corememory.memories.metadata import MetadataFilter, metadata_keys
from corememory.memories.period import Bounded, created_within
from corememory.memories.queries import entries_with, load_memories
from corememory.ports.store import Doc, Filter
from corememory.storage.paging import Cursor, read_page

Month = Annotated[str, Field(pattern=r"^[12][0-9]{3}-(0[1-9]|1[0-2])$")]


class ListMemories(Bounded):
    month: Month | None = Field(
        None,
        description="Such as `2025-03`, by each memory's local time, as in the profile's statistics.",
    )
    weekday: Weekday | None = Field(None, description="Also by each memory's local time.")
    pinned: StrictBool = Field(False, description="Only pinned memories.")
    sensitivity: Sensitivity | None = Field(None, description="Only memories that are marked so.")
    type: MemoryType | None = None
    tags: Tags = Field([], description="A memory must have all of them.")
    entity: Name | None = Field(None, description="An entity's id or name.")
    conversation_id: Name | None = None
    metadata: MetadataFilter = {}
    limit: Limit = 50
    cursor: Cursor | None = None


def list_memories(call: Call, args: ListMemories, names: Sequence[str]) -> tuple[list[Memory], str | None]:
    """One page and the next cursor. `names` are the keys of the names of `args.entity`."""
    call = call.seeing_only(args.sensitivity)
    first, *rest = _key_groups(args, names) or [set()]
    calendar = {"month": args.month, "weekday": args.weekday and WEEKDAYS.index(args.weekday)}
    wanted = {name: value for name, value in calendar.items() if value is not None}
    fields = ["keys"] * bool(rest) + [*wanted]
    bounds = [*args.dates, *(_around(args.month) if args.month else ())]
    by_key = [entries_with(call, key, fields) for key in sorted(first)] or [entries_with(call, None, fields)]
    queries = [replace(query, where=[*query.where, *bounds]) for query in by_key]

    def keep(entry: Doc) -> bool:
        return all(keys.intersection(entry.data["keys"]) for keys in rest) and all(
            entry.data[name] == value for name, value in wanted.items()
        )

    entries, cursor = read_page(call.space.store, queries, args.limit, args.cursor, keep if fields else None)
    return load_memories(call, [entry.id for entry in entries]), cursor


def _key_groups(args: ListMemories, names: Sequence[str]) -> list[set[str]]:
    """A memory must have one key of each group. The store is asked for the first, the narrowest."""
    groups = [
        set(map(filter_keys.entity_key, names)),
        {filter_keys.conversation_key(args.conversation_id)} if args.conversation_id else set(),
        *({key} for key in metadata_keys(args.metadata)),
        *({filter_keys.tag_key(tag)} for tag in args.tags),
        {filter_keys.PINNED} if args.pinned else set(),
        {filter_keys.type_key(args.type)} if args.type else set(),
    ]
    return [group for group in groups if group]


def _around(month: str) -> list[Filter]:
    """Bounds that hold the month in every time zone."""
    start = datetime.strptime(month, "%Y-%m").replace(tzinfo=UTC)
    return created_within(stamp(start - timedelta(days=1)), stamp(start + timedelta(days=32)))
