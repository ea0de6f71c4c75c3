"""What the benchmarks share: a fresh deployment on either store, loading, counting and timing."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from corememory import CoreMemory
from corememory.base.slices import slices
from corememory.ports.embedder import Embedder, Purpose
from scripts.emulators import run_firestore
from scripts.tools import OFFLINE

os.environ.update(OFFLINE)


def parser(description: str | None) -> argparse.ArgumentParser:
    """A parser that has `--data`, the folder of the public data sets."""
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("--data", type=Path, required=True, help="the folder of the data sets")
    return arguments


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def notes(data: Path, count: int, start: int = 0) -> list[dict[str, Any]]:
    """HappyDB's notes, repeated under new ids if more are needed than it has."""
    rows = read_jsonl(data / "happydb.jsonl")
    return [rows[n % len(rows)] | {"id": f"n{n}"} for n in range(start, start + count)]


@contextmanager
def deployment(store: Literal["sqlite", "firestore"] = "sqlite", **settings: Any) -> Iterator[CoreMemory]:
    """An empty deployment with no background threads. Firestore is the emulator, started if none is named."""
    with ExitStack() as stack:
        if store == "sqlite":
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            memory = CoreMemory.local(folder, background=False, **settings)
        else:
            if "FIRESTORE_EMULATOR_HOST" not in os.environ:
                os.environ["FIRESTORE_EMULATOR_HOST"] = stack.enter_context(run_firestore())
                stack.callback(os.environ.pop, "FIRESTORE_EMULATOR_HOST")
            memory = CoreMemory.firestore(f"demo-{uuid.uuid4().hex[:20]}", background=False, **settings)
        yield stack.enter_context(memory)


@contextmanager
def served(folder: str, embedder: str = "local") -> Iterator[tuple[str, int]]:
    """`corememory serve` on a data folder, with no rate limit: its URL and its process id."""
    command = [sys.executable, "-m", "corememory", "serve", "--port", "0", "--data", folder]
    env = os.environ | {"COREMEMORY_REQUESTS_PER_MINUTE": "0", "COREMEMORY_EMBEDDER": embedder}
    with (
        Path(folder, "server.log").open("w") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True, env=env) as server,
    ):
        try:
            assert server.stdout is not None
            yield server.stdout.readline().split()[-1], server.pid
        finally:
            server.terminate()
            print(
                *(line for line in Path(log.name).read_text().splitlines() if '"ERROR"' in line),
                sep="\n",
                end="",
            )


def load(memory: CoreMemory, uid: str, memories: Sequence[dict[str, Any]], settle: bool = True) -> None:
    """Write memories through `create_memories`, and finish the work that follows."""
    for some in slices(memories, 500):
        results = memory.user(uid).call("create_memories", {"memories": list(some)})
        if errors := [result.error for result in results["results"] if result.error]:
            raise SystemExit(f"{len(errors)} memories were refused. The first: {errors[0].message}")
    if settle:
        memory.settle(uid)


class ConstantEmbedder:
    """For measures that do not depend on what the vectors hold."""

    name = "constant"

    def embed(self, texts: Sequence[str], purpose: Purpose) -> list[list[float]]:
        return [[1.0, 0.0] for _ in texts]


class RememberingEmbedder:
    """Embeds each distinct text once, to load repeated notes quickly."""

    def __init__(self, embedder: Embedder) -> None:
        self.name, self._embedder = embedder.name, embedder
        self._known: dict[str, list[float]] = {}

    def embed(self, texts: Sequence[str], purpose: Purpose) -> list[list[float]]:
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            self._known |= zip(new, self._embedder.embed(new, purpose), strict=True)
        return [self._known[text] for text in texts]


@dataclass
class Cost:
    reads: int = 0
    writes: int = 0


@contextmanager
def billed(memory: CoreMemory) -> Iterator[Cost]:
    """The reads and writes that Firestore would bill for the block, with count and vector scans."""
    from corememory.adapters.firestore_store import FirestoreStore

    store = memory.services.store
    assert isinstance(store, FirestoreStore)
    store.usage.count_scans = True
    cost, reads, writes = Cost(), store.usage.reads, store.usage.writes
    yield cost
    cost.reads, cost.writes = store.usage.reads - reads, store.usage.writes - writes


def timed(calls: Iterable[Callable[[], object]]) -> list[float]:
    """The milliseconds that each call takes."""
    times = []
    for call in calls:
        started = time.perf_counter()
        call()
        times.append((time.perf_counter() - started) * 1000)
    return times


def percentile(values: Sequence[float], percent: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[percent - 1]
