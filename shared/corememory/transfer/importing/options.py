"""What a person can say about an import that its files do not."""

import codecs
from typing import Annotated, Literal

from pydantic import Field, StrictBool, field_validator

from corememory.base.shapes import Input, Name
from corememory.base.times import Zone
from corememory.memories.memory import Context, Draft

DateOrder = Literal["day-first", "month-first"]
FIELDS = (*(name for name in Draft.model_fields if name != "context"), *Context.model_fields)
"""What a column can be mapped to."""


def character_set(name: str) -> str | None:
    """Python's name for one. It has codecs for domain names too, which decode in quadratic time."""
    try:
        known = "".encode(name).decode(name) + codecs.lookup(name).name
    except (LookupError, ValueError):
        return None
    return None if known in ("idna", "punycode") else known


class ImportOptions(Input):
    sensitive: StrictBool = Field(False, description="Mark every memory sensitive.")
    me: Annotated[list[Name], Field(max_length=50)] = Field(
        [], description="The owner's mail addresses. Only mail and events from these are the owner's words."
    )
    role: Literal["user", "other"] | None = Field(
        None, description="Whose words the notes, documents and rows are, where they do not say."
    )
    dates: DateOrder | None = Field(None, description="How to read a date such as 01/02/2024.")
    timezone: Zone | None = Field(None, description="The zone of times that name none. By default, UTC.")
    encoding: Name | None = Field(None, description="The encoding of text that is not UTF-8 or UTF-16.")
    source_user: Name | None = Field(None, description="The `user_id` to take from mem0's output.")
    fields: dict[str, Name] = Field(
        {}, fail_fast=True, description="For a memory's field, the column that holds it."
    )
    keep_extra: StrictBool = Field(False, description="Keep unknown fields of JSON memories as `metadata`.")
    update: StrictBool = Field(
        False, description="These files are newer versions of files of the same names, imported before."
    )
    force: StrictBool = Field(
        False, description="Take the file's version even of what the owner has since edited or deleted."
    )

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        if name and not character_set(name):
            raise ValueError("must be a text encoding, such as cp1252 or shift_jis")
        return name and character_set(name)

    @field_validator("fields")
    @classmethod
    def _known_fields(cls, fields: dict[str, str]) -> dict[str, str]:
        if unknown := [name for name in fields if name not in FIELDS]:
            raise ValueError(f"`{unknown[0][:100]}` is not a field; the fields are {', '.join(FIELDS)}")
        return fields

    def is_me(self, address: str) -> bool:
        return address.strip().lower() in (mine.strip().lower() for mine in self.me)
