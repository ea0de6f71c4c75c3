"""What a release let a program name must stay. Never regenerate a file in `surfaces/`; add the next."""

import gzip
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.emulators import clean_env

FOLDER = Path(__file__).parent
RELEASES = sorted((FOLDER / "surfaces").glob("*.txt.gz"))


@pytest.fixture(scope="module")
def today():
    """In a process of its own, since loading the functions changes how this one logs."""
    command = [sys.executable, "-m", "tests.compatibility.surface"]
    printed = subprocess.run(command, capture_output=True, text=True, cwd=FOLDER.parents[1], env=clean_env())
    assert printed.returncode == 0, printed.stderr
    return set(printed.stdout.splitlines())


def breaks(released, today):
    """An argument may stop being required, but none of a released shape may start."""
    gone = {line for line in released - today if not (line.startswith("argument") and " has " in line)}
    required = (line for line in today - released if line.startswith("argument") and " has " in line)
    return sorted(gone | {line for line in required if f"{line.partition(' has ')[0]} is object" in released})


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name.partition(".")[0])
def test_nothing_of_a_released_surface_is_gone(release, today):
    released = set(gzip.decompress(release.read_bytes()).decode().splitlines())
    assert breaks(released, today) == []
    kinds = {"operation", "argument", "result", "tool", "flag", "setting", "route", "method", "function"}
    assert kinds <= {line.split()[0] for line in released}


def test_a_lost_name_or_a_newly_required_argument_is_a_break(today):
    for line in ("result get_memory.memory.content", "tool memory_search", "flag import --dry-run"):
        assert breaks(today, today - {line}) == [line]
    assert breaks(today, today | {"argument create_memory has title"}) == ["argument create_memory has title"]
