"""The filters in pyproject.toml make a test fail on a warning of ours."""

import subprocess
import sys

from scripts.tools import ROOT

WARNING_TESTS = '''
import threading
import warnings

import corememory


def as_ours(source):
    """Run some code as if the package held it."""
    exec(compile(source, corememory.__file__, "exec"), globals() | {"__name__": "corememory"})


def test_silence():
    as_ours("pass")


def test_deprecation():
    as_ours("warnings.warn('old', DeprecationWarning)")


def test_open_file():
    as_ours("open(corememory.__file__)")


def test_dying_thread():
    as_ours("thread = threading.Thread(target=lambda: 1 / 0); thread.start(); thread.join()")
'''


def test_a_warning_an_open_file_or_a_dying_thread_fails_the_test(tmp_path):
    (tmp_path / "test_ours.py").write_text(WARNING_TESTS)
    command = ["pytest", "-c", ROOT / "pyproject.toml", "--rootdir", tmp_path, "-rA", "test_ours.py"]
    done = subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, capture_output=True, text=True)
    assert "PASSED test_ours.py::test_silence" in done.stdout
    for name in ("deprecation", "open_file", "dying_thread"):
        assert f"FAILED test_ours.py::test_{name}" in done.stdout
