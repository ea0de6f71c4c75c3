"""What a possessive takes for granted: "my dog didn't eat" still says that I have a dog."""

from corememory.extraction.claim import same_subject
from corememory.extraction.parsing.clauses import Clause
from corememory.extraction.parsing.referents import Referent
from corememory.extraction.verify.predicate_cues import relations_in
from corememory.language.lexicon import compiled, pattern, singular, words
from corememory.memories.memory import Proposal

_NAME_REACH = 4
"""How far a pet's name may stand after "my dog"."""


def tie_behind(clause: Clause, proposal: Proposal) -> Referent | None:
    """The "my cousin Ottilie" that a proposal of a relationship rests on."""
    named = relations_in(proposal.predicate)
    if proposal.predicate != "related_to" and not named:
        return None
    for each in clause.line.referents:
        kind = each.relation and each.name and (not named or each.relation.split()[-1] in named)
        if kind and same_subject(each.owner, proposal.subject) and same_subject(each.who, proposal.object):
            return each
    return None


def tie_holds(clause: Clause, tie: Referent, ends: bool) -> bool:
    over = compiled("ex|former|late|future|imaginary").search(clause.sentence.between(tie.start, tie.end))
    return bool(over) == ends or tie.relation.startswith("ex")


def possession_behind(clause: Clause, proposal: Proposal) -> Referent | None:
    """The "my dog" that a proposal of having something rests on."""
    reach = _NAME_REACH if proposal.predicate == "pet_name" else 0
    for each in clause.line.referents:
        holds_value = each.start < clause.first < each.end + reach and not each.relation
        if holds_value and same_subject(each.owner, proposal.subject) and _is_kind(clause, each, proposal):
            return each
    return None


def possession_holds(clause: Clause, owned: Referent, ends: bool) -> bool:
    sentence = clause.sentence
    phrase, after = sentence.between(owned.start, clause.first), sentence.between(owned.end, owned.end + 6)
    denied = sentence.word(owned.start - 1) == "not"
    if denied or pattern("never_owned").search(phrase) or compiled("would be|would have").match(after):
        return False
    gone = (
        pattern("dead").search(after)
        or compiled("late|former|ex|previous|dead|deceased").search(phrase)
        or compiled("(?:sold|rehomed|gave away|buried|put down|had to (?:sell|rehome|give away))$").search(
            sentence.between(0, owned.start)
        )
    )
    return bool(gone) == ends


def _is_kind(clause: Clause, owned: Referent, proposal: Proposal) -> bool:
    phrase = clause.sentence.words[owned.start : owned.end]
    match proposal.predicate:
        case "has_pet" | "pet_name":
            return "pet" in phrase or any(singular(word, words("pets")) for word in phrase)
        case "has_condition":
            return clause.sentence.words[clause.last - 1] in words("conditions")
        case "works_on":
            return "project" in phrase
    return proposal.predicate == "owns"
