"""Checks what ruff and the main run of mypy cannot: the TypeScript client, the console and the adapters."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from scripts import tools

ADAPTERS = {"adk": ["adk"], "langgraph": ["langgraph", "langchain"], "openai_agents": ["openai_agents"]}
"""The Python modules that each environment serves."""


def python_types(name: str) -> bool:
    modules = [f"clients/python/corememory_client/frameworks/{module}.py" for module in ADAPTERS[name]]
    python, cache = tools.framework(name) / "bin/python", tools.ROOT / ".mypy_cache" / name
    return _passes(
        sys.executable, "-m", "mypy", "--python-executable", python, "--cache-dir", cache, *modules
    )


def script_style() -> bool:
    return _passes(tools.typescript() / "biome", "ci", "--colors=off", "--error-on-warnings")


def typescript_types(ai_sdk: str) -> bool:
    tools.node()
    paths = {
        "ai": tools.framework(ai_sdk) / "node_modules/ai",
        "genkit/*": tools.framework("genkit") / "node_modules/genkit/lib/*.d.ts",
        "firebase/*": tools.NODE_MODULES / "firebase/*",
    }
    options = {
        "noEmit": True,
        "module": "preserve",
        "paths": {name: [str(path)] for name, path in paths.items()},
    }
    with tempfile.TemporaryDirectory() as folder:
        config = {"extends": str(tools.TYPESCRIPT_CLIENT / "tsconfig.json"), "compilerOptions": options}
        Path(folder, "tsconfig.json").write_text(json.dumps(config))
        return _passes(tools.typescript() / "tsc", "--project", folder)


def _passes(*command: str | Path) -> bool:
    done = subprocess.run(command, cwd=tools.ROOT, capture_output=True, text=True)
    print(done.stdout + done.stderr, end="", flush=True)
    return done.returncode == 0


def _passes_or_is_skipped(check: Callable[[], bool]) -> bool:
    try:
        return check()
    except tools.Missing as missing:
        print(f"{'!' * 100}\nSKIPPED: a check of the clients.\n{missing}.\n{'!' * 100}", file=sys.stderr)
        return True


def main() -> None:
    for project in (tools.NODE_PROJECT, tools.TYPESCRIPT_CLIENT):
        tools.install_node_packages(project)
    tools.install_frameworks()
    checks: list[Callable[[], bool]] = [
        *(partial(python_types, name) for name in ADAPTERS),
        *(partial(typescript_types, name) for name in tools.FRAMEWORKS if name.startswith("ai_sdk")),
        script_style,
    ]
    with ThreadPoolExecutor(2) as pool:
        sys.exit(0 if all(list(pool.map(_passes_or_is_skipped, checks))) else 1)


if __name__ == "__main__":
    main()
