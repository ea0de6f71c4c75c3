"""Text as search terms: stems for scripts that have spaces, and character pairs for those that do not."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

from corememory.base.text import unicode_form
from corememory.language.inflections import search_stem
from corememory.language.words import without_accents

MAX_TERM = 40
_HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f"
_UNSPACED = f"{_HAN}\u3005\u3041-\u30fa\u30fc-\u30ff\uac00-\ud7af\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
# Python counts Arabic and Indic vowel signs as no letters, which would cut their words apart.
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u064b-\u065f\u0670\u0900-\u0963\u0966-\u0dff])"
_WORD = re.compile(
    rf"(?P<run>[{_UNSPACED}]+)|{_LETTER}+(?:['’]{_LETTER}+)*(?:\+\+|#)?|[\u2600-\u27bf\U0001f300-\U0001faff]"
)
_ONE_HAN = re.compile(f"[{_HAN}]")
_CLITIC = re.compile(r"'(s|m|d|re|ve|ll)$")


def _data_file(name: str) -> str:
    return files("corememory.language").joinpath("data", name).read_text(encoding="utf-8")


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(_data_file("stop_words.txt").split())


@cache
def _base_forms() -> dict[str, str]:
    lines = (line.split() for line in _data_file("irregular.txt").splitlines())
    return {form: base for base, *forms in lines for form in forms}


@lru_cache(maxsize=50_000)
def _stem(word: str) -> tuple[str, bool]:
    """A word's term, and whether it is a stop word."""
    plain = without_accents(unicode_form("NFKD", word).casefold())
    plain = _CLITIC.sub("", plain.replace("’", "'"))
    # Capitals mark an abbreviation: "IT" and "US" are no pronouns.
    stop = plain in _stop_words() and not (len(word) > 1 and word.isupper())
    return search_stem(_base_forms().get(plain, plain)), stop


def located_terms(text: str, *, stop_words: bool = False) -> Iterator[tuple[str, int]]:
    """Each term with its offset in the text."""
    for match in _WORD.finditer(text):
        if run := match["run"]:
            run = unicode_form("NFC", run)
            for at, character in enumerate(run):
                if at + 1 < len(run):
                    yield run[at : at + 2], match.start() + at
                if len(run) == 1 or _ONE_HAN.match(character):
                    yield character, match.start() + at
        else:
            term, stop = _stem(match[0][:MAX_TERM])
            if term and (stop_words or not stop):
                yield term, match.start()


def terms(text: str, *, or_stop_words: bool = True) -> list[str]:
    """A text's terms in order. Stop words count only in a text that has nothing else, such as "The Who"."""
    text = unicode_form("NFKC", text)
    found = [term for term, _ in located_terms(text)]
    return found or [term for term, _ in located_terms(text, stop_words=or_stop_words)]
