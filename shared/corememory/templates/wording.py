"""Splits a note into words, and finds keywords and phrases among them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, Generic, TypeVar

from corememory.base.shapes import check_text
from corememory.language.words import stem, without_accents

T = TypeVar("T")
START, NAME, NUMBER = "<start>", "<name>", "<number>"
# These scripts put no spaces between words, so each character is taken as one.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|\d+(?:[.,]\d+)*|(?:[^\W\d_{_UNSPACED}]|[\u0300-\u036f])+|[:$€£+#%]")
_KEYWORD_PART = re.compile(rf"<\w+>|{_WORD.pattern}")
_SENTENCE_END = re.compile(r"[.!?;]\s|\n")
_ENDINGS = ("s", "ed", "ing")


def read_data(*path: str) -> Any:
    import yaml

    text = files("corememory.templates").joinpath(*path).read_text(encoding="utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def word_lists() -> dict[str, list[str]]:
    """The lists of `words.yaml`, by name."""
    return {
        name: [" ".join(word.split()) for word in words.split(",")]
        for name, words in read_data("words.yaml").items()
    }


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(word_lists()[name])


def fold(word: str) -> str:
    """The word without case or accents."""
    return without_accents(word).lower()


def _is_form_of(word: str, keyword: str) -> bool:
    """Given equal stems: `brewed` is a form of `brew`, but `meet` is none of `meeting`."""
    if word in (keyword, keyword + "s"):
        return True
    inflected = word.startswith(keyword[:-1]) and word.endswith(_ENDINGS)
    return inflected and not keyword.endswith(_ENDINGS)


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    end: int
    classes: tuple[str, ...] = ()
    """The placeholders that stand for it, such as `<number>`."""


@cache
def _classes() -> dict[str, tuple[str, ...]]:
    found: dict[str, list[str]] = defaultdict(list)
    for name, entries in word_lists().items():
        for entry in entries:
            found[entry].append(f"<{name}>")
    return {entry: tuple(names) for entry, names in found.items()}


def split_words(text: str) -> list[Word]:
    """The words of a text, with an empty `<start>` before each sentence so that no phrase spans two."""
    words: list[Word] = []
    for match in _WORD.finditer(text):
        opens = not words or bool(_SENTENCE_END.search(text, words[-1].end, match.start()))
        if opens:
            words.append(Word("", match.start(), match.start(), (START,)))
        word = fold(match[0])
        classes = _classes().get(word, ())
        if not classes and word.endswith("s"):
            singular = _classes().get(word[:-1]) or _classes().get(word.removesuffix("es"), ())
            classes = tuple(name for name in singular if name not in ("<common>", "<chore>"))
        if word[:1].isdigit() or "<count>" in classes:
            classes += (NUMBER,)
        elif match[0][0].isupper() and not opens and not {"<common>", "<calendar>"}.intersection(classes):
            classes += (NAME,)
        words.append(Word(word, match.start(), match.end(), classes))
    return words


def keyword_parts(keyword: str) -> list[str]:
    return [fold(part) for part in _KEYWORD_PART.findall(keyword)]


def check_keyword(keyword: str) -> str:
    parts = keyword_parts(check_text(keyword))
    if not set(parts) - {START}:
        raise ValueError("must hold a word")
    for part in parts:
        if part.startswith("<") and part not in (START, NAME, NUMBER) and part[1:-1] not in word_lists():
            raise ValueError(f"`{part}` is not a placeholder; try {NAME}, {NUMBER} or {START}")
    return keyword


@dataclass
class _Node(Generic[T]):
    children: dict[str, "_Node[T]"] = field(default_factory=dict)
    endings: list[tuple[list[str], T]] = field(default_factory=list)


class Phrases(Generic[T]):
    """Keywords with a value each. The time to search them does not grow with their number."""

    def __init__(self, keywords: Iterable[tuple[str, T]]) -> None:
        self._root: _Node[T] = _Node()
        for keyword, value in keywords:
            node, parts = self._root, keyword_parts(keyword)
            for part in parts:
                node = node.children.setdefault(part if part.startswith("<") else stem(part), _Node())
            if (parts, value) not in node.endings:  # Each repeat would be tried again at each match.
                node.endings.append((parts, value))

    def find(self, words: Sequence[Word]) -> Iterator[tuple[range, T]]:
        """The positions of each match among the words, and its value."""
        keys = [(stem(word.text), *word.classes) for word in words]
        for first in range(len(words)):
            nodes = [self._root]
            for last in range(first, len(words)):
                nodes = [node.children[key] for node in nodes for key in keys[last] if key in node.children]
                if not nodes:
                    break
                for parts, value in (ending for node in nodes for ending in node.endings):
                    pairs = zip(words[first : last + 1], parts, strict=True)
                    if all(part.startswith("<") or _is_form_of(word.text, part) for word, part in pairs):
                        yield range(first, last + 1), value
