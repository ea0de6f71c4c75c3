"""What the owner's current claims say about each field of the profile."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from corememory.extraction.claim import Claim
from corememory.extraction.sources import SOURCES
from corememory.facts.timeline import Evidence
from corememory.language.kinds import pet_kind
from corememory.language.names import name_key
from corememory.profile.fields import FIELDS, is_list
from corememory.profile.provenance import Inferred

Inferences = dict[str, list[Inferred]]
"""By pointer into `core` or `overview`, best first."""
PLACE = ("/location/city", "/location/country")
MOST_CONFIDENT = 0.99
"""Only an explicit value has a confidence of 1."""


def infer(current: Sequence[Claim]) -> Inferences:
    """A higher layer comes first, then the newer claim. A second job ("I also work at") comes last."""
    claims = _without_old_employer(_without_repeated_pets(_without_false_tastes(current)))
    claims.sort(key=_sort_key, reverse=True)
    found: Inferences = defaultdict(list)
    for field in FIELDS:
        for claim in (claim for claim in claims if claim.predicate in field.predicates):
            value = field.read(claim)
            if value and all(identity(other.value) != identity(value) for other in found[field.pointer]):
                found[field.pointer].append(inferred_from(claim, value))
    _keep_one_place(found)
    return {pointer: values if is_list(pointer) else values[:1] for pointer, values in found.items()}


def identity(value: Any) -> str:
    """What two spellings of one value, or two versions of one list item, have in common."""
    if isinstance(value, dict):
        return identity(value.get("name") or value.get("description") or value["code"].partition("-")[0])
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).casefold()


def _without_false_tastes(claims: Sequence[Claim]) -> list[Claim]:
    """To love someone in one's life is no interest, and nor is a hobby that one has come to dislike."""
    people = {claim.object_key for claim in claims if claim.predicate == "related_to"}
    disliked = {claim.object_key: claim.valid_from for claim in claims if claim.predicate == "dislikes"}
    return [
        claim
        for claim in claims
        if not (claim.predicate == "likes" and name_key(claim.object) in people)
        and disliked.get(claim.object_key, claim.valid_from) <= claim.valid_from
    ]


def _without_old_employer(claims: Sequence[Claim]) -> list[Claim]:
    """ "I'm a barista now" leaves it open whether the employer is the same. A model would have said."""
    changes = [
        claim.said_at - timedelta(days=1)
        for claim in claims
        if (claim.predicate, claim.source, claim.change) == ("works_as", "rule", "instead")
        and "promot" not in claim.quote.lower()
    ]
    return [c for c in claims if c.predicate != "works_at" or not any(c.said_at < at for at in changes)]


def _without_repeated_pets(claims: Sequence[Claim]) -> list[Claim]:
    """ "My puppy" adds no pet to "my dog Rex". Named ones all stay."""
    kept: dict[str, Claim] = {}
    unnamed = [claim for claim in claims if claim.predicate == "has_pet" and not claim.detail]
    for claim in sorted(claims, key=lambda claim: (claim not in unnamed, _sort_key(claim))):
        if claim.predicate in ("has_pet", "pet_name"):
            kept[pet_kind(claim.object if claim.predicate == "has_pet" else claim.detail)] = claim
    return [claim for claim in claims if claim not in unnamed or claim in kept.values()]


def _keep_one_place(found: Inferences) -> None:
    """A city and a country that were named on different days may be different homes, so the later stands."""
    if all(pointer in found for pointer in PLACE):
        city, country = (found[pointer][0] for pointer in PLACE)
        if abs(city.at - country.at) > timedelta(days=1):
            del found[PLACE[0] if city.at < country.at else PLACE[1]]


def _sort_key(claim: Claim) -> tuple[object, ...]:
    return claim.change != "also", SOURCES[claim.source].rank, claim.valid_from, claim.id


def inferred_from(claim: Claim, value: Any) -> Inferred:
    return Inferred(
        value=value,
        fact_id=claim.fact,
        actor=claim.actor or claim.source,
        at=claim.said_at,
        confidence=min(claim.confidence, MOST_CONFIDENT),
        evidence=[Evidence(memory_id=claim.memory_id, quote=claim.quote)],
    )
