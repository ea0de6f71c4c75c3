"""Links among memories. A link is as sensitive as its most sensitive member, and goes with any member."""

from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator, Field, StrictBool, ValidationError

from corememory.access.caller import Call
from corememory.base.errors import CoreMemoryError, NotFound, Violation, refusal
from corememory.base.shapes import FORMAT, Input, Name, Row, Unit, check_text
from corememory.base.text import stable_hash
from corememory.base.times import Time, stamp
from corememory.memories.memory import Id
from corememory.memories.queries import load_memories
from corememory.memories.writing import commit_marked
from corememory.ports.store import Doc, Query, delete, put
from corememory.storage.paging import read_page


def _distinct(ids: list[str]) -> list[str]:
    if len(set(ids)) < len(ids):
        raise ValueError("must not name a memory twice")
    return ids


class LinkDraft(Input):
    memory_ids: Annotated[list[Id], Field(min_length=2, max_length=50), AfterValidator(_distinct)]
    relationship_type: Name = Field(description="Such as `caused_by`, `contradicts` or `related_to`.")
    observation: Annotated[str, Field(max_length=5000), AfterValidator(check_text)] | None = None
    strength: Unit = 0.5


class Link(LinkDraft):
    id: Id
    created_at: Time
    binds: StrictBool | None = Field(
        None,
        exclude_if=lambda binds: not binds,
        description="The second memory was made from the first, and follows it in sensitivity and deletion.",
    )


class LinkEntry(Row):
    """`link_index/{link id}`: what a link last contributed."""

    sensitive: bool
    memory_ids: list[str]
    created_at: Time
    version: int
    fingerprint: str


def link_from(doc: Doc) -> Link:
    """Read a stored document, which an app may have written. Raises our own error if it is malformed."""
    data = {name: value for name, value in doc.data.items() if value is not None and name != "format"}
    try:
        return Link.model_validate({"created_at": doc.created_at, **data, "id": doc.id})
    except ValidationError as error:
        raise refusal(error) from None


def link_id(memory_ids: list[str], relationship_type: str) -> str:
    return stable_hash(sorted(memory_ids), relationship_type)


def create_link(call: Call, draft: LinkDraft) -> Link:
    """Link memories. Linking the same ones in the same way again rewrites that link."""
    space = call.space
    found = {memory.id for memory in load_memories(call, draft.memory_ids)}
    if missing := [f"memory_ids.{n}" for n, id in enumerate(draft.memory_ids) if id not in found]:
        violations = [Violation(path, "names no memory") for path in missing]
        raise NotFound(f"{', '.join(missing)}: no memory has that id.", violations)
    path = space.path("links", link_id(draft.memory_ids, draft.relationship_type))
    old = space.store.get(path)
    data = draft.model_dump(exclude_none=True, include=set(LinkDraft.model_fields))
    data |= {"created_at": (old and old.data.get("created_at")) or stamp(space.now()), "format": FORMAT}
    if old and old.data.get("binds"):
        data |= {"binds": True, "memory_ids": old.data["memory_ids"]}
    link = link_from(Doc(path, data, 0, 0))
    if old is None or old.data != data:
        commit_marked(space, "link", [link.id], [put(path, data)])
    return link


def delete_link(call: Call, id: str) -> None:
    space = call.space
    doc = space.store.get(space.path("links", id))
    if doc is None or not (call.caller.is_owner or _readable(call, [doc])):
        raise NotFound("No link has that id. Find ids with list_links.")
    commit_marked(space, "link", [id], [delete(doc.path)])


def list_links(
    call: Call, memory_id: str | None, limit: int, cursor: str | None
) -> tuple[list[Link], str | None]:
    space = call.space
    where = [call.caller.visible]
    if memory_id is not None:
        where.append(("memory_ids", "contains", memory_id))
    query = Query(space.path("link_index"), where, ["-created_at"], fields=())
    entries, next_cursor = read_page(space.store, query, limit, cursor)
    docs = space.store.get_many(space.paths("links", [entry.id for entry in entries]))
    return _readable(call, [doc for doc in docs if doc]), next_cursor


def _readable(call: Call, docs: list[Doc]) -> list[Link]:
    """The well-formed links whose members the caller may all see, as those are now."""
    links = []
    for doc in docs:
        with suppress(CoreMemoryError):
            links.append(link_from(doc))
    members = {
        memory.id for memory in load_memories(call, list({id for link in links for id in link.memory_ids}))
    }
    return [link for link in links if members.issuperset(link.memory_ids)]
