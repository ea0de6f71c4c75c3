"""Whether an English clause says a proposal: of that subject, and as so or as over."""

from datetime import datetime

from corememory.base.text import normalise
from corememory.extraction.claim import USER, same_subject
from corememory.extraction.parsing.clauses import Clause
from corememory.extraction.predicates import PREDICATES
from corememory.extraction.verify.predicate_cues import is_any_job, is_statement
from corememory.language.dates import When
from corememory.language.lexicon import compiled, pattern
from corememory.language.names import same_name
from corememory.memories.memory import Proposal

_ADDRESSED = ("you", "they", "people", "everyone", "everybody")
_OF_BELONGINGS = ("has_problem", "owns", "uses")


def is_about(clause: Clause, proposal: Proposal, moods: set[str]) -> bool:
    subject, sentence = clause.subject, clause.sentence
    # In "call me Tolly" or "you should be brief", the one who asks is the subject.
    asks = "request" in moods and proposal.subject == sentence.voice and proposal.predicate != "has_task"
    addressed = subject is None or subject.start == subject.end or sentence.word(subject.start) in _ADDRESSED
    if asks and (addressed or compiled("calls? me").search(clause.lead)):
        return True
    if clause.passes_another and not is_statement(proposal.predicate):
        return False
    if same_subject(clause.who, proposal.subject):
        return True
    if subject and subject.relation and proposal.subject != USER:
        return normalise(proposal.subject) in (subject.relation, subject.relation.split()[-1])
    if subject is None or subject.person or subject.who or not subject.owner:
        return False
    # "My laptop keeps crashing" is the owner's problem, and "my car is a Volvo" says what the owner drives.
    if same_subject(subject.owner, proposal.subject):
        return proposal.predicate not in PREDICATES or proposal.predicate in _OF_BELONGINGS
    return same_name(sentence.between(subject.start, subject.end), proposal.subject)


def is_asserted(clause: Clause, proposal: Proposal, moods: set[str], said_at: datetime) -> bool:
    predicate = proposal.predicate
    polite = "request" in moods and compiled("should|must|wants?|would|need").search(clause.approach)
    if clause.wished and not ("wish" in moods or polite):
        return False
    if predicate in ("plans", "moving_to") and compiled("might|may|could|would").search(clause.lead):
        return False
    if predicate == "dislikes":
        not_liking = compiled("{liking}|never (?:eat|drink|touch)").search(clause.lead)
        return not clause.past and (bool(not_liking) if clause.denied else not clause.ceased)
    reminder = predicate == "has_task" and "forget" in clause.lead
    if clause.denied and not ("denial" in moods or reminder):
        return False
    dated_back = proposal.valid_until is not None and proposal.valid_until <= said_at
    return "past" in moods or dated_back or not (clause.past or clause.ceased)


def has_ended(clause: Clause, proposal: Proposal, when: When | None) -> bool:
    """Whether the clause says that the fact is over, and not merely "I don't work at Acme on Fridays"."""
    if pattern("errand").match(clause.tail):
        return False
    dated = when is not None and clause.last <= when.start <= clause.last + 1
    final = not clause.tail or bool(pattern("for_good").match(clause.tail))
    if is_any_job(proposal.predicate, proposal.object):
        # "When I was fired, ..." tells of some earlier job.
        recalled = clause.setting.endswith(("when", "before", "time")) or " had " in f" {clause.lead} "
        told = final or dated or bool(compiled("after|to").match(clause.tail))
        return told and not (recalled or clause.wished or clause.denied)
    of_taste = proposal.predicate not in ("likes", "dislikes") and pattern("liking").search(clause.lead)
    denied = bool(pattern("denying").search(clause.lead.replace("no longer", "")))
    if clause.wished or of_taste or clause.ceased == denied:
        return False
    if denied:
        return final and not clause.past
    if "used to" in clause.approach:
        return {"still", "back", "again"}.isdisjoint(clause.sentence.words[clause.last :])
    return final or dated or bool(compiled("after|to|for|early|late").match(clause.tail))
