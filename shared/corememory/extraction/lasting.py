"""Whether a taste or an aim is said as lasting, or may belong to the moment. A model says so itself."""

from corememory.extraction.parsing.clauses import Clause
from corememory.extraction.verify.verified import Verified
from corememory.language.lexicon import compiled, gerund, is_pastime, pattern, words

_TASTES = ("likes", "dislikes", "learning")
_ONE_THING = '(?:like|likes|learning|studying|study)(?: \\S+)*? (?:the|an?|some|")'
_SHARES_A_NOUN = r"(?:,|and|or|to) (?!{fillers} |{adverbs} |\w+ing ){word} {word}"
"""After the "dark" of "dark, edgy vibes", or the "rich" of "rich and creamy curries"."""


def lasts(found: Verified, *, in_chat: bool) -> bool:
    """In chat people also praise a reply and pick from it, in the words that they use for what they love."""
    clause, predicate = found.clause, found.proposal.predicate
    if predicate not in (*_TASTES, "has_hobby", "has_goal") or not clause.lead:
        return True
    value = clause.sentence.words[clause.first : clause.last]
    if predicate != "has_goal" and _may_be_fragment(clause, value):
        return False
    if predicate == "has_hobby":
        return True
    if pattern("abiding").search(clause.approach) or pattern("abiding").match(clause.tail):
        return True
    if predicate == "has_goal":
        return not in_chat
    if compiled("(?:likes?|loves?|hates?|enjoys?) to").search(clause.lead):
        return not in_chat or bool(gerund(value[0]))
    if not in_chat or value[-1] in words("games"):
        return True
    if compiled("interested|fascinated").search(clause.lead):
        picked = pattern("picking").search(clause.approach) or clause.sentence.capitalised(clause.first)
        return not (picked or clause.tail.partition(" ")[0] in words("prepositions"))
    return not compiled(_ONE_THING).search(clause.lead)


def _may_be_fragment(clause: Clause, value: list[str]) -> bool:
    """The rules know no grammar, so a value that may be part of something else waits to be said again."""
    sentence, word = clause.sentence, value[0]
    is_relative = compiled("the {word}$").search(sentence.between(0, clause.start))
    in_title = clause.first > 2 and sentence.written(clause.start + 1, clause.start + 2) in ("Love", "Like")
    if is_relative or in_title or len(value) > 1:
        return bool(is_relative or in_title)
    if is_pastime(word) or word in words("general_things") or sentence.capitalised(clause.first):
        return len(word) == 1
    goes_on = word.endswith("ing") and not compiled(r"$|\W|{conjunctions}|{adverbs}").match(clause.tail)
    shares = not word.endswith("s") and compiled(_SHARES_A_NOUN).match(clause.tail)
    return bool(goes_on or shares) or sentence.word(clause.first - 1) == "the"
