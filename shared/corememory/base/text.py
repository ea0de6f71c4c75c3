"""Normal forms and hashes of users' text."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby
from typing import Literal

import orjson

# Whatever decomposes into combining marks alone is no letter, but for two halfwidth kana signs.
_MAYBE_MARKS = re.compile(r"(?:[^\w\x00-\x7f]|[\uff9e\uff9f]){32,}+")


def stable_hash(*parts: object) -> str:
    """A stable hash of JSON values that is safe as a document id."""
    return hashlib.blake2b(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS), digest_size=12).hexdigest()


def new_id() -> str:
    return secrets.token_hex(12)


def unicode_form(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    """What `unicodedata.normalize` gives. That takes quadratic time to order a long run of marks."""
    if text.isascii():
        return text
    decompose = partial(unicodedata.normalize, "NFKD" if "K" in form else "NFD")

    def in_order(run: re.Match[str]) -> str:
        parts = groupby("".join(map(decompose, run[0])), lambda part: unicodedata.combining(part) > 0)
        return "".join("".join(sorted(marks, key=unicodedata.combining)) for _, marks in parts)

    return unicodedata.normalize(form, _MAYBE_MARKS.sub(in_order, text))


def whole_characters(text: str) -> str:
    """With `?` for each half of a surrogate pair, which JSON, the stores and the tokenizers refuse."""
    return text.encode(errors="replace").decode()


def normalise(text: str) -> str:
    """One form for spellings that differ only in case, spacing or Unicode composition."""
    return " ".join(unicode_form("NFKC", text).lower().split())


def tag_name(tag: str) -> str:
    """The form in which a tag is counted and matched: `#Travel` and `travel ` are one tag."""
    return normalise(tag).lstrip("# ")


def first_spellings(texts: Iterable[str], same: Callable[[str], str]) -> list[str]:
    """Of the texts that `same` gives one form, the first."""
    first: dict[str, str] = {}
    for text in texts:
        first.setdefault(same(text), text)
    return list(first.values())


def excerpt(text: str, length: int = 200) -> str:
    """The start of a text on one line, at most `length` characters."""
    line = " ".join(text.split(maxsplit=length)[:length])
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"
