"""The table of predicates."""

import re
from collections.abc import Container
from dataclasses import dataclass

from corememory.language.lexicon import table
from corememory.memories.memory import Aspect, EntityType

VOICE_ASPECTS: frozenset[Aspect] = frozenset({"Directive", "Preference", "Habit", "Belief", "Goal", "Task"})
"""Their claims keep the whole statement in `text`."""


@dataclass(frozen=True)
class Predicate:
    """A row of data/predicates.toml, which explains the fields."""

    aspect: Aspect
    says: str
    single: bool = False
    phrase: bool = False
    names: EntityType | None = None
    opposite: str = ""
    lapses: int = 0
    alike: str = ""
    detail: str = ""
    synonyms: str = ""


PREDICATES = {name: Predicate(**row) for name, row in table("predicates", "extraction").items()}
_SYNONYMS = {synonym: name for name, row in PREDICATES.items() for synonym in row.synonyms.split()}


def predicate_name(proposed: str, fields: Container[str] = ()) -> str:
    """The stored name of a predicate: snake case, and the table's own for a synonym that names no field."""
    name = "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", proposed).lower()))
    return name if name in fields else _SYNONYMS.get(name, name)


def is_single(predicate: str) -> bool:
    """Whether a subject has one value of it at a time."""
    return predicate in PREDICATES and PREDICATES[predicate].single


def alike(predicate: str) -> list[str]:
    """The predicate, and those that are rejected with it."""
    group = PREDICATES[predicate].alike if predicate in PREDICATES else ""
    return [name for name, row in PREDICATES.items() if row.alike == group] if group else [predicate]
