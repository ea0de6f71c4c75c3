"""The frequent words of each memory, kept in its index entry, and their sum over a top list."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from corememory.base.text import normalise
from corememory.language.lexicon import table
from corememory.memories.memory import Memory

MAX_BYTES = 160
VALUED = 0.7
"""The weight from which an interpretation counts towards the owner's values."""
_HAN, _KANA = "\u4e00-\u9fff", "\u3041-\u30ff"
_LETTER = rf"(?:[^\W\d_{_HAN}{_KANA}]|[\u0900-\u0963\u0966-\u0dff])"
# Japanese has no spaces, but its nouns are mostly short runs of kanji or of katakana.
_WORD = re.compile(rf"(?P<han>[{_HAN}]+)|[\u30a1-\u30fa\u30fc]+|{_LETTER}+(?P<negated>['’]t\b)?")


@cache
def _list(name: str) -> frozenset[str]:
    return frozenset(table("words", "overview")[name].split())


def words(memory: Memory) -> tuple[str, str]:
    """`Entry.words` and `Entry.values`, each as `word:score` pairs. Only the owner's own notes have any.

    The words that recur in chat are those of asking for things, and name no topic.
    """
    if memory.role != "user" or (memory.type == "conversation" and not memory.ai_interpretation):
        return "", ""
    interpretation = normalise(memory.ai_interpretation or "")
    interpreted = _count(interpretation)
    valued = memory.weight >= VALUED and any(cue in interpretation for cue in _list("value_cues"))
    scores = _count(normalise(memory.content)) + interpreted + interpreted
    return _packed(scores), _packed(interpreted) if valued else ""


def top_words(packed: Iterable[str], limit: int, memories: int = 1) -> list[str]:
    """The words with the highest total, among those found in that many memories. Ties go by spelling."""
    first: dict[str, str] = {}
    for word, spread in _ranked(" ".join(packed)):
        if spread >= memories and len(first) < limit:
            first.setdefault(word.removesuffix("s"), word)  # "Friends" is no second topic beside "friend".
    return list(first.values())


@lru_cache(maxsize=2)  # One rendering asks about the same sample several times.
def _ranked(pairs: str) -> list[tuple[str, int]]:
    """Each word with the number of memories that it is in, the highest total first."""
    scores: dict[str, list[int]] = {}
    for pair in pairs.split():
        word, _, score = pair.partition(":")
        scores.setdefault(word, []).append(int(score))
    return [(word, len(scores[word])) for word in sorted(scores, key=lambda word: (-sum(scores[word]), word))]


def _count(text: str) -> Counter[str]:
    stop = _list("stop")
    return Counter(
        word
        for match in _WORD.finditer(text)
        if (word := match[0]) not in stop
        and not match["negated"]
        and 1 < len(word) <= (5 if match["han"] else 24)
        and len(word.encode()) > 3
    )


def _packed(scores: Counter[str]) -> str:
    pairs = "".join(f"{word}:{score} " for word, score in scores.most_common(MAX_BYTES // 6))
    return pairs.encode()[:MAX_BYTES].rpartition(b" ")[0].decode()
