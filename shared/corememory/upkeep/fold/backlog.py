"""The work that a user's markers stand for."""

from dataclasses import dataclass, field

from corememory.ports.store import Query, Write, delete, scan
from corememory.storage.markers import Marker, mark
from corememory.storage.user_store import UserStore

BATCH = 250


@dataclass
class Backlog:
    """One fold's share. Whatever it leaves undone goes into new markers."""

    memories: dict[str, bool] = field(default_factory=dict)
    """Each memory's id, with whether a reading of it was written."""
    links: dict[str, None] = field(default_factory=dict)
    writes: list[Write] = field(default_factory=list)
    more: bool = False

    def add_memories(self, ids: list[str], read: bool = False) -> None:
        for id in ids:
            self.memories[id] = read or self.memories.get(id, False)

    def put_back(self, space: UserStore, memories: list[str], links: list[str]) -> None:
        self.writes += mark(space, "memory", [id for id in memories if not self.memories[id]])
        self.writes += mark(space, "reading", [id for id in memories if self.memories[id]])
        self.writes += mark(space, "link", links)
        self.more |= bool(memories or links)

    def derive_all(self, space: UserStore) -> None:
        self.writes += mark(space, "all")
        self.more = True


def due_markers(space: UserStore, limit: int | None = None) -> Query:
    return Query(space.path("pending"), [("fold_at", "<=", space.now())], ["fold_at"], limit)


def has_markers(space: UserStore) -> bool:
    return bool(space.store.query(due_markers(space, 1)))


def count_marked(space: UserStore) -> int:
    """About how many changes wait. Past the first few markers, each counts as one."""
    first = space.store.query(due_markers(space, 100))
    rest = space.store.count(due_markers(space)) - 100 if len(first) == 100 else 0
    return sum(len(doc.data["ids"]) or 1 for doc in first) + max(rest, 0)


def take_markers(space: UserStore) -> Backlog:
    backlog = Backlog()
    # A marker names up to 100 memories or just one, so pages are small and few are read in vain.
    for taken, doc in enumerate(scan(space.store, due_markers(space), 50)):
        if max(taken, len(backlog.memories) + len(backlog.links)) >= BATCH:
            backlog.more = True
            break
        backlog.writes.append(delete(doc.path))
        _add(space, backlog, Marker.model_validate(doc.data))
    return backlog


def _add(space: UserStore, backlog: Backlog, marker: Marker) -> None:
    match marker.kind:
        case "memory" | "reading":
            backlog.add_memories(marker.ids, read=marker.kind == "reading")
        case "link":
            backlog.links |= dict.fromkeys(marker.ids)
        case "fact":
            for fact in marker.ids:
                claims = scan(
                    space.store,
                    Query(space.path("claims"), [("rejected_by", "contains", fact)], fields=["memory_id"]),
                )
                backlog.add_memories([claim.data["memory_id"] for claim in claims])
        case "all":
            entries = space.store.query(
                Query(space.path("index"), limit=BATCH, after=marker.ids or None, fields=())
            )
            backlog.add_memories([entry.id for entry in entries])
            if len(entries) == BATCH:
                backlog.writes += mark(space, "all", [entries[-1].id])
                backlog.more = True
