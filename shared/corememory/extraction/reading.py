"""A reading: what the model proposed for one memory, and what the judge said of it."""

from typing import Literal

from corememory.app.definition import AppDefinition
from corememory.base.settings import Judge
from corememory.base.shapes import Row, Shape
from corememory.base.text import normalise, stable_hash
from corememory.extraction.claim import Claim
from corememory.extraction.reasons import Objection
from corememory.memories.memory import Aspect, Proposal
from corememory.ports.model import Cause

EDITION = 2
"""Of the prompts. A reading of an earlier one holds until the model has read its memory again."""

Verdict = Literal["supported", "unsupported", "no_verdict", Objection]


class EndedFact(Shape):
    """An earlier fact, by its keys alone."""

    subject_key: str
    predicate: str
    object_key: str
    aspect: Aspect
    entities: list[str] = []


class Finding(Proposal):
    """A model's proposal."""

    detail: str = ""
    lasting: bool = True
    delicate: bool = False
    replaces: EndedFact | None = None
    verdict: Verdict = "no_verdict"


class Overruled(Shape):
    """A rule's claim that the judge did not support."""

    key: str
    verdict: Verdict


class OtherMemory(Shape):
    id: str
    text_hash: str


class Reading(Row):
    """`readings/{memory id}`. It holds while its memory, and each that it rests on, has the same text."""

    text_hash: str
    model: str
    edition: int = 1
    judge: Judge = "rules"
    app: str = ""
    """The `reading_digest` of the app's definition that the model was told."""
    proposals: list[Finding] = []
    overruled: list[Overruled] = []
    rests_on: list[OtherMemory] = []
    refused: Cause | None = None
    """Why a working model failed on this memory. It is tried again when its text changes."""

    def inputs(self, memory_id: str) -> dict[str, str]:
        """The `text_hash` that each memory must have for it to hold."""
        return {other.id: other.text_hash for other in self.rests_on} | {memory_id: self.text_hash}

    def is_current(self, judge: Judge, app: AppDefinition) -> bool:
        """Whether reading the memory again would only repeat it."""
        return self.edition >= EDITION and (self.judge, self.app) == (judge, app.reading_digest)


def overruling_key(claim: Claim) -> str:
    """From the claim's words and not its fact key, so that it outlasts a change in how facts are keyed."""
    return stable_hash(normalise(claim.subject), claim.predicate, normalise(claim.object), claim.ends)
