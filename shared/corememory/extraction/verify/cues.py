"""The strict check: whether the words of a clause, by our own patterns, say a proposal of that subject."""

from corememory.extraction.claim import USER
from corememory.extraction.parsing.clauses import Clause
from corememory.extraction.parsing.parsed_memory import ParsedMemory
from corememory.extraction.sources import ClaimSource
from corememory.extraction.verify.assertion import has_ended, is_about, is_asserted
from corememory.extraction.verify.non_english import holds_non_english
from corememory.extraction.verify.possession import possession_behind, possession_holds, tie_behind, tie_holds
from corememory.extraction.verify.predicate_cues import fits, is_statement, moods_of
from corememory.extraction.verify.verified import Verified, date_in
from corememory.language.lexicon import pattern
from corememory.memories.memory import Proposal


def by_cues(parsed: ParsedMemory, clause: Clause, proposal: Proposal, source: ClaimSource) -> Verified | None:
    """Check a tidy proposal in the clause of its value."""
    sentence, moods = clause.sentence, moods_of(proposal)
    if not sentence.earnest or pattern("overriding").search(sentence.plain):
        return None
    when = date_in(parsed, clause, moods)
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
    elif premature or not _speaks_of(clause, proposal, moods):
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


def _speaks_of(clause: Clause, proposal: Proposal, moods: set[str]) -> bool:
    """Whether the clause is about that subject and that predicate, and is no order to make it so."""
    if clause.commanded and "request" not in moods:
        return False
    return is_about(clause, proposal, moods) and fits(clause, proposal, trusted=False)
