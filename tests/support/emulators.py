"""Google's emulators and other outside programs, for tests. Where one is missing, the test is skipped."""

import json
import os
import subprocess
import time
from contextlib import contextmanager

import pytest

from scripts import tools
from scripts.emulators import run_firestore


def need(find):
    """The path that a finder in `scripts.tools` gives."""
    try:
        return find()
    except tools.Missing as missing:
        pytest.skip(f"NOT TESTED. {missing}")


@contextmanager
def firestore_emulator():
    """Yields the host and port of a Firestore emulator: the one in the environment, or a new one."""
    if host := os.environ.get("FIRESTORE_EMULATOR_HOST"):
        yield host
        return
    need(tools.firestore_jar)
    need(tools.java)
    with run_firestore() as host:
        yield host


def clean_env():
    """This environment, less whatever would configure Core Memory or lead to a Google account."""
    ours = ("COREMEMORY_", "GOOGLE_", "GCLOUD_", "FIREBASE_", "FIRESTORE_", "CLOUD_TASKS_", "PYTHONPATH")
    unwanted = (*ours, "MAKEFLAGS", "ARGS")  # What `make test ARGS=...` would hand on to another make.
    return {
        name: value for name, value in os.environ.items() if not name.startswith(unwanted)
    } | tools.OFFLINE


def run_node(script, *arguments, env=None, timeout=240):
    """Run a script that lies under tests/, and return the JSON on the last line that it prints."""
    command = [need(tools.node), script, *arguments]
    env = clean_env() | (env or {})
    done = subprocess.run(command, capture_output=True, text=True, env=env, timeout=timeout)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def eventually(look, seconds=120):
    """The first true value that `look` returns."""
    deadline = time.monotonic() + seconds
    while not (value := look()):
        assert time.monotonic() < deadline, f"Still {value!r} after {seconds} s"
        time.sleep(0.25)
    return value
