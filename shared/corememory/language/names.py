"""When two spellings are one name."""

import re
from collections.abc import Sequence

from corememory.base.text import normalise, stable_hash, unicode_form

_MAX_WORDS = 5
_LATIN_ACCENT = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_DROPPED = re.compile(r"['’]|(?<!\d)\.|\.(?!\d)")
_SEPARATORS = re.compile(r"[\s_,;:!?()\[\]{}<>\"“”«»/|*–—、。「」-]+")


def name_words(name: str) -> list[str]:
    """A name's words without case, accents, punctuation or a leading article.

    `C++` and `C#` stay apart, and so do `v1.2` and `v12`.
    """
    text = normalise(name)
    if not text.isascii():
        text = unicode_form("NFC", _LATIN_ACCENT.sub("", unicode_form("NFD", text)))
    found = [word for word in _SEPARATORS.split(_DROPPED.sub("", text)) if word]
    return found[1:] if len(found) > 1 and found[0] == "the" else found or [text]


def name_key(name: str) -> str:
    """A hash on which "Sarah Chen" and "sarah_chen" agree."""
    return stable_hash("name", name_words(name))


def without_version_dots(name: str) -> str:
    """A name as format 1 keyed it."""
    return re.sub(r"(?<=\d)\.(?=\d)", "", name)


def short_forms(words: Sequence[str]) -> list[str]:
    """Each shorter run of a name's words. A name of many words is a phrase, and has none."""
    lengths = range(1, len(words)) if len(words) <= _MAX_WORDS else ()
    return [" ".join(words[at : at + size]) for size in lengths for at in range(len(words) - size + 1)]


def same_name(one: str, other: str) -> bool:
    """Whether one name is the other or a part of it, as "Sarah" is of "Sarah Chen"."""
    these, those = set(name_words(one)), set(name_words(other))
    return these <= those or those <= these
