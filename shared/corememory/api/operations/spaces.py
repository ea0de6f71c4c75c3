"""Listing and deleting spaces."""

from pydantic import Field

from corememory.access.caller import Call
from corememory.api.table import operation
from corememory.base.errors import InvalidInput, NotFound
from corememory.base.shapes import Input, Limit, Shape
from corememory.storage.census import SpaceCount, count_space
from corememory.storage.paging import Cursor, decode_cursor, encode_cursor
from corememory.storage.user_store import SpaceName
from corememory.transfer import erase


class SpacesQuery(Input):
    limit: Limit = 100
    cursor: Cursor | None = None


class Spaces(Shape):
    spaces: list[SpaceCount]
    next_cursor: str | None


class NamedSpace(Input):
    space: SpaceName


class DeletedSpace(Shape):
    space: str
    deleted: int = Field(description="How many memories it held.")
    done: bool = Field(description="False if it is so large that the rest is deleted in the background.")


@operation("List spaces", "read", audience="owner", whole_account=True)
def list_spaces(call: Call, args: SpacesQuery) -> Spaces:
    """The default space, and then by name each other space that holds anything."""
    spaces = call.space.all_spaces()
    if args.cursor:
        after = "".join(map(str, decode_cursor("spaces", args.cursor)))
        spaces = [space for space in spaces[1:] if space.name > after]
    page = spaces[: args.limit]
    last = "" if not page or page[-1].is_default else page[-1].name
    return Spaces(
        spaces=list(map(count_space, page)),
        next_cursor=encode_cursor("spaces", [last]) if len(spaces) > len(page) else None,
    )


@operation("Delete a space", "delete", audience="owner", whole_account=True)
def delete_space(call: Call, args: NamedSpace) -> DeletedSpace:
    """Delete all that a space holds, for good. Its clients stay connected, and start again with nothing."""
    space = call.in_space(args.space).space
    if space.is_default:
        raise InvalidInput.at(
            "space", "the default space cannot be deleted; erase_account deletes everything"
        )
    if space.is_empty():
        raise NotFound("No space of that name holds anything. list_spaces gives their names.")
    held = count_space(space).memories
    return DeletedSpace(space=space.name, deleted=held, done=erase.delete_space(space))
