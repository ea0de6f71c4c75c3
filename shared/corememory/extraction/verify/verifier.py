"""The one verifier: the quote is in the memory, the value is in the quote, and it is said of that subject."""

import re
from collections.abc import Iterable

from corememory.base.text import normalise
from corememory.extraction.claim import MAX_OBJECT, MAX_QUOTE, USER
from corememory.extraction.parsing.clauses import clause_at
from corememory.extraction.parsing.parsed_memory import ParsedMemory, parse_memory
from corememory.extraction.predicates import predicate_name
from corememory.extraction.sources import ClaimSource
from corememory.extraction.verify.cues import by_cues
from corememory.extraction.verify.grounding import quote_around, quote_spans, value_spans
from corememory.extraction.verify.predicate_cues import is_statement
from corememory.extraction.verify.verified import Verified
from corememory.language.names import name_words
from corememory.memories.memory import Memory, Proposal

_SELF = frozenset({USER, "the user", "i", "me", "myself", "we", "owner", "the owner"})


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
                if found := by_cues(parsed, clause_at(line, *span), placed, source):
                    return found
    return None


def _subject(memory: Memory, proposed: str) -> str:
    name = " ".join(proposed.split())[:MAX_OBJECT]
    own_name = memory.role == "user" and memory.context and memory.context.speaker
    if normalise(name) in _SELF or (own_name and name_words(own_name) == name_words(name)):
        return USER
    return re.sub(r"(?i)^(?:my|our|(?:the )?user['’]s) ", "", name)
