"""Turns by which the owner says that what follows is not about them: a role play, or a text to come."""

from collections.abc import Iterable

from corememory.language.lexicon import pattern
from corememory.language.sentences import sentences

REACH = {"role_play": 30, "text_to_come": 2}
"""For how many turns each kind holds, since a conversation may go on for ever. Each has a pattern."""
_OPENING_CHARACTERS = 600


def announced_by(text: str) -> list[str]:
    """The kinds that an owner's turn announces."""
    said = " ".join(sentence.plain for sentence in sentences(text[:_OPENING_CHARACTERS], None))
    return [kind for kind in REACH if pattern(kind).search(said)]


def reach_of(asks: Iterable[str]) -> int:
    """How many of the following turns are read differently. A question bears on only its answer."""
    return max((REACH.get(each, 1) for each in asks), default=0)


def is_make_believe(asks: Iterable[str]) -> bool:
    return not REACH.keys().isdisjoint(asks)
