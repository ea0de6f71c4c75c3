"""One of the app's own collections, and how its documents become memories."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, field_validator, model_validator

from corememory.app.naming import WILDCARD, segments_of
from corememory.base.shapes import Input, Name, fault
from corememory.base.text import stable_hash

USER = "{uid}"
_SETTINGS = {"collection", "user_field", "space", "sensitive", "dates", "roles"}


def path_fault(pattern: str, user_field: str | None) -> str | None:
    """What is wrong with the path of a collection, if anything."""
    segments = segments_of(pattern)
    named = (step for step in segments if not WILDCARD.fullmatch(step))
    if any(not step.strip() or "{" in step or "*" in step for step in named) or not WILDCARD.fullmatch(
        segments[-1]
    ):
        return "must be a collection's path, such as users/{uid}/notes"
    if any(map(WILDCARD.fullmatch, segments[::2])):
        return "may have wildcards for documents, and not for collections"
    if segments.count(USER) + (user_field is not None) != 1:
        return (
            "must have one {uid}, spelled just so, as in users/{uid}/notes; "
            "or else none, and a user field that holds the user's id"
        )
    return None


def role_key(value: object) -> str:
    """A role may be a flag or a number, and its case says nothing."""
    return str(value).strip().lower()


class Mirror(Input):
    """A collection that the memories follow. A memory's field names the document's field that it is from."""

    collection: Name = Field(description="Such as `users/{uid}/notes`.")
    user_field: Name | None = Field(
        None, description="The field with the user's id, if the path has no {uid}."
    )
    space: Name = Field("default", description="The space that the memories go to.")
    sensitive: StrictBool = Field(False, description="Make every memory sensitive.")
    dates: Literal["day-first", "month-first"] | None = Field(None, description="How to read 01/02/2024.")
    content: Name = Field(description="The field with the text. A dot leads into a map: `body.text`.")
    title: Name | None = None
    created_at: Name | None = None
    timezone: Name | None = None
    expires: Name | None = None
    tags: Name | None = None
    type: Name | None = None
    weight: Name | None = None
    pinned: Name | None = None
    sensitivity: Name | None = None
    metadata: Name | None = None
    role: Name | None = None
    roles: Annotated[dict[str, Literal["user", "assistant", "other"]], Field(max_length=50)] = Field(
        {}, description="What your own values of `role` mean, such as `{customer: user, model: assistant}`."
    )
    speaker: Name | None = None
    conversation_id: Name | None = Field(None, description="A field, or a wildcard of the path: `{chat}`.")
    turn: Name | None = None

    @field_validator("roles", mode="before")
    @classmethod
    def _as_text(cls, roles: Any) -> Any:
        return {role_key(said): role for said, role in roles.items()} if isinstance(roles, dict) else roles

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if message := path_fault(self.collection, self.user_field):
            raise fault("collection", message)
        for field, name in self.fields.items():
            if WILDCARD.fullmatch(name) and name not in segments_of(self.collection):
                raise fault(field, f"the collection's path has no {name}")
        return self

    @property
    def fields(self) -> dict[str, str]:
        """For each field of a memory that is mapped, where it comes from."""
        return self.model_dump(exclude=_SETTINGS, exclude_none=True)

    @property
    def digest(self) -> str:
        return stable_hash(self.model_dump(exclude_defaults=True))
