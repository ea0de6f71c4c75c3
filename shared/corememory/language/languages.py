"""The little that the verifier knows of languages other than English."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from corememory.base.text import normalise
from corememory.language.lexicon import function_words, table, words
from corememory.language.words import stem

_NEVER = "(?!)"
_ENGLISH_SHAPE = re.compile(r"^(?:wh|th)|ght|ough|..(?:ing|ed|ly|ness|ful)$|^'s$")
UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
"""Scripts in which a word does not stand between spaces, or takes its particles with it."""


@dataclass(frozen=True)
class Language:
    """A row of data/languages.toml, which explains the fields."""

    marks: str = _NEVER
    me: str = _NEVER
    other: str = _NEVER
    denial: str = _NEVER
    unreal: str = _NEVER
    past: str = _NEVER
    impersonal: str = _NEVER
    cues: dict[str, str] = field(default_factory=dict)
    dates: str = _NEVER

    def about_another(self, before: str) -> bool:
        """Whether the last person in these words is someone other than the speaker."""
        others = [found.start() for found in re.finditer(self.other, before)]
        if not others:
            return False
        company = re.search(r"(?:[和跟与]|\b(?:con|com|avec|mit|met|с) )\S{0,6} ?$", before[: others[-1]])
        return not re.search(self.me, before if company else before[others[-1] :])


@cache
def _languages() -> dict[str, Language]:
    return {code: Language(**row) for code, row in table("languages").items()}


@cache
def _english() -> frozenset[str]:
    """The stems of all the English words that we have lists of, and that other languages do not share."""
    listed = words(
        *table("words").keys()
        - {
            "first_names",
            "delicate_non_english",
            "name_particles",
            "kindred",
            "chat_spellings",
            "non_answers",
        }
    )
    return frozenset(map(stem, listed)) - words("shared_words")


def is_english_word(word: str) -> bool:
    """Whether our own lists or its spelling show it to be one."""
    return stem(word) in _english() or bool(_ENGLISH_SHAPE.search(word))


def language_of(tokens: Sequence[str], text: str) -> Language | None:
    """The language of a sentence, or None for English, which is assumed where nothing says otherwise."""
    grammar = sum(token in function_words() and token not in words("shared_words") for token in tokens)
    if grammar > 2:
        return None
    lowered = normalise(text).replace("’", "'")
    scores = [(len(re.findall(row.marks, lowered)), row) for row in _languages().values()]
    if UNSPACED.search(text) and not grammar:
        return next((row for score, row in scores if score), _languages()["unknown"])
    english = sum(map(is_english_word, tokens))
    score, best = max(scores, key=lambda scored: scored[0])
    if score > english and (score > 1 or not english):
        return best
    bare = text.isascii() and sum(token.isalpha() for token in tokens) < 2
    return None if english or bare else _languages()["unknown"]
