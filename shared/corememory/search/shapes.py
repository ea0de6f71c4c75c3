"""The arguments and the result of `memory_search`."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, model_validator

from corememory.base.shapes import Limit, Name, Shape, fault, not_blank, omitted_if_none
from corememory.base.times import Time, Zone
from corememory.facts.timeline import Fact
from corememory.memories.memory import Context, Id, MemoryType, Sensitivity, Tags
from corememory.memories.metadata import MetadataFilter
from corememory.memories.period import Bound, Bounded
from corememory.search.router import QueryType
from corememory.storage.paging import Cursor

MAX_QUERY = 2000
QueryText = Annotated[str, Field(max_length=MAX_QUERY), AfterValidator(not_blank)]
Mode = Literal["hybrid", "keyword"]


class Selection(Bounded):
    """The filters that a search, a brief and a question share."""

    type: MemoryType | None = None
    tags: Tags = Field([], description="Only memories that have all of these tags.")
    labels: Tags = Field([], description="Only memories that have any of these tags.")
    entity: Name | None = Field(None, description="Only memories that name this entity, by name or id.")
    conversation_id: Name | None = None
    metadata: MetadataFilter = {}
    as_of: Bound | None = Field(
        None, description="Answer as at this time: no later memory, and the facts of then."
    )
    timezone: Zone | None = Field(None, description='The zone of "yesterday". By default the profile\'s.')
    include_system: StrictBool = Field(False, description="Search system and tool messages too.")

    @property
    def filters(self) -> bool:
        """Whether it picks out some memories by more than their type."""
        return any(
            (self.tags, self.labels, self.entity, self.conversation_id, self.metadata, self.since, self.until)
        )

    def search(self, query: str, limit: int) -> "Search":
        selected = {name: getattr(self, name) for name in Selection.model_fields}
        return Search(query=query, limit=limit, **selected)


class Search(Selection):
    query: QueryText | None = Field(
        None, description="A question or keywords. Needed unless `similar_to` is given."
    )
    pinned: StrictBool = Field(False, description="Only pinned memories.")
    sensitivity: Sensitivity | None = Field(None, description="Only memories that are marked so.")
    limit: Limit = 10
    similar_to: Id | None = Field(None, description="Find memories like the one with this id.")
    token_budget: Annotated[int, Field(ge=1, le=1_000_000, strict=True)] | None = Field(
        None, description="About how many tokens the results and facts may take. One result is always kept."
    )
    rerank: StrictBool = Field(True, description="Use the server's reranker, if it has one.")
    cursor: Cursor | None = None

    @property
    def filters(self) -> bool:
        return super().filters or self.pinned or self.sensitivity is not None

    @model_validator(mode="after")
    def _answerable(self) -> Self:
        if self.query is None and self.similar_to is None:
            raise fault("query", "is required, unless `similar_to` names a memory")
        return self


class Result(Shape):
    id: str
    snippet: str = Field(description="The part of the memory that matches best. `get_memory` has the whole.")
    score: float = Field(description="From 0 to 1. It compares the results of one search only.")
    superseded: bool = Field(description="A later memory has replaced something that this one says.")
    weak: bool = Field(
        description="It is only the nearest that there is. The weak come after all the matches."
    )
    title: str | None
    path: str | None
    type: MemoryType
    tags: list[str]
    sensitivity: Sensitivity
    pinned: bool = Field(False, exclude_if=lambda pinned: not pinned)
    created_at: Time
    updated_at: Time
    context: Context | None = omitted_if_none()
    metadata: dict[str, Any] | None = omitted_if_none()


class Count(Shape):
    name: str
    count: int


class Facets(Shape):
    """How many memories have each tag, entity, aspect and type."""

    memories: int
    complete: bool = Field(description="False if there are more memories than these, which are the newest.")
    topics: list[Count]
    entities: list[Count]
    aspects: list[Count]
    types: list[Count]


class Period(Shape):
    start: Time | None
    end: Time | None


class Answer(Shape):
    query_type: QueryType
    results: list[Result]
    facts: list[Fact]
    mode: Mode = Field(description="`keyword` if there is no embedder, or it did not answer.")
    notices: list[str] = Field(description="What the search could not do as asked.")
    window: Period | None = omitted_if_none()
    facets: Facets | None = omitted_if_none()
    next_cursor: str | None
