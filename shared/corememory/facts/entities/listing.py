"""Listing entities."""

from pydantic import Field

from corememory.access.caller import Call
from corememory.base.shapes import Input, Limit, Shape
from corememory.facts.entities.directory import MOST_MENTIONED, Directory, Entity, count_mentions
from corememory.index.tallies import tally_id
from corememory.memories.memory import EntityType
from corememory.ports.store import Doc, Filter, Query
from corememory.storage.paging import Cursor, read_page


class EntityQuery(Input):
    type: EntityType | None = None
    limit: Limit = 50
    cursor: Cursor | None = None


class ListedEntity(Shape):
    id: str
    name: str
    type: EntityType | None
    aliases: list[str]
    mentions: int = Field(description="How many memories name it.")


class EntityPage(Shape):
    entities: list[ListedEntity]
    next_cursor: str | None


def list_entities(call: Call, args: EntityQuery) -> EntityPage:
    """An entity is listed where its largest tally lies, so it is on exactly one page."""
    directory = Directory(call).preload()
    found: dict[str, Entity] = {}

    def leads(doc: Doc) -> bool:
        entity = directory.entity(doc.data["key"])
        if entity is None or args.type not in (None, entity.type):
            return False
        rows = [row for named in entity.names for row in named.rows if args.type in (None, row.type)]
        largest = min(rows, key=lambda row: (-row.count, row.name, row.sensitive))
        found[doc.id] = entity
        return doc.id == tally_id(largest.key, largest.sensitive)

    where: list[Filter] = [call.caller.visible]
    if args.type:
        where.append(("type", "==", args.type))
    query = Query(call.space.path("entities"), where, MOST_MENTIONED, fields=["key"])
    docs, next_cursor = read_page(call.space.store, query, args.limit, args.cursor, leads)
    entities = [listed(call, found[doc.id]) for doc in docs]
    return EntityPage(entities=sorted(entities, key=lambda entity: -entity.mentions), next_cursor=next_cursor)


def listed(call: Call, entity: Entity) -> ListedEntity:
    return ListedEntity(
        id=entity.id,
        name=entity.name,
        type=entity.type,
        aliases=entity.aliases,
        mentions=count_mentions(call, entity),
    )
