"""All that one memory says: its claims and the entities that it names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corememory.extraction.building import claim_from
from corememory.extraction.claim import MAX_CLAIMS, Claim
from corememory.extraction.keys import rejections_of
from corememory.extraction.mentions import (
    mentions_in,
)
from corememory.extraction.parsing.parsed_memory import ParsedMemory, parse_memory
from corememory.extraction.rules.claims import rule_claims
from corememory.extraction.sources import ClaimSource
from corememory.extraction.verify.verifier import verify
from corememory.index.tallies import Mention
from corememory.language.delicate import is_delicate
from corememory.language.names import name_words
from corememory.memories.memory import Memory, Proposal


@dataclass(frozen=True)
class Derivation:
    claims: list[Claim]
    mentions: list[Mention]
    delicate: bool


def derive(
    memory: Memory, read: Sequence[Proposal] = (), *, asked: Sequence[str] = (), infer: bool = True
) -> Derivation:
    """Derive from a memory and from `read`, the model's stored proposals for it.

    Without `infer`, only what the writer gave is left: `facts` and `related_entities`.
    """
    parsed = (
        parse_memory(memory, asked)
        if infer or memory.facts
        else ParsedMemory(memory, [], memory.created_at.date())
    )
    claims: dict[str, Claim] = {}
    for claim in _claims(parsed, read, infer):
        kept = claims.setdefault(claim.id, claim)
        kept.detail = kept.detail or claim.detail
        if len(claims) == MAX_CLAIMS:
            break
    # "I quit my job" must not end the new job that the same memory tells of.
    told = {(each.subject_key, each.predicate) for each in claims.values() if not each.ends}
    claims = {id: c for id, c in claims.items() if c.object_key or (c.subject_key, c.predicate) not in told}
    mentions = mentions_in(parsed, claims.values(), infer)
    for claim in claims.values():
        claim.rejected_by = rejections_of(claim)
        said = f" {' '.join(name_words(claim.object))} "
        within = [each.key for each in mentions if f" {' '.join(name_words(each.name))} " in said]
        claim.entities = list(dict.fromkeys([*claim.entities, *within]))
    texts = [memory.content, memory.title or "", memory.ai_interpretation or "", *memory.tags]
    delicate = any(claim.delicate for claim in claims.values()) or is_delicate(" . ".join(texts))
    return Derivation(list(claims.values()), mentions, delicate)


def _claims(parsed: ParsedMemory, read: Sequence[Proposal], infer: bool) -> Iterator[Claim]:
    """From the highest source to the lowest, since the first of equal claims is kept."""
    memory = parsed.memory
    proposed: list[tuple[Proposal, ClaimSource]] = [
        (each, "owner" if memory.source.actor == "owner" else "client") for each in memory.facts
    ]
    proposed += [(each, "model") for each in read if infer]
    for proposal, source in proposed:
        if found := verify(parsed, proposal, source):
            yield claim_from(memory, found)
    if not infer:
        return
    yield from rule_claims(parsed)
