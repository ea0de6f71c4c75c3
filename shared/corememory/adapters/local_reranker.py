"""The optional reranker: the ms-marco-MiniLM-L6-v2 cross-encoder, run from its published weights."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from corememory.adapters.local_files import Lazy, ModelFiles
from corememory.base.text import whole_characters

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Matrix: TypeAlias = "NDArray[np.float32]"
REPOSITORY = "cross-encoder/ms-marco-MiniLM-L6-v2"
REVISION = "233902d25c440f23af6f7d6e94d2946bac0bee0a"
MAX_TOKENS = 256


class LocalReranker:
    """`folder` holds a BERT cross-encoder: `config.json`, `tokenizer.json` and `model.safetensors`."""

    def __init__(self, folder: str | None = None) -> None:
        files = ModelFiles(REPOSITORY, REVISION, folder)
        self._model = Lazy(lambda: _CrossEncoder(files), "reranker", files)

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        return [self._model.get().score(query, text) for text in texts]


class _CrossEncoder:
    """BERT's forward pass in NumPy, which spares an optional feature a dependency on PyTorch."""

    def __init__(self, files: ModelFiles) -> None:
        from safetensors.numpy import load_file

        config = json.loads(files.find("config.json").read_bytes())
        self._layers: int = config["num_hidden_layers"]
        self._heads: int = config["num_attention_heads"]
        self._epsilon: float = config["layer_norm_eps"]
        self._tokenizer = files.tokenizer(MAX_TOKENS)
        weights = load_file(files.find("model.safetensors"))
        self._weights: dict[str, Matrix] = {name.removeprefix("bert."): w for name, w in weights.items()}
        self.score("", "")  # Weights of another architecture fail here, where the error carries advice.

    def score(self, query: str, text: str) -> float:
        import numpy as np

        pair = self._tokenizer.encode((whole_characters(query), whole_characters(text)))
        states = self._normalise(
            "embeddings.LayerNorm",
            self._weights["embeddings.word_embeddings.weight"][pair.ids]
            + self._weights["embeddings.token_type_embeddings.weight"][pair.type_ids]
            + self._weights["embeddings.position_embeddings.weight"][: len(pair)],
        )
        for number in range(self._layers):
            states = self._layer(f"encoder.layer.{number}", states)
        return float(self._dense("classifier", np.tanh(self._dense("pooler.dense", states[:1])))[0, 0])

    def _layer(self, name: str, states: Matrix) -> Matrix:
        import numpy as np

        queries, keys, values = (
            self._dense(f"{name}.attention.self.{part}", states)
            .reshape(len(states), self._heads, -1)
            .swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        affinity = queries @ keys.swapaxes(1, 2) / queries.shape[-1] ** 0.5
        attention = np.exp(affinity - affinity.max(axis=-1, keepdims=True))
        attention /= attention.sum(axis=-1, keepdims=True)
        attended = (attention @ values).swapaxes(0, 1).reshape(states.shape)
        states = self._residual(f"{name}.attention.output", attended, states)
        wide = self._dense(f"{name}.intermediate.dense", states)
        gelu = 0.5 * wide * (1 + np.tanh(0.7978845608 * wide * (1 + 0.044715 * wide * wide)))
        return self._residual(f"{name}.output", gelu, states)

    def _residual(self, name: str, update: Matrix, states: Matrix) -> Matrix:
        return self._normalise(f"{name}.LayerNorm", states + self._dense(f"{name}.dense", update))

    def _dense(self, name: str, states: Matrix) -> Matrix:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalise(self, name: str, states: Matrix) -> Matrix:
        spread = (states.var(axis=-1, keepdims=True) + self._epsilon) ** 0.5
        standard: Matrix = (states - states.mean(axis=-1, keepdims=True)) / spread
        return standard * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
