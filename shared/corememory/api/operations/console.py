"""What the owner needs in order to look over their memories."""

from pydantic import Field

from corememory.access.caller import Call
from corememory.api.operations.memories import MemoryPage
from corememory.api.table import operation
from corememory.base.shapes import Input, Name, Shape
from corememory.console import sensitive
from corememory.console.sensitive import SensitiveQuery, SensitivityCheck, SensitivityHints
from corememory.facts.entities.directory import Directory
from corememory.facts.entities.listing import ListedEntity, listed


class GetEntity(Input):
    entity_id: Name = Field(description="An entity's id or name.")


class EntityResult(Shape):
    entity: ListedEntity
    names: list[list[str]] = Field(
        description="Each name that `split_entity` can set apart, with the spellings that always count as it."
    )


@operation("List sensitive memories", "read", audience="owner", fresh=True, counted="memories")
def list_sensitive_memories(call: Call, args: SensitiveQuery) -> MemoryPage:
    """Page through the memories that are marked sensitive, or those that only look it, newest first."""
    memories, next_cursor = sensitive.list_sensitive(call, args)
    return MemoryPage(memories=memories, next_cursor=next_cursor)


@operation("Check sensitivity", "read", audience="owner", fresh=True, counted="memory_ids")
def check_sensitivity(call: Call, args: SensitivityCheck) -> SensitivityHints:
    """Say whether a note, or which of some memories, touch health, law, money, religion, sexuality or
    residency. It goes by word lists, and marks nothing."""
    return sensitive.check(call, args)


@operation("Get an entity", "read", audience="owner", fresh=True)
def get_entity(call: Call, args: GetEntity) -> EntityResult:
    """One entity, with its aliases and the number of memories that name it."""
    entity = Directory(call).require(args.entity_id)
    return EntityResult(entity=listed(call, entity), names=[named.spellings for named in entity.names])
