"""The entities that a memory names, and the counts of tags and entities."""

from corememory.base.shapes import Row, Shape
from corememory.memories.memory import EntityType


class Mention(Shape):
    """An entity that a memory names. `key` is the hash of its normalised name."""

    key: str
    name: str
    type: EntityType | None = None
    relation: str = ""
    """What the memory says that this person is to the owner."""
    listed: bool = False
    """An app or the owner put it in `related_entities`, and no import did."""
    feeling: int = 0
    """1 if the owner speaks warmly of them there, and -1 if coldly."""


class Variant(Shape):
    name: str
    type: EntityType | None = None
    relation: str = ""
    count: int


class Tally(Row):
    """`tags/` and `entities/`: how many memories of one sensitivity carry a tag or name an entity."""

    key: str
    """A tag's `tag_key`, or an entity's `Mention.key`."""
    sensitive: bool
    name: str
    type: EntityType | None = None
    count: int
    shown: int
    """How many of them are showable."""
    words: list[str] = []
    """The normalised words of an entity's name, by which a short name finds it."""
    relations: list[str] = []
    variants: list[Variant] = []


def tally_id(key: str, sensitive: bool) -> str:
    return f"{key}-s" if sensitive else key
