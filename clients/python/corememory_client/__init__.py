"""A client for a Core Memory server."""

from corememory_client.client import AsyncClient, AsyncUser, Client, User
from corememory_client.errors import (
    Conflict,
    CoreMemoryError,
    Forbidden,
    InvalidInput,
    NotFound,
    RateLimited,
    TimedOut,
    TooLarge,
    Unauthenticated,
    Unavailable,
    UnexpectedReply,
    Unreachable,
)
from corememory_client.paging import async_pages, pages

__all__ = [
    "AsyncClient",
    "AsyncUser",
    "Client",
    "Conflict",
    "CoreMemoryError",
    "Forbidden",
    "InvalidInput",
    "NotFound",
    "RateLimited",
    "TimedOut",
    "TooLarge",
    "Unauthenticated",
    "Unavailable",
    "UnexpectedReply",
    "Unreachable",
    "User",
    "async_pages",
    "pages",
]
