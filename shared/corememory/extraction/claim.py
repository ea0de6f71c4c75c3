"""A claim: one memory says one thing about one subject."""

from typing import Literal

from corememory.base.shapes import Row, omitted_if_none
from corememory.base.times import Time
from corememory.extraction.sources import ClaimSource
from corememory.language.names import same_name
from corememory.memories.memory import Aspect, EntityType

USER = "user"
"""The owner, as a subject and as a subject key."""
MAX_CLAIMS = 60
MAX_QUOTE = 240
MAX_OBJECT = 100


class Claim(Row):
    """`claims/{id}`. Equal claims share `fact`, and a fact is computed from them on reading."""

    id: str
    memory_id: str
    sensitive: bool
    fact: str
    """The hash of subject key, predicate and object key."""
    rejected_by: list[str] = []
    """The rejections that keep it out: its `fact`, and those of a shorter name that cover longer ones."""
    subject: str
    subject_key: str
    predicate: str
    object: str
    object_key: str
    subject_type: EntityType | None = None
    object_type: EntityType | None = None
    text: str
    aspect: Aspect
    quote: str
    source: ClaimSource
    actor: str = ""
    """For a claim by the memory's writer: `owner` or `client:NAME`."""
    confidence: float
    valid_from: Time
    """When it began to hold, or for an ending when it stopped. By default, the memory's own time."""
    valid_until: Time | None = None
    said_at: Time
    ends: bool = False
    change: Literal["also", "instead"] | None = None
    """Said as an addition ("I also work at") or as a change ("I moved to"). See `predicates.displaces`."""
    detail: str = ""
    """What the predicate adds to its object, such as a relation, a country code or a date."""
    lasting: bool = True
    """False for what may be a remark of the moment, such as a wish within one task or praise of a reply."""
    conversation: str = ""
    """The `conversation_key` of its memory, or the memory's id if that stands alone."""
    entities: list[str] = []
    """The keys of the entities that it names."""
    delicate: bool = False
    """About health, law, money, religion, sexuality or residency."""
    single: bool | None = omitted_if_none()
    """For one of the app's fields, whether a newer value ends this. Otherwise its predicate says."""
    field: str | None = omitted_if_none()
    """Set by the fold: the key of the app's field that it may fill or empty."""
    rejected: bool = False
    """Set by the fold."""
    profiled: bool = False
    """Set by the fold: the profile may use it. It concerns the owner, and is not sensitive or rejected."""
    passing: bool = False
    """Set by the fold: a taste that the profile may use once another conversation has it too."""
    veiled: bool = False
    """Set by the fold: the profile may let it end an older value, and must not show it."""

    @property
    def showable(self) -> bool:
        return self.profiled and not self.veiled


def same_subject(who: str | None, subject: str) -> bool:
    """Whether a sentence's subject, if known, is a proposal's."""
    return who is not None and (who == subject if USER in (who, subject) else same_name(who, subject))
