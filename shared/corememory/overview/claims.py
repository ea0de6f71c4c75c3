"""The owner's claims on the top lists, sorted into those that hold now and those that have ended."""

from dataclasses import replace

from corememory.base.times import parse_time
from corememory.edits.owner_edits import OwnerEdits
from corememory.extraction.claim import USER, Claim
from corememory.extraction.predicates import PREDICATES
from corememory.facts.timeline import periods_from
from corememory.language.names import name_key
from corememory.overview.inputs import ProfileInputs, TopRow
from corememory.overview.names import full_names
from corememory.overview.top_lists import CLAIM_ROWS, OPPOSED, first_time, rows
from corememory.profile.explicit import cleared_at

_OWNERS = {"sensitive": False, "subject": USER, "subject_key": USER, "text": ""}
_UNSAID = {"memory_id": "", "object": "", "quote": "", "source": "rule", "confidence": 0.0}


def current_claims(inputs: ProfileInputs, owner_edits: OwnerEdits) -> tuple[list[Claim], list[Claim]]:
    """The best claim of each fact that holds as of the newest memory, and of each that no longer does.

    A plan holds until its day comes.
    """
    cleared, newest = cleared_at(owner_edits), first_time(inputs, "newest")
    claims = _claims(inputs, "times", OPPOSED) | _claims(inputs, "claims", tuple(CLAIM_ROWS))
    for predicate in ("works_at", "related_to"):
        _join_names(
            [c for c in claims.values() if c.predicate == predicate and c.object_type and c.object_key],
            owner_edits,
        )
    current, past = [], []
    for period in periods_from(claims.values(), parse_time(newest) if newest else None):
        kept = [
            claim for claim in period.claims if claim.quote and not (cleared and claim.said_at <= cleared)
        ]
        if kept and period.status == ("planned" if kept[0].predicate == "plans" else "current"):
            current.append(replace(period, claims=kept).best)
        elif kept and period.status == "past":
            past.append(kept[-1])
    holding = {claim.object_key for claim in current}
    return current, [claim for claim in past if claim.object_key not in holding or claim.predicate in OPPOSED]


def _join_names(claims: list[Claim], owner_edits: OwnerEdits) -> None:
    """Make one fact of an entity's names, so that "I left Acme" ends the job at Acme Corp."""
    full = full_names((claim.object for claim in claims), owner_edits)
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
    return Claim.model_validate(
        _OWNERS | _UNSAID | {"predicate": predicate, "aspect": PREDICATES[predicate].aspect} | given
    )
