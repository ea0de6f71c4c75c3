"""What a query asks for, from its words alone."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, TypeVar

from corememory.language.terms import terms
from corememory.memories.memory import Aspect
from corememory.search.vocabulary import cue, vocabulary, whole_words
from corememory.search.windows import Window

QueryType = Literal[
    "aspect_query", "entity_lookup", "temporal", "temporal_facets", "exploratory", "relationship"
]
Key = TypeVar("Key")
MAX_TERMS = 10
MAX_NAMES = 3
_MANNER = {"assistant", "several", "deed"}
"""Cues that only change the weights."""
_WORD = re.compile(r"\w[\w.+#-]*(?<![.-])(['’]s\b)?")


@dataclass(frozen=True)
class Question:
    text: str
    """The query without the words of its window."""
    terms: list[str]
    topic: frozenset[str]
    """The terms that are left once the words that only frame a question are gone."""
    listing: bool = False
    """It has no topic, and asks for whatever there is, newest first."""
    window: Window | None = None
    names: tuple[str, ...] = ()
    """What may be the names of entities or speakers."""
    predicate: str | None = None
    aspect: Aspect | None = None
    cue_terms: frozenset[str] = frozenset()
    """The terms that asked for the predicate or the aspect."""
    cues: frozenset[str] = frozenset()
    """The names of the vocabulary's cues that it holds."""

    def also(self, more: list[str]) -> "Question":
        """The question with further terms, as far as there is room."""
        return replace(self, terms=list(dict.fromkeys([*self.terms, *more]))[:MAX_TERMS])


def plain_question(text: str) -> Question:
    """A text to be matched as it stands, with no intent read into it."""
    found = _capped(terms(text))
    return Question(text, found, frozenset(found))


def read_question(query: str, window: Window | None) -> Question:
    text = query
    # "A gift from June" is searched both ways.
    if window and (len(query[slice(*window.words)].split()) > 3 or not cue("month_or_name").search(query)):
        rest = f"{query[: window.words[0]]} {query[window.words[1] :]}".strip()
        text = query if window.bare and set(terms(rest, or_stop_words=False)) - _fillers() else rest
    if text.isupper() and len(text.split()) > 2:
        text = text.lower()
    cues = frozenset(name for name in vocabulary().cues if cue(name).search(text))
    predicate, predicate_words = _first_match(vocabulary().predicates, text)
    aspect, aspect_words = _first_match(vocabulary().aspects, text)
    topical = cue("facets").sub(" ", text)
    found = _capped(terms(topical, or_stop_words=not (window or cues - _MANNER)))
    topic = frozenset(found) - _fillers()
    listing = not topic and bool(window or cues & {"recent", "facets"} or not (found or cues - _MANNER))
    return Question(
        text=text,
        terms=[] if listing else found,
        listing=listing,
        topic=topic,
        window=window,
        names=_names(text, topic),
        predicate=predicate,
        aspect=aspect,
        cue_terms=frozenset(terms(f"{predicate_words} {aspect_words}")),
        cues=cues,
    )


def query_type(question: Question, entities: int) -> QueryType:
    """`entities` is how many known entities the question names."""
    if "facets" in question.cues:
        return "temporal_facets"
    parties = entities + ("owner" in question.cues and "connection" in question.cues)
    if parties > 1 and ("connection" in question.cues or not question.window):
        return "relationship"
    if question.window or ("recent" in question.cues and not question.predicate):
        return "temporal"
    if entities:
        return "entity_lookup"
    if question.predicate or question.aspect:
        return "aspect_query"
    return "temporal" if "when" in question.cues else "exploratory"


def in_first_person(text: str, speaker: Collection[str]) -> str:
    """A question about a speaker, as they would ask it. People do not call themselves by name."""

    def pronoun(word: re.Match[str]) -> str:
        named = any(term in speaker for term in terms(word[0]))
        return word[0] if not named else "my" if word[1] else "I"

    return re.sub(r"\b(?:I )+(I|my)\b", r"\1", _WORD.sub(pronoun, text)) if speaker else text


@cache
def _fillers() -> frozenset[str]:
    return frozenset(terms(vocabulary().fillers))


def _first_match(patterns: Mapping[Key, str], text: str) -> tuple[Key | None, str]:
    for name, pattern in patterns.items():
        if match := whole_words(pattern).search(text):
            between = next(filter(None, match.groups()), " ")
            return name, match[0].replace(between, " ")
    return None, ""


def _capped(found: list[str]) -> list[str]:
    """Each term costs a read. Of too many, fillers go first, then short words, which tend to be common."""
    unique = list(dict.fromkeys(found))
    kept = set(sorted(unique, key=lambda term: (term not in _fillers(), len(term)), reverse=True)[:MAX_TERMS])
    return [term for term in unique if term in kept]


def _names(text: str, topic: frozenset[str]) -> tuple[str, ...]:
    """Runs of capitalised words. A query with no capitals after its first letter offers every run."""
    careless = text[1:].replace(" I", " i").islower()
    runs: list[str] = []
    end = None
    for word in _WORD.finditer(text):
        name = word[0].removesuffix(word[1] or "")
        if (careless or not name.islower()) and not topic.isdisjoint(terms(name)):
            joined = end is not None and text[end : word.start()] == " "
            runs.append(f"{runs.pop()} {name}" if joined else name)
            end = word.start() + len(name)
    return tuple(dict.fromkeys(runs))[:MAX_NAMES]
