"""Finds names, titles, amounts and other values in a note, by the patterns of `finders.yaml`."""

import re
from collections.abc import Callable
from functools import cache
from itertools import dropwhile, takewhile

from corememory.templates.note import Note
from corememory.templates.wording import fold, read_data, word_lists, word_set

MAX_FOUND = 30
_MACRO = re.compile(r"(?<!\?P)<(\w+)>")
_SEPARATOR = re.compile(r"(?:,(?!\d)|[;\n])\s*(?:and\s+)?|\s+and\s+")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d\d?[.)])\s+")
_OPENERS = ("New", "The", "Will", "Great")


@cache
def _data() -> dict[str, dict[str, list[str]]]:
    data: dict[str, dict[str, list[str]]] = read_data("finders.yaml")
    return data


@cache
def finders() -> dict[str, str]:
    """The section that each finder is in, by its name."""
    return {name: section for section, group in _data().items() if section != "macros" for name in group}


def expand(source: str) -> str:
    """A pattern with its macros and word lists written out."""

    def replacement(macro: re.Match[str]) -> str:
        if macro[1] in _data()["macros"]:
            return expand(str(_data()["macros"][macro[1]]))
        return f"(?:{'|'.join(map(re.escape, sorted(word_lists()[macro[1]], key=len, reverse=True)))})"

    return _MACRO.sub(replacement, source)


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(expand(source), re.IGNORECASE)


def entities(note: Note, finder: str) -> list[str]:
    """The values that the finder's first fruitful pattern gives. Each is a stretch of the note."""
    if finder not in note.found:
        note.found[finder] = find(note, finder, lambda match: True)
    return note.found[finder]


def find(note: Note, finder: str, keep: Callable[[re.Match[str]], bool]) -> list[str]:
    """The same, from only the matches to keep."""
    section = finders()[finder]
    for source in _data()[section][finder]:
        values = [match["v"].strip(" ,:") for match in filter(keep, pattern(source).finditer(note.text))]
        if section == "names":
            values = [_proper(value) for value in values]
        elif section == "lists":
            values = [item for value in values for item in items(value)]
        if values := list(dict.fromkeys(filter(None, values)))[:MAX_FOUND]:
            return values
    return []


def matches(note: Note, finder: str) -> list[re.Match[str]]:
    """The matches of all the finder's patterns."""
    sources = _data()[finders()[finder]][finder]
    return [match for source in sources for match in pattern(source).finditer(note.text)]


def items(text: str) -> list[str]:
    """The members of a list that is written on one line, or one to a line."""
    parts = (
        text.splitlines()
        if "\n" in text.strip()
        else text.split(";")
        if ";" in text
        else _SEPARATOR.split(text)
    )
    return [item for part in parts if (item := _BULLET.sub("", part).strip(" .,"))]


def _proper(name: str) -> str:
    """The first run of words that are not everyday ones: "Sarah" of "Yesterday Sarah I"."""
    words = name.split(" ")
    if words[0] == "The" and len(words) > 2 and not _is_everyday(words[-1]):
        return name
    opening = words[:1] if len(words) > 1 and words[0] in _OPENERS else []
    rest = list(
        takewhile(lambda word: word == "of" or not _is_everyday(word), dropwhile(_is_everyday, words))
    )
    rest = rest[:-1] if rest[-1:] == ["of"] else rest
    return " ".join(opening + rest if opening and words[1:2] == rest[:1] else rest)


def _is_everyday(word: str) -> bool:
    """A month may be somebody's name."""
    plain = re.split("['’]", fold(word))[0]
    return plain in word_set("common") or (plain in word_set("calendar") and plain not in word_set("month"))
