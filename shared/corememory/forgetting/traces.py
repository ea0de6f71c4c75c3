"""Finding an entity's name in text where no rule recognised it, such as a tag or an assistant's reply."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from corememory.facts.entities.directory import Directory, Entity
from corememory.language.codes import is_given_name
from corememory.language.lexicon import function_words, words
from corememory.language.names import name_words

# Scripts from Thai onwards are mostly written without spaces, so their letters do not continue a name.
_LETTER = r"[^\W\u0e00-\U0010ffff]"
_WORD = re.compile(
    r"(?:[^\W_\u0e00-\U0010ffff]|[\u0300-\u036f\u0900-\u0dff])+[+#]*|(?=\w)[\u0e00-\U0010ffff][\u0e31-\u0e3a\u0e47-\u0e4e]*"
)
_LONGEST = 16
"""In words, or in letters of a script without spaces."""
_FIELD_NAME = re.compile(r"[a-z0-9_]+")


class Traces:
    """An entity's names as patterns. Other entities' longer names do not count: York is not in New York."""

    def __init__(self, directory: Directory, entity: Entity) -> None:
        self._person = entity.type == "Person"
        names = [named.words for named in entity.names]
        long = [name for name in names if len(name) > 1 and entity.type in ("Person", None)]
        first_names = [first for name in long if (first := _first_name(name))]
        parts = [*first_names, *(name[-1:] for name in long if self._person)]
        longer = (named for name in (*names, *parts) for named in directory.containing(name) or ())
        self._others = _pattern(named.words for named in longer if named.key not in entity.keys)

        def is_its_alone(name: list[str]) -> bool:
            return all(other.id == entity.id for other in directory.namesakes(" ".join(name)))

        def is_its_first_name(name: list[str]) -> bool:
            found = directory.find(name[0])
            return self._person and found is not None and found.id == entity.id

        sure = [*filter(is_its_alone, names), *filter(is_its_first_name, first_names)]
        self._sure = _pattern(name for name in sure if not _ordinary(name))
        self._maybe = _pattern([*names, *parts])

    def within(self, value: Any) -> bool:
        """Whether any text or key in a JSON value names the entity."""
        return any(self._sure.search(text) for text in self._texts(value))

    def maybe_within(self, value: Any) -> bool:
        """The same for a surname alone, or a name that is also a word or another entity's."""
        return any(self._maybe.search(text) for text in self._texts(value))

    def counts_as_text(self, key: str) -> bool:
        """A product may be called Notes or Status, and so are the fields of many a memory."""
        return self._person or not _FIELD_NAME.fullmatch(key)

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where a text, as it is written, surely names the entity."""
        found, at = [word.span() for word in _WORD.finditer(text)], 0
        while at < len(found):
            start, size = found[at][0], 1
            for length, (_, end) in reversed(list(enumerate(found[at : at + _LONGEST], 1))):
                forms = _forms(text[start:end])
                if any(self._others.fullmatch(form) for form in forms):
                    size = length
                    break
                if any(self._sure.fullmatch(form) for form in forms):
                    size = length
                    yield start, end
                    break
            at += size

    def _texts(self, value: Any) -> Iterator[str]:
        if isinstance(value, str):
            yield from (self._others.sub("|", form) for form in _forms(value))
        elif isinstance(value, dict):
            yield from self._texts([*filter(self.counts_as_text, value), *value.values()])
        elif isinstance(value, list):
            for item in value:
                yield from self._texts(item)


def _forms(text: str) -> list[str]:
    """O'Brien needs the mark dropped, and "Sarah's" needs it to part two words."""
    return [" ".join(name_words(each)) for each in {text, re.sub("[.'’]", " ", text)}]


def _first_name(name: list[str]) -> list[str]:
    """Tony of Big Tony, and Ruth of Dr Ruth Okafor."""
    plain = [word for word in name if word not in words("titles", "relations") | function_words()]
    return [*filter(is_given_name, plain), *plain][:1]


def _pattern(names: Iterable[list[str]]) -> re.Pattern[str]:
    choices = sorted((" ?".join(map(re.escape, name)) for name in names), key=len, reverse=True)
    return re.compile(f"(?<!{_LETTER})(?:{'|'.join(choices) or '(?!)'})(?!{_LETTER}|[+#])")


def _ordinary(name: list[str]) -> bool:
    word = name[0]
    return len(name) == 1 and (len(word) < (3 if word.isascii() else 2) or word in words("ordinary_names"))
