"""Fills a template's fields from a note. What the note does not say stays empty."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from corememory.templates.entities import entities, expand, finders, items, pattern
from corememory.templates.note import Note
from corememory.templates.stated import has_visited, stated, stated_options, yes_or_no
from corememory.templates.template import Part, Template
from corememory.templates.validation import completed, is_empty, parts_of, value_violations
from corememory.templates.wording import word_lists

LABELLED = "labelled"
"""The fill that takes a value only from after its label, as in `Status: done`."""
_BY_NAME = {
    "company": "company_name", "organization": "company_name", "employer": "company_name",
    "role": "job_title", "author": "author_name", "restaurant": "venue_name", "destination": "place_name",
    "place": "place_name", "price": "money", "cost": "money", "amount": "money", "link": "url",
    "deadline": "due_date", "minutes": "duration", "duration_minutes": "duration",
}  # fmt: skip
_LOOKING_AHEAD = re.compile("(?:^|_)(?:due|deadline|target|next|follow|end|expir)")
_COUNTS = (*range(1, 13), 15, 20, 30, 40, 50, 60, 100)
"""The values of the word list `count`."""


def prefill(template: Template, note: Note) -> dict[str, Any]:
    """Only values that the template would accept."""
    return _fill(template.fields, note)


def missing(template: Template, values: dict[str, Any]) -> list[str]:
    given = completed(template.fields, values)
    return [field.name for field in template.fields if field.required and is_empty(given.get(field.name))]


def fills() -> list[str]:
    """What a field's `fill` may be."""
    return sorted({LABELLED, *finders(), *_COMPOUND})


def _fill(fields: Sequence[Part], note: Note) -> dict[str, Any]:
    values = {field.name: _value(field, note) for field in fields}
    return {
        field.name: values[field.name]
        for field in fields
        if not is_empty(values[field.name]) and not any(value_violations(field, values[field.name], ""))
    }


def _value(field: Part, note: Note) -> Any:
    if field.type == "object":
        return _fill(parts_of(field), note)
    fill = field.fill or _BY_NAME.get(field.name, field.name)
    if labelled := _labelled(field, note):
        if fill == "action_items":
            return [_commitment(note, item) for item in items(labelled)]
        value = _convert(field, note, items(labelled) if field.type == "array" else [labelled])
        # In "High priority: pay the rent", what follows the label is no option.
        if value or not field.options:
            return value
    if fill == LABELLED:
        return None
    if fill in _COMPOUND:
        return _COMPOUND[fill](note)
    if field.options and not field.fill:
        return _chosen(field, stated_options(field.options, note, names=True))
    if fill in finders() and (field.fill or fill != "date"):
        return _convert(field, note, stated(note, fill))
    if field.type == "datetime":
        ahead = _LOOKING_AHEAD.search(field.name)
        return _convert(field, note, [note.text if ahead else _without_plans(note)])
    if field.type == "number":
        counted = re.search(rf"(?<![\w.,])(\d+(?:\.\d+)?) ?{_label(field)}\b", note.text, re.IGNORECASE)
        return _number(counted[1]) if counted else None
    return None


def _without_plans(note: Note) -> str:
    """A deadline in a meeting's notes is not the date of the meeting."""
    text = pattern("<plan>").sub("", note.text)
    for commitment in entities(note, "commitments"):
        text = text.replace(commitment, "")
    return text


def _label(field: Part) -> str:
    return "[ _-]".join(map(re.escape, re.split("[_-]", field.name))).removesuffix("s") + "s?"


def _labelled(field: Part, note: Note) -> str | None:
    if field.name.split("_")[0].lower().removesuffix("s") not in note.text.lower():
        return None
    link = r"(?::| is\b| on\b)" if field.type == "datetime" else ":"
    found = re.search(rf"\b{_label(field)}{link}{expand('<after_label>')}", note.text, re.IGNORECASE)
    return (found["lines"] or found["line"]).strip() if found else None


def _convert(field: Part, note: Note, texts: Sequence[str]) -> Any:
    if not texts:
        return None
    if field.options:
        return _chosen(field, stated_options(field.options, Note(", ".join(texts), note.moment), names=False))
    match field.type:
        case "array":
            return completed([field], {field.name: list(texts)})[field.name]
        case "number":
            return _amount(field.fill or field.name, texts[0])
        case "boolean":
            return {"yes": True, "true": True, "no": False, "false": False}.get(texts[0].lower())
        case "datetime":
            if field.name == "birthday" and not re.search(r"\d{4}", texts[0]):
                return None
            return note.day_in(f"on {texts[0]}", ahead=bool(_LOOKING_AHEAD.search(field.name)))
    return texts[0]


def _chosen(field: Part, options: list[str]) -> list[str] | str | None:
    return options if field.type == "array" else options[0] if len(options) == 1 else None


def _number(text: str) -> float | None:
    found = pattern("<figure>").search(text)
    if not found:
        return None
    if found["spelt"]:
        values = dict(zip(word_lists()["count"], _COUNTS, strict=True))
        first, *more = (values.get(word, 0) for word in re.split("[ -]", found[0].lower()))
        return first * 100 if more == [100] else first + sum(more)
    digits = re.sub(r",(?=\d{3})", "", found[0]).replace(",", ".")
    return float(digits) if "." in digits else int(digits)


def _amount(fill: str, text: str) -> float | None:
    """A length of time is in minutes, but for the fill `hours`."""
    spans = pattern(r"\b(<n>|half an|an?)[ -]?(h(?:ou)?r|min)").findall(text)
    if spans and ("minutes" in fill or fill in ("duration", "hours")):
        counts = [(0.5 if n.lower() == "half an" else _number(n) or 1, unit.lower()) for n, unit in spans]
        minutes = sum(count * (1 if unit == "min" else 60) for count, unit in counts)
        return round(minutes / 60, 2) if fill == "hours" else round(minutes)
    number = _number(text)
    return number / 100 if number is not None and fill == "progress" else number


def _commitment(note: Note, text: str) -> dict[str, Any]:
    """The task, assignee and due date of a sentence such as "Ana will send the deck by Friday"."""
    found = pattern("<commitment>").match(text)
    who, what = (found["who"], found["what"]) if found else (None, text)
    if who and text[len(who) :].startswith(" to ") and pattern("<chore>").fullmatch(who.split()[0]):
        who, what = None, text
    item = {"task": what, "assignee": who, "due_date": note.day_in(text, ahead=True)}
    if who and pattern("<common>").fullmatch(who):
        del item["assignee"]
    return {name: value for name, value in item.items() if value}


def _exercises(note: Note) -> list[dict[str, Any]]:
    lifts = (match.groupdict() for match in pattern("<lift>").finditer(note.text))
    return [
        {k: int(v) if k in ("sets", "reps") else v.strip() for k, v in lift.items() if v} for lift in lifts
    ]


def _first_of(*names: str) -> Callable[[Note], str | None]:
    return lambda note: next((value for name in names for value in entities(note, name)), None)


_COMPOUND: dict[str, Callable[[Note], Any]] = {
    "action_items": lambda note: [_commitment(note, text) for text in entities(note, "commitments")],
    "exercises": _exercises,
    "person": _first_of("person_name", "subject_name"),
    "project": _first_of("project_name", "undertaking"),
    "visited": has_visited,
    "whole_text": lambda note: note.text.strip(),
    "would_recommend": partial(yes_or_no, "would_recommend", "would_not_recommend"),
    "would_return": partial(yes_or_no, "would_return", "would_not_return"),
}
