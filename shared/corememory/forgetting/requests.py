"""`forget_requests/{memory id}`: a client that may not delete a memory has asked that the owner do so.

A row holds no text, only the owner reads it, and the fold deletes it with its memory.
"""

from collections import defaultdict
from collections.abc import Sequence

from corememory.access.caller import Call
from corememory.base.shapes import Row
from corememory.base.text import excerpt, stable_hash
from corememory.base.times import Time
from corememory.memories.preview import Preview
from corememory.memories.queries import live
from corememory.ports.store import Doc, Query, delete, put
from corememory.search.forget_requests import MOST_REQUESTS, ForgetRequest
from corememory.storage.user_store import UserStore

MOST_ASKED = 20
"""Memories in one request."""
_COLLECTION = "forget_requests"


class Asked(Row):
    request: str
    asked_by: str
    asked_at: Time
    born: int
    """The memory's, since another may be given its id later."""


def ask_owner(call: Call, memories: Sequence[Doc]) -> str:
    """Record a request and return its id. It takes its memories over from any earlier one."""
    space, actor = call.space, call.caller.actor
    id, now = stable_hash("forget", actor, sorted(doc.id for doc in memories)), space.now()
    rows = {doc.id: Asked(request=id, asked_by=actor, asked_at=now, born=doc.born) for doc in memories}
    space.commit(*(put(space.path(_COLLECTION, name), row.stored()) for name, row in rows.items()))
    # The fold of a deletion that came in between has found no row.
    if gone := rows.keys() - {
        doc.id for doc in space.store.get_many([doc.path for doc in memories], ()) if doc
    }:
        space.commit(*map(delete, space.paths(_COLLECTION, gone)))
    return id


def clients_requests(space: UserStore) -> list[ForgetRequest]:
    """The newest few."""
    query = Query(space.path(_COLLECTION), order=("-asked_at",), limit=2 * MOST_REQUESTS * MOST_ASKED)
    return _requests(space, space.store.query(query))[:MOST_REQUESTS]


def clients_request(space: UserStore, id: str) -> ForgetRequest | None:
    return next(iter(_requests(space, _rows_of(space, id))), None)


def close_request(space: UserStore, id: str) -> None:
    if rows := _rows_of(space, id):
        space.commit(*(delete(row.path) for row in rows))


def _rows_of(space: UserStore, id: str) -> list[Doc]:
    return space.store.query(Query(space.path(_COLLECTION), [("request", "==", id)], limit=MOST_ASKED))


def _requests(space: UserStore, rows: Sequence[Doc]) -> list[ForgetRequest]:
    first: dict[str, Asked] = {}
    previews: dict[str, list[Preview]] = defaultdict(list)
    docs = space.store.get_many(space.paths("memories", (row.id for row in rows)))
    for row, doc in zip(rows, docs, strict=True):
        asked = Asked.model_validate(row.data)
        if doc and doc.born == asked.born and (memory := live(space, doc)):
            first.setdefault(asked.request, asked)
            previews[asked.request].append(Preview(id=memory.id, excerpt=excerpt(memory.content)))
    return [
        ForgetRequest(id=id, asked_by=asked.asked_by, asked_at=asked.asked_at, memories=previews[id])
        for id, asked in first.items()
    ]
