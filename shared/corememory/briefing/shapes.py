"""The arguments and the result of `context_brief`."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from corememory.base.shapes import Shape, check_text
from corememory.base.times import Time
from corememory.facts.timeline import Fact
from corememory.search.shapes import Result, Selection


class BriefRequest(Selection):
    focus: Annotated[str, AfterValidator(check_text)] | None = Field(
        None, description="What the task at hand is about. The user's latest message will do, at any length."
    )
    token_budget: Annotated[int, Field(ge=100, le=50_000, strict=True)] = 2000


class QuotedSummary(Shape):
    conversation_id: str
    snippet: str = Field(description="The part of the model's summary that bears on the focus.")
    covered_until: Time


class Brief(Shape):
    text: str = Field(description="Goes straight into a prompt. The other fields hold the same in parts.")
    tokens: int = Field(description="An estimate for `text`.")
    omitted: list[str] = Field(
        description="The parts that the caller's scopes keep out: `profile`, `facts`, `memories`."
    )
    truncated: bool = Field(description="Whether the budget kept something out.")
    instructions: str | None = Field(description="The `ai_instructions` that the owner wrote.")
    profile: dict[str, Any] = Field(description="Fields of the profile, and extensions under their names.")
    facts: list[Fact]
    memories: list[Result] = Field(description="Those that `text` quotes.")
    summaries: list[QuotedSummary]
