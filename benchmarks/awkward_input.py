"""Whether ten times an awkward input costs at most 15 times the CPU, by each text path and import format."""

import argparse
import gc
import json
import logging
import multiprocessing
import resource
import signal
import sys
import time
import traceback
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

from benchmarks import harness
from benchmarks.awkward.files import STRUCTURES, WITH_TEXT, read_file
from benchmarks.awkward.operations import OPERATIONS, Account
from benchmarks.awkward.texts import TEXTS, Make
from corememory import CoreMemory, CoreMemoryError

MOST_RATIO = 15
FLOOR = 0.002
"""A shorter time counts as this, so a case whose larger input takes under 30 ms cannot fail by its ratio."""
ROUNDS = 4
"""A case that seems to fail is measured again, and the least time at each size counts."""
MEMORY = 1024**3
ORDINARY = "I live in Porto, and my sister Ana works at Acme. We met on 3 May 2024."


@dataclass(frozen=True)
class Case:
    path: str
    name: str
    size: int
    make: Callable[[int], Any]
    run: Callable[[Account, Any], object]


@dataclass(frozen=True)
class Result:
    small: float = 0
    large: float = 0
    failure: str = ""

    @property
    def ratio(self) -> float:
        return self.large / max(self.small, FLOOR)


def cases(texts: dict[str, Make]) -> Iterator[Case]:
    def read(file: str, _account: Account, content: str | bytes) -> object:
        return read_file(file, content)

    def filled(wrap: Callable[[str], object], make: Make, size: int) -> object:
        return wrap(make(size))

    for path, (size, run) in OPERATIONS.items():
        yield from (Case(path, name, size, make, run) for name, make in texts.items())
    for path, (file, size, wrap) in WITH_TEXT.items():
        for name, make in texts.items():
            yield Case(f"import {path}", name, size, partial(filled, wrap, make), partial(read, file))


def structures() -> Iterator[Case]:
    for title, (file, size, make) in STRUCTURES.items():
        format, _, name = title.partition(": ")
        run = partial(lambda file, _account, content: read_file(file, content), file)
        yield Case(f"import {format}: structure", name, size, make, run)


class Failures(logging.Handler):
    """The fold and the jobs log an exception and go on, which would pass for quick work."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.seen: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if "where" in json.loads(message := record.getMessage()):
            self.seen.append(message)


def cpu(case: Case, given: object, memory: CoreMemory, seconds: int) -> float:
    account = Account(memory, uuid.uuid4().hex)
    gc.collect()
    signal.setitimer(signal.ITIMER_PROF, seconds)  # Its signal ends the process, also within a call into C.
    started = time.thread_time()
    with suppress(CoreMemoryError):
        case.run(account, given)
    spent = time.thread_time() - started
    signal.setitimer(signal.ITIMER_PROF, 0)
    return spent


def measure(case: Case, memory: CoreMemory, seconds: int, rounds: int) -> Result:
    inputs = case.make(case.size // 10), case.make(case.size)
    result = Result(seconds, seconds)
    for _ in range(rounds):
        small, large = (cpu(case, given, memory, seconds) for given in inputs)
        result = Result(min(small, result.small), min(large, result.large))
        if result.ratio <= MOST_RATIO:
            break
    return result


def work(waiting: Sequence[Case], results: Connection, seconds: int, rounds: int) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    logging.getLogger("corememory").addHandler(failures := Failures())
    with harness.deployment(embedder="none") as memory:
        for case in waiting:
            try:
                result = measure(case, memory, seconds, rounds)
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                result = Result(failure=f"{type(error).__name__} in {place.name}, line {place.lineno}")
            results.send(Result(failure=failures.seen[0]) if failures.seen else result)
            failures.seen.clear()


def results_of(waiting: Sequence[Case], seconds: int, rounds: int) -> list[Result]:
    """From a child process, and from a new one after each case that ends it."""
    results: list[Result] = []
    while len(results) < len(waiting):
        ours, theirs = multiprocessing.Pipe(duplex=False)
        arguments = (waiting[len(results) :], theirs, seconds, rounds)
        child = multiprocessing.get_context("fork").Process(target=work, args=arguments)
        child.start()
        theirs.close()
        with ours, suppress(EOFError):
            while True:
                results.append(ours.recv())
        child.join()
        if len(results) < len(waiting):
            late = child.exitcode == -signal.SIGPROF
            results.append(Result(failure=f"over {seconds} s" if late else f"exit code {child.exitcode}"))
    return results


def warm_up() -> None:
    """Load what is loaded once. No operation may refuse an ordinary text, or its cases would be idle."""
    with harness.deployment(embedder="none") as memory:
        for case in cases({"ordinary": lambda size: ORDINARY}):
            case.run(Account(memory, uuid.uuid4().hex), case.make(case.size))
    gc.freeze()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="is not needed")
    parser.add_argument("--only", default="", help="the cases that have these words in `path / name`")
    parser.add_argument("--seconds", type=int, default=20, help="the most CPU time for one input")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    arguments = parser.parse_args()
    warm_up()
    paths: dict[str, list[Case]] = {}
    for case in (*cases(TEXTS), *structures()):
        if arguments.only in f"{case.path} / {case.name}":
            paths.setdefault(case.path, []).append(case)
    if not paths:
        parser.error("no case has those words")
    measured: list[tuple[Case, Result]] = []
    failed = 0
    print(f"{'Path':46}{'Worst ratio':42}Slowest")
    for path, waiting in paths.items():
        results = list(zip(waiting, results_of(waiting, arguments.seconds, arguments.rounds), strict=True))
        measured += results
        worst, steep = max(results, key=lambda each: each[1].ratio)
        slowest, slow = max(results, key=lambda each: each[1].large)
        print(f"{path:46}{steep.ratio:5.1f} {worst.name:36}{slow.large:5.2f} s {slowest.name}", flush=True)
        for case, result in results:
            if result.failure or result.ratio > MOST_RATIO:
                failed += 1
                times = f"{result.small:.3f} s, then {result.large:.3f} s: {result.ratio:.0f} times"
                print(f"  FAILED {case.name}: {result.failure or times}", flush=True)
    slowest, slow = max(measured, key=lambda each: each[1].large)
    quick = sum(not result.failure and result.large <= FLOOR * MOST_RATIO for _, result in measured)
    print(f"\n{len(measured):,} cases on {len(paths)} paths, of which {failed} failed.")
    print(f"{quick:,} took at most {FLOOR * MOST_RATIO * 1000:.0f} ms, which passes at any ratio.")
    print(f"The slowest took {slow.large:.2f} s: {slowest.path} / {slowest.name}, at {slowest.size:,}.")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
