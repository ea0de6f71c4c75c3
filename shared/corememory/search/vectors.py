"""The step after the fold: giving index entries and passages their vectors. An outage delays only this."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from corememory.base.errors import Unavailable
from corememory.base.locks import lock_for
from corememory.base.logs import log_failure
from corememory.base.text import stable_hash
from corememory.memories.queries import live
from corememory.ports.store import VECTOR, Doc, Query, StaleWrite, patch
from corememory.search.indexing import passages
from corememory.storage.folding import ask_for_fold
from corememory.storage.markers import mark
from corememory.storage.user_store import UserStore

BATCH = 128
TOP_UP_SECONDS = 3
Texts = Mapping[str, tuple[str, int]]
"""For each path, the text to embed and the version that the row must still have."""


def embed(space: UserStore, texts: Texts, ready: Mapping[str, Sequence[float]] | None = None) -> bool:
    """Embed rows whose text is at hand. False if a change left some to `embed_waiting`.

    `ready` has the vectors of texts that were embedded ahead.
    """
    embedder, paths, whole = space.services.embedder, list(texts), True
    for start in range(0, len(paths) if embedder else 0, BATCH):
        assert embedder is not None
        batch = {path: texts[path] for path in paths[start : start + BATCH]}
        vectors = {**(ready or {})}
        vectors |= vectors_of(space, [text for text, _ in batch.values() if text not in vectors])
        try:
            space.commit(
                *(
                    patch(path, {"embedder": embedder.name, VECTOR: vectors[text]}, version)
                    for path, (text, version) in batch.items()
                )
            )
        except StaleWrite:
            whole = False
    return whole


def vectors_of(space: UserStore, texts: Sequence[str]) -> dict[str, Sequence[float]]:
    embedder = space.services.embedder
    return dict(zip(texts, embedder.embed(texts, "document"), strict=True)) if embedder and texts else {}


def embed_waiting(space: UserStore) -> int:
    """Embed one batch of the rows that have no vector or another model's. Returns how many there were."""
    rows: list[Doc] = []
    for query in _waiting(space):
        if len(rows) < BATCH:
            rows += space.store.query(replace(query, limit=BATCH - len(rows)))
    if not rows:
        return 0
    docs = space.store.get_many(space.paths("memories", {row.data["memory_id"] for row in rows}))
    parts = {memory.id: passages(memory) for doc in docs if (memory := live(space, doc))}
    texts, outdated = {}, []
    for row in rows:
        id, number = row.data["memory_id"], row.data["part"]
        part = parts.get(id, [])[number : number + 1]
        if part and stable_hash(part[0].text) == row.data["embed_hash"]:
            texts[row.path] = (part[0].text, row.version)
        else:
            outdated.append(id)
    if outdated:
        space.commit(*mark(space, "memory", outdated))
    embed(space, texts)
    return len(rows)


def top_up(space: UserStore) -> None:
    """Before a search, embed for a moment, so that callers find their own writes. The rest is queued."""
    deadline, lock = time.monotonic() + TOP_UP_SECONDS, lock_for("embed", space.path())
    if space.services.embedder is None or not lock.acquire(timeout=TOP_UP_SECONDS):
        return
    try:
        while embed_waiting(space) == BATCH:
            if time.monotonic() > deadline:
                ask_for_fold(space)
                return
    except Unavailable as error:
        log_failure("embedding failed", error)
    finally:
        lock.release()


def count_waiting(space: UserStore, limit: int | None = None) -> int:
    return sum(space.store.count(replace(query, limit=limit)) for query in _waiting(space))


def _waiting(space: UserStore) -> list[Query]:
    embedder = space.services.embedder
    if embedder is None:
        return []
    fields = ["memory_id", "part", "embed_hash"]
    return [
        Query(space.path(collection), [("embedder", op, embedder.name)], ["embedder"], fields=fields)
        for op in ("<", ">")
        for collection in ("index", "passages")
    ]
