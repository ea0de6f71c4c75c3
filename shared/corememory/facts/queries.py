"""Listing and finding facts."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from pydantic import Field, StrictBool

from corememory.access.caller import Call
from corememory.base.errors import Forbidden, InvalidInput
from corememory.base.shapes import Input, Limit, Name, Shape
from corememory.base.text import normalise
from corememory.base.times import Time
from corememory.extraction.claim import USER, Claim
from corememory.extraction.predicates import predicate_name
from corememory.facts.chains import Chains
from corememory.facts.entities.directory import Directory
from corememory.facts.indexes import NEWEST
from corememory.facts.timeline import Fact, FactPeriod
from corememory.memories.memory import Aspect
from corememory.memories.queries import find_memory
from corememory.ports.store import Doc, Filter, Query, scan
from corememory.storage.app_copy import app_of
from corememory.storage.paging import MAX_SCANNED, Cursor, decode_cursor, encode_cursor
from corememory.storage.user_store import is_id


class FactQuery(Input):
    subject: Name | None = Field(None, description="`user` for the owner, or an entity's name or id.")
    predicate: Name | None = Field(None, description="Such as `lives_in`.")
    aspect: Aspect | None = None
    entity: Name | None = Field(None, description="An entity that is the subject or the object.")
    memory_id: Name | None = Field(None, description="Only what this memory supports, all on one page.")
    as_of: Time | None = Field(None, description="What held at this time, rather than now.")
    include_superseded: StrictBool = Field(False, description="Also what had stopped holding by then.")
    rejected: StrictBool = Field(False, description="List what the owner rejected instead. Owner only.")
    limit: Limit = 50
    cursor: Cursor | None = None


class FactPage(Shape):
    facts: list[Fact]
    next_cursor: str | None


def list_facts(call: Call, args: FactQuery) -> FactPage:
    if args.rejected and not call.caller.is_owner:
        raise Forbidden("Only the owner can list rejected facts.")
    return find_facts(Chains(Directory(call).preload(), args.as_of, rejected=args.rejected), args)


def find_facts(chains: Chains, args: FactQuery, scanned: int = MAX_SCANNED) -> FactPage:
    """A page of facts, newest first, from at most `scanned` claims, as of the time of `chains`.

    A fact is listed where its first claim lies, so it is on exactly one page.
    """
    subjects = _keys(chains.directory, args.subject) if args.subject else []
    entities = chains.directory.require(args.entity).keys if args.entity else []
    predicate = args.predicate and predicate_name(args.predicate, app_of(chains.call.space.services).fields)

    def asked_for(claim: Claim) -> bool:
        return (
            (not subjects or claim.subject_key in subjects)
            and predicate in (None, claim.predicate)
            and args.aspect in (None, claim.aspect)
            and (not entities or any(key in claim.entities for key in entities))
        )

    if args.memory_id:
        periods = _periods_of_memory(chains, args.memory_id)
        facts = [
            period.fact() for period in periods if asked_for(period.best) and _wanted(period, chains, args)
        ]
        return FactPage(facts=facts, next_cursor=None)
    return _page(
        chains, _queries(chains, subjects, entities, predicate, args.aspect), asked_for, args, scanned
    )


def _page(
    chains: Chains, queries: list[Query], asked_for: Callable[[Claim], bool], args: FactQuery, scanned: int
) -> FactPage:
    position = _position(args.cursor)
    size = min(args.limit + 1, scanned)
    docs = _merged(chains.call, [replace(query, after=position) for query in queries], size)
    facts: list[Fact] = []
    while batch := list(islice(docs, size)):
        claims = [claim for doc in batch if asked_for(claim := Claim.model_validate(doc.data))]
        periods = {claim.id: period for claim, period in zip(claims, chains.periods(claims), strict=True)}
        for doc in batch:
            period = periods.get(doc.id)
            listed = period is not None and period.claims[0].id == doc.id and _wanted(period, chains, args)
            if position and (scanned == 0 or (listed and len(facts) == args.limit)):
                return FactPage(facts=facts, next_cursor=encode_cursor("facts", position))
            if period and listed:
                facts.append(period.fact())
            position, scanned = queries[0].position(doc), scanned - 1
    return FactPage(facts=facts, next_cursor=None)


def periods_of(chains: Chains, claim_ids: Sequence[str]) -> dict[str, FactPeriod]:
    """The period behind each of some claims, such as an index entry's, by claim id."""
    call = chains.call
    docs = call.space.store.get_many(call.space.paths("claims", claim_ids))
    claims = [Claim.model_validate(doc.data) for doc in docs if doc]
    claims = [
        claim
        for claim in claims
        if claim.sensitive in call.caller.tiers and claim.rejected == chains.rejected
    ]
    return {claim.id: period for claim, period in zip(claims, chains.periods(claims), strict=True) if period}


def _periods_of_memory(chains: Chains, id: str) -> list[FactPeriod]:
    space = chains.call.space
    entry = space.store.get(space.path("index", find_memory(chains.call, id).id))
    periods = {
        period.id: period for period in periods_of(chains, entry.data["claims"] if entry else []).values()
    }
    return sorted(periods.values(), key=lambda period: (period.start, period.id), reverse=True)


def _keys(directory: Directory, subject: str) -> list[str]:
    return [USER] if normalise(subject) == USER else directory.require(subject).keys


def _wanted(period: FactPeriod, chains: Chains, args: FactQuery) -> bool:
    if period.status == "planned":
        return chains.as_of is None
    return period.status != "past" or args.include_superseded


def _queries(
    chains: Chains, subjects: list[str], entities: list[str], predicate: str | None, aspect: str | None
) -> list[Query]:
    """Queries on the filter that is likely to leave the fewest claims. The others are applied in process."""
    by_predicate: list[Filter] = [("predicate", "==", predicate)] if predicate is not None else []
    choices: list[list[Filter]]
    if entities and subjects in ([], [USER]) and not (subjects and by_predicate):
        choices = [[("entities", "contains", key)] for key in entities]
    elif subjects and (subjects != [USER] or by_predicate or not aspect):
        choices = [[("subject_key", "==", key), *by_predicate] for key in subjects]
    else:
        choices = [by_predicate or ([("aspect", "==", aspect)] if aspect else [])]
    begun: list[Filter] = [("valid_from", "<=", chains.as_of)] if chains.as_of else []
    path = chains.call.space.path("claims")
    return [Query(path, [*chains.shown, *where, *begun], NEWEST) for where in choices]


def _merged(call: Call, queries: list[Query], page: int) -> Iterator[Doc]:
    scans = [scan(call.space.store, query, page) for query in queries]
    last = None
    for doc in heapq.merge(*scans, key=queries[0].position, reverse=True):
        if doc.id != last:
            yield doc
        last = doc.id


def _position(cursor: str | None) -> list[Any] | None:
    if cursor is None:
        return None
    position = decode_cursor("facts", cursor)
    if len(position) != 2 or not all(isinstance(part, str) and is_id(part) for part in position):
        raise InvalidInput.at("cursor", "is not a `next_cursor` of list_facts; leave it out to start again")
    return position
