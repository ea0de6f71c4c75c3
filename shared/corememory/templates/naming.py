"""Whether a word is part of a proper name, as "French" is in "The French Laundry"."""

import re

from corememory.language.lexicon import singular
from corememory.templates.entities import pattern
from corememory.templates.note import Note
from corememory.templates.wording import fold, word_set

_NEAR = 80
_CAPITALISED = r"(?!<calendar>\b|(?-i:[A-Z]+)\b)<Cap>"
_JOINT = " (?:(?:of|&) (?:the )?)?"
_GOES_ON = rf"(?:{_JOINT}{_CAPITALISED})+"
_HAS_BEGUN = rf"(?:[\w,] (?!<compass> $){_CAPITALISED}{_JOINT}|<Cap> of |\b(?:called|named|titled|project) )$"
"""The first word of a sentence has its capital in any case, so it is no sign of a name."""
_DESCRIBES = r" (?:priority|condition|food|trip|\d)"


def is_in_name(note: Note, start: int, end: int) -> bool:
    """It goes by quotation marks and capitals, so it misses a name that is written with neither."""
    text, word = note.text, note.text[start:end]
    titles = pattern("<quoted>").finditer(text, max(start - _NEAR, 0), end + _NEAR)
    if any(title.start() < start and end < title.end() for title in titles):
        return True
    before, after = text[max(start - _NEAR, 0) : start], text[end : end + _NEAR]
    if not word[0].isupper() or word.isupper() or pattern(_DESCRIBES).match(after):
        return False
    rest = pattern(_GOES_ON).match(after)
    if rest and singular(fold(rest[0].split()[-1]), word_set("dish")):
        # "Thai Green Curry" is a dish, unless one eats at it.
        return bool(re.search(r"\b(?:at|from|to) (?:\w+ )?$", before))
    return bool(rest or pattern(_HAS_BEGUN).search(before))
