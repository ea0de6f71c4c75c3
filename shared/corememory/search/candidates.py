"""Reading a bounded number of candidate passages. Every query is prefiltered to what the caller may see."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple, TypeVar

from corememory.access.caller import Call
from corememory.ports.store import MAX_ALTERNATIVES, VECTOR, Doc, Filter, Query, scan
from corememory.search.indexing import speaker_term
from corememory.search.ranking import AROUND, Hit, Statistics
from corememory.search.scope import Scope
from corememory.storage.paging import MAX_SCANNED

T = TypeVar("T")
R = TypeVar("R")
ENTRIES, PASSAGES = "index", "passages"
NEWEST = ("-created_at",)
MAX_COUNTED = 20_000
COMMON = 1000
"""A term's count stops here, which Firestore bills as one read."""
MAX_CONVERSATIONS = 8
_FIELDS = (
    "memory_id", "created_at", "start", "end", "terms", "frequencies", "length",
    "conversation", "turn", "speaker", "role", "claims",
)  # fmt: skip


class Meaning(NamedTuple):
    """A query's vector, and the name of the embedder that made it."""

    embedder: str
    vector: Sequence[float]


class Candidates:
    """The passages gathered for one search. A shelf is one collection's rows of one sensitivity.

    Where a method may spend less than its budget of rows, it returns how many it spent.
    """

    def __init__(self, call: Call, scope: Scope, more_fields: Sequence[str] = ()) -> None:
        self._call = call
        self._store = call.space.store
        self._scope = scope
        self._fields = tuple({*_FIELDS, *more_fields, *(["keys"] if scope.groups else [])})
        self._hits: dict[str, Hit] = {}
        shelves = [(name, tier) for name in (ENTRIES, PASSAGES) for tier in call.caller.tiers]
        sizes = self._each(
            self._store.count,
            [
                Query(call.space.path(name), [("sensitive", "in", [tier])], NEWEST, MAX_COUNTED)
                for name, tier in shelves
            ],
        )
        self._shelves = {shelf: size for shelf, size in zip(shelves, sizes, strict=True) if size}
        self._tiers: dict[str, list[bool]] = {}
        for name, tier in self._shelves:
            self._tiers.setdefault(name, []).append(tier)
        self._frequencies: dict[tuple[str, str], int] = {}
        self.passages = sum(sizes)

    @property
    def hits(self) -> list[Hit]:
        return list(self._hits.values())

    def statistics(self, terms: Sequence[str], names: Iterable[str]) -> Statistics:
        """Count the query's terms, and find which of `names` (some of those terms) belong to a speaker."""
        spoken = {speaker_term(term): term for term in names} if ENTRIES in self._tiers else {}
        asked = [*((name, term) for name in self._tiers for term in terms), *((ENTRIES, s) for s in spoken)]
        queries = [self._query(name, [("terms", "contains", term)], COMMON) for name, term in asked]
        self._frequencies = dict(zip(asked, self._each(self._store.count, queries), strict=True))
        return Statistics(
            self.passages,
            {term: sum(self._frequencies[name, term] for name in self._tiers) for term in terms},
            [term for marked, term in spoken.items() if self._frequencies[ENTRIES, marked]],
        )

    def add_by_terms(self, terms: Sequence[str], budget: int, scope: Scope) -> int:
        """Read the rarest terms' passages whole, and the newest of the rest."""
        postings = sorted((count, *at) for at, count in self._frequencies.items() if at[1] in terms and count)
        queries = []
        for number, (count, name, term) in enumerate(postings):
            share = count if count <= budget else budget // min(len(postings) - number, 2)
            if share:
                queries.append(self._query(name, [("terms", "contains", term), *scope.dates], share))
                budget -= share
        return self._add_all(queries)

    def add_nearest(self, meaning: Meaning, budget: int) -> None:
        """A third of the budget is shared evenly among the shelves, and the rest by their sizes."""
        least = budget // (3 * len(self._shelves) or 1)
        spare = budget - least * len(self._shelves)
        queries = [
            Query(
                self._call.space.path(name),
                [("embedder", "==", meaning.embedder), ("sensitive", "==", tier)],
                limit=max(least + spare * size // self.passages, 1),
                fields=self._fields,
            )
            for (name, tier), size in self._shelves.items()
        ]
        found = [
            pair
            for part in self._each(lambda q: self._store.nearest(q, meaning.vector), queries)
            for pair in part
        ]
        for doc, cosine in found:
            self._add(doc, cosine)

    def narrowest(self, scope: Scope, limit: int, passages: bool = True) -> tuple[list[Query], int]:
        """Queries that together hold a scope's passages, and their number of rows, counted to `limit`."""
        choices: list[list[list[Filter]]] = [
            [[("keys", "contains", key)] for key in group] for group in scope.groups
        ]
        names = [name for name in self._tiers if passages or name == ENTRIES]
        options = [
            [self._query(name, [*where, *scope.dates], limit) for name in names for where in choice]
            for choice in choices or [[[]]]
        ]
        counted = [(queries, sum(self._each(self._store.count, queries))) for queries in options]
        return min(counted, key=lambda option: option[1])

    def add_newest(self, queries: Sequence[Query], budget: int, meaning: Meaning | None) -> int:
        """Up to `budget` passages that the scope admits, each compared with `meaning`'s vector in process.

        If several filters have little in common, it reads on past the rows that fail them.
        """
        fields = (*self._fields, "embedder", VECTOR) if meaning else self._fields

        def admitted(query: Query) -> list[Doc]:
            docs = islice(scan(self._store, replace(query, fields=fields), budget), MAX_SCANNED)
            return list(islice((doc for doc in docs if self._scope.admits(doc.data)), budget))

        docs = [doc for part in self._each(admitted, queries) for doc in part]
        for doc in sorted(docs, key=lambda doc: doc.data["created_at"], reverse=True)[:budget]:
            comparable = meaning and doc.data["embedder"] == meaning.embedder and VECTOR in doc.data
            self._add(doc, _dot(doc.data.pop(VECTOR), meaning.vector) if meaning and comparable else None)
        return min(len(docs), budget)

    def add_neighbours(self, best: Sequence[Hit], budget: int) -> None:
        """The turns around the best hits: an answer often shares no word with the question before it."""
        known = {hit.place for hit in self._hits.values()}
        wanted: dict[str, list[int]] = defaultdict(list)
        for conversation, turn in filter(None, (hit.place for hit in best)):
            if conversation in wanted or len(wanted) < MAX_CONVERSATIONS:
                for near in (turn + step for step in AROUND):
                    new = near >= 0 and (conversation, near) not in known
                    if new and budget and len(wanted[conversation]) < MAX_ALTERNATIVES // 2:
                        wanted[conversation].append(near)
                        known.add((conversation, near))
                        budget -= 1
        self._add_all(
            [
                replace(
                    self._query(ENTRIES, [("conversation", "==", key), ("turn", "in", turns)], len(turns)),
                    order=(),
                )
                for key, turns in wanted.items()
                if turns
            ]
        )

    def entries(self, memory_ids: Iterable[str]) -> dict[str, Hit]:
        """The first passage of each of these memories that the scope admits."""
        space = self._call.space
        paths = space.paths(ENTRIES, dict.fromkeys(memory_ids))
        missing = [path for path in paths if path not in self._hits]
        for doc in self._store.get_many(missing, [*self._fields, "sensitive"]) if missing else ():
            if doc and doc.data["sensitive"] in self._call.caller.tiers:
                self._add(doc)
        return {hit.memory_id: hit for path in paths if (hit := self._hits.get(path))}

    def _query(self, name: str, where: Sequence[Filter], limit: int) -> Query:
        visible: Filter = ("sensitive", "in", self._tiers[name])
        return Query(self._call.space.path(name), [visible, *where], NEWEST, limit, fields=self._fields)

    def _add_all(self, queries: Sequence[Query]) -> int:
        docs = [doc for part in self._each(self._store.query, queries) for doc in part]
        for doc in docs:
            self._add(doc)
        return len(docs)

    def _add(self, doc: Doc, cosine: float | None = None) -> None:
        hit = self._hits.get(doc.path)
        if hit is None and self._scope.admits(doc.data):
            self._hits[doc.path] = Hit(doc.data, cosine)
        elif hit and cosine is not None:
            hit.cosine = cosine

    def _each(self, read: Callable[[T], R], queries: Sequence[T]) -> list[R]:
        """Over a network, the reads wait together. On SQLite, threads would cost more than the reads."""
        remote = self._call.space.services.project is not None
        return list(_readers().map(read, queries) if remote and len(queries) > 1 else map(read, queries))


@cache
def _readers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(32, "search")


def _dot(one: Sequence[float], other: Sequence[float]) -> float | None:
    import numpy as np

    return float(np.dot(one, other)) if len(one) == len(other) else None
