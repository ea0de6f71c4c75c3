"""The values of an app's fields: read from the object of a claim, or checked as someone sets them."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from corememory.app.definition import AppField
from corememory.base.shapes import not_blank
from corememory.base.text import normalise
from corememory.language.lexicon import pairs, words
from corememory.language.words import stem

Value = str | int | float | bool
MAX_TEXT = 500
MAX_ITEMS = 100
_NUMBER = re.compile(
    r"[$€£]?(-?(?:\d{1,3}(?:,\d{3})+|\d{1,15})(?:[.,]\d{1,15})?)(?![kKmM]\b)[^\d,.-]*", re.ASCII
)
"""One number, perhaps with a unit. "5k" is left out, since it may be 5 or 5,000."""
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_LARGEST = 10**15


def is_plain_words(text: str) -> bool:
    """Whether its letters are all that tell it from another value. Not so for "A+" or "-5"."""
    return bool(re.fullmatch(r"[^\W\d_]+(?:[ '’_-][^\W\d_]+)*", text))


def value_in(field: AppField, text: str) -> Value | None:
    """The field's value, or one item of it, that a claim's object stands for."""
    if field.choices:
        return _choice(field, text) or _inflected_choice(field, text)
    match field.type:
        case "number":
            return _number(text.strip())
        case "boolean":
            return _TRUTHS.get(normalise(text))
        case "date":
            return _day(text.strip())
    return text


def as_object(value: Value) -> str:
    """A value as the object of a claim."""
    if isinstance(value, float):
        return f"{value:.10f}".rstrip("0").rstrip(".")
    return str(value).lower() if isinstance(value, bool) else str(value)


def checked(field: AppField, value: Any) -> Value | list[Value]:
    """An explicit value as it is stored. Raises `ValueError`."""
    if not field.is_list:
        return _checked_item(field, value, "must be")
    if not isinstance(value, list) or len(value) > MAX_ITEMS:
        raise ValueError(f"must be a list of at most {MAX_ITEMS} items, each {field.form}")
    return list(dict.fromkeys(_checked_item(field, item, "must hold only items that are") for item in value))


def _checked_item(field: AppField, value: Any, must: str) -> Value:
    found: Value | None = None
    if field.type == "boolean":
        found = value if isinstance(value, bool) else None
    elif field.type == "number":
        found = value if type(value) in (int, float) and abs(value) < _LARGEST else None
    elif isinstance(value, str) and len(value) > MAX_TEXT:
        raise ValueError(f"has a text of more than {MAX_TEXT} characters")
    elif isinstance(value, str):
        found = _choice(field, value) if field.choices else value_in(field, not_blank(value))
    if found is None:
        raise ValueError(f"{must} {field.form}")
    return found


def _choice(field: AppField, text: str) -> str | None:
    return next((choice for choice in field.choices if normalise(choice) == normalise(text)), None)


def _inflected_choice(field: AppField, text: str) -> str | None:
    """ "A vegan" and "gluten free" are the choices `vegan` and `gluten_free`."""

    def stems(said: str) -> list[str]:
        parts = re.split(r"[ _-]+", normalise(said))
        return [stem(part) for part in parts if part not in words("articles")] if is_plain_words(said) else []

    found = [choice for choice in field.choices if stems(choice) and stems(choice) == stems(text)]
    return found[0] if len(found) == 1 else None


def _number(text: str) -> int | float | None:
    spelled = text.lower() not in words("articles") and pairs("numbers").get(text.lower())
    found = _NUMBER.fullmatch(spelled or text)
    if found is None:
        return None
    number = float(re.sub(r",(?=\d{3}(?!\d))", "", found[1]).replace(",", "."))
    return None if abs(number) >= _LARGEST else int(number) if number.is_integer() else number


def _day(text: str) -> str | None:
    with suppress(ValueError):
        return text if date.fromisoformat(text).isoformat() == text else None
    return None
