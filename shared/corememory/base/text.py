"""Normal forms and hashes of users' text."""

import hashlib
import secrets
import unicodedata

import orjson


def stable_hash(*parts: object) -> str:
    """A stable hash of JSON values that is safe as a document id."""
    return hashlib.blake2b(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS), digest_size=12).hexdigest()


def new_id() -> str:
    return secrets.token_hex(12)


def normalise(text: str) -> str:
    """One form for spellings that differ only in case, spacing or Unicode composition."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def tag_name(tag: str) -> str:
    """The form in which a tag is counted and matched: `#Travel` and `travel ` are one tag."""
    return normalise(tag).lstrip("# ")


def excerpt(text: str, length: int = 200) -> str:
    """The start of a text on one line, at most `length` characters."""
    line = " ".join(text.split(maxsplit=length)[:length])
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"
