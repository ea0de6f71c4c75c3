"""The CPU time of importing `main.py`, against that of the SDK modules that any such function imports."""

import resource
import statistics
import subprocess
import sys

from benchmarks.harness import parser
from scripts.tools import ROOT

SDK = "import firebase_functions.firestore_fn, firebase_functions.https_fn"
OURS = "import main"
LOADED = (
    "import main, corememory.functions.calling, corememory.wiring, corememory.adapters.firestore_store\n"
    "corememory.api.table.table()"
)
"""What the first call of a callable has imported by the time that it answers."""
RUNS = 7
TARGET = 1.3


def cpu_seconds(code: str) -> float:
    """User and system time of a new interpreter that runs the code."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-E", "-c", code], cwd=ROOT, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser(__doc__).parse_args()
    cpu_seconds(LOADED)  # Writes the bytecode, which `-E` keeps the environment from forbidding.
    runs = [[cpu_seconds(code) for code in (SDK, OURS, LOADED)] for _ in range(RUNS)]
    sdk, ours, loaded = (statistics.median(times) for times in zip(*runs, strict=True))
    print(f"Cold import, median CPU time of {RUNS} alternating runs: SDK {sdk:.3f} s, main.py {ours:.3f} s")
    print(f"Ratio {ours / sdk:.2f} (target: at most {TARGET})")
    print(f"With the library, which the first request imports: {loaded:.3f} s")


if __name__ == "__main__":
    main()
