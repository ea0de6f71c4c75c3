"""The word lists and patterns in data/, loaded when first needed."""

import gzip
import re
import tomllib
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any

_MACRO = re.compile(r"\{([a-z_]+)\}")


@cache
def table(name: str, package: str = "language") -> dict[str, Any]:
    """A TOML file in a package's `data/`."""
    return tomllib.loads((files(f"corememory.{package}") / f"data/{name}.toml").read_text("utf-8"))


@cache
def words(*names: str) -> frozenset[str]:
    """The entries of some lists of words.toml; of a list of pairs, their keys."""
    entries = (entry for name in names for entry in table("words")[name].split())
    return frozenset(entry.partition("=")[0].replace("_", " ") for entry in entries)


@cache
def pairs(name: str) -> dict[str, str]:
    return dict(entry.replace("_", " ").split("=") for entry in table("words")[name].split())


@cache
def long_list(name: str) -> frozenset[str]:
    """One of the lists that scripts/name_lists.py writes. Its first line credits its source."""
    packed = (files("corememory.language") / f"data/{name}.txt.gz").read_bytes()
    return frozenset(gzip.decompress(packed).decode().splitlines()[1:])


def function_words() -> frozenset[str]:
    """The words that carry grammar and name nothing."""
    return words("articles", "pronouns", "auxiliaries", "prepositions", "conjunctions", "adverbs", "trailers")


@cache
def compiled(source: str) -> re.Pattern[str]:
    """A pattern in the notation of patterns.toml."""
    return re.compile(rf"(?<!\S)(?:{expand(source)})(?!\S)")


@cache
def pattern(name: str) -> re.Pattern[str]:
    return compiled(table("patterns")[name])


@cache
def expand(source: str) -> str:
    """A pattern with its `{name}`s written out."""
    return _MACRO.sub(lambda macro: _macro(macro[1]), source.replace("\n", ""))


@cache
def _macro(name: str) -> str:
    if name in table("patterns"):
        return f"(?:{expand(table('patterns')[name])})"
    # Grouped by first letter, since `re` tries alternatives one by one.
    groups = (
        f"{re.escape(letter)}(?:{'|'.join(re.escape(entry[1:]) for entry in sorted(entries, reverse=True))})"
        for letter, entries in groupby(sorted(words(name)), key=lambda entry: entry[0])
    )
    return f"(?:{'|'.join(groups)})"


def after_last(regex: re.Pattern[str], text: str) -> str:
    """What follows the last match; with none, the whole text."""
    found = list(regex.finditer(text))
    return text[found[-1].end() :].strip() if found else text.strip()


def singular(word: str, known: frozenset[str]) -> str:
    """The entry of a list that a word is, or is the plural of; else nothing."""
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    return next((form for form in forms if form in known), "")


def is_pastime(word: str) -> bool:
    named = word in pairs("pastimes").values() or word in pairs("hobbyists").values()
    return named or word in words("activities", "games", "other_pastimes")


def gerund(verb: str) -> str:
    """ "Swimming" for "swim", if it names a pastime; else nothing."""
    forms = (f"{verb}ing", f"{verb.removesuffix('e')}ing", f"{verb}{verb[-1:]}ing")
    return next(filter(is_pastime, forms), "")
