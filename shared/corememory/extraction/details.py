"""What a claim holds besides its triple: its detail and its times."""

import re
from datetime import datetime

from corememory.extraction.rules.values import pet_names, place
from corememory.extraction.verify.verified import Verified
from corememory.language.codes import country_code, language_code
from corememory.language.dates import instant
from corememory.language.lexicon import compiled, pairs, singular, words
from corememory.language.sentences import tokens_of
from corememory.memories.memory import Memory

DATED = ("did", "plans", "moving_to")


def detail_of(found: Verified, predicate: str) -> str:
    """What data/predicates.toml says that the predicate's `detail` holds."""
    clause, value, when = found.clause, found.proposal.object, found.when
    match predicate:
        case "lives_in" | "comes_from":
            return _country(found)
        case "speaks":
            code = language_code(value) or language_code(value.split()[-1])
            return f"{code} {_proficiency(found)}".strip() if code else ""
        case "related_to":
            said = (*found.proposal.predicate.split("_"), *reversed(clause.lead.split()))
            named = (pairs("tie_verbs").get(word) or singular(word, words("relations")) for word in said)
            return (
                found.relation
                or singular(value.lower(), words("relations"))
                or next(filter(None, named), "contact")
            )
        case "has_pet":
            return next(
                (clause.sentence.written(*span) for span in pet_names(clause.sentence, clause.last)), ""
            )
        case "likes":
            favorite = compiled(r"(favorite(?: {word}){1,2}) is").search(clause.lead)
            return favorite[1] if favorite else ""
        case "pet_name":
            kinds = (
                singular(word, words("pets")) for word in reversed(clause.sentence.words[: clause.first])
            )
            return next(filter(None, kinds), "")
        case "prefers_verbosity":
            return next(
                (pairs("verbosities")[word] for word in tokens_of(value) if word in pairs("verbosities")), ""
            )
        case "birthday" | "anniversary":
            return when.yearly if when and when.unit == "day" else ""
    return (
        when.iso if when and (predicate in (*DATED, "has_task") or found.proposal.aspect == "Event") else ""
    )


def period_of(found: Verified, memory: Memory) -> tuple[datetime, datetime | None]:
    """When the claim holds. A model's own dates count only if the sentence has their year."""
    proposal, clause, when = found.proposal, found.clause, found.when
    start, end = (
        moment if moment and (found.source != "model" or str(moment.year) in clause.sentence.text) else None
        for moment in (proposal.valid_from, proposal.valid_until)
    )
    changed = proposal.ends or compiled("{change_verbs}|since").search(f"{clause.lead} {clause.tail}")
    event = proposal.predicate in DATED or proposal.aspect == "Event"
    if (
        when
        and (found.source == "model" or not start)
        and proposal.predicate not in ("birthday", "anniversary")
    ):
        moment = instant(when.day, memory.created_at, memory.zone)
        if event or (changed and moment <= memory.created_at):
            start = moment
    start = start or memory.created_at
    return (min(start, end) if end else start), end


def _country(found: Verified) -> str:
    """The code of the value itself, of its last part, or of the ", Portugal" after it."""
    clause, value = found.clause, found.proposal.object
    names = [value.rpartition(",")[2]]
    if clause.sentence.word(clause.last) in (",", "in") and (span := place(clause.sentence, clause.last + 1)):
        names.append(clause.sentence.written(*span))
    # Georgia is as often the American state.
    return next((code for name in names if (code := country_code(name)) and code != "GE"), "")


def _proficiency(found: Verified) -> str:
    clause, levels = found.clause, pairs("proficiencies")
    after = re.split(r"\b(?:and|but)\b|,", clause.tail)[0].split()[:5]
    before = re.split(r"\b(?:and|but)\b|,", clause.lead)[-1].split()
    shared = (
        ["fluent"] if "fluent in" in clause.lead or clause.tail.rstrip(" .!").endswith("fluently") else []
    )
    return next((levels[word] for word in (*reversed(before), *after, *shared) if word in levels), "")
