"""Builds the Python client's wheel and the TypeScript client's tarball into `clients/dist/`."""

import shutil
import subprocess
import sys
from pathlib import Path

from scripts import tools


def build_python(clients: Path) -> None:
    build = [sys.executable, "-m", "uv", "--quiet", "build", "--wheel", "--out-dir", "dist", "python"]
    subprocess.run(build, cwd=clients, check=True)


def build_typescript(clients: Path) -> None:
    (clients / "dist").mkdir(exist_ok=True)
    shutil.rmtree(clients / "typescript/dist", ignore_errors=True)
    for step in (["run", "build"], ["pack", "--pack-destination", "../dist"]):
        subprocess.run(["npm", "--loglevel=error", *step], cwd=clients / "typescript", check=True)


def main() -> None:
    clients = tools.ROOT / "clients"
    shutil.rmtree(clients / "dist", ignore_errors=True)
    build_python(clients)
    tools.install_node_packages(tools.TYPESCRIPT_CLIENT)
    try:
        tools.typescript()
        build_typescript(clients)
    except tools.Missing as missing:
        print(f"SKIPPED: the TypeScript client. {missing}.", file=sys.stderr)
    print("Built:", *sorted(clients.glob("dist/corememory*")), sep="\n  ")


if __name__ == "__main__":
    main()
