"""Reading a bounded number of candidate passages. Every query is prefiltered to what the caller may see."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import compress

from corememory.access.caller import Call
from corememory.ports.store import MAX_ALTERNATIVES, VECTOR, Filter, Query, scan
from corememory.search.indexing import SYSTEM, speaker_term
from corememory.search.meaning import Meaning
from corememory.search.paging import Position
from corememory.search.ranking import AROUND, Hit
from corememory.search.reading import COMMON, each, shares
from corememory.search.rows import RANKING_FIELDS, PassageRow, row_of
from corememory.search.scope import Scope
from corememory.search.statistics import Statistics
from corememory.search.summaries import SummaryHit
from corememory.storage.paging import MAX_SCANNED

ENTRIES, PASSAGES = "index", "passages"
NEWEST = ("-created_at",)
MAX_COUNTED = 3000
"""A count costs a read for each thousand, and beyond this it would change little."""
MAX_CONVERSATIONS = 8


def speakers_among(call: Call, terms: Sequence[str]) -> list[str]:
    """Those of a query's terms that name someone who has said something."""
    marks: list[Filter] = [("terms", "contains", speaker_term(term)) for term in terms]
    queries = [Query(call.space.path(ENTRIES), [call.caller.visible, mark], NEWEST, 1) for mark in marks]
    return list(compress(terms, each(call, call.space.store.count, queries)))


class Candidates:
    """The passages gathered for one search. A shelf is one collection's rows of one sensitivity.

    Where a method may spend less than its budget of rows, it returns how many it spent.
    """

    def __init__(self, call: Call, scope: Scope, more_fields: Sequence[str], *, vectors: bool) -> None:
        """With `vectors`, rows are read with theirs, so that `compare` can give each a cosine."""
        self._call = call
        self._store = call.space.store
        self._scope = scope
        self._fields = tuple({*RANKING_FIELDS, *more_fields, *(["keys"] if scope.groups else [])})
        self._row_fields = (*self._fields, VECTOR) if vectors else self._fields
        self._hits: dict[str, Hit] = {}
        shelves = [(name, tier) for name in (ENTRIES, PASSAGES) for tier in call.caller.tiers]
        sizes = each(
            self._call,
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
        self.stopped_at: Position | None = None
        """The row beyond which `add_newest` may have missed some, if it did not read to the end."""

    @property
    def hits(self) -> list[Hit]:
        return list(self._hits.values())

    def statistics(self, terms: Sequence[str], speakers: Sequence[str]) -> Statistics:
        asked = [(name, term) for name in self._tiers for term in terms]
        queries = [self._query(name, [("terms", "contains", term)], COMMON) for name, term in asked]
        self._frequencies = dict(zip(asked, each(self._call, self._store.count, queries), strict=True))
        counts = {term: sum(self._frequencies[name, term] for name in self._tiers) for term in terms}
        return Statistics(self.passages, counts, speakers)

    def count_turns(self, speakers: Sequence[str]) -> list[str]:
        """The terms that mark these speakers' turns, which `add_by_terms` can then read."""
        marks = [speaker_term(term) for term in speakers if ENTRIES in self._tiers]
        queries = [self._query(ENTRIES, [("terms", "contains", mark)], COMMON) for mark in marks]
        sizes = each(self._call, self._store.count, queries)
        self._frequencies |= {(ENTRIES, mark): size for mark, size in zip(marks, sizes, strict=True)}
        return marks

    def add_by_terms(self, terms: Sequence[str], budget: int, scope: Scope) -> int:
        """Read the rarest terms' passages whole, and the newest of the rest."""
        sizes = {posting: size for posting, size in self._frequencies.items() if posting[1] in terms}
        return self._add_all(
            [
                self._query(name, [("terms", "contains", term), *scope.dates], rows)
                for (name, term), rows in shares(sizes, budget).items()
            ]
        )

    def add_system(self, terms: Sequence[str], budget: int) -> None:
        """The newest system and tool messages that have these terms. They have no vectors."""
        marked: list[Filter] = [("terms", "contains", SYSTEM + term) for term in terms[:budget]]
        self._add_all(
            [
                self._query(name, [term, *self._scope.dates], budget // len(marked))
                for name in self._tiers
                for term in marked
            ]
        )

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
        self._add_nearest(queries, meaning)

    def add_nearest_said_by(self, speakers: Collection[str], meaning: Meaning, budget: int) -> int:
        """Only these speakers' turns are scanned."""
        pairs = [(voice, tier) for voice in speakers for tier in self._tiers.get(ENTRIES, ())]
        queries = [
            Query(
                self._call.space.path(ENTRIES),
                [("embedder", "==", meaning.embedder), ("sensitive", "==", tier), ("voice", "==", voice)],
                limit=max(budget // len(speakers) // (4 if tier else 1), 1),
                fields=self._fields,
            )
            for voice, tier in pairs
        ]
        return self._add_nearest(queries, meaning)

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
        counted = [(queries, sum(each(self._call, self._store.count, queries))) for queries in options]
        return min(counted, key=lambda option: option[1])

    def add_newest(self, queries: Sequence[Query], budget: int) -> int:
        """Up to `budget` passages that the scope admits. It reads on past rows that fail a further filter."""

        def admitted(query: Query) -> list[tuple[str, PassageRow]]:
            kept: list[tuple[str, PassageRow]] = []
            for number, doc in enumerate(scan(self._store, query, budget), 1):
                if self._scope.admits(row := row_of(doc)):
                    kept.append((doc.path, row))
                if len(kept) == budget or number == MAX_SCANNED:
                    stops.append((row.created_at, row.memory_id))
                    break
            return kept

        stops: list[Position] = []
        found = dict(pair for part in each(self._call, admitted, queries) for pair in part)
        newest = sorted(found.items(), key=lambda pair: (pair[1].created_at, pair[1].memory_id), reverse=True)
        stops += [(row.created_at, row.memory_id) for _, row in newest[budget - 1 : budget]]
        self.stopped_at = max(stops, default=None)
        for path, row in newest[:budget]:
            self._add(path, row)
        return min(len(found), budget)

    def add_summarised(self, summaries: Sequence[SummaryHit], budget: int) -> None:
        """The last turns that each summary covers. They may share no word with the query."""
        queries = [
            Query(
                self._call.space.path(ENTRIES),
                [
                    ("sensitive", "==", summary.sensitive),
                    ("keys", "contains", summary.conversation),
                    ("created_at", "<=", summary.covered_until),
                ],
                NEWEST,
                budget // len(summaries),
                fields=self._row_fields,
            )
            for summary in summaries
        ]
        self._add_all(queries)

    def add_neighbours(self, best: Sequence[Hit], budget: int) -> int:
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
        return self._add_all(
            [
                self._query(ENTRIES, [("conversation", "==", key), ("turn", "in", turns)], len(turns), ())
                for key, turns in wanted.items()
                if turns
            ]
        )

    def compare(self, meaning: Meaning | None) -> None:
        """Give a cosine to each hit that has a vector and none yet."""
        waiting = [hit for hit in self._hits.values() if hit.cosine is None and hit.row.vector]
        if meaning and waiting:
            for hit, cosine in zip(waiting, meaning.cosines([hit.row for hit in waiting]), strict=True):
                hit.cosine = cosine

    def entries(self, memory_ids: Iterable[str]) -> dict[str, Hit]:
        """The first passage of each of these memories that the scope admits."""
        space = self._call.space
        paths = space.paths(ENTRIES, dict.fromkeys(memory_ids))
        missing = [path for path in paths if path not in self._hits]
        for doc in self._store.get_many(missing, self._fields) if missing else ():
            if doc and (row := row_of(doc)).sensitive in self._call.caller.tiers:
                self._add(doc.path, row)
        return {hit.memory_id: hit for path in paths if (hit := self._hits.get(path))}

    def _query(self, name: str, where: Sequence[Filter], limit: int, order: Sequence[str] = NEWEST) -> Query:
        visible: Filter = ("sensitive", "in", self._tiers[name])
        return Query(self._call.space.path(name), [visible, *where], order, limit, fields=self._row_fields)

    def _add_all(self, queries: Sequence[Query]) -> int:
        docs = [doc for part in each(self._call, self._store.query, queries) for doc in part]
        for doc in docs:
            if doc.path not in self._hits:
                self._add(doc.path, row_of(doc))
        return len(docs)

    def _add_nearest(self, queries: Sequence[Query], meaning: Meaning) -> int:
        parts = each(self._call, lambda query: self._store.nearest(query, meaning.vector), queries)
        for doc, cosine in (pair for part in parts for pair in part):
            if doc.path not in self._hits:
                self._add(doc.path, row_of(doc), cosine)
        return sum(map(len, parts))

    def _add(self, path: str, row: PassageRow, cosine: float | None = None) -> None:
        if path not in self._hits and self._scope.admits(row):
            self._hits[path] = Hit(row, cosine)
