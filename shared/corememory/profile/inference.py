"""What the owner's current claims say about each field of the profile."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any, get_args

from corememory.base.text import excerpt
from corememory.extraction.claim import USER, Claim
from corememory.extraction.sources import SOURCES
from corememory.facts.timeline import Evidence
from corememory.language.codes import country_code, zone_name
from corememory.language.lexicon import pairs, singular, words
from corememory.language.names import name_key
from corememory.profile.provenance import Inferred
from corememory.profile.schema import Proficiency, Verbosity

Inferences = dict[str, list[Inferred]]
"""By pointer into `core` or `overview`, best first."""
LISTS = (
    "/languages", "/interests", "/skills", "/hobbies", "/dislikes", "/pets", "/key_people",
    "/important_dates", "/personality/traits", "/personality/values",
)  # fmt: skip
PLACE = ("/location/city", "/location/country")
MOST_CONFIDENT = 0.99
"""Only an explicit value has a confidence of 1."""
_STYLE_WORDS = 4
_NOTICE = timedelta(days=7)
"""A plan made less far ahead is an errand, and no important date."""
_AS_SAID = {
    "name": ("/name",),
    "preferred_name": ("/preferred_name",),
    "pronouns": ("/pronouns",),
    "works_as": ("/work/role",),
    "works_at": ("/work/organization",),
    "works_in": ("/work/field",),
    "skilled_in": ("/skills",),
    "likes": ("/interests",),
    "learning": ("/interests",),
    "has_hobby": ("/hobbies", "/interests"),
    "plays": ("/hobbies",),
    "dislikes": ("/dislikes",),
}
_STYLE = {
    "prefers_tone": ("/communication/tone", "/personality/tone_preferences"),
    "prefers_formatting": ("/communication/formatting",),
}


def infer(current: Sequence[Claim]) -> Inferences:
    """A higher layer comes first, then the newer claim. A second job ("I also work at") comes last."""
    people = {claim.object_key for claim in current if claim.predicate == "related_to"}
    disliked = {claim.object_key: claim.valid_from for claim in current if claim.predicate == "dislikes"}
    found: Inferences = defaultdict(list)
    for claim in sorted(_without_repeated_pets(current), key=_sort_key, reverse=True):
        is_person = name_key(claim.object) in people or claim.object_type == "Person"
        outgrown = disliked.get(claim.object_key, claim.valid_from) > claim.valid_from
        for pointer, value in _values(claim):
            if (pointer == "/interests" and is_person) or (
                pointer in ("/interests", "/hobbies") and outgrown
            ):
                continue
            if all(identity(other.value) != identity(value) for other in found[pointer]):
                found[pointer].append(_inferred(claim, value))
    _keep_one_place(found)
    return {pointer: values if pointer in LISTS else values[:1] for pointer, values in found.items()}


def identity(value: Any) -> str:
    """What two spellings of one value, or two versions of one list item, have in common."""
    if isinstance(value, dict):
        return identity(value.get("name") or value.get("description") or value["code"].partition("-")[0])
    return str(value).casefold()


def _without_repeated_pets(claims: Sequence[Claim]) -> list[Claim]:
    """ "My puppy" adds no pet to "my dog Rex". Named ones all stay."""
    kept: dict[str, Claim] = {}
    pets = [claim for claim in claims if claim.predicate == "has_pet"]
    for claim in sorted(pets, key=lambda claim: (bool(claim.detail), _sort_key(claim))):
        kind = singular(claim.object.lower(), words("pets")) or claim.object.lower()
        kept[pairs("pet_kinds").get(kind, kind)] = claim
    return [claim for claim in claims if claim not in pets or claim.detail or claim in kept.values()]


def _keep_one_place(found: Inferences) -> None:
    """A city and a country that were named on different days may be different homes, so the later stands."""
    if all(pointer in found for pointer in PLACE):
        city, country = (found[pointer][0] for pointer in PLACE)
        if abs(city.at - country.at) > timedelta(days=1):
            del found[PLACE[0] if city.at < country.at else PLACE[1]]


def _sort_key(claim: Claim) -> tuple[object, ...]:
    return claim.change != "also", SOURCES[claim.source].rank, claim.valid_from, claim.id


def _values(claim: Claim) -> Iterator[tuple[str, Any]]:
    predicate, said, detail = claim.predicate, claim.object, claim.detail
    yield from ((pointer, said) for pointer in _AS_SAID.get(predicate, ()))
    # Every client follows the owner's style, so a memory may describe it but has no room to give orders.
    if len(said.split()) <= _STYLE_WORDS:
        yield from ((pointer, said) for pointer in _STYLE.get(predicate, ()))
    if predicate == "prefers_verbosity" and detail in get_args(Verbosity):
        yield "/communication/verbosity", detail
    elif predicate == "timezone" and (zone := zone_name(said)):
        yield "/timezone", zone
    elif predicate == "lives_in":
        if not detail or country_code(said) != detail:
            yield "/location/city", said
        if detail:
            yield "/location/country", detail
    elif predicate == "speaks" and detail:
        code, _, level = detail.partition(" ")
        yield (
            "/languages",
            {"code": code} | ({"proficiency": level} if level in get_args(Proficiency) else {}),
        )
    elif predicate == "has_pet":
        yield "/pets", excerpt(f"{detail} ({said})") if detail else said
    elif predicate == "related_to":
        relationship = excerpt(detail) or "contact"
        yield "/key_people", {"name": said, "relationship": relationship, "memory_id": claim.memory_id}
    elif predicate in ("birthday", "anniversary") and detail:
        description = predicate.title() if claim.subject_key == USER else f"{claim.subject}'s {predicate}"
        yield "/important_dates", {"date": detail, "description": excerpt(description), "type": predicate}
    elif predicate == "plans" and "-" in detail and claim.valid_from - claim.said_at >= _NOTICE:
        yield "/important_dates", {"date": detail, "description": said, "type": "event"}


def _inferred(claim: Claim, value: Any) -> Inferred:
    return Inferred(
        value=value,
        fact_id=claim.fact,
        actor=claim.actor or claim.source,
        at=claim.said_at,
        confidence=min(claim.confidence, MOST_CONFIDENT),
        evidence=[Evidence(memory_id=claim.memory_id, quote=claim.quote)],
    )
