"""Single words: their stems and plain forms."""

import threading
from functools import lru_cache

import Stemmer

_STEMMER = Stemmer.Stemmer("english")


_STEMMER_LOCK = threading.Lock()


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(word))
