"""How long the Python client takes to import, installed from its wheel beside `langchain-mcp-adapters`."""

import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import parser
from scripts.build_clients import build_python
from scripts.tools import FRAMEWORKS, ROOT

OURS = "import corememory_client"
DEPENDENCIES = "import httpx; from pydantic import BaseModel"
RUNS = 15
TARGET = 0.5


def install(folder: Path) -> Path:
    shutil.copytree(ROOT / "clients/python", folder / "python")
    build_python(folder)
    wanted = [*map(str, folder.glob("dist/*.whl")), "langchain-mcp-adapters"]
    pinned = ["--python", ".venv", "--constraints", str(FRAMEWORKS["langgraph"])]
    for step in (["venv", "--python", sys.executable], ["pip", "install", *pinned, *wanted]):
        subprocess.run([sys.executable, "-m", "uv", "--quiet", *step], cwd=folder, check=True)
    return folder / ".venv/bin/python"


def seconds(python: Path, code: str) -> float:
    """By the clock, in a new interpreter, whose own start is not counted."""
    timed = f"import time; start = time.perf_counter(); {code}; print(time.perf_counter() - start)"
    return float(subprocess.run([python, "-I", "-c", timed], check=True, capture_output=True).stdout)


def main() -> None:
    parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        python = install(Path(folder))
        seconds(python, f"{OURS}, langchain_mcp_adapters.client")  # Writes the bytecode.
        runs = [[seconds(python, code) for code in (OURS, DEPENDENCIES)] for _ in range(RUNS)]
    ours, dependencies = zip(*runs, strict=True)
    print(f"{OURS}, median of {RUNS} runs: {statistics.median(ours):.3f} s (target: under {TARGET})")
    print(f"Slowest run: {max(ours):.3f} s. Its dependencies alone: {statistics.median(dependencies):.3f} s")


if __name__ == "__main__":
    main()
