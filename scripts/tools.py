"""Finds and installs the programs that the emulators and the tests need beside Python.

`python -m scripts.tools` installs what it can, under `.tools/` and in two `node_modules` folders.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT / ".tools"
NODE_PROJECT = ROOT / "tests"
NODE_MODULES = NODE_PROJECT / "node_modules"
TYPESCRIPT_CLIENT = ROOT / "clients/typescript"
FRAMEWORKS = {
    lock.parent.name: lock
    for name in ("requirements.txt", "package-lock.json")
    for lock in sorted(ROOT.glob(f"tests/clients/frameworks/*/{name}"))
}
"""The lock file of each agent framework. Their pins differ, so each has an environment of its own."""
OFFLINE = {
    "CI": "true",
    "NO_UPDATE_NOTIFIER": "1",
    "NO_GCE_CHECK": "true",
    "METADATA_SERVER_DETECTION": "none",
    "ORT_DISABLE_TELEMETRY": "1",
    "CHECKPOINT_DISABLE": "1",
}
"""Without these, Google's libraries probe the metadata address and the tools look for updates."""


class Missing(Exception):
    """A program is not on this machine. The message says how to get it."""


def node() -> Path:
    program = shutil.which("node")
    if program is None or not (NODE_MODULES / ".package-lock.json").exists():
        raise Missing("Node.js packages are missing: install Node.js 20 or later, and run `make tools`")
    return Path(program)


def firebase_cli() -> list[str]:
    return [str(node()), str(NODE_MODULES / "firebase-tools/lib/bin/firebase.js")]


def java() -> Path:
    home = os.environ.get("JAVA_HOME")
    for candidate in (TOOLS / "java/bin/java", home and Path(home, "bin/java"), shutil.which("java")):
        if candidate and Path(candidate).is_file():
            banner = subprocess.run([candidate, "-version"], capture_output=True, text=True).stderr
            if (version := re.search(r'version "(\d+)', banner)) and int(version[1]) >= 21:
                return Path(candidate)
    raise Missing("Java 21 is missing: install it, or install micromamba and run `make tools`")


def firestore_jar() -> Path:
    """Google's emulator, as the Firebase CLI downloads it or as gcloud ships it."""
    cache = Path(os.environ.get("FIREBASE_EMULATORS_PATH") or Path.home() / ".cache/firebase/emulators")
    candidates = sorted(cache.glob("cloud-firestore-emulator-*.jar"), key=os.path.getmtime, reverse=True)
    if gcloud := shutil.which("gcloud"):
        sdk = Path(gcloud).resolve().parents[1]
        candidates += sdk.glob("platform/cloud-firestore-emulator/cloud-firestore-emulator.jar")
    if not candidates:
        raise Missing("The Firestore emulator is missing: `make tools` downloads it from Google")
    return candidates[0]


def chromium() -> Path:
    for name in (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"):
        if program := name and shutil.which(name):
            return Path(program)
    raise Missing("Chromium is missing: install it, or set CHROMIUM to a Chrome binary")


def terraform() -> Path:
    """Terraform, beside a `plugins` folder that holds the Google provider."""
    program = TOOLS / "terraform/bin/terraform"
    if not program.exists():
        raise Missing("Terraform is missing: install micromamba, and run `make tools`")
    return program


def nginx() -> Path:
    for candidate in (TOOLS / "nginx/sbin/nginx", shutil.which("nginx"), "/usr/sbin/nginx"):
        if candidate and Path(candidate).is_file():
            return Path(candidate)
    raise Missing("nginx is missing: install it, or install micromamba and run `make tools`")


def typescript() -> Path:
    """The folder that has `tsc` and `biome`."""
    if shutil.which("node") is None or not (TYPESCRIPT_CLIENT / "node_modules/.package-lock.json").exists():
        raise Missing("TypeScript is missing: install Node.js 20 or later, and run `make tools`")
    return TYPESCRIPT_CLIENT / "node_modules/.bin"


def framework(name: str) -> Path:
    """A framework's environment. Once whole, it holds a copy of the lock file that it was made from."""
    made_from = TOOLS / name / "installed.lock"
    if not made_from.exists() or made_from.read_bytes() != FRAMEWORKS[name].read_bytes():
        raise Missing(f"The environment of {name} is missing or out of date: run `make tools`")
    return TOOLS / name


def _run(*command: str | Path, cwd: Path = NODE_PROJECT) -> bool:
    print("+", *command, flush=True)
    return not subprocess.run(command, cwd=cwd, env=os.environ | OFFLINE, stdin=subprocess.DEVNULL).returncode


def _from_conda_forge(folder: str, *packages: str) -> None:
    if conda := shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda"):
        _run(
            conda,
            "create",
            "-qy",
            "-p",
            TOOLS / folder,
            "--override-channels",
            "-c",
            "conda-forge",
            *packages,
        )


def _lacks(find: Callable[[], object]) -> Missing | None:
    try:
        find()
    except Missing as missing:
        return missing
    return None


def install_node_packages(project: Path) -> None:
    installed, lock = project / "node_modules/.package-lock.json", project / "package-lock.json"
    if shutil.which("npm") and (not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime):
        _run("npm", "ci", "--loglevel=error", cwd=project)


def install_frameworks() -> None:
    for name, lock in FRAMEWORKS.items():
        if _lacks(partial(framework, name)) and _install_framework(lock, TOOLS / name):
            shutil.copy(lock, TOOLS / name / "installed.lock")


def _install_framework(lock: Path, folder: Path) -> bool:
    shutil.rmtree(folder, ignore_errors=True)
    if lock.name == "requirements.txt":
        uv = [sys.executable, "-m", "uv", "--quiet"]
        made = _run(*uv, "venv", "--python", sys.executable, folder)
        return made and _run(*uv, "pip", "sync", "--python", folder, lock)
    folder.mkdir(parents=True)
    for file in (lock, lock.with_name("package.json"), lock.with_name(".npmrc")):
        shutil.copy(file, folder)
    # Genkit's optional packages bring in Firebase and Google Cloud's telemetry.
    return bool(shutil.which("npm")) and _run("npm", "ci", "--omit=optional", "--loglevel=error", cwd=folder)


def install_emulators() -> None:
    install_node_packages(NODE_PROJECT)
    if _lacks(java):
        _from_conda_forge("java", "openjdk=21")
    if _lacks(firestore_jar) and not _lacks(node):
        _run(*firebase_cli(), "setup:emulators:firestore")


def report() -> None:
    needed_by: dict[Callable[[], object], str] = {
        node: "the Emulator Suite, the JavaScript clients and packing",
        java: "Firestore and the Emulator Suite",
        firestore_jar: "Firestore and the Emulator Suite",
        chromium: "the web pages",
        terraform: "Terraform",
        nginx: "the manual's proxy",
        typescript: "the TypeScript client",
        **{partial(framework, name): f"the adapter for {name}" for name in FRAMEWORKS},
    }
    for find, tests in needed_by.items():
        if missing := _lacks(find):
            print(f"{'!' * 100}\nSKIPPED: the tests of {tests}.\n{missing}.\n{'!' * 100}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--report", action="store_true", help="install nothing, and say what is missing")
    if not parser.parse_args().report:
        install_emulators()
        install_node_packages(TYPESCRIPT_CLIENT)
        install_frameworks()
        if _lacks(terraform):
            _from_conda_forge("terraform", "terraform", "terraform-provider-google")
        if _lacks(nginx):
            _from_conda_forge("nginx", "nginx")
    report()


if __name__ == "__main__":
    main()
