"""Claims from what a model found, with what it knows beyond the triple once a judge has agreed."""

import re
from dataclasses import replace

from corememory.base.text import excerpt, normalise, stable_hash
from corememory.extraction.building import claim_from, work_names
from corememory.extraction.claim import Claim
from corememory.extraction.details import detail_of
from corememory.extraction.keys import fact_key
from corememory.extraction.model.replies import invents
from corememory.extraction.predicates import PREDICATES, VOICE_ASPECTS
from corememory.extraction.reading import EndedFact, Finding
from corememory.extraction.verify.verified import Verified
from corememory.extraction.wording import MAX_TEXT
from corememory.language.delicate import is_delicate
from corememory.memories.memory import Memory

_PHRASE = r"[^\W\d_]+(?:[ -][^\W\d_]+){0,2}"
_DAY = r"(?:\d{4}|-)-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])"
DETAILS = {
    "related_to": _PHRASE,
    "has_pet": _PHRASE,
    "pet_name": _PHRASE,
    "speaks": "[a-z]{2,3}(?: (?:native|fluent|conversational|basic))?",
    "prefers_verbosity": "minimal|concise|balanced|detailed",
    "birthday": _DAY,
    "anniversary": _DAY,
}
"""The predicates whose detail a model may give, and its form."""


def usable_detail(memory: Memory, predicate: str, detail: str) -> str:
    """A pet's name is a value, so it must be in the memory like any other."""
    unsaid = predicate == "has_pet" and normalise(detail) not in normalise(memory.content)
    return detail if not unsaid and re.fullmatch(DETAILS.get(predicate, ""), detail) else ""


def judged_claim(memory: Memory, found: Verified, finding: Finding) -> Claim:
    predicate = found.proposal.predicate
    if not found.relation and detail_of(found, predicate) in ("", "contact"):
        found = replace(found, detail=usable_detail(memory, predicate, finding.detail))
    claim = claim_from(memory, found)
    statement = finding.text or ""
    wants_own_words = claim.aspect in VOICE_ASPECTS or claim.predicate not in PREDICATES
    if statement and wants_own_words and not invents(statement, f"{claim.subject} {memory.content}"):
        claim.text = excerpt(statement, MAX_TEXT)
    if finding.ends and finding.replaces:
        # Its object may be only the word that ends the other fact, which names no entity.
        claim.object_type, claim.entities = None, [key for key in claim.entities if key != claim.object_key]
    claim.lasting = finding.lasting
    claim.delicate = claim.delicate or finding.delicate or is_delicate(statement, besides=work_names([claim]))
    return claim


def ending_by(claim: Claim, ended: EndedFact) -> Claim:
    """The claim as the end of an earlier fact. It has that fact's keys, and none of its words."""
    fact = fact_key(ended.subject_key, ended.predicate, ended.object_key)
    return claim.model_copy(
        update=dict(ended)
        | {
            "id": stable_hash(claim.memory_id, fact, True),
            "fact": fact,
            "ends": True,
            "change": None,
            "detail": "",
            "object_type": None,
            "valid_from": min(claim.valid_from, claim.said_at),
            "valid_until": None,
        }
    )
