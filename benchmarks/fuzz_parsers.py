"""Fuzzes our own parsers with atheris, each target in a process of its own. `make fuzz` runs it."""

import argparse
import re
import subprocess
import sys
import traceback
from pathlib import Path

FOLDER = Path(".tools/fuzzed")
"""Each target's corpus, which the next run goes on from, its log and its findings."""
NAMES = ("json", "notes", "mail", "calendar", "archives", "text")
_LIMITS = ("-max_len=8192", "-timeout=10", "-rss_limit_mb=1024")


def fuzz(name: str, seconds: int) -> None:
    """Never returns. An input is kept for each place that raises, and the search goes on."""
    import atheris

    with atheris.instrument_imports(include=["corememory"]):
        from benchmarks.awkward.parsers import EDGES, TARGETS

    corpus, findings, pieces = (FOLDER / name / part for part in ("corpus", "findings", "pieces"))
    escaped = ("".join(f"\\x{byte:02x}" for byte in edge.encode()) for edge in EDGES)
    pieces.write_text("".join(f'"{edge}"\n' for edge in escaped))
    for number, seed in enumerate(TARGETS[name].seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)

    def attempt(data: bytes) -> None:
        try:
            TARGETS[name].run(data)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            place = ([frame for frame in frames if "/corememory/" in frame.filename] or frames)[-1]
            kept = findings / f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
            if not kept.exists():
                kept.write_bytes(data)

    flags = [f"-max_total_time={seconds}", f"-artifact_prefix={findings}/", "-print_final_stats=1", *_LIMITS]
    atheris.Setup([sys.argv[0], *flags, f"-dict={pieces}", str(corpus)], attempt)
    atheris.Fuzz()


def passes(name: str, seconds: int) -> bool:
    corpus, findings, log = (FOLDER / name / part for part in ("corpus", "findings", "log"))
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    for earlier in findings.iterdir():
        earlier.replace(corpus / earlier.name)
    command = [sys.executable, "-m", "benchmarks.fuzz_parsers", name, "--seconds", str(seconds), "--here"]
    with log.open("wb") as output:
        failed = subprocess.run(command, stdout=output, stderr=output).returncode
    runs = re.search(rb"number_of_executed_units: (\d+)", log.read_bytes())
    found = sorted(findings.iterdir())
    print(f"{name:10}{int(runs[1]) if runs else 0:>10,} inputs, {len(found)} findings", flush=True)
    for path in [*found, log] if failed else found:
        print(f"  {path}", flush=True)
    return not (failed or found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these: {', '.join(NAMES)}")
    parser.add_argument("--seconds", type=int, default=180, help="for each target")
    parser.add_argument("--replay", type=Path, metavar="FINDING", help="show the traceback of a finding")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(NAMES):
        parser.error(f"there is no target {unknown.pop()}")
    if arguments.replay:
        from benchmarks.awkward.parsers import TARGETS

        TARGETS[arguments.replay.parents[1].name].run(arguments.replay.read_bytes())
    elif arguments.here:
        fuzz(arguments.names[0], arguments.seconds)
    else:
        results = [passes(name, arguments.seconds) for name in arguments.names or NAMES]
        sys.exit(not all(results))


if __name__ == "__main__":
    main()
