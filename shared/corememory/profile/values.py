"""How a claim becomes the value of a field. A reader gives None for a claim that has no such value."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from corememory.base.text import excerpt
from corememory.extraction.claim import USER, Claim
from corememory.language.codes import country_code, zone_name
from corememory.language.kinds import relation_of
from corememory.language.lexicon import gerund, pairs, singular, words

Reader = Callable[[Claim], Any]
_STYLE_WORDS = 4
_NOTICE = timedelta(days=7)
"""A plan made less far ahead is an errand, and no important date."""


def as_said(claim: Claim) -> str:
    return claim.object


def name(claim: Claim) -> str:
    return claim.object.title() if claim.object.islower() else claim.object


def city(claim: Claim) -> str | None:
    return None if claim.detail and country_code(claim.object) == claim.detail else claim.object


def country(claim: Claim) -> str | None:
    return claim.detail or None


def zone(claim: Claim) -> str | None:
    return zone_name(claim.object) or None


def language(claim: Claim) -> dict[str, str] | None:
    code, _, level = claim.detail.partition(" ")
    known = {"proficiency": level} if level in pairs("proficiencies").values() else {}
    return {"code": code} | known if code else None


def verbosity(claim: Claim) -> str | None:
    return claim.detail if claim.detail in pairs("verbosities").values() else None


def style(claim: Claim) -> str | None:
    """Every client follows the owner's style, so a memory may describe it but has no room to give orders."""
    return claim.object if len(claim.object.split()) <= _STYLE_WORDS else None


def interest(claim: Claim) -> str | None:
    """A pastime by its name: "swimming" for "to swim"."""
    said = claim.object
    is_verb = said.startswith("to ") or claim.predicate == "has_hobby"
    return None if claim.object_type == "Person" else (is_verb and gerund(said.removeprefix("to "))) or said


def pet(claim: Claim) -> str:
    called, kind = (
        (claim.object, claim.detail) if claim.predicate == "pet_name" else (claim.detail, claim.object)
    )
    return (
        excerpt(f"{called} ({singular(kind, words('pets')) or kind})") if called and kind else called or kind
    )


def person(claim: Claim) -> dict[str, str] | None:
    """Only someone with a name: "my daughter" is a fact, and nobody to list."""
    if relation_of(claim.object) and not claim.object_type:
        return None
    relationship = excerpt(claim.detail) or "contact"
    return {"name": claim.object, "relationship": relationship, "memory_id": claim.memory_id}


def date(claim: Claim) -> dict[str, str] | None:
    kind, day = claim.predicate, claim.detail
    if kind == "plans":
        is_ahead = "-" in day and claim.valid_from - claim.said_at >= _NOTICE
        return {"date": day, "description": claim.object, "type": "event"} if is_ahead else None
    description = kind.title() if claim.subject_key == USER else f"{claim.subject}'s {kind}"
    return {"date": day, "description": excerpt(description), "type": kind} if day else None
