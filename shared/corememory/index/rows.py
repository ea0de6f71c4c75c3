"""The rows that the fold derives from each memory, and the queries that they serve."""

from corememory.base.shapes import Row, omitted_if_none
from corememory.base.text import stable_hash
from corememory.base.times import Time
from corememory.index.tallies import Mention
from corememory.ports.store import Index

INDEXES = (
    Index("index", ("sensitive",), order=("-created_at",)),
    Index("index", ("sensitive",), order=("created_at",)),
    Index("index", ("sensitive",), "keys", ("-created_at",)),
    Index("index", ("showable",), order=("-created_at",)),
    Index("index", ("showable",), order=("-rank", "-created_at")),
    Index("index", ("unread", "sensitive"), order=("-created_at",)),
    Index("index", order=("embedder",)),
    Index("passages", order=("embedder",)),
    Index("link_index", ("sensitive",), order=("-created_at",)),
    Index("link_index", ("sensitive",), "memory_ids", ("-created_at",)),
    Index("tags", ("sensitive",), order=("-count", "name")),
    Index("entities", ("sensitive",), order=("-count", "name")),
    Index("entities", ("sensitive", "type"), order=("-count", "name")),
    Index("entities", ("sensitive",), "words"),
)


class Passage(Row):
    """A searchable stretch of a memory. The first is its index entry; any more are in `passages/`."""

    memory_id: str
    sensitive: bool
    created_at: Time
    part: int = 0
    start: int = 0
    end: int = 0
    terms: list[str] = []
    frequencies: list[int] = []
    length: int = 0
    embed_hash: str = ""
    """A hash of the text to embed. The vector is kept while it stays the same."""
    embedder: str = ""
    """The embedder that made the row's `vector`, or empty while there is none."""
    keys: list[str] = []
    """One `*_key` for each filter that its memory passes, so that one index serves them all."""
    role: str = "user"
    speaker: str = ""
    conversation: str = ""
    """`conversation_key` of its conversation, or empty."""
    turn: int = -1


class Entry(Passage):
    """`index/{memory id}`: what a memory last contributed, so that the fold can take it back."""

    voice: str | None = omitted_if_none()
    """Whose turn it is. Only rows that have one are in the index of voices."""
    version: int
    fingerprint: str
    text_hash: str
    type: str
    parts: int = 1
    rank: float = -1
    """The weight, or -1 if the memory was never scored."""
    showable: bool = False
    """May stand in snippets and prose: normal, not delicate, and the source of no rejected fact."""
    delicate: bool = False
    unread: bool = False
    """The model has yet to read it, or to read it with today's prompts and judge."""
    read: bool = False
    """It has a valid document in `readings/`."""
    asks: list[str] = []
    """For an assistant's turn, the predicates that it asks the owner about. For the owner's, the make-believe
    that it announces."""
    rests_on: list[str] = []
    """The other memories that its claims draw on. When one changes, it is derived again."""
    title: str = ""
    excerpt: str = ""
    opening: str = ""
    """Of a memory that the owner wrote and tagged, its first words as written, to be quoted."""
    words: str = ""
    """Its most frequent words, as `word:score` pairs."""
    values: str = ""
    """The same for an interpretation that speaks of what the owner values."""
    month: str = ""
    weekday: int = 0
    path: str = ""
    expires: Time | None = None
    tags: list[str] = []
    mentions: list[Mention] = []
    claims: list[str] = []
    claims_hash: str = ""


def passage_id(memory_id: str, part: int) -> str:
    return stable_hash(memory_id, part)
