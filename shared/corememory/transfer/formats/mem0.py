"""The output of mem0's `get_all`."""

from collections.abc import Iterator
from typing import Any

from corememory.transfer.formats.dates import read_time
from corememory.transfer.formats.items import Item, Notice, Record, Skipped, Unreadable, one_record
from corememory.transfer.formats.json_stream import Values
from corememory.transfer.formats.rows import plain, split_tags
from corememory.transfer.importing.options import ImportOptions

_DEFAULT_PAGE = 20


def recognises(value: dict[str, Any]) -> bool:
    return "memory" in value and "id" in value and "content" not in value


def read(values: Values, options: ImportOptions) -> Iterator[Item]:
    users: set[str] = set()
    rows = 0
    for place, value in values:
        if isinstance(value, dict) and "relationship" in value and "memory" not in value:
            yield Skipped("a relation of mem0's graph, which repeats its memories")
        else:
            rows += 1
            yield from one_record(place, value, _read, options, users)
    listed = ", ".join(sorted(users)[:10])
    if options.source_user is None and len(users) > 1:
        raise Unreadable(f"It holds the memories of several users ({listed}). Choose with --source-user.")
    if options.source_user is not None and users and options.source_user not in users:
        raise Unreadable(f"It holds no memory of `{options.source_user}`. Its users are {listed}.")
    if values.envelope.get("next"):
        yield Notice("mem0 has more pages than this file holds: its `next` is set.")
    elif rows == _DEFAULT_PAGE:
        yield Notice("mem0 returns 20 memories unless `top_k` asks for more, so some may be missing.")


def _read(place: str, value: dict[str, Any], options: ImportOptions, users: set[str]) -> Iterator[Item]:
    row = {plain(name): item for name, item in value.items()}
    if user := str(row.get("userid") or ""):
        users.add(user)
    if user and options.source_user not in (None, user):
        yield Skipped("another user's memory")
        return
    # Only a row with a role is a message as it was sent. The others are a model's words, with no quote.
    role = row.get("role")
    if role is None:
        role = "assistant" if row.get("attributedto") == "assistant" else options.role or "assistant"
        if options.role is None:
            yield Notice(
                "A model wrote mem0's memories, so they are no evidence about you without --role user."
            )
    fields = {
        "content": row["memory"],
        "type": "memory",
        "tags": split_tags(row.get("categories") or []),
        "created_at": read_time(row.get("createdat"), options),
        "expires": read_time(row.get("expirationdate"), options, "expiration_date"),
        "context": {"role": role if role in ("user", "assistant") else "other"},
        "metadata": row.get("metadata") or None,
    }
    yield Record(place, ("mem0", str(row["id"])), fields)
