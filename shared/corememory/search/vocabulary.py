"""The words and patterns in data/vocabulary.toml."""

import re
from dataclasses import dataclass
from functools import cache

from corememory.language.lexicon import table
from corememory.memories.memory import Aspect


@dataclass(frozen=True)
class Vocabulary:
    fillers: str
    pleasantries: str
    cues: dict[str, str]
    predicates: dict[str, str]
    aspects: dict[Aspect, str]


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(**table("vocabulary", "search"))


@cache
def whole_words(pattern: str) -> re.Pattern[str]:
    """The words that stand for each `…` are captured."""
    pattern = pattern.replace("…", r"((?:\S+ ){1,6}?)")
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


def cue(name: str) -> re.Pattern[str]:
    return whole_words(vocabulary().cues[name])
