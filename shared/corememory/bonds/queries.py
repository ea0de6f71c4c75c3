"""Bonds, computed on request from the index. Nothing about them is stored."""

from statistics import fmean

from pydantic import Field

from corememory.access.caller import Call
from corememory.base.errors import Forbidden
from corememory.base.shapes import Input, Limit, Name, Shape
from corememory.base.times import Time, parse_time
from corememory.bonds import strength as rules
from corememory.facts.entities.directory import (
    MOST_MENTIONED,
    Directory,
    Entity,
    count_mentions,
    mention_query,
)
from corememory.memories.memory import EntityType
from corememory.ports.store import Filter, Query

MAX_SAMPLED = 200
"""The newest memories of each name from which the priority is averaged."""
MAX_CANDIDATES = 200
MAX_WEIGHTY = 100


class BondQuery(Input):
    entity_id: Name = Field(description="An entity's id or name.")


class BondListing(Input):
    limit: Limit = 10
    type: EntityType | None = Field(None, description="By default, people and entities of unknown type.")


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


class BondResult(Shape):
    relationship: Bond


class BondList(Shape):
    relationships: list[Bond]


def get_bond(call: Call, args: BondQuery) -> BondResult:
    directory = _directory(call)
    return BondResult(relationship=_bond(directory, directory.require(args.entity_id)))


def list_bonds(call: Call, args: BondListing) -> BondList:
    directory = _directory(call).preload()
    types: tuple[EntityType | None, ...] = (args.type,) if args.type else ("Person", None)
    keys = [named.key for named in directory.named(_candidates(call, types))]
    entities = {entity.id: entity for key in keys if (entity := directory.entity(key))}
    bonds = [_bond(directory, entity) for entity in entities.values() if entity.type in types]
    bonds.sort(key=lambda bond: (-bond.bond_strength, -bond.interaction_count, bond.name))
    return BondList(relationships=bonds[: args.limit])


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


def _bond(directory: Directory, entity: Entity) -> Bond:
    call, analysis = directory.call, directory.owner_edits.analysis
    queries = [mention_query(call, key, MAX_SAMPLED, ["rank"]) for key in entity.keys]
    entries = {doc.id: doc.data for query in queries for doc in call.space.store.query(query)}.values()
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
    )
