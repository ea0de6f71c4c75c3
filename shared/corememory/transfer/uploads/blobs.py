"""Bytes in the store, for an upload: functions share no disk, and a document holds 1 MB."""

import base64

from corememory.access.erased import commit_unless_erased
from corememory.base.errors import NotFound
from corememory.base.shapes import FORMAT
from corememory.base.slices import slices
from corememory.ports.store import Write, delete, put
from corememory.storage.user_store import UserStore

COLLECTION = "upload_blobs"
DOCUMENT_BYTES = 750_000
_DELETED_AT_ONCE = 8
"""What a commit deletes counts toward Firestore's 10 MiB."""


def blob_writes(space: UserStore, name: str, data: bytes) -> list[Write]:
    texts = [base64.b64encode(part).decode() for part in slices(data, DOCUMENT_BYTES)]
    return [
        put(space.path(COLLECTION, f"{name}-{number}"), {"format": FORMAT, "data": text, "count": len(texts)})
        for number, text in enumerate(texts)
    ]


def read_blob(space: UserStore, name: str) -> bytes:
    first = space.store.get(space.path(COLLECTION, f"{name}-0"))
    names = [f"{name}-{number}" for number in range(1, first.data["count"] if first else 0)]
    docs = [first, *space.store.get_many(space.paths(COLLECTION, names))]
    if None in docs:
        raise NotFound("The upload has been discarded. Start it again.")
    return b"".join(base64.b64decode(doc.data["data"]) for doc in docs if doc)


def drop_blobs(space: UserStore, *, keep: str | None = None) -> None:
    """Delete every blob but those whose name starts with `keep`."""
    ids = [
        id for id in space.store.document_ids(space.path(COLLECTION)) if not (keep and id.startswith(keep))
    ]
    for some in slices(ids, _DELETED_AT_ONCE):
        commit_unless_erased(space, *map(delete, space.paths(COLLECTION, some)))
