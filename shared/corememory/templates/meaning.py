"""The semantic signal, on a scale that is the same for every embedder.

Embedders differ in what cosine unrelated texts get. So vectors are centred on the mean of the built-in sample
notes, and cosines are scaled so that the average sample scores 1 with its own template and 0 with the others.
A classifier, fitted on the same samples, tells the built-in templates apart, and from plain notes.
"""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from corememory.base.shapes import Row
from corememory.base.text import stable_hash
from corememory.templates.classifier import fit, predict
from corememory.templates.learning import SKETCH_BITS
from corememory.templates.library import PLAIN

Vectors = NDArray[np.float32]
MIN_CONTRAST = 0.02
"""Below this, the embedder cannot tell the samples of one template from those of another."""


class BuiltinVectors(Row):
    """Where the built-in templates and the kinds of plain note lie in one embedder's space."""

    embedder: str
    ids: list[str]
    means: str
    centre: str
    weights: str
    """The classifier's, with a row for each of `ids`."""
    near: float
    far: float
    described: float
    """Like `near`, for a template that has only its description to go by."""


def pack(vectors: ArrayLike) -> str:
    return base64.b64encode(np.asarray(vectors, dtype="<f2").tobytes()).decode()


def unpack(packed: str) -> Vectors:
    return np.frombuffer(base64.b64decode(packed), dtype="<f2").astype(np.float32)


def pack_mean(vectors: Sequence[Sequence[float]]) -> str:
    return pack(np.mean(vectors, axis=0))


def fit_builtin_vectors(embedder: str, samples: Mapping[str, Sequence[Sequence[float]]]) -> BuiltinVectors:
    """Of a template's samples, the first is its description."""
    groups = [np.asarray(vectors, dtype=np.float32) for vectors in samples.values()]
    centre = np.concatenate(groups).mean(axis=0)
    means = np.stack([group.mean(axis=0) for group in groups])
    near, far, described = [], [], []
    for number, (id, group) in enumerate(zip(samples, groups, strict=True)):
        notes = _directions(group, centre)
        the_rest = (group.sum(axis=0) - group) / (len(group) - 1)
        near += list((notes * _directions(the_rest, centre)).sum(axis=1))
        far += list((notes @ _directions(np.delete(means, number, axis=0), centre).T).mean(axis=1))
        described += [] if id.startswith(PLAIN) else list(notes[1:] @ notes[0])
    classes = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    return BuiltinVectors(
        embedder=embedder,
        ids=list(samples),
        means=pack(means),
        centre=pack(centre),
        weights=pack(fit(_directions(np.concatenate(groups), centre), classes)),
        near=float(np.mean(near)),
        far=float(np.mean(far)),
        described=float(np.mean(described)),
    )


@dataclass(frozen=True)
class Meaning:
    closeness: Mapping[str, float]
    """By the id of a template or of a kind of plain note."""
    chances: Mapping[str, float]
    """By the id of a built-in template, and under `PLAIN` for all the kinds of plain note. They sum to 1."""
    sketch: str


class UserVectors:
    """The built-in vectors with one user's templates added."""

    def __init__(
        self, builtin: BuiltinVectors, own: Mapping[str, str], unsampled: Container[str] = ()
    ) -> None:
        self._builtin_vectors, self._centre = builtin, unpack(builtin.centre)
        self._weights = unpack(builtin.weights).reshape(len(builtin.ids), -1)
        self._ids = [*builtin.ids, *own]
        means = np.concatenate([unpack(packed) for packed in (builtin.means, *own.values())])
        self._directions = _directions(means.reshape(len(self._ids), -1), self._centre)
        typical = [
            (builtin.near + builtin.described) / 2 if id in unsampled else builtin.near for id in self._ids
        ]
        self._contrasts = np.array(typical) - builtin.far

    def locate(self, vector: Sequence[float]) -> Meaning | None:
        if self._contrasts.min() < MIN_CONTRAST:
            return None
        note = _directions(np.asarray(vector, dtype=np.float32), self._centre)
        # einsum stays on one thread, where BLAS would wake a pool for these small products.
        closeness = (np.einsum("ij,j", self._directions, note) - self._builtin_vectors.far) / self._contrasts
        sides = np.packbits(np.einsum("ij,j", _planes(len(note)), note) > 0)
        sketch = stable_hash(self._builtin_vectors.embedder)[:2] + sides.tobytes().hex()
        return Meaning(dict(zip(self._ids, closeness.tolist(), strict=True)), self._chances(note), sketch)

    def _chances(self, note: Vectors) -> dict[str, float]:
        """Plain notes are too varied for one linear class, so each kind is a class and they are added up."""
        chances: dict[str, float] = defaultdict(float)
        for id, chance in zip(self._builtin_vectors.ids, predict(self._weights, note), strict=True):
            chances[PLAIN if id.startswith(PLAIN) else id] += chance
        return dict(chances)


def _directions(vectors: Vectors, centre: Vectors) -> Vectors:
    moved = vectors - centre
    directions: Vectors = moved / np.maximum(np.linalg.norm(moved, axis=-1, keepdims=True), 1e-9)
    return directions


@cache
def _planes(dimensions: int) -> Vectors:
    """From a hash and not from numpy's generator, whose numbers may change with its version."""
    noise = np.frombuffer(hashlib.shake_128(b"planes").digest(SKETCH_BITS * dimensions), dtype=np.uint8)
    return (noise.astype(np.float32) - np.float32(127.5)).reshape(SKETCH_BITS, dimensions)
