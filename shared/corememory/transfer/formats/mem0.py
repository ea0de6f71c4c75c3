"""The output of mem0's `get_all`."""

from collections.abc import Iterator
from typing import Any

from corememory.transfer.formats.dates import read_time
from corememory.transfer.formats.first_person import in_first_person
from corememory.transfer.formats.items import Item, Notice, Record, Skipped, Unreadable, one_record
from corememory.transfer.formats.json_stream import Values
from corememory.transfer.formats.rows import plain, split_tags
from corememory.transfer.importing.options import ImportOptions

_DEFAULT_PAGE = 20


def recognises(value: dict[str, Any]) -> bool:
    return "memory" in value and "id" in value and "content" not in value


def read(values: Values, options: ImportOptions) -> Iterator[Item]:
    users: set[str] = set()
    for user, item in read_by_user(values, options):
        users |= {user} - {""}
        if not user or options.source_user in (None, user):
            yield item
        elif not isinstance(item, Notice):
            yield Skipped("another user's memory")
    listed = ", ".join(sorted(users)[:10])
    if options.source_user is None and len(users) > 1:
        raise Unreadable(
            f"It holds the memories of several users ({listed}). Choose with --source-user, "
            "or give each their own with `corememory import --all-users`."
        )
    if options.source_user is not None and users and options.source_user not in users:
        raise Unreadable(f"It holds no memory of `{options.source_user}`. Its users are {listed}.")


def read_by_user(values: Values, options: ImportOptions) -> Iterator[tuple[str, Item]]:
    """Each item after the `user_id` of its row, which may be empty."""
    rows = 0
    has_users = any(_by_plain_name(value).get("userid") for _, value in values)
    for place, value in values:
        row = _by_plain_name(value)
        if "relationship" in row and "memory" not in row:
            yield "", Skipped("a relation of mem0's graph, which repeats its memories")
        else:
            rows += 1
            for item in one_record(place, row or value, _read, has_users, options):
                yield str(row.get("userid") or ""), item
    if values.envelope.get("next"):
        yield "", Notice("mem0 has more pages than this file holds: its `next` is set.")
    elif rows == _DEFAULT_PAGE:
        yield "", Notice("mem0 returns 20 memories unless `top_k` asks for more, so some may be missing.")


def _by_plain_name(value: object) -> dict[str, Any]:
    return {plain(name): item for name, item in value.items()} if isinstance(value, dict) else {}


def _read(place: str, row: dict[str, Any], has_users: bool, options: ImportOptions) -> Iterator[Item]:
    content, metadata = row["memory"], row.get("metadata") or {}
    # Only a row with a role is a message as it was sent. The others are a model's words, with no quote.
    role = row.get("role")
    if role is None and has_users and row.get("agentid") and not row.get("userid"):
        role = "assistant"
        yield Notice(
            "Rows with an `agent_id` and no `user_id` are the agent's, so they are no evidence about you."
        )
    elif role is None:
        role = "assistant" if row.get("attributedto") == "assistant" else options.role or "assistant"
        if options.role is None:
            yield Notice(
                "A model wrote mem0's memories, so they are no evidence about you without --role user."
            )
        elif role == "user" and (restated := in_first_person(content)) != content:
            content, metadata = restated, metadata | {"mem0_memory": content}
            yield Notice(
                "mem0's rows were put in the first person. `metadata.mem0_memory` keeps their wording."
            )
    actor = str(row.get("actorid") or "").casefold()
    owners = (str(row.get("userid") or ""), *options.me)
    if row.get("role") == "user" and actor and actor not in map(str.casefold, owners):
        role = "other"
        yield Notice("A row whose `actor_id` is not its `user_id` is another's, unless --me gives that name.")
    fields = {
        "content": content,
        "type": "memory",
        "tags": split_tags(row.get("categories") or []),
        "created_at": read_time(row.get("createdat"), options),
        "expires": read_time(row.get("expirationdate"), options, "expiration_date"),
        "context": {"role": role if role in ("user", "assistant") else "other"},
        "metadata": metadata or None,
    }
    yield Record(place, ("mem0", str(row["id"])), fields)
