"""Whether a small upload that unpacks to the limits is answered within a function's time and memory."""

import argparse
import multiprocessing
import resource
import signal
import sys
import time

from benchmarks.awkward.bombs import BOMBS
from benchmarks.awkward.files import read_file
from corememory.transfer.formats.items import Unreadable
from corememory.transfer.uploads.receiving import READ_SECONDS

MOST_STEP = 20
"""Seconds between two looks at the clock. With `READ_SECONDS`, that is within Firebase Hosting's 60."""
MOST_MB = 1024


def measure(name: str, data: bytes, seconds: int) -> None:
    # The cap is above what passes, since a reader may take a failed allocation for a damaged file.
    resource.setrlimit(resource.RLIMIT_AS, (3 * MOST_MB * 2**20,) * 2)
    signal.setitimer(signal.ITIMER_PROF, seconds + 2 * MOST_STEP)
    started = last = time.process_time()
    step = 0.0

    def tick() -> None:
        nonlocal last, step
        now = time.process_time()
        step, last = max(step, now - last), now
        if now - started > seconds:
            raise Unreadable("It takes too long.")

    report = read_file("a.pdf" if data.startswith(b"%PDF") else "a.zip", data, tick)
    step = max(step, time.process_time() - last)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (2**20 if sys.platform == "darwin" else 1024)
    answer = report.refusals[0].cause[:70] if report.refusals else f"{report.total:,} records"
    print(f"{name:32}{len(data) // 1024:6,} KB{step:7.1f} s{peak:7,} MB  {answer}", flush=True)
    sys.exit(step > MOST_STEP or peak > MOST_MB)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="is not needed")
    parser.add_argument("--only", default="", help="the cases that have these words in their names")
    parser.add_argument("--seconds", type=int, default=READ_SECONDS, help="when the reading is given up")
    arguments = parser.parse_args()
    names = [name for name in BOMBS if arguments.only in name]
    print(f"{'Case':32}{'Upload':>9}{'Step':>9}{'Peak':>10}  Answer", flush=True)
    failed = 0
    for name in names:
        given = (name, BOMBS[name](), arguments.seconds)
        child = multiprocessing.get_context("forkserver").Process(target=measure, args=given)
        child.start()
        child.join()
        if child.exitcode:
            failed += 1
            print(f"  FAILED {name}: exit code {child.exitcode}", flush=True)
    print(f"\n{len(names)} cases, of which {failed} failed.")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
