"""Bonds, computed on request from the index. Nothing about them is stored."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, Literal

from pydantic import Field

from corememory.access.caller import Call
from corememory.base.errors import Forbidden
from corememory.base.shapes import Input, Limit, Name, Shape
from corememory.base.times import Time, parse_time
from corememory.bonds import strength as rules
from corememory.extraction.claim import USER
from corememory.facts.chains import Chains
from corememory.facts.entities.directory import (
    MOST_MENTIONED,
    Directory,
    Entity,
    count_mentions,
    mention_query,
)
from corememory.facts.queries import FactQuery, find_facts
from corememory.index.tallies import Mention
from corememory.language.codes import is_given_name, may_be_town
from corememory.language.languages import is_english_word
from corememory.memories.memory import EntityType
from corememory.ports.store import Filter, Query

MAX_SAMPLED = 200
"""The newest memories of each name from which the priority is averaged."""
MAX_CANDIDATES = 200
MAX_WEIGHTY = 100
_SCANNED = 100
Entries = Sequence[dict[str, Any]]
Feeling = Literal["warm", "mixed", "cold"]


class BondQuery(Input):
    entity_id: Name = Field(description="An entity's id or name.")


class BondListing(Input):
    limit: Limit = 10
    type: EntityType | None = Field(None, description="By default, people.")


class Bond(Shape):
    entity_id: str
    name: str
    interaction_count: int
    avg_priority: float
    days_since_last: int
    bond_strength: float
    relationship_type: rules.BondType
    confidence: float
    inferred_at: Time
    relation: str | None = Field(description="What the owner says that they are, such as `wife`.")
    feeling: Feeling | None = Field(description="How the owner speaks of them. The strength leaves it out.")


class BondResult(Shape):
    relationship: Bond


class BondList(Shape):
    relationships: list[Bond]


def get_bond(call: Call, args: BondQuery) -> BondResult:
    directory = _directory(call)
    entity = directory.require(args.entity_id)
    return BondResult(
        relationship=_with_relation(directory, _bond(directory, entity, _entries(call, entity)))
    )


def list_bonds(call: Call, args: BondListing) -> BondList:
    directory = _directory(call).preload()
    types: tuple[EntityType | None, ...] = (args.type,) if args.type else ("Person", None)
    keys = [named.key for named in directory.named(_candidates(call, types))]
    entities = {entity.id: entity for key in keys if (entity := directory.entity(key))}
    sampled = ((entity, _entries(call, entity)) for entity in entities.values() if entity.type in types)
    bonds = [_bond(directory, *each) for each in sampled if args.type or _is_person(*each)]
    bonds.sort(key=lambda bond: (-bond.bond_strength, -bond.interaction_count, bond.name))
    return BondList(relationships=[_with_relation(directory, bond) for bond in bonds[: args.limit]])


def _entries(call: Call, entity: Entity) -> list[dict[str, Any]]:
    queries = [mention_query(call, key, MAX_SAMPLED, ["rank", "mentions"]) for key in entity.keys]
    return list({doc.id: doc.data for query in queries for doc in call.space.store.query(query)}.values())


def _mentions(entity: Entity, entries: Entries) -> list[Mention]:
    stored = (mention for entry in entries for mention in entry["mentions"])
    return [Mention.model_validate(mention) for mention in stored if mention["key"] in entity.keys]


def _is_person(entity: Entity, entries: Entries) -> bool:
    """A name of unknown type may be a book or a district. It must be a person's, or an app must list it."""
    words = entity.names[0].words
    if entity.type or is_given_name(words[0]):
        return True
    is_thing = len(words) > 2 or any(map(is_english_word, words)) or may_be_town(entity.name)
    return not is_thing and any(mention.listed for mention in _mentions(entity, entries))


def _with_relation(directory: Directory, bond: Bond) -> Bond:
    stated = find_facts(Chains(directory), FactQuery(predicate="related_to", entity=bond.entity_id), _SCANNED)
    relations = (fact.detail for fact in stated.facts if fact.subject == USER and fact.detail != "contact")
    return bond.model_copy(update={"relation": next(relations, None)})


def _feeling(feelings: Sequence[int]) -> Feeling | None:
    """One side must have three times the other's memories to prevail."""
    warm, cold = feelings.count(1), feelings.count(-1)
    if not (warm or cold):
        return None
    return "warm" if warm >= 3 * cold else "cold" if cold >= 3 * warm else "mixed"


def _directory(call: Call) -> Directory:
    directory = Directory(call)
    if not directory.owner_edits.preferences.companion.enabled:
        raise Forbidden(
            "Relationships need companion mode, which is off. The owner turns it on with set_preferences "
            'and the patch {"companion": {"enabled": true}}.'
        )
    return directory


def _candidates(call: Call, types: tuple[EntityType | None, ...]) -> list[str]:
    """Frequency or priority makes a bond, so: the most mentioned names, and the weightiest memories'."""
    space = call.space
    keys = []
    for type in types:
        where: list[Filter] = [call.caller.visible, ("type", "==", type)] if type else [call.caller.visible]
        often = Query(space.path("entities"), where, MOST_MENTIONED, MAX_CANDIDATES, fields=["key"])
        keys += [doc.data["key"] for doc in space.store.query(often)]
    weighty = Query(
        space.path("index"),
        [("showable", "==", True), ("rank", ">", rules.NEUTRAL)],
        ("-rank", "-created_at"),
        MAX_WEIGHTY,
        fields=["mentions"],
    )
    named = [mention["key"] for doc in space.store.query(weighty) for mention in doc.data["mentions"]]
    return [*keys, *named[:MAX_CANDIDATES]]


def _bond(directory: Directory, entity: Entity, entries: Entries) -> Bond:
    call, analysis = directory.call, directory.owner_edits.analysis
    interactions = len(entries) if len(entries) < MAX_SAMPLED else count_mentions(call, entity)
    priority = round(fmean([entry["rank"] for entry in entries if entry["rank"] >= 0] or [rules.NEUTRAL]), 6)
    bond = rules.strength(interactions, priority, analysis.extraversion if analysis else rules.NEUTRAL)
    now = call.space.now()
    last = max((parse_time(entry["created_at"]) for entry in entries), default=now)
    return Bond(
        entity_id=entity.id,
        name=entity.name,
        interaction_count=interactions,
        avg_priority=priority,
        days_since_last=max((now - last).days, 0),
        bond_strength=bond,
        relationship_type=rules.bond_type(bond, interactions, priority),
        confidence=rules.confidence(interactions),
        inferred_at=now,
        relation=None,
        feeling=_feeling([mention.feeling for mention in _mentions(entity, entries)]),
    )
