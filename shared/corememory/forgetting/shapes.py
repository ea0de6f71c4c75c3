"""The arguments and the result of `forget_entity`."""

from typing import Annotated, Any

from pydantic import Field, StrictBool

from corememory.base.shapes import Input, Name, Shape
from corememory.facts.entities.listing import ListedEntity
from corememory.facts.timeline import Fact
from corememory.memories.preview import Preview

MAX_PREVIEWED = 100


class Forget(Input):
    entity_id: Name = Field(description="An entity's id or name.")
    dry_run: StrictBool = Field(False, description="Only show what would go.")
    preview: str | None = Field(
        None, description="That of a dry run. What has come or changed since then is kept."
    )
    keep: Annotated[list[str], Field(max_length=10_000)] = Field(
        [], description="Ids of memories, and places of edits, that are to stay as they are."
    )


class Edit(Shape):
    place: str = Field(
        description="`namespace:pointer`, `label:name`, `analysis:id`, `import:id` or `earlier_text:id`."
    )
    before: Any
    after: Any = Field(description="Null if nothing is left.")


class Place(Shape):
    place: str = Field(description="As of an edit, or `link:id`, `template:id` or `upload:name`.")
    excerpt: str


class Forgotten(Shape):
    entity: ListedEntity
    dry_run: bool
    preview: str = Field("", description="Pass it on, so that nothing goes but what this shows.")
    memory_ids: list[str] = Field(description="Every memory that goes, whole.")
    memories: list[Preview] = Field(description=f"The first {MAX_PREVIEWED} of them.")
    facts: list[Fact] = Field(
        description="Facts that rest on those previewed alone, whatever they are about."
    )
    link_ids: list[str] = Field(description="Links whose own words name it.")
    labels: list[str] = Field(description="Saved labels that go, since they are named after it.")
    profile_fields: list[str] = Field(description="Explicit values that name it, as `namespace:pointer`.")
    edits: list[Edit] = Field(description="Values from which the name is taken out.")
    upload: str | None = Field(description="The name of a waiting upload that names it, and is discarded.")
    kept: list[Preview] = Field(
        description="Memories that stay, since a word may not be its name or they came after the `preview`."
    )
    kept_count: int = Field(description=f"How many those are. `kept` has the first {MAX_PREVIEWED}.")
    kept_elsewhere: list[Place] = Field(description="Anything else that stays, and may name it.")
