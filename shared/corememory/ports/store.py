"""The Store port: Firestore's shape, kept small. No transactions and no joins.

Documents are JSON objects. The one exception is the top-level field `vector`, which holds a vector, and is
returned only when `fields` names it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, Protocol

from corememory.base.times import stamp

VECTOR = "vector"
ABSENT = 0
"""The version of a document that does not exist."""
MAX_ALTERNATIVES = 30
"""Firestore's limit on the product of the lengths of a query's `in` lists."""
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

Operator = Literal["==", "in", "contains", "<", "<=", ">", ">="]
Filter = tuple[str, Operator, Any]
RANGES = ("<", "<=", ">", ">=")


class StaleWrite(Exception):
    """A document was not at the version that a write expected. Nothing in the batch was written."""


@dataclass(frozen=True, slots=True)
class Doc:
    """A stored document. `version` and `born` are the microseconds of its last change and of its creation."""

    path: str
    data: dict[str, Any]
    version: int
    born: int

    @property
    def id(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def updated_at(self) -> datetime:
        return _EPOCH + timedelta(microseconds=self.version)

    @property
    def created_at(self) -> datetime:
        return _EPOCH + timedelta(microseconds=self.born)


def version_of(doc: Doc | None) -> int:
    return doc.version if doc else ABSENT


@dataclass(frozen=True, slots=True)
class Write:
    """One change in a batch. `expect` is the version that the document must have, or None for any."""

    action: Literal["put", "patch", "delete"]
    path: str
    data: Mapping[str, Any] = field(default_factory=dict)
    expect: int | None = None
    forgets: bool = False
    """What it replaces is to be scrubbed from the files. The store notes that in the same commit."""


def put(path: str, data: Mapping[str, Any], expect: int | None = None) -> Write:
    """Create or replace a document."""
    return Write("put", path, data, expect)


def patch(path: str, data: Mapping[str, Any], expect: int | None = None) -> Write:
    """Replace some top-level fields of a document, which must exist."""
    return Write("patch", path, data, expect)


def delete(path: str, expect: int | None = None) -> Write:
    return Write("delete", path, {}, expect)


@dataclass(frozen=True)
class Query:
    """A query on top-level fields. Unless it has no filter and no order, an `Index` must serve it.

    `order` names fields, with `-` for descending; ties go by id, in the direction of the last field. A range
    filter must be on the first of them. `after` is a `position`. With `group`, `collection` is a bare name,
    and the query spans all users.
    """

    collection: str
    where: Sequence[Filter] = ()
    order: Sequence[str] = ()
    limit: int | None = None
    after: Sequence[Any] | None = None
    fields: Sequence[str] | None = None
    group: bool = False

    def __post_init__(self) -> None:
        where = [(name, op, stamp(v) if isinstance(v, datetime) else v) for name, op, v in self.where]
        object.__setattr__(self, "where", tuple(where))
        if self.fields is not None:
            ordered = [name.lstrip("-") for name in self.order]
            object.__setattr__(self, "fields", tuple(dict.fromkeys([*self.fields, *ordered])))

    def position(self, doc: Doc) -> list[Any]:
        """What to pass as `after` to go on from this result."""
        return [*(doc.data[name.lstrip("-")] for name in self.order), doc.path if self.group else doc.id]


@dataclass(frozen=True)
class Index:
    """A query shape. Both SQLite's indexes and `firestore.indexes.json` are made from these.

    A query must filter on exactly the `equal` fields (by `==` or `in`) and on `contains`, and have this
    `order`. `vector` marks a shape for `nearest`.
    """

    collection: str
    equal: tuple[str, ...] = ()
    contains: str | None = None
    order: tuple[str, ...] = ()
    vector: bool = False
    group: bool = False

    def serves(self, query: Query, *, vector: bool = False) -> bool:
        return (
            (self.collection, self.group, self.vector)
            == (query.collection.rpartition("/")[2], query.group, vector)
            and sorted(self.equal) == sorted(name for name, op, _ in query.where if op in ("==", "in"))
            and [name for name, op, _ in query.where if op == "contains"]
            == ([self.contains] if self.contains else [])
            and self.order == tuple(query.order)
            and all(
                self.order and name == self.order[0].lstrip("-")
                for name, op, _ in query.where
                if op in RANGES
            )
        )


def index_for(indexes: Sequence[Index], query: Query, *, vector: bool = False) -> Index | None:
    """The index that serves a query, or None if it needs none.

    Both stores call this, since Firestore's emulator would run a query that production refuses.
    """
    alternatives = 1
    for _, op, value in query.where:
        alternatives *= len(value) if op == "in" else 1
    if not 0 < alternatives <= MAX_ALTERNATIVES:
        raise ValueError(f"A query's `in` lists must make 1 to {MAX_ALTERNATIVES} alternatives")
    if not (query.where or query.order or query.group or vector):
        return None
    for index in indexes:
        if index.serves(query, vector=vector):
            return index
    shape = [(name, op) for name, op, _ in query.where]
    raise LookupError(f"No index serves {query.collection.rpartition('/')[2]} {shape} {query.order}")


class Store(Protocol):
    """Every method raises `Unavailable` when the store cannot be reached or written."""

    def get(self, path: str, fields: Sequence[str] | None = None) -> Doc | None: ...

    def get_many(self, paths: Sequence[str], fields: Sequence[str] | None = None) -> list[Doc | None]:
        """One result for each path, in order."""

    def query(self, query: Query) -> list[Doc]: ...

    def count(self, query: Query) -> int: ...

    def nearest(self, query: Query, vector: Sequence[float]) -> list[tuple[Doc, float]]:
        """The `query.limit` documents with the greatest dot product, best first. Filters are `==` only."""

    def commit(self, writes: Sequence[Write]) -> int:
        """Apply all the writes or none, and return their version. Raises `StaleWrite`."""

    def document_ids(self, collection: str) -> Iterator[str]:
        """The ids in a collection, with those that only have collections below them."""

    def collections(self, path: str) -> list[str]:
        """The names of the collections below a document."""

    def scrub(self, *, thorough: bool = False) -> None:
        """Remove the bytes of deleted documents from the store's own files, where we hold the files.

        Unless `thorough`, the costly part may be left to `finish_scrub`.
        """

    def finish_scrub(self, *, at_leisure: bool = True) -> None:
        """Do the scrubbing that is owed, whichever process's commit made it so.

        Unless `at_leisure`, the costly part may be put off again.
        """

    def close(self) -> None: ...


def scan(store: Store, query: Query, page: int = 500) -> Iterator[Doc]:
    """Every result of a query, read a page at a time. Its `limit` is ignored."""
    query = replace(query, limit=page)
    while docs := store.query(query):
        yield from docs
        if len(docs) < page:
            return
        query = replace(query, after=query.position(docs[-1]))
