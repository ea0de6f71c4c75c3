"""What the fields of a `person` memory say. They describe that person, never the owner."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from corememory.extraction.claim import MAX_OBJECT, USER
from corememory.memories.memory import Memory

_FIELDS = {"company": "works_at", "job_title": "works_as", "expertise": "skilled_in", "interests": "likes"}


def is_contact(memory: Memory) -> bool:
    return memory.type == "person" or memory.template_id in ("person", "business_contact")


def contact_fields(memory: Memory) -> Iterator[tuple[str, str, str, str]]:
    """Subject, predicate, object and detail. Each object is a field's text as written, and its own quote."""
    fields = memory.structured_content or {}
    names = _texts(fields.get("name"))
    if not (is_contact(memory) and names and memory.role == "user") or names[0].lower() == USER:
        return
    relations = _texts(fields.get("relationship")) or ["contact"]
    yield USER, "related_to", names[0], relations[0].lower().replace("_", " ")
    for field, predicate in _FIELDS.items():
        yield from ((names[0], predicate, value, "") for value in _texts(fields.get(field)))
    for value in _texts(fields.get("birthday")):
        with suppress(ValueError):
            yield names[0], "birthday", value, date.fromisoformat(value[:10]).isoformat()


def _texts(value: object) -> list[str]:
    values = value[:10] if isinstance(value, list) else [value]
    return [each.strip() for each in values if isinstance(each, str) and 0 < len(each.strip()) <= MAX_OBJECT]
