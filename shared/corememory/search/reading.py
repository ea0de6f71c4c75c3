"""Sharing out a budget of rows among queries, and running them together."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from corememory.access.caller import Call
from corememory.ports.store import Query

Posting = TypeVar("Posting")
Read = TypeVar("Read")
COMMON = 1000
"""A term's count stops here, which Firestore bills as one read."""


def shares(sizes: Mapping[Posting, int], budget: int) -> dict[Posting, int]:
    """How many rows to read of each term's: all of the rarest, and of the rest what the budget leaves."""
    waiting = sorted((posting for posting in sizes if sizes[posting]), key=lambda p: (sizes[p], str(p)))
    given = {}
    for number, posting in enumerate(waiting):
        size = sizes[posting]
        if share := size if size <= budget else budget // min(len(waiting) - number, 2):
            given[posting] = share
            budget -= share
    return given


def each(call: Call, read: Callable[[Query], Read], queries: Sequence[Query]) -> list[Read]:
    """Over a network, the reads wait together. On SQLite, threads would cost more than the reads."""
    remote = call.space.services.project is not None
    return list(_readers().map(read, queries) if remote and len(queries) > 1 else map(read, queries))


@cache
def _readers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(32, "search")
