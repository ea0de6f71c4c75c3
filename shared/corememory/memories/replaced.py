"""`replaced/`: what an import overwrote, kept so that undoing the import can bring it back.

Each version hangs on a memory, and is forgotten when that memory is deleted or its text is edited.
"""

from collections.abc import Iterator, Mapping, Sequence

import orjson

from corememory.base.shapes import Row
from corememory.base.slices import slices
from corememory.base.text import stable_hash
from corememory.memories.memory import Draft, Memory, Source
from corememory.ports.store import MAX_ALTERNATIVES, Doc, Index, Query, Write, delete, put, scan
from corememory.storage.user_store import UserStore

COLLECTION = "replaced"
INDEXES = (Index(COLLECTION, ("import_id",)), Index(COLLECTION, ("hangs_on",)))
_AT_ONCE = 20


class Replaced(Row):
    import_id: str
    memory_id: str
    hangs_on: str
    """The memory itself, or for a dropped part of a long text, the first part."""
    left: str
    """A hash of the content that the import left in that memory."""
    document: str
    """The earlier fields as JSON text, which is one field to Firestore's indexes."""
    source: Source
    line: str = ""
    """Its earlier line in the import ledger, as JSON text."""

    @classmethod
    def of(cls, memory: Memory, import_id: str, hangs_on: str, content: str, line: object) -> "Replaced":
        return cls(
            import_id=import_id,
            memory_id=memory.id,
            hangs_on=hangs_on,
            left=stable_hash(content),
            document=orjson.dumps(memory.document()).decode(),
            source=memory.source,
            line=orjson.dumps(line).decode(),
        )

    def draft(self) -> Draft:
        return Draft.parse(orjson.loads(self.document) | {"id": self.memory_id})

    def put(self, space: UserStore) -> Write:
        return put(version_path(space, self.import_id, self.memory_id), self.stored())


def version_path(space: UserStore, import_id: str, memory_id: str) -> str:
    return space.path(COLLECTION, stable_hash(import_id, memory_id))


def replaced_by(space: UserStore, import_id: str) -> Iterator[Replaced]:
    docs = scan(space.store, Query(space.path(COLLECTION), [("import_id", "==", import_id)]), _AT_ONCE)
    return (Replaced.model_validate(doc.data) for doc in docs)


def forget_versions(space: UserStore, memories: Mapping[str, Doc | None]) -> bool:
    """Drop the versions that hang on these memories, if they are gone or no import left them so."""
    ids, versions = list(memories), dict[str, list[Doc]]()
    for some in slices(ids, MAX_ALTERNATIVES):
        query = Query(space.path(COLLECTION), [("hangs_on", "in", some)], fields=["hangs_on", "left"])
        for doc in scan(space.store, query):
            versions.setdefault(doc.data["hangs_on"], []).append(doc)
    stale = [doc.path for id, docs in versions.items() if not _stand(docs, memories[id]) for doc in docs]
    drop_versions(space, stale)
    return bool(stale)


def drop_versions(space: UserStore, paths: Sequence[str]) -> None:
    for some in slices(paths, _AT_ONCE):
        space.commit(*map(delete, some))


def _stand(versions: Sequence[Doc], memory: Doc | None) -> bool:
    """A version that is newer than the memory as it was read is for a later fold to judge."""
    content = memory and stable_hash(str(memory.data.get("content")))
    return memory is not None and any(v.data["left"] == content or v.born > memory.version for v in versions)
