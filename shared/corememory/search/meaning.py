"""A query's vector, and how near to it a text lies that has nothing to do with it."""

import re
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
_OTHER_SCRIPTS = {
    ("Комитет разошёлся без голосования.", "Базальт образуется при быстром остывании лавы."): "\u0400-\u04ff",
    ("انتهى اجتماع اللجنة دون تصويت.", "يتكون البازلت عندما تبرد الحمم بسرعة."): "\u0600-\u06ff",
    ("Η επιτροπή διέκοψε χωρίς ψηφοφορία.", "Ο βασάλτης σχηματίζεται όταν η λάβα ψύχεται."): "\u0370-\u03ff",
    ("समिति बिना मतदान के उठ गई।", "लावा के जल्दी ठंडा होने पर बेसाल्ट बनता है।"): "\u0900-\u097f",
    ("委员会没有表决就散会了。", "熔岩迅速冷却时形成玄武岩。"): "\u3040-\u30ff\u4e00-\u9fff",
    ("위원회는 표결 없이 산회했다.", "용암이 빨리 식으면 현무암이 된다."): "\uac00-\ud7af",
}
"""The first two of those in other scripts, with the letters of each."""
_BLIND = 0.25
_vectors: "WeakKeyDictionary[Embedder, Any]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Meaning:
    embedder: str
    vector: Sequence[float]
    unrelated: float
    """The cosine of a text that has nothing to do with it. 1 if cosines cannot tell."""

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
    script = next((each for each, letters in _OTHER_SCRIPTS.items() if _mostly(letters, text)), None)
    try:
        if embedder not in _vectors:
            _vectors[embedder] = {None: np.asarray(embedder.embed(_UNRELATED, "document"), np.float32)}
        known = _vectors[embedder]
        if script and script not in known:
            known[script] = np.asarray(embedder.embed(script, "document"), np.float32)
    except Unavailable as error:
        log_failure("similarity not calibrated", error)
        return Meaning(embedder.name, values, 0)
    unrelated = float(np.median(known[None] @ vector))
    # An embedder that does not know a script finds all texts in it alike.
    is_blind = script and known[script][0] @ known[script][1] > unrelated + _BLIND
    return Meaning(embedder.name, values, 1 if is_blind else unrelated)


def _mostly(letters: str, text: str) -> bool:
    return not text.isascii() and 2 * len(re.findall(f"[{letters}]", text)) > sum(map(str.isalpha, text))
