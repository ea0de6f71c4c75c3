"""How much a space holds, counted from the documents themselves."""

from pydantic import Field

from corememory.base.shapes import Shape
from corememory.ports.store import Query
from corememory.storage.user_store import UserStore


class SpaceCount(Shape):
    name: str
    memories: int = Field(description="Sensitive ones included.")
    links: int


def count_space(space: UserStore) -> SpaceCount:
    memories, links = (space.store.count(Query(space.path(name))) for name in ("memories", "links"))
    return SpaceCount(name=space.name, memories=memories, links=links)
