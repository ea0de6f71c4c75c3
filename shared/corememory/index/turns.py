"""Finding the turns around a turn. Each sensitivity is a conversation of its own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from corememory.base.slices import slices
from corememory.memories.filter_keys import conversation_of, make_believe_key
from corememory.memories.memory import Memory
from corememory.ports.store import MAX_ALTERNATIVES, Doc, Filter, Query, scan
from corememory.storage.user_store import UserStore


class Place(NamedTuple):
    conversation: str
    sensitive: bool
    turn: int

    def shifted(self, turns: int) -> "Place":
        return self._replace(turn=self.turn + turns)


def place_of(memory: Memory) -> Place | None:
    """None unless it is a numbered turn of a conversation."""
    turn, conversation = memory.context and memory.context.turn, conversation_of(memory)
    return Place(conversation, memory.sensitive, turn) if conversation and isinstance(turn, int) else None


def entries_at(
    space: UserStore, places: Iterable[Place], fields: Sequence[str] = ()
) -> Iterator[tuple[Place, Doc]]:
    """The index entries at some places. A writer may give many turns one number, so the count is capped."""
    wanted: dict[tuple[str, bool], list[int]] = defaultdict(list)
    for place in sorted(set(places)):
        if place.turn >= 0:
            wanted[place.conversation, place.sensitive].append(place.turn)
    for (conversation, sensitive), turns in wanted.items():
        for some in slices(turns, MAX_ALTERNATIVES):
            where: list[Filter] = [
                ("conversation", "==", conversation),
                ("sensitive", "==", sensitive),
                ("turn", "in", some),
            ]
            query = Query(space.path("index"), where, limit=10 * MAX_ALTERNATIVES, fields=["turn", *fields])
            yield from (
                (Place(conversation, sensitive, doc.data["turn"]), doc) for doc in space.store.query(query)
            )


def make_believe_in(space: UserStore, places: Iterable[Place]) -> Iterator[tuple[Place, Doc]]:
    """The entries, with their `asks`, that announce any in the conversations of these places."""
    for conversation, sensitive in sorted({place[:2] for place in places}):
        where: list[Filter] = [
            ("sensitive", "==", sensitive),
            ("keys", "contains", make_believe_key(conversation)),
        ]
        query = Query(space.path("index"), where, ["-created_at"], fields=["turn", "asks"])
        yield from (
            (Place(conversation, sensitive, doc.data["turn"]), doc) for doc in scan(space.store, query)
        )
