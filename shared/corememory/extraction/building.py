"""Making a claim from a proposal that has passed its checks."""

from collections.abc import Iterable
from typing import Any, Literal

from corememory.app.values import is_plain_words
from corememory.base.text import stable_hash
from corememory.extraction.claim import USER, Claim
from corememory.extraction.details import detail_of, period_of
from corememory.extraction.keys import entity_key_of, fact_key, object_key_of
from corememory.extraction.lasting import lasts
from corememory.extraction.mentions import object_type_of, subject_type_of
from corememory.extraction.predicates import PREDICATES, VOICE_ASPECTS
from corememory.extraction.sources import SOURCES, ClaimSource
from corememory.extraction.verify.predicate_cues import is_any_job
from corememory.extraction.verify.verified import Verified
from corememory.extraction.wording import field_wording, statement_of, wording
from corememory.language.dates import local_day
from corememory.language.delicate import is_delicate
from corememory.language.lexicon import compiled, pattern, words
from corememory.memories.filter_keys import conversation_of
from corememory.memories.memory import Memory


def claim_from(memory: Memory, found: Verified) -> Claim:
    proposal, clause = found.proposal, found.clause
    predicate = "related_to" if found.relation else proposal.predicate
    if (
        predicate == "lives_in"
        and proposal.subject == USER
        and pattern("address").match(proposal.object.lower())
    ):
        predicate = "has_address"
    row = PREDICATES.get(predicate)
    aspect = row.aspect if row else proposal.aspect or "Identity"
    valid_from, valid_until = period_of(found, memory)
    # Each day's request is a fact of its own, so that dismissing one does not silence the next.
    day = local_day(memory.created_at, memory.zone).isoformat() if predicate == "asks_to_forget" else ""
    claim = build_claim(
        memory,
        found.source,
        proposal.subject,
        predicate,
        proposal.object,
        day or found.detail or detail_of(found, predicate),
        quote=proposal.quote,
        ends=proposal.ends,
        aspect=aspect,
        change=_change(found),
        valid_from=valid_from,
        valid_until=valid_until,
        subject_type=subject_type_of(found),
        object_type=object_type_of(found, predicate),
        exact=bool(found.field and found.field.is_normalised) and not is_plain_words(proposal.object),
    )
    if found.field and row is None:
        claim.text = field_wording(predicate, proposal.object, ends=proposal.ends)
    if aspect in VOICE_ASPECTS or (clause.sentence.language and aspect == "Event"):
        claim.text = statement_of(found)
    if proposal.confidence is not None:
        claim.confidence = min(claim.confidence, proposal.confidence)
    if not SOURCES[found.source].is_writer:
        claim.lasting = lasts(found, in_chat=memory.type == "conversation" or bool(conversation_of(memory)))
    sentence, jobs = clause.sentence, work_names([claim])
    claim.delicate = claim.delicate or (is_delicate(sentence.text, jobs) if jobs else sentence.delicate)
    return claim


def build_claim(
    memory: Memory,
    source: ClaimSource,
    subject: str,
    predicate: str,
    value: str,
    detail: str,
    *,
    exact: bool = False,
    **fields: Any,
) -> Claim:
    """With `exact`, every character of the value tells it from others."""
    subject_key = USER if subject == USER else entity_key_of(subject, fields["subject_type"])
    ends = fields.get("ends", False)
    unnamed = ends and is_any_job(predicate, value)
    object_key = "" if unnamed else object_key_of(predicate, value, detail, fields["object_type"])
    object_key = stable_hash("exact", value) if exact and predicate not in PREDICATES else object_key
    fact = fact_key(subject_key, predicate, object_key)
    entities = [subject_key] if subject != USER and subject.lower() not in words("relations") else []
    defaults = {
        "valid_from": memory.created_at,
        "aspect": PREDICATES[predicate].aspect if predicate in PREDICATES else None,
    }
    return Claim(
        id=stable_hash(memory.id, fact, ends),
        memory_id=memory.id,
        sensitive=memory.sensitive,
        fact=fact,
        subject=subject,
        subject_key=subject_key,
        predicate=predicate,
        object=value,
        object_key=object_key,
        text=wording(subject, predicate, value, detail, ends=ends),
        source=source,
        actor=memory.source.actor if SOURCES[source].is_writer else "",
        confidence=SOURCES[source].confidence,
        said_at=memory.created_at,
        conversation=conversation_of(memory) or memory.id,
        detail=detail,
        entities=entities + ([object_key] if fields["object_type"] and object_key else []),
        delicate=predicate in ("has_condition", "allergic_to")
        or bool(compiled("{delicate_predicates}").search(predicate.replace("_", " "))),
        **(defaults | fields),
    )


def work_names(claims: Iterable[Claim]) -> list[str]:
    """Jobs and employers. To work at a rehab clinic says nothing of one's own health."""
    return [
        claim.object for claim in claims if claim.predicate in ("works_at", "works_as") and claim.object_key
    ]


def _change(found: Verified) -> Literal["also", "instead"] | None:
    words_used = f"{found.clause.approach} {found.clause.tail}"
    if pattern("addition").search(words_used) and not pattern("replacement").search(words_used):
        return "also"
    return "instead" if pattern("replacement").search(words_used) else None
