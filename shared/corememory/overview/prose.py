"""`system/prose`: what the model wrote about the owner, as short notes that each quote a memory."""

import re
from collections.abc import Iterable
from typing import Literal

from corememory.base.shapes import Row, Shape
from corememory.base.text import normalise, stable_hash
from corememory.base.times import Time
from corememory.edits.owner_edits import OwnerEdits
from corememory.facts.timeline import Evidence
from corememory.profile.explicit import cleared_at, shown_to_model
from corememory.profile.fields import is_list
from corememory.profile.inference import Inferences
from corememory.profile.provenance import Inferred

NoteKind = Literal[
    "summary", "pattern", "focus_area", "theme", "communication_note", "significance",
    "trait", "value", "communication_style", "working_style",
]  # fmt: skip
PERSONALITY: dict[NoteKind, str] = {
    "trait": "/personality/traits",
    "value": "/personality/values",
    "communication_style": "/personality/communication_style",
    "working_style": "/personality/working_style",
}
CONFIDENCE = 0.5
"""Of a view of someone's personality: the quote is checked, and the judgement cannot be."""


class Note(Shape):
    kind: NoteKind
    text: str
    memory_id: str
    quote: str


class Prose(Row):
    inputs: dict[str, str]
    """The `text_hash` of each memory that the model was shown, by id."""
    explicit_hash: str
    model: str
    generated_at: Time
    notes: list[Note] = []

    def said(self, kind: NoteKind) -> list[str]:
        return [note.text for note in self.notes if note.kind == kind]

    def without(self, values: Iterable[str]) -> "Prose":
        """Less the notes that name any of these values, such as a former city or a corrected name."""
        # Two letters are a country's or a language's code, and many of those are also words.
        banned = {value for value in values if len(value.encode()) > 2}
        notes = [note for note in self.notes if not any(names(note.text, value) for value in banned)]
        return self.model_copy(update={"notes": notes})

    def inferences(self) -> Inferences:
        found: Inferences = {}
        for note in self.notes:
            if (pointer := PERSONALITY.get(note.kind)) and (is_list(pointer) or pointer not in found):
                evidence = [Evidence(memory_id=note.memory_id, quote=note.quote)]
                found.setdefault(pointer, []).append(
                    Inferred(
                        value=note.text,
                        fact_id=None,
                        actor="model",
                        at=self.generated_at,
                        confidence=CONFIDENCE,
                        evidence=evidence,
                    )
                )
        return found


def explicit_hash(owner_edits: OwnerEdits) -> str:
    """A hash of all that the prose draws from the owner's edits. The prose is valid while it matches."""
    return stable_hash(shown_to_model(owner_edits), cleared_at(owner_edits))


def names(text: str, value: str) -> bool:
    """Whether a text holds a value, other than as part of a longer Latin word."""
    text, value = normalise(text), normalise(value)
    return value in text and bool(re.search(rf"(?<![a-z0-9]){re.escape(value)}(?![a-z0-9])", text))
