"""Following `next_cursor`."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import ParamSpec, Protocol, TypeVar


class _Paged(Protocol):
    @property
    def next_cursor(self) -> str | None: ...


Given = ParamSpec("Given")
Page = TypeVar("Page", bound=_Paged)


def pages(method: Callable[Given, Page], /, *args: Given.args, **given: Given.kwargs) -> Iterator[Page]:
    """Every page of a listing, each fetched when it is reached: `pages(ada.list_memories, limit=100)`."""
    while True:
        yield (page := method(*args, **given))
        if not page.next_cursor:
            return
        given["cursor"] = page.next_cursor


async def async_pages(
    method: Callable[Given, Awaitable[Page]], /, *args: Given.args, **given: Given.kwargs
) -> AsyncIterator[Page]:
    """`pages` for a method of `AsyncUser`."""
    while True:
        yield (page := await method(*args, **given))
        if not page.next_cursor:
            return
        given["cursor"] = page.next_cursor
