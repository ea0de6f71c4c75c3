"""Finding an entity's name in text where no rule recognised it, such as a tag or an assistant's reply."""

import re
import unicodedata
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
_BEFORE_A_PERSON = (
    "with|w/?|me[e]?t|tell|told|ask|asked|call|text|texted|ring|rang|email|emailed|thanks?|dear|hi|hey"
)
_WHAT_A_PERSON_DOES = r"and (?:i|me)|said|came|told|rang|got|went|is \w+ing|\w{2,}(?:ed|[^isa\W]s)"
_EPONYMS = "disease|syndrome|palsy|law|day"
_FIELD_NAME = re.compile(r"[a-z0-9_]+")


class Traces:
    """An entity's names as patterns. Other entities' longer names do not count: York is not in New York."""

    def __init__(self, directory: Directory, entity: Entity) -> None:
        self.person = entity.type == "Person"
        names = [named.words for named in entity.names]
        long = [name for name in names if len(name) > 1 and entity.type in ("Person", None)]
        first_names = [first for name in long if (first := _first_name(name))]
        surnames = [name[-1:] for name in long if self.person]
        titled = [[name[0], name[-1]] for name in long if self.person and name[0] in words("titles")]
        longer = (named for name in (*names, *first_names) for named in directory.containing(name) or ())
        self._others = _pattern(named.words for named in longer if named.key not in entity.keys)

        def is_its_alone(name: list[str]) -> bool:
            return all(other.id == entity.id for other in directory.namesakes(" ".join(name)))

        def is_its_first_name(name: list[str]) -> bool:
            found = directory.find(name[0])
            return self.person and found is not None and found.id == entity.id and not _ordinary(name)

        own = list(filter(is_its_first_name, first_names))
        rare = [name for name in own if not is_given_name(name[0])]
        sure = [*filter(is_its_alone, names), *titled, *rare]
        self._sure = _pattern(name for name in sure if not _ordinary(name))
        self._as_a_person = _as_a_person(name[0] for name in own)
        self._maybe = _pattern([*names, *first_names])
        # Unlike the rest, these count within others' names, and long ones within words: "pnair", "priyas".
        inside = [name[0] for name in (*first_names, *surnames) if len(name[0]) > 3 and not _ordinary(name)]
        self._hint = re.compile("|".join([_pattern(surnames).pattern, *map(re.escape, inside * self.person)]))
        self._written = [_as_written(each) for each in (names, [*first_names, *surnames])]

    def within(self, value: Any) -> bool:
        """Whether any text or key in a JSON value names the entity."""
        return any(
            self._as_a_person.search(text)
            or any(self._sure.search(self._masked(form)) for form in _forms(text))
            for text in self._texts(value)
        )

    def maybe_within(self, value: Any) -> bool:
        """The same for a part of the name, or a name that is also a word or another entity's."""
        forms = (form for text in self._texts(value) for form in _forms(text))
        return any(self._maybe.search(self._masked(form)) or self._hint.search(form) for form in forms)

    def words_in(self, value: Any) -> str | None:
        """The words of a JSON value that are likeliest to have been taken for the name, to show the owner."""
        texts = [(text, "".join(map(_unaccented, text))) for text in self._texts(value)]
        found = ((text, pattern.search(plain)) for pattern in self._written for text, plain in texts)
        return next((text[match.start() : match.end()] for text, match in found if match), None)

    def counts_as_text(self, key: str) -> bool:
        """A product may be called Notes or Status, and so are the fields of many a memory."""
        return self.person or not _FIELD_NAME.fullmatch(key)

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where a text, as it is written, surely names the entity. In order."""
        whole = list(self._whole_names(text))
        firsts = [match.span(match.lastindex or 0) for match in self._as_a_person.finditer(text)]
        return sorted(
            [*whole, *(at for at in firsts if not any(start <= at[0] < end for start, end in whole))]
        )

    def _whole_names(self, text: str) -> Iterator[tuple[int, int]]:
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

    def _masked(self, form: str) -> str:
        return self._others.sub("|", form)

    def _texts(self, value: Any) -> Iterator[str]:
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            yield from self._texts([*filter(self.counts_as_text, value), *value.values()])
        elif isinstance(value, list):
            for item in value:
                yield from self._texts(item)


def _as_a_person(first_names: Iterable[str]) -> re.Pattern[str]:
    """A common first name may be a town, a medicine or a stranger's. It counts where used as a friend's."""
    name = "({})".format("|".join(map(re.escape, first_names)) or "(?!)")
    not_a_surname = "|".join(sorted(function_words() | words("weekdays") | {"tmrw", "tmr", "rn", "abt"}))
    ends = rf"(?= *(?:$|[^\w '’-])| (?:\d|(?:{not_a_surname})\b))"
    forms = (
        rf"\b(?:{_BEFORE_A_PERSON}) {name}{ends}",
        rf"(?:^|[.!?,;:] |\b(?:and|but|that|when|so) ){name} (?:{_WHAT_A_PERSON_DOES})\b",
        rf"\b{name}['’]s (?!{_EPONYMS})",
    )
    return re.compile("|".join(forms), re.IGNORECASE | re.MULTILINE)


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


def _as_written(names: Iterable[list[str]]) -> re.Pattern[str]:
    spelled = (r"[\W_]?".join(map(re.escape, "".join(name))) for name in names)
    choices = "|".join(sorted(spelled, key=len, reverse=True)) or "(?!)"
    return re.compile(f"(?<!{_LETTER})(?:{choices})", re.IGNORECASE)


def _unaccented(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0] if "\xc0" <= letter < "\u2000" else letter


def _ordinary(name: list[str]) -> bool:
    word = name[0]
    return len(name) == 1 and (len(word) < (3 if word.isascii() else 2) or word in words("ordinary_names"))
