"""What the app's definition makes of a claim: the value of one of its fields, or nothing at all."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from corememory.app.definition import AppDefinition, AppField
from corememory.app.values import Value, as_object, value_in
from corememory.extraction.claim import USER, Claim
from corememory.extraction.parsing.parsed_memory import ParsedMemory
from corememory.extraction.predicates import PREDICATES, is_single
from corememory.extraction.reasons import Refusal
from corememory.extraction.sources import SOURCES
from corememory.extraction.verify.verified import Verified
from corememory.language.terms import terms


def field_of(app: AppDefinition, subject: str, predicate: str) -> AppField | None:
    return app.fields.get(predicate) if subject == USER else None


def as_field(parsed: ParsedMemory, found: Verified) -> Verified | Refusal:
    """If the proposal names a field, with its object in that field's form."""
    proposal = found.proposal
    field = field_of(parsed.app, proposal.subject, proposal.predicate)
    if field is None:
        return found
    value = _value(field, found)
    if value is None:
        # A diet that the app has no choice for is still a fact, and still ends the one before.
        is_general = proposal.predicate in PREDICATES and not SOURCES[found.source].is_writer
        return found if proposal.ends or is_general else "wrong_value"
    if proposal.predicate in PREDICATES and not field.is_normalised:
        return found
    changes: dict[str, Any] = {"object": as_object(value), "aspect": "Identity"}
    changes |= {"object_type": None} if field.is_normalised else {}
    # A date is the value, and not the time from which the value holds.
    changes |= {"valid_from": None} if field.type == "date" else {}
    when = None if field.type == "date" and proposal.predicate not in PREDICATES else found.when
    return replace(found, proposal=proposal.model_copy(update=changes), relation="", when=when, field=field)


def _value(field: AppField, found: Verified) -> Value | None:
    """A date may be given in the memory's own words, such as "next Friday"."""
    value, clause, when = value_in(field, found.proposal.object), found.clause, found.when
    if value is None and field.type == "date" and when and when.unit == "day":
        return when.iso if when.start < clause.last and clause.first < when.end else None
    return value


def follow_fields(app: AppDefinition, claims: Collection[Claim]) -> None:
    """Give each claim of one of the app's fields that field's number of values, and its sensitivity."""
    hidden, others = [], []
    for claim in claims:
        field = field_of(app, claim.subject_key, claim.predicate)
        if field is None:
            others.append(claim)
            continue
        is_open_predicate = claim.predicate not in PREDICATES
        claim.single = not field.is_list and (is_open_predicate or is_single(claim.predicate))
        claim.change = None if claim.single and is_open_predicate else claim.change
        hidden += [claim] * field.sensitive
    for claim in [*hidden, *(other for other in others if any(_repeats(other, each) for each in hidden))]:
        claim.sensitive = claim.delicate = True


def _repeats(other: Claim, claim: Claim) -> bool:
    """Whether it may say the same under another predicate, as `has_condition` does of an injury."""
    same_words = other.quote in claim.quote or claim.quote in other.quote
    shares_value = not set(terms(other.object)).isdisjoint(terms(claim.object))
    return other.subject_key == USER and (shares_value or (same_words and other.aspect == "Problem"))


def is_ignored(app: AppDefinition, claim: Claim) -> bool:
    """Whether it names an ignored topic outright. A judge also knows what else belongs to one."""
    if not app.ignore or field_of(app, claim.subject_key, claim.predicate):
        return False
    said = set(terms(f"{claim.predicate.replace('_', ' ')} {claim.object}"))
    return any((topic := terms(name)) and said.issuperset(topic) for name in app.ignore)
