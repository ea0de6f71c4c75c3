"""Parsing a mail within limits. Python's parser is quadratic in a header's length and in the nesting."""

from collections.abc import Callable
from email.feedparser import BytesFeedParser
from email.message import EmailMessage
from email.policy import default
from typing import Any, cast

from corememory.base.errors import InvalidInput
from corememory.base.slices import slices

MAX_HEADER = 2000
"""The characters that are read of one header."""
MAX_HEADERS = 10_000
MAX_PARTS = 2000
MAX_DEPTH = 40
_BLOCK = 65536


class _Part(EmailMessage):
    depth = 0

    def set_raw(self, name: str, value: str) -> None:
        if len(self) == MAX_HEADERS:
            raise InvalidInput(f"It has more than {MAX_HEADERS:,} headers, the limit.")
        super().set_raw(name, value[:MAX_HEADER])

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        if payload.depth > MAX_DEPTH:
            raise InvalidInput(f"Its parts are nested more than {MAX_DEPTH} levels deep, the limit.")
        super().attach(payload)


def parse_mail(data: bytes, tick: Callable[[], None]) -> EmailMessage:
    parts = 0

    def new_part(policy: Any) -> _Part:
        nonlocal parts
        tick()
        if (parts := parts + 1) > MAX_PARTS:
            raise InvalidInput(f"It has more than {MAX_PARTS:,} parts, the limit.")
        return _Part(policy)

    parser = BytesFeedParser(policy=default.clone(message_factory=new_part))
    for block in slices(data, _BLOCK):
        tick()
        parser.feed(block)
    return cast(EmailMessage, parser.close())
