"""Runs each benchmark in a process of its own. docs/benchmarks.md has the figures and the data's form."""

import subprocess
import sys

from benchmarks import harness

RUNS: dict[str, list[list[str]]] = {
    "recount": [[]],
    "facts": [[]],
    "claims": [[]],
    "lives": [[]],
    "interests": [[]],
    "model_calls": [[]],
    "locomo": [[], *(["--conversation", "conv-30", "--store", store] for store in ("sqlite", "firestore"))],
    "longmemeval": [[]],
    "search_cost": [[]],
    "templates": [[]],
    "importing": [[]],
    "operation_counts": [[]],
    "spaces": [[]],
    "console": [[]],
    "cold_import": [[]],
    "client_import": [[]],
    "scale": [[]],
    "faults": [[]],
    "promises": [[]],
    "fuzz": [[]],
    "awkward_input": [[]],
    "awkward_uploads": [[]],
}


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these: {', '.join(RUNS)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - RUNS.keys():
        parser.error(f"there is no benchmark {unknown.pop()}")
    failed = []
    for name in arguments.names or RUNS:
        for extra in RUNS[name]:
            print(f"\n== {' '.join([name, *extra])}", flush=True)
            command = [sys.executable, "-m", f"benchmarks.{name}", "--data", str(arguments.data), *extra]
            failed += [name] if subprocess.run(command).returncode else []
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
