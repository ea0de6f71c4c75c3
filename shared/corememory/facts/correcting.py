"""Correcting a fact. The correction is a memory like any other, so it has evidence and can be forgotten."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from corememory.access.caller import Call
from corememory.base.errors import Conflict, Forbidden, InvalidInput, NotFound
from corememory.base.shapes import Input, Name, not_blank
from corememory.base.text import stable_hash
from corememory.edits.owner_edits import infers
from corememory.extraction.claim import Claim
from corememory.extraction.derive import Derivation, Outcome, derive
from corememory.extraction.reasons import SENTENCES
from corememory.facts.chains import Chains
from corememory.facts.entities.directory import Directory
from corememory.facts.indexes import NEWEST
from corememory.facts.timeline import FactPeriod, key_of
from corememory.memories.memory import Draft, Memory, Proposal, Source
from corememory.ports.store import Query
from corememory.storage.app_copy import app_of

_CLAIMS_READ = 200
_NOT_ENDED = (
    "does not end the fact. Name the fact's present value in it word for word, with any date, as in "
    '"I no longer play VALUE". If that fails too, forget the memories that state the fact'
)


class Correction(Input):
    id: Name = Field(description="The id of the fact that is wrong or out of date.")
    statement: Annotated[str, Field(max_length=1000), AfterValidator(not_blank)] = Field(
        description="The correction as the user would say it, naming the wrong value and any right one: "
        '"I live in Porto, not Ghent."'
    )
    new_value: Annotated[str, Field(max_length=100), AfterValidator(not_blank)] | None = Field(
        None, description="The right value, copied from `statement`. Leave it out if the fact has just ended."
    )

    def memory_id(self, actor: str) -> str:
        return stable_hash("correction", actor, self.id, self.statement, self.new_value)


def correcting_memory(call: Call, args: Correction) -> Draft:
    """The memory that would end the fact, and state its new value. It is tried out first, and not stored."""
    directory = Directory(call)
    old = _current_fact(Chains(directory), args.id)
    wrong = old.best
    about = wrong.model_dump(include={"subject", "subject_type", "predicate", "object_type", "aspect"})
    about["quote"] = args.statement
    stating = [Proposal.parse(about | {"object": args.new_value})] if args.new_value else []
    ending = Proposal.parse(about | {"object": wrong.object, "ends": True})
    tries = [stating, [*stating, ending]] if stating else [[ending, *_pet_endings(directory, wrong, args)]]
    for facts in tries:
        draft = Draft(
            id=args.memory_id(call.caller.actor),
            content=args.statement,
            sensitivity="sensitive" if all(claim.sensitive for claim in old.claims) else "normal",
            facts=facts,
        )
        derived = _derived(directory, draft)
        new = _new_claim(directory, derived.outcomes[0]) if stating else None
        if _has_effect(directory, old, derived.claims, new):
            return draft
    if new and new.fact == wrong.fact:
        raise InvalidInput.at("new_value", "is the value that the fact has now")
    raise InvalidInput.at("statement", _NOT_ENDED)


def _pet_endings(directory: Directory, wrong: Claim, args: Correction) -> list[Proposal]:
    """A pet is two facts, its kind and its name, and a statement that ends one may mention the other.

    The name ends with the pet. A wrong name does not end the pet, but must not bring back one that has gone.
    """
    other = {"has_pet": "pet_name", "pet_name": "has_pet"}.get(wrong.predicate)
    if not other or not wrong.detail or f" {_words(wrong.detail)} " not in f" {_words(args.statement)} ":
        return []
    if other == "has_pet":
        chains, space = Chains(directory), directory.call.space
        where = [*chains.shown, ("subject_key", "in", chains.names(wrong)[0]), ("predicate", "==", other)]
        docs = space.store.query(Query(space.path("claims"), where, NEWEST, _CLAIMS_READ))
        pets = filter(None, chains.periods([Claim.model_validate(doc.data) for doc in docs]))
        if any(pet.status != "past" and _words(pet.best.object) == _words(wrong.detail) for pet in pets):
            return []
    about = wrong.model_dump(include={"subject", "subject_type"}) | {"quote": args.statement}
    return [Proposal.parse(about | {"predicate": other, "object": wrong.detail, "ends": True})]


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def _current_fact(chains: Chains, id: str) -> FactPeriod:
    space = chains.call.space
    query = Query(space.path("claims"), [*chains.shown, ("fact", "in", [key_of(id)])], NEWEST, _CLAIMS_READ)
    claims = [Claim.model_validate(doc.data) for doc in space.store.query(query)]
    periods = [period for period in chains.periods(claims) if period and period.id == id]
    if not periods:
        raise NotFound("No fact has that id. A memory's id is not a fact's.")
    if periods[0].status == "past":
        raise Conflict("That fact has ended already.")
    return periods[0]


def _derived(directory: Directory, draft: Draft) -> Derivation:
    call = directory.call
    now, source = call.space.now(), Source(origin="api", actor=call.caller.actor)
    memory = Memory.model_construct(**dict(draft), updated_at=now, version=0, source=source)
    memory.created_at = now
    return derive(memory, infer=infers(directory.owner_edits), app=app_of(call.space.services))


def _new_claim(directory: Directory, outcome: Outcome) -> Claim:
    if outcome.reason == "value_missing":
        raise InvalidInput.at("new_value", "must be copied from `statement`")
    if outcome.claim is None:
        raise InvalidInput.at("new_value", f"was not accepted. {SENTENCES[outcome.reason]}")
    if not set(directory.owner_edits.rejections).isdisjoint(outcome.claim.rejected_by):
        raise Forbidden("The owner has rejected that value, and only they can restore it.")
    return outcome.claim


def _has_effect(directory: Directory, old: FactPeriod, added: Sequence[Claim], new: Claim | None) -> bool:
    """Whether these claims would correct the fact. Raises `Forbidden` if they overrule the owner."""
    before, after = Chains(directory), Chains(directory, added=added)
    for chains in (before, after):
        chains.periods([old.best, *added])

    def holding(claim: Claim) -> FactPeriod | None:
        (period,) = after.periods([claim])
        return period if period and period.status != "past" else None

    ended = [period for period in before.settled() if period.status != "past" and not holding(period.best)]
    is_owners = any(claim.source == "owner" for period in (old, *ended) for claim in period.claims)
    if is_owners and not directory.call.caller.is_owner:
        raise Forbidden("The owner gave that fact themselves, so only they can correct it.")
    left, stated = holding(old.best), new and holding(new)
    if left and left is stated:  # A cousin who was taken for a sister is the same fact, with another detail.
        return left.best.detail != old.best.detail
    return left is None and (new is None or stated is not None)
