"""What a memory's derivation takes from other memories, and which memories a change leaves out of date."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from corememory.access.caller import OWNER
from corememory.extraction.make_believe import is_make_believe, reach_of
from corememory.extraction.reading import Reading
from corememory.extraction.rules.answers import may_be_answer
from corememory.index.rows import Entry
from corememory.index.turns import Place, entries_at, make_believe_in, place_of
from corememory.memories.filter_keys import rests_on_key
from corememory.memories.memory import Memory
from corememory.memories.queries import live
from corememory.ports.store import Filter, Query, scan
from corememory.storage.user_store import UserStore

Changes = Mapping[str, tuple[Entry | None, Entry | None]]
"""The old and the new entry of each memory that a fold has planned, in the order of planning."""


@dataclass(frozen=True)
class Surroundings:
    reading: Reading | None
    """The model's reading, if all that it was made from still stands."""
    questions: Mapping[str, Sequence[str]]
    """The `asks` of each earlier turn that bears on it, by that memory's id."""

    @property
    def asked(self) -> list[str]:
        return [predicate for id in sorted(self.questions) for predicate in self.questions[id]]

    @property
    def rests_on(self) -> list[str]:
        seen = self.reading.rests_on if self.reading else []
        return sorted({*self.questions, *(other.id for other in seen)})


class Neighbourhood:
    """The surroundings of some memories, read together."""

    def __init__(
        self,
        space: UserStore,
        memories: Sequence[Memory],
        readings: Mapping[str, Reading],
        *,
        any_make_believe: bool,
    ) -> None:
        self._readings = readings
        self._hashes = {memory.id: memory.text_hash for memory in memories if memory.id in readings}
        # From the memories and not their entries, which may be yet to come, as when an export is restored.
        others = {
            other.id for reading in readings.values() for other in reading.rests_on
        } - self._hashes.keys()
        docs = space.store.get_many(space.paths("memories", others)) if others else []
        self._hashes |= {memory.id: memory.text_hash for doc in docs if (memory := live(space, doc))}
        self._places = {
            memory.id: place for memory in memories if (place := place_of(memory)) and memory.role == "user"
        }
        answers = (memory.id for memory in memories if memory.id in self._places and may_be_answer(memory))
        found = [
            *entries_at(space, (self._places[id].shifted(-1) for id in answers), ["asks"]),
            *(make_believe_in(space, self._places.values()) if any_make_believe else ()),
        ]
        self._stored = {doc.id: (place, doc.data["asks"]) for place, doc in found if doc.data.get("asks")}

    def of(self, memory: Memory, planned: Changes) -> Surroundings:
        reading = self._readings.get(memory.id)
        inputs = reading.inputs(memory.id) if reading else {}
        holds = all(self._hashes.get(id) == text_hash for id, text_hash in inputs.items())
        questions = {}
        if place := self._places.get(memory.id):
            earlier = {id: found for id, found in self._stored.items() if id not in planned}
            earlier |= {id: (_place(new), new.asks) for id, (_, new) in planned.items() if new and new.asks}
            questions = {
                id: asks
                for id, (at, asks) in earlier.items()
                if at[:2] == place[:2]
                and 0 < place.turn - at.turn <= reach_of(asks)
                and (is_make_believe(asks) or may_be_answer(memory))
            }
        return Surroundings(reading if holds else None, questions)


def outdated_by(space: UserStore, planned: Changes, changed: Sequence[str], *, any_rest: bool) -> list[str]:
    """The memories that were derived from what some `changed` ones said before, and not planned since.

    `any_rest` says whether any stored entry rests on another.
    """
    order = {id: number for number, id in enumerate(planned)}
    found = (
        other
        for id, other in (*_answers(space, planned, changed), *_dependants(space, planned, changed, any_rest))
        if other not in planned or (order[other] < order[id] and planned[other][1])
    )
    return list(dict.fromkeys(found))


def _answers(space: UserStore, planned: Changes, changed: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each question or announcement that is new or has changed, with each turn that it reaches."""
    questions: dict[Place, list[str]] = defaultdict(list)
    for id in changed:
        old, new = planned[id]
        is_question = new and new.asks and new.conversation and new.turn >= 0
        if new and is_question and not (old and (old.asks, _place(old)) == (new.asks, _place(new))):
            for step in range(reach_of(new.asks)):
                questions[_place(new).shifted(step + 1)].append(id)
    if questions:
        following = [(place, doc.id) for place, doc in entries_at(space, questions)]
        following += [(_place(new), id) for id, (_, new) in planned.items() if new]
        yield from ((id, other) for place, other in following for id in questions.get(place, ()))


def _dependants(
    space: UserStore, planned: Changes, changed: Sequence[str], any_rest: bool
) -> Iterator[tuple[str, str]]:
    """Each memory that was edited or deleted, with each memory that rests on it."""
    resting: dict[str, list[str]] = defaultdict(list)
    for other, (_, new) in planned.items():
        for id in new.rests_on if new else ():
            resting[id].append(other)
    for id in changed:
        if planned[id][0] is None and planned[id][1] is not None:
            continue
        yield from ((id, other) for other in resting[id])
        if any_rest:
            where: list[Filter] = [OWNER.visible, ("keys", "contains", rests_on_key(id))]
            query = Query(space.path("index"), where, ["-created_at"], fields=())
            yield from ((id, doc.id) for doc in scan(space.store, query))


def _place(entry: Entry) -> Place:
    return Place(entry.conversation, entry.sensitive, entry.turn)
