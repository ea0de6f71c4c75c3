"""Paging through a query with an opaque cursor."""

import base64
import heapq
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any

import orjson
from pydantic import Field

from corememory.base.errors import InvalidInput
from corememory.base.text import stable_hash
from corememory.ports.store import Doc, Query, Store, scan
from corememory.storage.user_store import is_id

Cursor = Annotated[str, Field(max_length=2048, description="The `next_cursor` of the previous page.")]
MAX_SCANNED = 2000


def encode_cursor(listing: str, position: Sequence[Any]) -> str:
    """`listing` names what is being paged through, so that a cursor from elsewhere is refused."""
    return base64.urlsafe_b64encode(orjson.dumps([stable_hash(listing, position)[:8], *position])).decode()


def decode_cursor(listing: str, cursor: str) -> list[Any]:
    try:
        check, *position = orjson.loads(base64.urlsafe_b64decode(cursor))
        if check == stable_hash(listing, position)[:8] and all(
            isinstance(v, str | int | float) for v in position
        ):
            return list(position)
    except (ValueError, TypeError):
        pass
    raise _bad_cursor()


def read_page(
    store: Store,
    query: Query | Sequence[Query],
    limit: int,
    cursor: str | None,
    keep: Callable[[Doc], bool] | None = None,
) -> tuple[list[Doc], str | None]:
    """One page and the next cursor. With `keep`, a page may come back short, to bound its cost.

    Several queries are read as their union. They must share an order, all in one direction.
    """
    queries = [query] if isinstance(query, Query) else query
    first = queries[0]
    listing = first.collection.rpartition("/")[2]
    after = None if cursor is None else decode_cursor(listing, cursor)
    if after is not None and (len(after) != len(first.order) + 1 or not is_id(str(after[-1]))):
        raise _bad_cursor()
    docs = heapq.merge(
        *(scan(store, replace(each, after=after), max(limit + 1, 100 if keep else 0)) for each in queries),
        key=first.position,
        reverse=any(name.startswith("-") for name in first.order),
    )
    page: list[Doc] = []
    position: list[Any] = []
    for scanned, doc in enumerate(docs):
        if first.position(doc) == position:
            continue
        wanted = keep is None or keep(doc)
        if (wanted and len(page) == limit) or scanned >= MAX_SCANNED:
            return page, encode_cursor(listing, position)
        if wanted:
            page.append(doc)
        position = first.position(doc)
    return page, None


def _bad_cursor() -> InvalidInput:
    return InvalidInput.at("cursor", "is not a `next_cursor` of this listing; leave it out to start again")
