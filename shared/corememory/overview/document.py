"""The shape of the core memory: `system/core`, and the detailed form of `get_profile`."""

from typing import Any

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from corememory.base.shapes import Shape, omitted_if_none
from corememory.base.times import Time
from corememory.profile.layers import WiderProfile
from corememory.profile.provenance import HostReport
from corememory.profile.schema import CoreProfile
from corememory.profile.traits import Trait


class TagCount(Shape):
    tag: str
    count: int


class TypeCount(Shape):
    type: str
    count: int


class MonthCount(Shape):
    month: str
    count: int


class NameCount(Shape):
    name: str
    count: int


class DateRange(Shape):
    oldest: Time | None
    newest: Time | None


class Activity(Shape):
    """Counted in each memory's own time zone."""

    by_month: list[MonthCount] = Field(description="The latest months that have memories, oldest first.")
    by_weekday: dict[str, int]


class Statistics(Shape):
    total_memories: int
    total_relationships: int = Field(description="Links among memories.")
    memory_by_type: dict[str, int]
    common_tags: list[TagCount]
    date_range: DateRange
    last_updated: Time | None
    activity: Activity
    people_most_mentioned: list[NameCount]


class Categories(Shape):
    top_types: list[TypeCount]
    active_projects: list[str]
    recurring_themes: list[str]
    frequent_topics: list[str]


class Cluster(Shape):
    topic: str
    count: int
    sample_ids: list[str]


class Discovery(Shape):
    sample_queries: list[str] = Field([], description="Queries to try with `memory_search`.")
    key_topics: list[str] = []
    memory_clusters: list[Cluster] = []
    nudges: list[str] = []


class RecentSnippet(Shape):
    memory_id: str
    type: str
    excerpt: str
    date: Time


class SignificantSnippet(Shape):
    memory_id: str
    type: str
    excerpt: str
    weight: float
    why_significant: str


class RevealingSnippet(Shape):
    memory_id: str
    excerpt: str
    reveals: str


class Snippets(Shape):
    recent: list[RecentSnippet]
    significant: list[SignificantSnippet]
    personality_revealing: list[RevealingSnippet]


class Insights(Shape):
    summary: str = ""
    patterns: list[str] = []
    focus_areas: list[str] = []
    communication_notes: str = ""
    last_generated: Time | None = Field(None, description="When a model wrote them; null if none did.")


class Essence(Shape):
    dominant_traits: list[Trait]
    core_interests: list[str]
    core_values: list[str]
    key_memory_ids: list[str]
    data_quality: float


class Profile(Shape):
    """The summary format has the first three fields. The detailed one has `summary` and the rest."""

    summary: str
    total_memories: int | None = omitted_if_none()
    key_topics: list[str] | None = omitted_if_none()
    statistics: Statistics | None = omitted_if_none()
    profile: WiderProfile | None = omitted_if_none()
    categories: Categories | None = omitted_if_none()
    discovery: Discovery | None = omitted_if_none()
    snippets: Snippets | None = omitted_if_none()
    insights: Insights | None = omitted_if_none()
    essence: Essence | None = omitted_if_none()
    core: CoreProfile | None = omitted_if_none()
    app: dict[str, Any] | None = omitted_if_none()
    gaps: list[str] | None = omitted_if_none()
    version: int | None = omitted_if_none()
    update_count: int | None = omitted_if_none()
    last_full_rebuild: Time | None = None
    host: HostReport | None = omitted_if_none()

    def __contains__(self, name: str) -> bool:
        return name in self.model_fields_set

    # A return type would replace this model's fields in its JSON Schema.
    @model_serializer(mode="wrap")
    def _of_its_format(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        return {name: value for name, value in dump(self).items() if name in self}
