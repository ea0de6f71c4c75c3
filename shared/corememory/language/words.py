"""Single words: their stems and plain forms."""

import re
from functools import lru_cache

import Stemmer

from corememory.base.text import unicode_form

_ACCENT = re.compile("[\u0300-\u036f]")


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    # A stemmer must not be shared between threads, and making one is cheap.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def without_accents(word: str) -> str:
    return word if word.isascii() else _ACCENT.sub("", unicode_form("NFKD", word))
