"""Copies of the project, and clean environments to install them in."""

import shutil
import subprocess
import sys

from scripts.tools import ROOT
from tests.support.emulators import clean_env

DISCOVER = """
from firebase_functions.private import serving
print(serving.functions_as_yaml(serving.get_functions()))
"""


def run(*command, cwd, env=None):
    """The standard output of a command that must succeed."""
    done = subprocess.run(command, cwd=cwd, env=clean_env() | (env or {}), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments, cwd):
    return run(sys.executable, "-m", "uv", "--quiet", *arguments, cwd=cwd)


def clean_install(folder, *arguments):
    """Install into a new environment, and return its `bin` folder."""
    uv("venv", "--python", sys.executable, "environment", cwd=folder)
    uv("pip", "install", "--python", "environment", *arguments, cwd=folder)
    return folder / "environment/bin"


def copy_project(target):
    """The working tree, less what was installed into it."""
    skip = shutil.ignore_patterns(
        "venv", "node_modules", "__pycache__", ".git", ".tools", ".*_cache", ".hypothesis"
    )
    return shutil.copytree(ROOT, target, ignore=skip)


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}
