"""The top lists that the core memory is rendered from. Their sizes bound every list in it."""

from collections.abc import Mapping

from corememory.app.definition import NO_APP, AppDefinition
from corememory.memories.filter_keys import aspect_key, tag_key, type_key
from corememory.overview.inputs import ProfileInputs, TopList, TopRow
from corememory.ports.store import Filter
from corememory.profile.fields import FIELDS
from corememory.profile.layers import MAX_ITEMS

CLUSTERS = 5
CLAIM_ROWS = {"works_on": 4} | {name: rows for field in FIELDS for name, rows in field.predicates.items()}
"""How many of its latest facts each predicate gives the core memory."""
PASSING_ROWS = 30
OPPOSED = ("likes", "dislikes")
"""Each can end the other, so each has a second, longer top list of times alone."""
_APP_VALUE_ROWS = 3
_APP_LIST_ROWS = 200
"""Shared by all of the app's lists, so that the fold's state stays within one document."""
_NORMAL: Filter = ("sensitive", "==", False)
_SHOWABLE: Filter = ("showable", "==", True)
_NEWEST = ("-created_at",)
_WEIGHTIEST = ("-rank", "-created_at")
_COMMONEST = ("-count", "name")
_TIMES = ("fact", "object_key", "valid_from", "valid_until", "said_at", "ends", "change", "detail")
_SAID = (*_TIMES, "memory_id", "object", "object_type", "quote", "source", "actor", "confidence")
_SNIPPET = ("type", "excerpt", "created_at", "rank")
_TALLY = ("name", "count", "shown")


def _claims(predicate: str, size: int, fields: tuple[str, ...]) -> TopList:
    where: list[Filter] = [("profiled", "==", True), ("predicate", "==", predicate)]
    if predicate in ("birthday", "anniversary"):
        fields += ("subject", "subject_key")
    # A bare repeat must not hide the claim that named the country, nor "I used to" the claim that it ended.
    group = ("fact", "ends", "detail", "valid_until", "veiled")
    return TopList("claims", where, ("-valid_from",), size, fields, group)


def _keyed(key: str, size: int, *fields: str) -> TopList:
    return TopList("index", [_NORMAL, ("keys", "contains", key)], _NEWEST, size, ("created_at", *fields))


_FIXED = {
    "oldest": TopList("index", [_NORMAL], ("created_at",), 1, ("created_at",)),
    "newest": TopList("index", [_NORMAL], _NEWEST, 1, ("created_at",)),
    "recent": TopList("index", [_SHOWABLE], _NEWEST, 5, _SNIPPET),
    "weightiest": TopList("index", [_SHOWABLE], _WEIGHTIEST, 5, _SNIPPET),
    "recent_words": TopList("index", [_SHOWABLE], _NEWEST, 100, ("words", "created_at")),
    "weighty_words": TopList(
        "index", [_SHOWABLE], _WEIGHTIEST, 50, ("words", "values", "rank", "created_at")
    ),
    "tags": TopList("tags", [_NORMAL], _COMMONEST, 30, _TALLY),
    "entities": TopList("entities", [_NORMAL], _COMMONEST, 10, _TALLY),
    "people": TopList(
        "entities", [_NORMAL, ("type", "==", "Person")], _COMMONEST, 10, (*_TALLY, "relations")
    ),
    "projects": _keyed(type_key("project"), 5, "title", "excerpt", "showable"),
    "last_goal": _keyed(type_key("goal"), 1),
    "last_aim": _keyed(aspect_key("Goal"), 1),
    "last_journal": _keyed(type_key("journal"), 1),
    **{f"claims_{predicate}": _claims(predicate, size, _SAID) for predicate, size in CLAIM_ROWS.items()},
    "passing": TopList(
        "claims",
        [("passing", "==", True)],
        ("-valid_from",),
        PASSING_ROWS,
        (*_SAID, "predicate"),
        ("object_key", "conversation"),
    ),
    **{f"times_{predicate}": _claims(predicate, 50, _TIMES) for predicate in OPPOSED},
}


def top_lists(current: Mapping[str, list[TopRow]], app: AppDefinition = NO_APP) -> dict[str, TopList]:
    """Every top list, by name. Which clusters have one depends on the top list of tags."""
    keys = [tag_key(tag["name"]) for tag in clustered_tags(current)]
    clusters = {cluster_list(key): _keyed(key, 3, "showable", "opening") for key in keys}
    return _FIXED | clusters | _of_app(app)


def field_list(name: str) -> str:
    return f"field_{name}"


def _of_app(app: AppDefinition) -> dict[str, TopList]:
    lists = sum(field.is_list for field in app.fields.values())
    items = min(MAX_ITEMS, _APP_LIST_ROWS // max(lists, 1))
    return {
        field_list(name): TopList(
            "claims",
            [("field", "==", app.key_of(name))],
            ("-valid_from",),
            items if field.is_list else _APP_VALUE_ROWS,
            (*_SAID, "single"),
            ("fact", "ends", "valid_until"),
        )
        for name, field in app.fields.items()
    }


def rows(inputs: ProfileInputs, top_list: str) -> list[TopRow]:
    return inputs.boards.get(top_list, [])


def first_time(inputs: ProfileInputs, top_list: str) -> str:
    """The stamp of a top list's first memory, or nothing."""
    return next((str(row["created_at"]) for row in rows(inputs, top_list)), "")


def shown(tallies: list[TopRow], least: int = 1) -> list[TopRow]:
    """The tallies that enough showable memories carry, commonest first."""
    return sorted((row for row in tallies if row["shown"] >= least), key=lambda row: -row["shown"])


def clustered_tags(current: Mapping[str, list[TopRow]]) -> list[TopRow]:
    return shown(current.get("tags", []), 2)[:CLUSTERS]


def cluster_list(key: str) -> str:
    return f"cluster_{key.partition(':')[2]}"
