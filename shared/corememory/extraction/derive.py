"""All that one memory says: its claims, the entities that it names, and what became of each proposal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corememory.app.definition import NO_APP, AppDefinition
from corememory.extraction.app_fields import follow_fields, is_ignored
from corememory.extraction.building import claim_from, work_names
from corememory.extraction.claim import MAX_CLAIMS, Claim
from corememory.extraction.keys import rejections_of
from corememory.extraction.mentions import mentions_in
from corememory.extraction.model.findings import ending_by, judged_claim
from corememory.extraction.parsing.parsed_memory import ParsedMemory, parse_memory
from corememory.extraction.people import describe_people
from corememory.extraction.reading import Finding, Reading, overruling_key
from corememory.extraction.reasons import Reason
from corememory.extraction.rules.claims import is_restated, rule_claims
from corememory.extraction.sources import SOURCES, ClaimSource
from corememory.extraction.verify.verifier import verify_by_cues, verify_for_judge, verify_written
from corememory.index.tallies import Mention
from corememory.language.delicate import is_delicate
from corememory.language.names import name_words
from corememory.memories.memory import Memory, Proposal

EDITION = 3
"""Raise it when a memory would derive to something else than before. Stored ones are then derived again."""


@dataclass
class Outcome:
    """What became of one proposal. `claim` is None if it was refused."""

    proposed: Proposal | Claim
    source: ClaimSource
    reason: Reason
    claim: Claim | None = None


@dataclass(frozen=True)
class Derivation:
    claims: list[Claim]
    mentions: list[Mention]
    delicate: bool
    outcomes: list[Outcome]
    """Those of the writer's `facts` come first, in their order."""


def derive(
    memory: Memory,
    reading: Reading | None = None,
    *,
    asked: Sequence[str] = (),
    infer: bool = True,
    app: AppDefinition = NO_APP,
) -> Derivation:
    """Derive from a memory, the model's reading of it, and what the assistant had just `asked` about.

    Without `infer`, only what the writer gave is left: `facts` and `related_entities`.
    """
    parsed = (
        parse_memory(memory, asked, app)
        if infer or memory.facts
        else ParsedMemory(memory, [], memory.created_at.date())
    )
    outcomes = [*_of_writer(parsed), *(_inferred(parsed, reading) if infer else ())]
    for outcome in outcomes:
        if outcome.claim and not SOURCES[outcome.source].is_writer and is_ignored(app, outcome.claim):
            outcome.claim, outcome.reason = None, "ignored"
    claims = _distinct(outcomes)
    mentions = mentions_in(parsed, claims.values(), infer)
    describe_people(parsed, mentions if infer else [], claims.values())
    for claim in claims.values():
        claim.rejected_by = rejections_of(claim)
        said = f" {' '.join(name_words(claim.object))} "
        within = [each.key for each in mentions if f" {' '.join(name_words(each.name))} " in said]
        claim.entities = list(dict.fromkeys([*claim.entities, *within]))
    for ending in list(_replacements(outcomes, claims)):
        claims.setdefault(ending.id, ending)
    follow_fields(app, claims.values())
    texts = [memory.content, memory.title or "", memory.ai_interpretation or "", *memory.tags]
    delicate = is_delicate(" . ".join(texts), besides=work_names(claims.values()))
    delicate |= any(claim.delicate for claim in claims.values())
    return Derivation(list(claims.values()), mentions, delicate, outcomes)


def _of_writer(parsed: ParsedMemory) -> Iterator[Outcome]:
    memory = parsed.memory
    source: ClaimSource = "owner" if memory.source.actor == "owner" else "client"
    for proposal in memory.facts:
        found = verify_written(parsed, proposal, source)
        if isinstance(found, str):
            yield Outcome(proposal, source, found)
        else:
            yield Outcome(proposal, source, "writer", claim_from(memory, found))


def _inferred(parsed: ParsedMemory, reading: Reading | None) -> Iterator[Outcome]:
    """The model's proposals, then the rules' claims less those that it restated or the judge refused."""
    proposed = list(_of_model(parsed, reading)) if reading and parsed.memory.role != "assistant" else []
    yield from (outcome for outcome, _ in proposed)
    kept = [outcome.claim for outcome, _ in proposed if outcome.claim]
    doubted = {claim.id: outcome.reason for outcome, claim in proposed if claim and not outcome.claim}
    overruled = {each.key: each.verdict for each in reading.overruled} if reading else {}
    for claim in rule_claims(parsed):
        verdict = doubted.get(claim.id) or (overruled and overruled.get(overruling_key(claim)))
        if verdict and verdict != "supported":
            yield Outcome(claim, "rule", verdict)
        elif not is_restated(claim, kept):
            yield Outcome(claim, "rule", "rule", claim)


def _of_model(parsed: ParsedMemory, reading: Reading) -> Iterator[tuple[Outcome, Claim | None]]:
    """Each outcome, with the claim that the proposal would make if it is grounded."""
    judged = reading.judge == "model"
    for finding in reading.proposals:
        found = verify_for_judge(parsed, finding) if judged else verify_by_cues(parsed, finding)
        if isinstance(found, str):
            yield Outcome(finding, "model", found), None
            continue
        claim = judged_claim(parsed.memory, found, finding) if judged else claim_from(parsed.memory, found)
        if not judged:
            yield Outcome(finding, "model", "cued", claim), claim
        elif finding.verdict == "supported":
            yield Outcome(finding, "model", "judged", claim), claim
        else:
            yield Outcome(finding, "model", finding.verdict), claim


def _distinct(outcomes: Sequence[Outcome]) -> dict[str, Claim]:
    """By id. Of equal claims the first is kept, which is that of the highest source."""
    claims: dict[str, Claim] = {}
    for outcome in outcomes:
        if (claim := outcome.claim) is None:
            continue
        if kept := claims.get(claim.id):
            kept.detail = kept.detail or claim.detail
            outcome.claim, outcome.reason = kept, "repeated"
        elif len(claims) < MAX_CLAIMS:
            claims[claim.id] = claim
        else:
            outcome.claim, outcome.reason = None, "too_many"
    # "I quit my job" must not end the new job that the same memory tells of.
    told = {(each.subject_key, each.predicate) for each in claims.values() if not each.ends}
    return {id: c for id, c in claims.items() if c.object_key or (c.subject_key, c.predicate) not in told}


def _replacements(outcomes: Sequence[Outcome], claims: dict[str, Claim]) -> Iterator[Claim]:
    """An ending for each earlier fact that a kept finding replaces. Rejecting the finding takes it back."""
    told = {claim.fact for claim in claims.values() if not claim.ends}
    for outcome in outcomes:
        if outcome.claim and isinstance(outcome.proposed, Finding) and outcome.proposed.replaces:
            ending = ending_by(outcome.claim, outcome.proposed.replaces)
            if ending.fact not in told:
                yield ending
