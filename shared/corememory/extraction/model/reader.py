"""Reading a batch of memories: one call proposes claims, and a second judges them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from corememory.app.definition import NO_APP, AppDefinition
from corememory.app.values import value_in
from corememory.base.settings import Judge
from corememory.extraction.app_fields import field_of
from corememory.extraction.claim import MAX_CLAIMS, USER, Claim
from corememory.extraction.make_believe import announced_by
from corememory.extraction.model.app_prompts import described
from corememory.extraction.model.batching import batches
from corememory.extraction.model.borrowing import lenders
from corememory.extraction.model.findings import judged_claim, usable_detail
from corememory.extraction.model.judging import Ask, Check, judge
from corememory.extraction.model.proposing import Known, Offered, claims_prompt, offered_in
from corememory.extraction.model.replacing import as_ended, replaced_by
from corememory.extraction.model.showing import Piece, as_context, authorship, day_of, weekday_of
from corememory.extraction.model.window import in_halves
from corememory.extraction.parsing.parsed_memory import parse_memory
from corememory.extraction.reading import EDITION, Finding, OtherMemory, Overruled, Reading, overruling_key
from corememory.extraction.rules.answers import asked_about
from corememory.extraction.rules.claims import rule_claims
from corememory.extraction.verify.verifier import verify_for_judge
from corememory.language.terms import terms
from corememory.memories.memory import Memory

JUDGED_TEXT = 1500
"""The characters around a quote that the judge sees of a longer memory."""
_OPENING = 200


@dataclass
class _Work:
    """One memory's reading as it takes shape."""

    memory: Memory
    before: Sequence[Memory]
    offered: list[Offered] = field(default_factory=list)
    overruled: list[Overruled] = field(default_factory=list)
    replaced: list[Memory] = field(default_factory=list)


_Case = tuple[_Work, Finding | Claim, Check]


def read(
    ask: Ask,
    pieces: Sequence[Piece],
    known: Sequence[Known],
    model: str,
    by: Judge,
    app: AppDefinition = NO_APP,
) -> dict[str, Reading]:
    """A reading for each memory of the pieces, which are in order of time. Raises `ModelError`."""
    works = {piece.memory.id: _Work(piece.memory, piece.before) for piece in pieces}
    for batch in batches(pieces, lambda piece: len(piece.text)):
        replies = in_halves(batch, lambda some: offered_in(ask(claims_prompt(some, known, app)), some))
        for offered in chain.from_iterable(replies):
            if len(works[offered.memory.id].offered) < MAX_CLAIMS:
                works[offered.memory.id].offered.append(offered)
    if by == "model":
        earlier = list(known)
        _judge(ask, [case for work in works.values() for case in _cases(work, earlier, app)], app)
    shown = {each.id: each for work in works.values() for each in (*work.before, work.memory)}
    shown |= {each.memory.id: each.memory for each in known}
    said = {id: set(terms(memory.content)) for id, memory in shown.items()}
    readings = {}
    for id, work in works.items():
        findings = [offered.finding for offered in work.offered]
        used = {other.id: other for other in (*work.before, *work.replaced)}
        used |= {
            other: shown[other]
            for other in lenders(findings, said[id].union(*map(said.__getitem__, used)), said)
        }
        readings[id] = Reading(
            text_hash=work.memory.text_hash,
            model=model,
            edition=EDITION,
            judge=by,
            app=app.reading_digest,
            proposals=findings,
            overruled=work.overruled,
            rests_on=[OtherMemory(id=other.id, text_hash=other.text_hash) for other in used.values()]
            if findings or work.overruled
            else [],
        )
    return readings


def _cases(work: _Work, earlier: list[Known], app: AppDefinition) -> list[_Case]:
    """The memory's grounded findings, and the rules' claims that none repeats. Both join `earlier`."""
    memory, cases = work.memory, list[_Case]()
    last = work.before[-1] if work.before else None
    asked = asked_about(last.content) if last and last.role == "assistant" else ()
    parsed = parse_memory(memory, asked, app)
    claims: dict[str, Claim] = {}
    for offered in work.offered:
        finding, found = offered.finding, verify_for_judge(parsed, offered.finding)
        if isinstance(found, str):
            continue
        claim = judged_claim(memory, found, finding)
        claims[claim.id] = claim
        check = _check(work, claim, finding.text or claim.text)
        check.predicate = finding.predicate
        check.detail = usable_detail(memory, claim.predicate, finding.detail)
        filled = field_of(app, claim.subject_key, claim.predicate)
        if filled and (claim.ends or value_in(filled, claim.object) is not None):
            check.field, check.date = described(filled), f"{day_of(memory)} {weekday_of(memory)}"
        if old := replaced_by(claim, offered.replaces, earlier):
            finding.replaces, check.replaces = as_ended(old.claim), old.claim.object
            work.replaced.append(old.memory)
        cases.append((work, finding, check))
    for claim in rule_claims(parsed):
        # A contact's fields are no reading of a sentence, so there is nothing to judge.
        if claim.id not in claims and claim.quote in memory.content and len(claims) < 2 * MAX_CLAIMS:
            claims[claim.id] = claim
            cases.append((work, claim, _check(work, claim, claim.text)))
    earlier += [Known(claim, memory) for claim in claims.values()]
    return cases


def _check(work: _Work, claim: Claim, statement: str) -> Check:
    content = work.memory.content
    middle = content.find(claim.quote) + len(claim.quote) // 2
    start = max(min(middle - JUDGED_TEXT // 2, len(content) - JUDGED_TEXT), 0)
    # Who "she" is may have been said further back than the question that a text answers.
    is_named = claim.subject == USER or claim.subject.lower() in content.lower()
    openers = [turn for turn in work.before[:-1] if turn.role == "user" and announced_by(turn.content)]
    return Check(
        **authorship(work.memory),
        before=[as_context(turn) for turn in ([*openers, *work.before[-1:]] if is_named else work.before)],
        opening=content[: min(start, _OPENING)],
        text=content[start : start + JUDGED_TEXT],
        subject=claim.subject,
        predicate=claim.predicate,
        object=claim.object,
        statement=statement,
        ends=claim.ends,
    )


def _judge(ask: Ask, cases: Sequence[_Case], app: AppDefinition) -> None:
    verdicts = judge(ask, [check for *_, check in cases], app.ignore)
    for (work, judged, _), verdict in zip(cases, verdicts, strict=True):
        if isinstance(judged, Finding):
            judged.verdict = verdict
        elif verdict != "supported":
            work.overruled.append(Overruled(key=overruling_key(judged), verdict=verdict))
