"""Finding an entity's name in text where no rule recognised it, such as a tag or an assistant's reply."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from corememory.facts.entities.directory import Directory, Entity
from corememory.language.names import name_words

# Scripts from Thai onwards are mostly written without spaces, so their letters do not continue a name.
_LETTER = r"[^\W\u0e00-\U0010ffff]"


class Traces:
    """An entity's names as patterns. Other entities' longer names do not count: York is not in New York."""

    def __init__(self, directory: Directory, entity: Entity) -> None:
        names = [named.words for named in entity.names]
        first_names = [words[:1] for words in names if entity.type in ("Person", None)]
        longer = (named for words in (*names, *first_names) for named in directory.containing(words) or ())
        self._others = _pattern(named.words for named in longer if named.key not in entity.keys)
        shared = [
            named.words
            for named in entity.names
            if any(other.id != entity.id for other in directory.namesakes(named.spellings[0]))
        ]
        self._sure = _pattern(words for words in names if not _ordinary(words) and words not in shared)
        self._maybe = _pattern([*names, *first_names])

    def within(self, value: Any) -> bool:
        """Whether any text in a JSON value names the entity."""
        return any(self._sure.search(text) for text in self._texts(value))

    def maybe_within(self, value: Any) -> bool:
        """The same for a first name alone, or a name that is also a word or another entity's."""
        return any(self._maybe.search(text) for text in self._texts(value))

    def _texts(self, value: Any) -> Iterator[str]:
        if isinstance(value, str):
            # O'Brien needs the mark dropped, and "Sarah's" needs it to part two words.
            for text in {value, re.sub("[.'’]", " ", value)}:
                yield self._others.sub("|", " ".join(name_words(text)))
        elif isinstance(value, dict | list):
            for item in value.values() if isinstance(value, dict) else value:
                yield from self._texts(item)


def _pattern(names: Iterable[list[str]]) -> re.Pattern[str]:
    choices = sorted((" ?".join(map(re.escape, words)) for words in names), key=len, reverse=True)
    return re.compile(f"(?<!{_LETTER})(?:{'|'.join(choices) or '(?!)'})(?!{_LETTER}|[+#])")


def _ordinary(words: list[str]) -> bool:
    word = words[0]
    return len(words) == 1 and (len(word) < (3 if word.isascii() else 2) or word in _ordinary_names())


@cache
def _ordinary_names() -> frozenset[str]:
    return frozenset((files(__package__) / "data/ordinary_names.txt").read_text("utf-8").split())
