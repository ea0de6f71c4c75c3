"""Who set each field of the profile, and on what evidence. Only the owner sees any of it."""

from typing import Any

from pydantic import Field

from corememory.base.shapes import Shape
from corememory.base.times import Time
from corememory.facts.timeline import Evidence


class Inferred(Shape):
    """A field's value, or one item of a list, as a memory supports it."""

    value: Any
    fact_id: str | None = Field(description="For `reject_fact`. Null for the model's view of a personality.")
    actor: str
    at: Time
    confidence: float
    evidence: list[Evidence]


class Provenance(Shape):
    actor: str = Field(description="`owner`, `client:NAME`, `model` or `rule`.")
    at: Time
    evidence: list[Evidence]
    confidence: float = Field(1.0, description="1 for an explicit value, and less for an inferred one.")
    held_empty: bool = Field(False, description="The owner set the field to null.")
    inferred: list[Inferred] = Field([], description="The value, or each item of it, if it was inferred.")


class Suggestion(Inferred):
    """Newer evidence that disagrees with an explicit value. For a list, `value` is an item that it lacks."""

    namespace: str
    path: str


class HostReport(Shape):
    sensitive_memories: int = 0
    provenance: dict[str, Provenance] = Field({}, description="Keyed by pointers into `core`.")
    overview_provenance: dict[str, Provenance] = Field(
        {}, description="Keyed by pointers into the namespace `overview`."
    )
    app_provenance: dict[str, Provenance] = Field({}, description="Keyed by pointers into `app`.")
    suggestions: list[Suggestion] = []
    cleared_at: Time | None = Field(None, description="Nothing is inferred from memories older than this.")
