"""What the model is shown beside new memories: the turns before them, and related facts on record."""

from collections import defaultdict
from collections.abc import Sequence

from corememory.access.caller import Call
from corememory.extraction.claim import USER, Claim
from corememory.extraction.make_believe import reach_of
from corememory.extraction.model.proposing import Known
from corememory.facts.indexes import NEWEST
from corememory.facts.timeline import periods_from
from corememory.index.turns import Place, entries_at, make_believe_in, place_of
from corememory.language.terms import terms
from corememory.memories.episodes.chunks import is_system
from corememory.memories.filter_keys import conversation_of
from corememory.memories.memory import Aspect, Memory
from corememory.memories.queries import load_memories
from corememory.ports.store import MAX_ALTERNATIVES, Filter, Query
from corememory.storage.app_copy import app_of
from corememory.storage.user_store import UserStore
from corememory.upkeep.rebuild.asking import refused_ids

TURNS_BEFORE = 4
MOST_KNOWN = 40
_CLAIMS_READ: dict[tuple[Aspect, ...], int] = {
    ("Identity",): 80,
    ("Relationship",): 30,
    ("Preference", "Directive"): 30,
    ("Goal", "Habit", "Knowledge", "Problem"): 50,
    ("Event", "Task", "Decision", "Belief"): 15,
}
"""The newest claims of each kind, apart so that events cannot crowd out who somebody is."""


def turns_before(space: UserStore, memories: Sequence[Memory]) -> dict[str, list[Memory]]:
    """By id, oldest first, after any that began a role play. Only turns of the same sensitivity count."""
    places = {memory.id: place for memory in memories if (place := place_of(memory))}
    steps = range(-TURNS_BEFORE, 0)
    at: dict[Place, list[str]] = defaultdict(list)
    for place, doc in entries_at(space, (place.shifted(step) for place in places.values() for step in steps)):
        at[place].append(doc.id)
    ids = {
        memory.id: [id for step in steps for id in at[places[memory.id].shifted(step)]][-TURNS_BEFORE:]
        if memory.id in places
        else _written_before(space, memory)
        for memory in memories
    }
    for start, doc in make_believe_in(space, places.values()):
        for id, place in places.items():
            is_reached = start[:2] == place[:2] and 0 < place.turn - start.turn <= reach_of(doc.data["asks"])
            ids[id][:0] = [doc.id] if is_reached and doc.id not in ids[id] else []
    loaded = _showable(space, set().union(*ids.values()))
    return {
        memory.id: [
            loaded[id] for id in ids[memory.id] if id in loaded and loaded[id].sensitive == memory.sensitive
        ]
        for memory in memories
    }


def _showable(space: UserStore, ids: set[str]) -> dict[str, Memory]:
    loaded = load_memories(Call(space), list(ids - refused_ids(space, list(ids))))
    return {memory.id: memory for memory in loaded if not is_system(memory)}


def _written_before(space: UserStore, memory: Memory) -> list[str]:
    """For a conversation whose turns have no numbers."""
    if not (conversation := conversation_of(memory)):
        return []
    where: list[Filter] = [
        ("sensitive", "==", memory.sensitive),
        ("keys", "contains", conversation),
        ("created_at", "<", memory.created_at),
    ]
    query = Query(space.path("index"), where, ["-created_at"], TURNS_BEFORE, fields=())
    return [doc.id for doc in reversed(space.store.query(query))]


def known_facts(space: UserStore, memories: Sequence[Memory]) -> list[Known]:
    """Facts that held before the last of these memories, with those that share words with them first."""
    sensitive, until = memories[0].sensitive, max(memory.created_at for memory in memories)
    ids = {memory.id for memory in memories}
    said = {term for memory in memories for term in terms(memory.content)}
    claims = [c for aspects, limit in _CLAIMS_READ.items() for c in _newest(space, sensitive, aspects, limit)]
    claims += [] if sensitive else _of_sensitive_fields(space)
    claims = [claim for claim in claims if claim.memory_id not in ids and claim.said_at <= until]
    current = [period.best for period in periods_from(claims, until) if period.status != "past"]
    current.sort(
        key=lambda claim: (
            said.isdisjoint(terms(f"{claim.object} {'' if claim.subject == USER else claim.subject}")),
            claim.aspect not in ("Identity", "Relationship"),
        )
    )
    del current[MOST_KNOWN:]
    sources = _showable(space, {claim.memory_id for claim in current})
    return [
        Known(claim, source)
        for claim in current
        if (source := sources.get(claim.memory_id))
        and source.sensitive == sensitive
        and _is_whole_in(source, claim)
    ]


def _newest(space: UserStore, sensitive: bool, aspects: Sequence[Aspect], limit: int) -> list[Claim]:
    where: list[Filter] = [
        ("sensitive", "==", sensitive),
        ("rejected", "==", False),
        ("aspect", "in", list(aspects)),
    ]
    return [
        Claim.model_validate(doc.data)
        for doc in space.store.query(Query(space.path("claims"), where, NEWEST, limit))
    ]


def _of_sensitive_fields(space: UserStore) -> list[Claim]:
    """Those from normal memories. They lie with the sensitive claims, and a normal memory may end one."""
    app = app_of(space.services)
    keys = [app.key_of(name) for name, field in app.fields.items() if field.sensitive][:MAX_ALTERNATIVES]
    docs = (
        space.store.query(Query(space.path("claims"), [("field", "in", keys)], NEWEST, MOST_KNOWN))
        if keys
        else []
    )
    claims = [Claim.model_validate(doc.data) for doc in docs]
    sources = load_memories(Call(space), list({claim.memory_id for claim in claims}))
    normal = {memory.id for memory in sources if not memory.sensitive}
    return [claim for claim in claims if claim.memory_id in normal]


def _is_whole_in(memory: Memory, claim: Claim) -> bool:
    """Whether all that is shown of a fact is from this memory, so that a reading need rest on no third."""
    return claim.quote in memory.content and (
        claim.subject == USER or claim.subject.lower() in memory.content.lower()
    )
