"""Topics that stay out of the profile: health, drugs, law, money, religion, sexuality and residency."""

import re
from collections.abc import Iterable

from corememory.base.text import normalise
from corememory.language.lexicon import pattern, words

_WORD = re.compile(r"'s\b|\w+(?:-\w+)*|[$€£.,!]")


def is_delicate(text: str, besides: Iterable[str] = ()) -> bool:
    """Whether a text touches one of them. Work on one ("a cancer researcher") does not count."""
    for harmless in besides:
        text = text.replace(harmless, " ")
    lowered = normalise(text).replace("’", "'").replace("i'm ", "i am ").replace("_", " ")
    if not lowered.isascii() and any(term in lowered for term in words("delicate_fragments")):
        return True
    tokens = _WORD.findall(lowered)
    plain, terms = " ".join(tokens), words("conditions", "delicate", "delicate_non_english")
    if not terms.isdisjoint(tokens) and not terms.isdisjoint(pattern("harmless").sub("", plain).split()):
        return True
    return bool(pattern("delicate_phrase").search(plain))
