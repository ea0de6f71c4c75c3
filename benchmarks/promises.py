"""The promise tests at length: random writing operations, each killed after some commit and then repeated.

It prints each kind of broken promise with a seed that shows it. The walk itself is in tests/promises/walk.
"""

import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from benchmarks import harness
from corememory import wiring

OPERATIONS_EACH = 50
TWINNED = 4
"""One walk in so many has a twin, which doubles its cost."""


def one_walk(seed: int) -> tuple[Counter[str], int, str]:
    """The operations that were done, how many of them were killed, and what went wrong."""
    world = import_module("tests.support.world").World
    with ExitStack() as stack:
        folders = [
            Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(1 + (seed % TWINNED == 0))
        ]
        worlds = [world(wiring.local_services(folder, embedder="none"), folder) for folder in folders]
        for each in worlds:
            stack.callback(wiring.close, each.services)
        walk, fault = import_module("tests.promises.walk.walking").Walk(worlds[0], seed, *worlds[1:]), ""
        try:
            walk.run(OPERATIONS_EACH)
        except Exception as error:
            fault = f"{type(error).__name__}: {error} [seed {seed}]"
        return walk.done, walk.kills, fault


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--operations", type=int, default=100_000)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--processes", type=int, default=2)
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.operations // OPERATIONS_EACH)
    done, kills, faults, started = Counter[str](), 0, Counter[str](), time.monotonic()
    with ProcessPoolExecutor(arguments.processes) as pool:
        for operations, killed, fault in pool.map(one_walk, seeds):
            done, kills = done + operations, kills + killed
            if done.total() // 10_000 > (done.total() - operations.total()) // 10_000:
                print(f"{done.total():,} operations so far", flush=True)
            if fault:
                kind = " ".join(re.findall(r"[a-z_]{4,}", fault.partition(": ")[2])[:3])
                faults[kind] += 1
                if faults[kind] <= 3:
                    print(fault[:300], "…" * (len(fault) > 300), fault[300:][-130:], flush=True)
    print(
        f"{done.total():,} operations of {len(done)} kinds (the rarest {min(done.values())} times), "
        f"{kills:,} killed and repeated, in {time.monotonic() - started:.0f} s. "
        f"Broken promises: {dict(faults) or 'none'}"
    )
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
