"""The deployed Embedder: Vertex AI, at a size that Firestore can index."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from corememory.adapters.silence import Watch
from corememory.adapters.vertex import Vertex
from corememory.base.errors import Unavailable
from corememory.ports.embedder import Purpose, someone_waits
from corememory.ports.model import ModelError

DIMENSIONS = 768
TIMEOUT = 15
PARALLEL_REQUESTS = 8
_TASK_TYPES = {"document": "RETRIEVAL_DOCUMENT", "query": "RETRIEVAL_QUERY"}


class VertexEmbedder:
    """Sends one text a request: Gemini's embedding models refuse a list, or merge it into one vector."""

    def __init__(self, name: str, project: str, location: str, url: str = "") -> None:
        self.name = f"vertex:{name}"
        self._model = name
        self._vertex = Vertex(project, location, TIMEOUT, url)
        self._watch = Watch(f"The embedder {self.name}", PARALLEL_REQUESTS)

    def embed(self, texts: Sequence[str], purpose: Purpose) -> list[list[float]]:
        distinct = list(dict.fromkeys(texts))
        ask = partial(self._embed_one, purpose=purpose)
        found = self._watch.map(ask, distinct, patient=not someone_waits.get()) if distinct else []
        vectors = dict(zip(distinct, found, strict=True))
        return [vectors[text] for text in texts]

    def _embed_one(self, text: str, purpose: Purpose) -> list[float]:
        config: Any = {"task_type": _TASK_TYPES[purpose], "output_dimensionality": DIMENSIONS}
        try:
            with self._vertex.models() as models:
                # Vertex AI refuses an empty text, which would hold up every vector behind it.
                response = models.embed_content(
                    model=self._model, contents=text.strip() or ".", config=config
                )
        except ModelError as error:
            raise Unavailable(f"The embedder {self.name} failed: {error}") from None
        vectors = [embedding.values or [] for embedding in response.embeddings or []]
        if len(vectors) != 1 or len(vectors[0]) != DIMENSIONS or not 0 < math.hypot(*vectors[0]) < math.inf:
            raise Unavailable(f"The embedder {self.name} did not return one vector of {DIMENSIONS} numbers.")
        length = math.hypot(*vectors[0])  # Shortened vectors do not come normalised.
        return [value / length for value in vectors[0]]
