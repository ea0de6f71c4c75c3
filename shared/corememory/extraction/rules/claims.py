"""Every claim that the rules find in a memory."""

from collections.abc import Iterable, Iterator
from typing import Any

from corememory.extraction.building import build_claim, claim_from
from corememory.extraction.claim import USER, Claim
from corememory.extraction.parsing.parsed_memory import ParsedMemory
from corememory.extraction.predicates import PREDICATES
from corememory.extraction.rules.answers import by_answer
from corememory.extraction.rules.contacts import contact_fields
from corememory.extraction.rules.matching import by_rule
from corememory.extraction.verify.predicate_cues import is_statement
from corememory.language.delicate import is_delicate


def is_restated(claim: Claim, others: Iterable[Claim]) -> bool:
    """Whether it adds nothing to a model's claims, which cut a phrase more neatly or know a pet's name."""
    said = claim.object.lower()
    return any(
        (is_statement(claim.predicate) and is_statement(other.predicate))
        or (claim.predicate == other.predicate == "has_pet" and not claim.detail)
        for other in others
        if other.subject_key == claim.subject_key
        and other.id != claim.id
        and (other.object.lower() in said or said in other.object.lower())
    )


def rule_claims(parsed: ParsedMemory) -> Iterator[Claim]:
    memory = parsed.memory
    for subject, predicate, value, detail in contact_fields(memory):
        kinds: dict[str, Any] = {
            "subject_type": None if subject == USER else "Person",
            "object_type": PREDICATES[predicate].names,
        }
        claim = build_claim(memory, "rule", subject, predicate, value, detail, quote=value, **kinds)
        # Where a contact works is not delicate, but that she is the owner's therapist is.
        claim.delicate = predicate in ("related_to", "likes") and is_delicate(f"my {detail or value}")
        yield claim
    for line in parsed.lines:
        yield from (claim_from(memory, found) for found in by_rule(parsed, line))
    yield from (claim_from(memory, found) for found in by_answer(parsed))
