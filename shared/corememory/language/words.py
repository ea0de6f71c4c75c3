"""Single words: their stems and plain forms."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

_ACCENT = re.compile("[\u0300-\u036f]")


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    # A stemmer must not be shared between threads, and making one is cheap.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def without_accents(word: str) -> str:
    return word if word.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", word))
