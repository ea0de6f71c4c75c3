"""The boards that the core memory is rendered from. Their sizes bound the digest, and so every list in it."""

from collections.abc import Mapping

from corememory.memories.filter_keys import aspect_key, tag_key, type_key
from corememory.overview.inputs import Board, BoardRow, Digest
from corememory.ports.store import Filter

CLUSTERS = 5
CLAIM_ROWS = {
    "name": 4, "preferred_name": 3, "pronouns": 2, "timezone": 2, "lives_in": 10, "works_at": 10,
    "works_as": 6, "works_in": 3, "speaks": 8, "skilled_in": 12, "learning": 3, "likes": 20, "dislikes": 8,
    "has_hobby": 10, "plays": 4, "has_pet": 6, "related_to": 15, "birthday": 8, "anniversary": 3, "plans": 4,
    "works_on": 4, "prefers_tone": 2, "prefers_verbosity": 2, "prefers_formatting": 2,
}  # fmt: skip
"""How many of its latest facts each predicate gives the profile. Endings take rows too."""
OPPOSED = ("likes", "dislikes")
"""Each can end the other, so each has a second, longer board of times alone."""
_NORMAL: Filter = ("sensitive", "==", False)
_SHOWABLE: Filter = ("showable", "==", True)
_NEWEST = ("-created_at",)
_WEIGHTIEST = ("-rank", "-created_at")
_COMMONEST = ("-count", "name")
_TIMES = ("fact", "object_key", "valid_from", "valid_until", "said_at", "ends", "change", "detail")
_SAID = (*_TIMES, "memory_id", "object", "object_type", "quote", "source", "actor", "confidence")
_SNIPPET = ("type", "excerpt", "created_at", "rank")
_TALLY = ("name", "count", "shown")


def _claims(predicate: str, size: int, fields: tuple[str, ...]) -> Board:
    where: list[Filter] = [("profiled", "==", True), ("predicate", "==", predicate)]
    if predicate in ("birthday", "anniversary"):
        fields += ("subject", "subject_key")
    # A bare repeat must not hide the claim that named the country, nor "I used to" the claim that it ended.
    return Board("claims", where, ("-valid_from",), size, fields, ("fact", "ends", "detail", "valid_until"))


def _keyed(key: str, size: int, *fields: str) -> Board:
    return Board("index", [_NORMAL, ("keys", "contains", key)], _NEWEST, size, ("created_at", *fields))


_FIXED = {
    "oldest": Board("index", [_NORMAL], ("created_at",), 1, ("created_at",)),
    "newest": Board("index", [_NORMAL], _NEWEST, 1, ("created_at",)),
    "recent": Board("index", [_SHOWABLE], _NEWEST, 5, _SNIPPET),
    "weightiest": Board("index", [_SHOWABLE], _WEIGHTIEST, 5, _SNIPPET),
    "recent_words": Board("index", [_SHOWABLE], _NEWEST, 100, ("words", "created_at")),
    "weighty_words": Board("index", [_SHOWABLE], _WEIGHTIEST, 50, ("words", "values", "rank", "created_at")),
    "tags": Board("tags", [_NORMAL], _COMMONEST, 30, _TALLY),
    "entities": Board("entities", [_NORMAL], _COMMONEST, 10, _TALLY),
    "people": Board("entities", [_NORMAL, ("type", "==", "Person")], _COMMONEST, 10, _TALLY),
    "projects": _keyed(type_key("project"), 5, "title", "excerpt", "showable"),
    "last_goal": _keyed(type_key("goal"), 1),
    "last_aim": _keyed(aspect_key("Goal"), 1),
    "last_journal": _keyed(type_key("journal"), 1),
    **{f"claims_{predicate}": _claims(predicate, size, _SAID) for predicate, size in CLAIM_ROWS.items()},
    **{f"times_{predicate}": _claims(predicate, 50, _TIMES) for predicate in OPPOSED},
}


def boards(current: Mapping[str, list[BoardRow]]) -> dict[str, Board]:
    """Every board, by name. Which clusters have one depends on the board of tags."""
    keys = [tag_key(tag["name"]) for tag in clustered_tags(current)]
    return _FIXED | {cluster_board(key): _keyed(key, 3, "showable") for key in keys}


def rows(digest: Digest, board: str) -> list[BoardRow]:
    return digest.boards.get(board, [])


def first_time(digest: Digest, board: str) -> str:
    """The stamp of a board's first memory, or nothing."""
    return next((str(row["created_at"]) for row in rows(digest, board)), "")


def shown(tallies: list[BoardRow], least: int = 1) -> list[BoardRow]:
    """The tallies that enough showable memories carry, commonest first."""
    return sorted((row for row in tallies if row["shown"] >= least), key=lambda row: -row["shown"])


def clustered_tags(current: Mapping[str, list[BoardRow]]) -> list[BoardRow]:
    return shown(current.get("tags", []), 2)[:CLUSTERS]


def cluster_board(key: str) -> str:
    return f"cluster_{key.partition(':')[2]}"
