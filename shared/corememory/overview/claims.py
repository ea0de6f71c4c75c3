"""The owner's claims on the top lists, sorted into those that hold now and those that have ended."""

from collections import Counter
from dataclasses import replace

from corememory.app.definition import AppDefinition
from corememory.base.times import parse_time
from corememory.edits.owner_edits import OwnerEdits
from corememory.extraction.claim import USER, Claim
from corememory.facts.timeline import periods_from
from corememory.language.kinds import relation_of
from corememory.language.names import name_key
from corememory.overview.inputs import ProfileInputs, TopRow
from corememory.overview.names import full_names
from corememory.overview.top_lists import CLAIM_ROWS, OPPOSED, field_list, first_time, rows
from corememory.profile.explicit import cleared_at

_OWNERS = {"sensitive": False, "subject": USER, "subject_key": USER, "text": "", "aspect": "Identity"}
_UNSAID = {"memory_id": "", "object": "", "quote": "", "source": "rule", "confidence": 0.0}


def current_claims(inputs: ProfileInputs, owner_edits: OwnerEdits) -> tuple[list[Claim], list[Claim]]:
    """The best claim of each fact that holds as of the newest memory, and of each that no longer does.

    A plan holds until its day comes.
    """
    cleared, newest = cleared_at(owner_edits), first_time(inputs, "newest")
    claims = _claims(inputs, "times", OPPOSED) | _claims(inputs, "claims", tuple(CLAIM_ROWS))
    claims |= _repeated(inputs)
    for predicate in ("works_at", "related_to"):
        _join_names(
            [c for c in claims.values() if c.predicate == predicate and c.object_type and c.object_key],
            owner_edits,
        )
    current, past = [], []
    for period in periods_from(claims.values(), parse_time(newest) if newest else None):
        kept = [
            claim
            for claim in period.claims
            if claim.quote and not claim.veiled and not (cleared and claim.said_at <= cleared)
        ]
        if kept and period.status == ("planned" if kept[0].predicate == "plans" else "current"):
            current.append(replace(period, claims=kept).best)
        elif kept and period.status == "past":
            past.append(kept[-1])
    # A pet that has a fact of its own is shown by that, and goes when that ends.
    pets = {claim.object_key for claim in claims.values() if claim.predicate == "has_pet"}
    current = [claim for claim in current if claim.predicate != "pet_name" or claim.object_key not in pets]
    holding = {claim.object_key for claim in current}
    return current, [claim for claim in past if claim.object_key not in holding or claim.predicate in OPPOSED]


def field_claims(inputs: ProfileInputs, owner_edits: OwnerEdits, app: AppDefinition) -> list[Claim]:
    """The best claim of each fact that holds of one of the app's fields."""
    cleared, newest = cleared_at(owner_edits), first_time(inputs, "newest")
    current = []
    for name in app.fields:
        claims = [_claim(name, row) for row in rows(inputs, field_list(name))]
        # A sensitive field's claim may be newer than any normal memory.
        moment = max(
            [*(claim.said_at for claim in claims), *([parse_time(newest)] if newest else [])], default=None
        )
        for period in periods_from(claims, moment):
            kept = [claim for claim in period.claims if not (cleared and claim.said_at <= cleared)]
            current += [replace(period, claims=kept).best] if kept and period.status == "current" else []
    return current


def _repeated(inputs: ProfileInputs) -> dict[str, Claim]:
    """The passing tastes that came up in more than one conversation. The top list has each once for each."""
    passing = rows(inputs, "passing")
    times = Counter(row["object_key"] for row in passing)
    return {row["id"]: _claim(row["predicate"], row) for row in passing if times[row["object_key"]] > 1}


def _join_names(claims: list[Claim], owner_edits: OwnerEdits) -> None:
    """Make one fact of an entity's names, so that "I left Acme" ends the job at Acme Corp."""
    relations: dict[str, set[str]] = {claim.object: set() for claim in claims}
    for claim in claims:
        relations[claim.object] |= {relation_of(claim.detail)} - {""}
    full = full_names(relations, owner_edits)
    facts = {claim.object: (claim.fact, claim.object_key) for claim in claims}
    for claim in claims:
        if name_key(full[claim.object]) != claim.object_key:
            claim.object = full[claim.object]
            claim.fact, claim.object_key = facts[claim.object]


def _claims(inputs: ProfileInputs, kind: str, predicates: tuple[str, ...]) -> dict[str, Claim]:
    return {
        row["id"]: _claim(predicate, row)
        for predicate in predicates
        for row in rows(inputs, f"{kind}_{predicate}")
    }


def _claim(predicate: str, row: TopRow) -> Claim:
    given = {name: value for name, value in row.items() if value is not None}
    return Claim.model_validate(_OWNERS | _UNSAID | {"predicate": predicate} | given)
