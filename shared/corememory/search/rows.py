"""What a search reads of a stored passage."""

from collections.abc import Sequence
from dataclasses import dataclass

from corememory.index.tallies import Mention
from corememory.ports.store import Doc
from corememory.search.indexing import SYSTEM

RANKING_FIELDS = (
    "memory_id", "sensitive", "created_at", "start", "end", "terms", "frequencies", "length",
    "conversation", "turn", "speaker", "role", "claims", "embedder",
)  # fmt: skip
FACET_FIELDS = ("tags", "mentions", "keys", "type")


@dataclass(slots=True)
class PassageRow:
    """Some fields of a `Passage` or an `Entry`. One that was not read has its default."""

    memory_id: str
    sensitive: bool
    created_at: str
    """A stamp, which sorts as text."""
    start: int
    end: int
    terms: Sequence[str]
    frequencies: Sequence[int]
    length: int
    conversation: str = ""
    turn: int = -1
    speaker: str = ""
    role: str = "user"
    claims: Sequence[str] = ()
    keys: Sequence[str] = ()
    tags: Sequence[str] = ()
    type: str = ""
    mentions: Sequence[Mention] = ()
    embedder: str = ""
    vector: Sequence[float] = ()
    system: bool = False


def row_of(doc: Doc) -> PassageRow:
    """A search reads hundreds of rows, so their plain fields are taken without validation."""
    row = PassageRow(**doc.data)
    if row.terms and row.terms[-1] == SYSTEM:
        row.system, row.terms = True, [term.removeprefix(SYSTEM) for term in row.terms]
    if row.mentions:
        row.mentions = [Mention.model_validate(mention) for mention in row.mentions]
    return row
