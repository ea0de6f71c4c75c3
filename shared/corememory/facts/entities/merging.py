"""The owner's merges. They change no stored row, so they can be undone."""

from typing import Annotated

from pydantic import Field

from corememory.access.caller import Call
from corememory.base.errors import InvalidInput
from corememory.base.shapes import Input, Name, Shape
from corememory.edits.owner_edits import OwnerEdits, change_owner_edits
from corememory.extraction.keys import namesake_keys
from corememory.facts.entities.directory import Directory
from corememory.facts.entities.listing import ListedEntity, listed
from corememory.facts.rejecting import extend_rejections, retract_rejections

MAX_MERGED = 20


class Merge(Input):
    entity_ids: Annotated[list[Name], Field(min_length=2, max_length=MAX_MERGED)] = Field(
        description="Ids or names. The first keeps its id and name."
    )


class Split(Input):
    entity_id: Name = Field(description="An entity's id or name.")
    name: Name | None = Field(None, description="One alias to set apart. By default the merge is undone.")


class Merged(Shape):
    entity: ListedEntity


class Parted(Shape):
    entities: list[ListedEntity]


def merge(call: Call, args: Merge) -> Merged:
    def edit(owner_edits: OwnerEdits) -> ListedEntity:
        before = Directory(call, owner_edits)
        heads = [before.require(id).id for id in args.entity_ids]
        group = list(dict.fromkeys(key for head in heads for key in (head, *before.group(head))))
        if len(group) > MAX_MERGED:
            raise InvalidInput.at("entity_ids", f"would give one entity more than {MAX_MERGED} merged names")
        if len(set(heads)) > 1:
            owner_edits.place(group)
        after = Directory(call, owner_edits)
        entity = after.require(heads[0])
        extend_rejections(after, entity)
        return listed(call, entity)

    return Merged(entity=change_owner_edits(call.space, edit))


def split(call: Call, args: Split) -> Parted:
    def edit(owner_edits: OwnerEdits) -> list[ListedEntity]:
        before = Directory(call, owner_edits)
        entity = before.require(args.entity_id)
        retract_rejections(before, entity)
        if args.name is None:
            owner_edits.unmerge(before.group(entity.id))
        elif keys := [key for key in namesake_keys(args.name) if key in entity.keys]:
            owner_edits.place(keys[:1])
        else:
            raise InvalidInput.at("name", "is not one of this entity's names")
        after = Directory(call, owner_edits)
        parts = {part.id: part for part in map(after.require, entity.keys)}
        for part in parts.values():
            extend_rejections(after, part)
        return [listed(call, part) for part in parts.values()]

    return Parted(entities=change_owner_edits(call.space, edit))
