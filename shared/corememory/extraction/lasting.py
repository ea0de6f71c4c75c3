"""Whether a taste or an aim is said as lasting, or may belong to the moment. A model says so itself."""

from corememory.extraction.verify.verified import Verified
from corememory.language.lexicon import compiled, gerund, pattern, words

_TASTES = ("likes", "dislikes", "learning")
_ONE_THING = '(?:like|likes|learning|studying|study)(?: \\S+)*? (?:the|an?|some|")'
_FURTHER_ADJECTIVE = r", (?!{fillers} |{adverbs} ){word} {word}(?: [.,!]|$)"
"""After the "dark" of "dark, edgy vibes"."""


def lasts(found: Verified, *, in_chat: bool) -> bool:
    """In chat people also praise a reply and pick from it, in the words that they use for what they love."""
    clause, predicate = found.clause, found.proposal.predicate
    if predicate not in (*_TASTES, "has_goal") or not clause.lead:
        return True
    value = clause.sentence.words[clause.first : clause.last]
    if len(value) == 1 and (len(value[0]) == 1 or compiled(_FURTHER_ADJECTIVE).match(clause.tail)):
        return False
    if pattern("abiding").search(clause.approach) or pattern("abiding").match(clause.tail):
        return True
    if predicate == "has_goal":
        return not in_chat
    if compiled("(?:likes?|loves?|hates?) to").search(clause.lead):
        return not in_chat or bool(gerund(value[0]))
    if not in_chat or value[-1] in words("games"):
        return True
    if compiled("interested|fascinated").search(clause.lead):
        picked = pattern("picking").search(clause.approach) or clause.sentence.capitalised(clause.first)
        return not (picked or clause.tail.partition(" ")[0] in words("prepositions"))
    return not compiled(_ONE_THING).search(clause.lead)
