"""Links among memories."""

from pydantic import Field

from corememory.access.caller import DELETE, READ, WRITE, Call
from corememory.api.operations.deletion import DeletedId
from corememory.api.table import operation
from corememory.base.shapes import Input, Limit, Shape
from corememory.memories import links
from corememory.memories.links import Link, LinkDraft
from corememory.memories.memory import Id
from corememory.storage.paging import Cursor
from corememory.upkeep.fold.run import fold_now


class LinkResult(Shape):
    link: Link


class LinkId(Input):
    id: Id


class ListLinks(Input):
    memory_id: Id | None = Field(None, description="Only the links of this memory.")
    limit: Limit = 50
    cursor: Cursor | None = None


class LinkPage(Shape):
    links: list[Link]
    next_cursor: str | None


@operation("Link memories", "write", WRITE, tool="repeatable")
def link_memories(call: Call, args: LinkDraft) -> LinkResult:
    """Record how two or more memories relate. The link is deleted when any of them is."""
    return LinkResult(link=links.create_link(call, args))


@operation("Delete a link", "delete", DELETE)
def unlink_memories(call: Call, args: LinkId) -> DeletedId:
    """Delete a link. Its memories stay."""
    links.delete_link(call, args.id)
    fold_now(call.space)
    return DeletedId(id=args.id)


@operation("List links", "read", READ, fresh=True, counted="links")
def list_links(call: Call, args: ListLinks) -> LinkPage:
    """Page through links, newest first."""
    found, next_cursor = links.list_links(call, args.memory_id, args.limit, args.cursor)
    return LinkPage(links=found, next_cursor=next_cursor)
