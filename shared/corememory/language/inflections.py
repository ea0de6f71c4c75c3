"""The stem that search uses for a word, by its script. Latin letters are taken for English."""

import re

import Stemmer

from corememory.language.words import stem

_SNOWBALL = {
    "russian": re.compile("[\u0400-\u04ff]"),
    "greek": re.compile("[\u0370-\u03ff]"),
    "hindi": re.compile("[\u0900-\u097f]"),
}
_SHORTEST = 3
_ARABIC = re.compile("[\u0621-\u064a]")
_ARABIC_SPELLING = str.maketrans("ةى", "هي", "".join(map(chr, (0x640, *range(0x64B, 0x660), 0x670))))
_ARABIC_PREFIX = re.compile("^(?:[وف]?(?:[بك]?ال|لل)(?=..)|و(?=...))")
_ARABIC_ENDING = re.compile("(?<=...)(?:ت?(?:ها|هم|كم|نا|ان|ين|ه|ي|ك)|ات|ون)$")


def search_stem(word: str) -> str:
    """`word` is in lower case, without accents."""
    if not word.isascii():
        if _ARABIC.match(word):
            return _arabic(word)
        for language, script in _SNOWBALL.items():
            if script.match(word):
                return _settled(Stemmer.Stemmer(language, 0), word)
    return stem(word)


def _settled(stemmer: Stemmer.Stemmer, word: str) -> str:
    """Stemmed until nothing more goes, since one pass gives "ива" for Иван and "иван" for Ивана."""
    while len(shorter := str(stemmer.stemWord(word))) >= _SHORTEST and shorter != word:
        word = shorter
    return word


def _arabic(word: str) -> str:
    """Less the article, "and" and common endings. Snowball's stemmer parts "the car" from "my car"."""
    word = _ARABIC_PREFIX.sub("", word.translate(_ARABIC_SPELLING))
    while (shorter := _ARABIC_ENDING.sub("", word)) != word:
        word = shorter
    return word
