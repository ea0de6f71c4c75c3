"""Exact nearest-neighbour search over matrices that mirror the `near` table in memory."""

import sqlite3
from collections import OrderedDict
from collections.abc import Sequence

import numpy as np

from corememory.base.forks import Lock

MAX_BYTES = 400_000_000
_BLOCK = 8192


class _Bucket:
    """The vectors of one length behind one prefix. Rows are appended as they appear and masked when gone."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.blocks: list[np.ndarray] = []
        self.seqs = np.empty(0, np.int64)
        self.gone = np.empty(0, bool)
        self.last = 0

    def catch_up(self, connection: sqlite3.Connection, prefix: bytes) -> None:
        cursor = connection.execute(
            "SELECT seq, vector FROM near JOIN vectors USING (doc) WHERE prefix = ? AND seq > ? ORDER BY seq",
            (prefix, self.last),
        )
        while batch := cursor.fetchmany(_BLOCK):
            self.last = batch[-1][0]
            rows = [row for row in batch if len(row[1]) == 4 * self.size]
            block = np.frombuffer(b"".join(row[1] for row in rows), np.float32).reshape(len(rows), self.size)
            if self.blocks and len(self.blocks[-1]) + len(block) <= _BLOCK:
                block = np.concatenate([self.blocks.pop(), block])
            self.blocks.append(block)
            self.seqs = np.concatenate([self.seqs, np.array([row[0] for row in rows], np.int64)])
            self.gone = np.concatenate([self.gone, np.zeros(len(rows), bool)])

    def best(self, connection: sqlite3.Connection, vector: np.ndarray, limit: int) -> list[tuple[int, float]]:
        if not self.blocks:
            return []
        # einsum sums each row by itself, so a score does not depend on which other rows are there.
        scores = np.concatenate([np.einsum("ij,j->i", block, vector) for block in self.blocks])
        wanted = limit
        while True:
            rows = np.flatnonzero(~self.gone)
            if len(rows) > wanted:
                rows = rows[scores[rows] >= np.partition(scores[rows], -wanted)[-wanted]]
            rows = rows[np.argsort(-scores[rows], kind="stable")][:wanted]
            seqs = self.seqs[rows].tolist()
            docs = dict(
                connection.execute(
                    "SELECT seq, doc FROM near WHERE seq IN (SELECT value FROM json_each(?))", (str(seqs),)
                )
            )
            self.gone[rows] = [seq not in docs for seq in seqs]
            if len(docs) >= limit or len(seqs) < wanted:
                found = zip(seqs, scores[rows].tolist(), strict=True)
                return [(docs[seq], score) for seq, score in found if seq in docs][:limit]
            wanted *= 2


class VectorCache:
    """Other processes write the same file, so each search reads the new rows and checks what it returns."""

    def __init__(self) -> None:
        self._buckets: OrderedDict[tuple[bytes, int], _Bucket] = OrderedDict()
        self._lock = Lock()

    def nearest(
        self, connection: sqlite3.Connection, prefix: bytes, vector: Sequence[float], limit: int
    ) -> list[tuple[int, float]]:
        """Row ids in `docs` with their dot products, best first."""
        key = (prefix, len(vector))
        with self._lock:
            bucket = self._buckets.pop(key, None)
            if bucket is None or 2 * bucket.gone.sum() > len(bucket.gone):
                bucket = _Bucket(len(vector))
            known = bucket.last
            bucket.catch_up(connection, prefix)
            if bucket.last:
                self._buckets[key] = bucket
            if bucket.last != known:
                self._trim()
            return bucket.best(connection, np.asarray(vector, np.float32), limit)

    def _trim(self) -> None:
        held = sum(4 * bucket.size * len(bucket.seqs) for bucket in self._buckets.values())
        while held > MAX_BYTES and len(self._buckets) > 1:
            _, oldest = self._buckets.popitem(last=False)
            held -= 4 * oldest.size * len(oldest.seqs)
