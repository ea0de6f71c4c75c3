"""Pages: memories that have a path, read and written as front matter and a body."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from corememory.access.caller import Call
from corememory.base.errors import InvalidInput
from corememory.base.shapes import Input, Limit, Shape, fault
from corememory.base.times import Time
from corememory.memories.filter_keys import folder_key
from corememory.memories.front_matter import FrontMatter, PageType, front_matter_of, split_page
from corememory.memories.memory import Content, Draft, Id, PagePath, Sensitivity
from corememory.memories.queries import entries_with, find_memory, load_memories
from corememory.memories.writing import write_page
from corememory.storage.paging import Cursor, read_page


class PageName(Input):
    path: PagePath | None = None
    id: Id | None = None

    @model_validator(mode="after")
    def _one(self) -> Self:
        if (self.path is None) == (self.id is None):
            raise fault("path", "give either `path` or `id`")
        return self


class Page(Shape):
    path: str | None = Field(description="Null for a memory that has no path.")
    frontmatter: dict[str, Any]
    body: str


class PageFilter(Input):
    prefix: Annotated[str, Field(max_length=255, pattern=r"^[A-Za-z0-9_./-]*$")] = Field(
        "", description="The start of the paths to list, such as `style/`."
    )
    type: PageType | None = None
    limit: Limit = 50
    cursor: Cursor | None = None


class PageSummary(Shape):
    id: str
    path: str
    title: str
    type: str
    tags: list[str]
    sensitivity: Sensitivity
    updated: Time


class PageList(Shape):
    pages: list[PageSummary]
    next_cursor: str | None


class PageDraft(Input):
    path: PagePath = Field(description="Such as `projects/garden`.")
    body: Content = Field(
        description="Markdown. It may begin with YAML front matter, in place of `frontmatter`."
    )
    frontmatter: FrontMatter | None = None
    expected_updated: Time | None = Field(
        None,
        description="The `updated` that you last saw. The write is refused if the page has changed since.",
    )


class PageWritten(Shape):
    id: str
    path: str
    applied: bool = True
    created: bool
    sensitivity: Sensitivity
    updated: Time


def load_page(call: Call, name: PageName) -> Page:
    memory = find_memory(call, name.id, name.path)
    return Page(path=memory.path, frontmatter=front_matter_of(memory), body=memory.content)


def list_pages(call: Call, wanted: PageFilter) -> PageList:
    """Newest first. The index narrows to the prefix's folder, and the rest of it is matched here."""
    query = entries_with(call, folder_key(wanted.prefix.rpartition("/")[0]), ["path"])
    entries, cursor = read_page(
        call.space.store,
        query,
        wanted.limit,
        wanted.cursor,
        lambda entry: entry.data["path"].startswith(wanted.prefix),
    )
    memories = load_memories(call, [entry.id for entry in entries])
    pages = [PageSummary.model_validate(front_matter_of(m) | {"path": m.path}) for m in memories if m.path]
    return PageList(pages=[page for page in pages if wanted.type in (None, page.type)], next_cursor=cursor)


def save_page(call: Call, page: PageDraft) -> PageWritten:
    block, body = split_page(page.body)
    if block and page.frontmatter:
        raise InvalidInput.at("frontmatter", "is also at the top of `body`; give it once")
    if not body.strip():
        raise InvalidInput.at("body", "must have some text after its front matter")
    fields = (block or page.frontmatter or FrontMatter()).memory_fields()
    draft = Draft.parse(fields | {"path": page.path, "content": body})
    written = write_page(call, draft, _version(page.expected_updated))
    memory = written.memory
    return PageWritten(
        id=memory.id,
        path=page.path,
        created=written.new,
        sensitivity=memory.sensitivity,
        updated=memory.updated_at,
    )


def _version(updated: datetime | None) -> int | None:
    """A document's version is its time of change, in microseconds."""
    return (updated - datetime.fromtimestamp(0, UTC)) // timedelta(microseconds=1) if updated else None
