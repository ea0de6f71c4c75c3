"""One message of a conversation, in our own plain shape."""

from typing import Annotated

from pydantic import AfterValidator

from corememory.base.shapes import Input, Name, not_blank
from corememory.base.times import LocalTime, Time
from corememory.memories.episodes.chunks import MessageRole, split_text

MAX_BYTES = 2 * 1024 * 1024


def plausible(moment: Time) -> Time:
    if not 1800 <= moment.year < 2300:
        raise ValueError("must lie between the years 1800 and 2300")
    return moment


def _splittable(text: str) -> str:
    split_text(not_blank(text)[:MAX_BYTES])
    return text


Moment = Annotated[LocalTime, AfterValidator(plausible)]
LongText = Annotated[str, AfterValidator(_splittable)]


class Message(Input):
    id: Name | None = None
    role: MessageRole = "user"
    content: LongText
    speaker: Name | None = None
    at: Moment | None = None
