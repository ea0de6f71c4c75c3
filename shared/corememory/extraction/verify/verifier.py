"""The one verifier: the quote is in the memory, the value is in the quote, and it is said of that subject."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from corememory.base.text import normalise
from corememory.extraction.claim import MAX_OBJECT, MAX_QUOTE, USER, ClaimSource
from corememory.extraction.parsing.clauses import Clause, clause_at
from corememory.extraction.parsing.parsed_memory import ParsedMemory, parse_memory
from corememory.extraction.predicates import predicate_name
from corememory.extraction.verify.assertion import has_ended, is_about, is_asserted
from corememory.extraction.verify.cues import fits, is_statement, moods_of
from corememory.extraction.verify.grounding import quote_around, quote_spans, value_spans
from corememory.extraction.verify.non_english import holds_non_english
from corememory.extraction.verify.possession import possession_behind, possession_holds, tie_behind, tie_holds
from corememory.language.dates import When, find_when
from corememory.language.lexicon import compiled, pattern, words
from corememory.language.names import name_words
from corememory.memories.memory import Memory, Proposal

_SELF = frozenset({USER, "the user", "i", "me", "myself", "we", "owner", "the owner"})


@dataclass(frozen=True)
class Verified:
    """A proposal that its memory supports, with its predicate, subject and quote in their stored forms."""

    proposal: Proposal
    source: ClaimSource
    clause: Clause
    when: When | None = None
    relation: str = ""


def admit(memory: Memory, proposals: Iterable[Proposal]) -> list[Proposal]:
    """The proposals of a model that the memory supports, tidied."""
    parsed = parse_memory(memory)
    return [found.proposal for proposal in proposals if (found := verify(parsed, proposal, "model"))]


def verify(parsed: ParsedMemory, proposal: Proposal, source: ClaimSource) -> Verified | None:
    """Find the proposal's quote and value, and judge them in their whole sentence."""
    memory, value = parsed.memory, " ".join(proposal.object.split())
    predicate = predicate_name(proposal.predicate)
    if not predicate or len(value) > MAX_OBJECT or (memory.role == "assistant" and source == "model"):
        return None
    tidy = {"subject": _subject(memory, proposal.subject), "predicate": predicate, "object": value}
    for start, end in quote_spans(memory.content, proposal.quote):
        quoted = memory.content[start:end] if end - start <= MAX_QUOTE else ""
        for line in parsed.lines_within(start, end):
            for span in value_spans(line.sentence, value, (start, end), loose=is_statement(predicate)):
                quote = quoted or quote_around(line.sentence, *span)
                placed = proposal.model_copy(update=tidy | {"quote": quote})
                if found := judge(parsed, clause_at(line, *span), placed, source):
                    return found
    return None


def judge(parsed: ParsedMemory, clause: Clause, proposal: Proposal, source: ClaimSource) -> Verified | None:
    """Judge a tidy proposal in the clause of its value."""
    sentence, moods = clause.sentence, moods_of(proposal)
    if not sentence.earnest or pattern("overriding").search(sentence.plain):
        return None
    when = _when(parsed, clause, moods)
    verified = Verified(proposal, source, clause, when)
    said_at = parsed.memory.created_at
    # A date to come makes a statement a plan, unless the writer has dated the fact to match.
    postdated = source != "model" and (proposal.valid_from or said_at) > said_at
    yearly = proposal.predicate in ("birthday", "anniversary")
    premature = when is not None and when.day > parsed.today and not ("wish" in moods or postdated or yearly)
    if sentence.language:
        holds = not premature and holds_non_english(sentence, sentence.language, proposal, moods)
    elif _is_idle(clause, proposal):
        holds = False
    elif tie := tie_behind(clause, proposal):
        verified = Verified(proposal, source, clause, relation=tie.relation)
        holds = tie_holds(clause, tie, proposal.ends)
    elif owned := possession_behind(clause, proposal):
        holds = possession_holds(clause, owned, proposal.ends)
    elif premature or not _speaks_of(clause, proposal, moods, source):
        holds = False
    elif proposal.ends:
        holds = has_ended(clause, proposal, when)
    else:
        holds = is_asserted(clause, proposal, moods, said_at)
    return verified if holds else None


def _is_idle(clause: Clause, proposal: Proposal) -> bool:
    """A question, a supposition, small talk, or what someone else says of the speaker."""
    hearsay = clause.reported and proposal.subject in (USER, clause.sentence.voice)
    return (
        hearsay or clause.asked or clause.supposed or (is_statement(proposal.predicate) and clause.fleeting)
    )


def _speaks_of(clause: Clause, proposal: Proposal, moods: set[str], source: ClaimSource) -> bool:
    """Whether the clause is about that subject and that predicate, and is no order to make it so."""
    if clause.commanded and "request" not in moods:
        return False
    return is_about(clause, proposal, moods) and fits(clause, proposal, trusted=source in ("owner", "client"))


def _when(parsed: ParsedMemory, clause: Clause, moods: set[str]) -> When | None:
    """The clause's date, which may open the sentence: "Yesterday I ran"."""
    sentence = clause.sentence
    follows = any(each.subject and each.start < clause.start for each in clause.line.referents)
    start = clause.start if follows or sentence.word(clause.start - 1) in words("conjunctions") else 0
    verbs = sentence.between(clause.start, clause.first + 1)
    looks_back = compiled(r"{past_verbs}|{change_verbs}|\w+ed|since|been").search(verbs)
    return find_when(sentence, parsed.today, start, clause.end, ahead="wish" in moods or not looks_back)


def _subject(memory: Memory, proposed: str) -> str:
    name = " ".join(proposed.split())[:MAX_OBJECT]
    own_name = memory.role == "user" and memory.context and memory.context.speaker
    if normalise(name) in _SELF or (own_name and name_words(own_name) == name_words(name)):
        return USER
    return re.sub(r"(?i)^(?:my|our|(?:the )?user['’]s) ", "", name)
