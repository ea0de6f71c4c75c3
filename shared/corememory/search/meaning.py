"""A query's vector, and how near to it a text lies that has nothing to do with it."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any
from weakref import WeakKeyDictionary

from corememory.base.errors import Unavailable
from corememory.base.logs import log_failure
from corememory.ports.embedder import Embedder, Purpose
from corememory.search.rows import PassageRow

_UNRELATED = (
    "The committee adjourned without a vote.",
    "Basalt forms when lava cools quickly.",
    "Replace the gasket before refitting the valve.",
    "The sonnet has fourteen lines.",
    "Tin was traded along the coast.",
)
"""Embedders differ in how alike they find unrelated texts. A query is about at most one or two of these."""
_vectors: "WeakKeyDictionary[Embedder, Any]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Meaning:
    embedder: str
    vector: Sequence[float]
    unrelated: float

    def cosines(self, rows: Sequence[PassageRow]) -> list[float | None]:
        """None for a row that has no vector of this embedder."""
        import numpy as np

        fits = [row.embedder == self.embedder and len(row.vector) == len(self.vector) for row in rows]
        packed = b"".join([array("f", row.vector) for row in compress(rows, fits)])
        matrix = np.frombuffer(packed, np.float32).reshape(-1, len(self.vector))
        # einsum sums each row by itself, so a score does not depend on which other rows are there.
        found = iter(np.einsum("ij,j->i", matrix, np.asarray(self.vector, np.float32)).tolist())
        return [next(found) if fit else None for fit in fits]

    def closeness(self, cosine: float | None) -> float:
        """0 for an unrelated text, and 1 for the query itself."""
        return 0 if cosine is None else max(cosine - self.unrelated, 0) / max(1 - self.unrelated, 0.01)


def meaning_of(embedder: Embedder, text: str, purpose: Purpose) -> Meaning:
    """Raises `Unavailable`."""
    import numpy as np

    values = array("f", embedder.embed([text], purpose)[0])
    vector = np.asarray(values)
    try:
        if embedder not in _vectors:
            _vectors[embedder] = np.asarray(embedder.embed(_UNRELATED, "document"), np.float32)
    except Unavailable as error:
        log_failure("similarity not calibrated", error)
        return Meaning(embedder.name, values, 0)
    cosines = sorted((_vectors[embedder] @ vector).tolist())
    return Meaning(embedder.name, values, cosines[len(cosines) // 2])
