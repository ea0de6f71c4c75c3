"""The arguments and the result of `ask`."""

from typing import Annotated, Literal

from pydantic import Field

from corememory.base.shapes import Shape
from corememory.facts.timeline import Evidence
from corememory.search.shapes import QueryText, Selection

Reason = Literal["no_evidence", "not_stated", "unsupported", "no_model", "inference_off"]


class Asking(Selection):
    question: QueryText
    token_budget: Annotated[int, Field(ge=100, le=50_000, strict=True)] = Field(
        4000, description="About how many tokens of evidence the model is shown."
    )


class Answered(Shape):
    answer: str | None = Field(description="Null if it abstained.")
    citations: list[Evidence] = Field(
        description="The memories' own words that the answer rests on. With no model, the best evidence."
    )
    abstained: bool
    reason: Reason | None = Field(None, description="Why it abstained.")
    notices: list[str] = Field([], description="The same in words, and whatever else could not be done.")
    profile_fields: list[str] = Field([], description="Values set by the owner that the answer rests on.")
