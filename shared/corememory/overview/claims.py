"""The owner's claims on the digest's boards, sorted into those that hold now and those that have ended."""

from dataclasses import replace

from corememory.base.times import parse_time
from corememory.edits.owner_edits import Host
from corememory.extraction.claim import USER, Claim
from corememory.extraction.predicates import PREDICATES
from corememory.facts.timeline import spells_from
from corememory.language.names import name_key
from corememory.overview.inputs import BoardRow, Digest
from corememory.overview.names import full_names
from corememory.overview.top_lists import CLAIM_ROWS, OPPOSED, first_time, rows
from corememory.profile.explicit import cleared_at

_OWNERS = {"sensitive": False, "subject": USER, "subject_key": USER, "text": ""}
_UNSAID = {"memory_id": "", "object": "", "quote": "", "source": "rule", "confidence": 0.0}


def standing_claims(digest: Digest, host: Host) -> tuple[list[Claim], list[Claim]]:
    """The best claim of each fact that holds as of the newest memory, and of each that no longer does.

    A plan holds until its day comes.
    """
    cleared, newest = cleared_at(host), first_time(digest, "newest")
    claims = _claims(digest, "times", OPPOSED) | _claims(digest, "claims", tuple(CLAIM_ROWS))
    for predicate in ("works_at", "related_to"):
        _join_names(
            [c for c in claims.values() if c.predicate == predicate and c.object_type and c.object_key], host
        )
    current, past = [], []
    for spell in spells_from(claims.values(), parse_time(newest) if newest else None):
        kept = [claim for claim in spell.claims if claim.quote and not (cleared and claim.said_at <= cleared)]
        if kept and spell.status == ("planned" if kept[0].predicate == "plans" else "current"):
            current.append(replace(spell, claims=kept).best)
        elif kept and spell.status == "past":
            past.append(kept[-1])
    holding = {claim.object_key for claim in current}
    return current, [claim for claim in past if claim.object_key not in holding or claim.predicate in OPPOSED]


def _join_names(claims: list[Claim], host: Host) -> None:
    """Make one fact of an entity's names, so that "I left Acme" ends the job at Acme Corp."""
    full = full_names((claim.object for claim in claims), host)
    facts = {claim.object: (claim.fact, claim.object_key) for claim in claims}
    for claim in claims:
        if name_key(full[claim.object]) != claim.object_key:
            claim.object = full[claim.object]
            claim.fact, claim.object_key = facts[claim.object]


def _claims(digest: Digest, kind: str, predicates: tuple[str, ...]) -> dict[str, Claim]:
    return {
        row["id"]: _claim(predicate, row)
        for predicate in predicates
        for row in rows(digest, f"{kind}_{predicate}")
    }


def _claim(predicate: str, row: BoardRow) -> Claim:
    given = {name: value for name, value in row.items() if value is not None}
    return Claim.model_validate(
        _OWNERS | _UNSAID | {"predicate": predicate, "aspect": PREDICATES[predicate].aspect} | given
    )
