"""What refuses a writer's fact though it is grounded. The writer is trusted, so each fires only when sure."""

import re

from corememory.extraction.claim import USER, same_subject
from corememory.extraction.parsing.clauses import Clause
from corememory.extraction.parsing.parsed_memory import ParsedMemory
from corememory.extraction.predicates import PREDICATES
from corememory.extraction.reasons import Refusal
from corememory.extraction.verify.cues import by_cues
from corememory.extraction.verify.grounding import Placed
from corememory.extraction.verify.predicate_cues import fits, moods_of, relations_in
from corememory.language.languages import Language
from corememory.language.lexicon import compiled, pattern
from corememory.memories.memory import Proposal

_DENIAL = r"(?:not|never|no|no longer)(?! only| just| sure| even)(?: \S+){0,4}$"
_TAKEN_FOR_GRANTED = r"(?:my|our)(?: \w\S*){0,3}$"
_SUPPOSED = r"(?:i wish|if only|what if|imagine|pretend|suppose)(?: that)?$"
_PAUSE = re.compile("[,;、，]")


def veto(parsed: ParsedMemory, placed: Placed) -> Refusal | None:
    """A plain denial, question or wish, an order, or words about someone else."""
    clause, proposal = placed.clause, placed.proposal
    sentence = clause.sentence
    if proposal.subject == USER and sentence.voice not in (USER, None):
        return "about_another"
    if sentence.language:
        return None if placed.normalised else _veto_non_english(clause, sentence.language, proposal)
    if pattern("overriding").search(sentence.plain) and "request" not in moods_of(proposal):
        return "order"
    if _is_anothers(parsed, clause, proposal):
        return "about_another"
    # "I can't find my Sony camera" and "Do I need a case for my Sony?" both say that there is one.
    granted = compiled(_TAKEN_FOR_GRANTED).search(sentence.between(0, clause.first + 1))
    if granted or proposal.ends or not fits(clause, proposal, trusted=True):
        return None
    if compiled(_SUPPOSED).search(clause.setting) and "wish" not in moods_of(proposal):
        return "supposed"
    # "I don't eat meat" is how one says "vegetarian".
    is_denied = clause.denied and not placed.normalised and compiled(_DENIAL).search(clause.lead)
    if is_denied and _may_be_denied(proposal):
        return "denial"
    asks_of_oneself = sentence.between(max(clause.start - 1, 0), clause.start + 1) in (
        "am i",
        "do i",
        "did i",
    )
    return "question" if clause.asked and asks_of_oneself and "wish" not in moods_of(proposal) else None


def _is_anothers(parsed: ParsedMemory, clause: Clause, proposal: Proposal) -> bool:
    """Whether the rules themselves would take the same words as said of another person."""
    if _is_tie(proposal) or proposal.subject != USER:
        return False
    if proposal.predicate in ("name", "preferred_name"):
        named = (each.name for each in clause.line.referents if each.relation and each.name)
        return any(start <= clause.first < end for start, end in named)
    subject = clause.subject
    if subject is None or not subject.person or same_subject(subject.who, USER):
        return False
    joined = compiled("i|me|my|we|us|our").search(clause.sentence.between(subject.end, clause.last))
    if joined or clause.first < subject.end or proposal.predicate not in PREDICATES:
        return False
    if subject.who is None:
        return clause.sentence.word(subject.start) in ("he", "she") and fits(clause, proposal, trusted=False)
    return bool(by_cues(parsed, clause, proposal.model_copy(update={"subject": subject.who}), "model"))


def _veto_non_english(clause: Clause, language: Language, proposal: Proposal) -> Refusal | None:
    """Only the part of the sentence that holds the value counts, since we cannot parse the rest."""
    value = proposal.object.lower()
    before, found, after = clause.sentence.text.lower().replace("’", "'").partition(value)
    before, after = _PAUSE.split(before)[-1], _PAUSE.split(after)[0]
    if not found or proposal.ends:
        return None
    if proposal.subject == USER and not _is_tie(proposal) and language.about_another(before):
        return "about_another"
    return "denial" if _may_be_denied(proposal) and re.search(language.denial, f"{before} {after}") else None


def _is_tie(proposal: Proposal) -> bool:
    return proposal.predicate == "related_to" or bool(relations_in(proposal.predicate))


def _may_be_denied(proposal: Proposal) -> bool:
    """A denial is how people state a dislike, an allergy, a problem or a rule."""
    row = PREDICATES.get(proposal.predicate)
    negative = proposal.predicate == "dislikes" or (
        row and row.aspect in ("Problem", "Directive") and row.phrase
    )
    return not (negative or "denial" in moods_of(proposal))
