"""Follows blocks of the manual as a reader would. tests/manual/test_pages.py has the conventions."""

import io
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

import yaml

from corememory import CoreMemory
from corememory.app_file import read_app_file
from scripts.tools import ROOT
from tests.support.not_run import with_replacements
from tests.support.server import environment

_SHELL = r"""
set -aeo pipefail
trap 'env -0 > "$NOTES/env"' EXIT
in_background() {
  if [ -s "$NOTES/server" ]; then
    kill "$(cat "$NOTES/server")" 2> /dev/null || true
    while (: < "/dev/tcp/127.0.0.1/$FREE_PORT") 2> /dev/null; do sleep 0.05; done
  fi
  : > "$NOTES/served"
  "$@" > "$NOTES/served" 2> "$NOTES/server.log" &
  echo $! > "$NOTES/server"
  until grep -q /openapi.json "$NOTES/served"; do
    kill -0 $! || { cat "$NOTES/server.log" >&2; return 1; }
    sleep 0.05
  done
  cat "$NOTES/served"
}
corememory() {
  case $1 in
    serve | demo) in_background "$BIN/corememory" "$@" --port "$FREE_PORT" ;;
    *) "$BIN/corememory" "$@" ;;
  esac
}
make() {
  case $1 in
    run) in_background env make -sC "$CHECKOUT" -o venv/.embedded run ARGS="--port $FREE_PORT" ;;
    --dry-run) command make "$@" ;;
    *) echo "Claim this block, or list the command in not_run.py." >&2; return 1 ;;
  esac
}
"""
_NEEDS_FIRESTORE = re.compile(
    r"corememory (?:.|\\\n)*--project|CoreMemory\.firestore\(|import google|from google"
)


@contextmanager
def reader_in(folder, **env):
    """A reader with a home and a working folder under `folder`. What they start is stopped at the end."""
    with ExitStack() as stack:
        yield Reader(folder, env, stack)


class Reader:
    def __init__(self, folder, env, stack):
        self.home, self._notes, self._stack = folder / "home", folder / "notes", stack
        self.folder = self.home / "work"
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        self._notes.mkdir()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = str(free.getsockname()[1])
        programs = Path(sys.executable).parent
        self.env = environment() | {
            "HOME": str(self.home),
            "XDG_DATA_HOME": str(self.home / ".local/share"),
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
            "PWD": str(self.folder),
            "BIN": str(programs),
            "CHECKOUT": str(ROOT),
            "NOTES": str(self._notes),
            "FREE_PORT": self.port,
            **env,
        }
        self.names = {"__name__": "__main__"}
        self.replacements = {"8765": self.port}
        """Text of the manual that stands for something else here, such as a port or a placeholder."""
        self.printed = ""

    def follow(self, blocks):
        for number, block in enumerate(blocks):
            try:
                self._follow(block, blocks[number + 1 :])
            except Exception as error:
                error.add_note(f"In the block at {block.page}:{block.line}")
                raise

    def _follow(self, block, later):
        if saved := re.search(r"\b[Ss]ave\b[^.]* as `([^`]+)`", block.lead):
            name = saved[1]
        else:
            named = re.findall(r"`([^` ]+\.ya?ml)`", block.lead) or ["corememory.yaml"]
            name = named[-1] if block.language == "yaml" else None
        code = self._replaced(block.code)
        if name:
            self._save(Path(self.env["PWD"], name), code, later)
        elif block.language == "python":
            self.python(block.code)
        elif block.language == "sh":
            self.sh(block.code)
        elif block.language == "text":
            assert matches(code, self.printed), f"The real output is:\n{self.printed}"
        elif block.language == "json":
            shown = json.loads(code)
            assert any(holds(real, shown) for real in _json_in(self.printed)), f"It printed:\n{self.printed}"
        else:
            assert block.language == "text diagram", "No test runs this block."

    def _save(self, path, code, later):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.name == "corememory.yaml":
            earlier = yaml.safe_load(path.read_text("utf-8")) if path.exists() else {}
            path.write_text(yaml.safe_dump(earlier | yaml.safe_load(code), sort_keys=False), "utf-8")
            read_app_file(path)
        else:
            assert any(path.name in block.code for block in later), f"No later block uses {path.name}."
            path.write_text(code, "utf-8")

    def python(self, code):
        """Run code among the names of earlier blocks, check what it promises, and return what it prints."""
        code = self._runnable(code)
        opened = CoreMemory.__init__

        def close_later(memory, *arguments, **keywords):
            opened(memory, *arguments, **keywords)
            self._stack.callback(memory.close)

        with (
            chdir(self.env["PWD"]),
            patch.dict(os.environ, self.env, clear=True),
            patch.object(CoreMemory, "__init__", close_later),
            redirect_stdout(io.StringIO()) as output,
        ):
            exec(code, self.names)
        self.printed = output.getvalue()
        prints = re.findall(r"^ *print\(.*?(?:\)  # (.*))?$", code, re.MULTILINE)
        promised = "\n".join(promise or "..." for promise in prints)
        assert not prints or matches(promised, self.printed), f"The real output is:\n{self.printed}"
        return self.printed

    def sh(self, code):
        """Run commands with the variables and in the folder that earlier ones left. Returns their output."""
        script = _SHELL + self._runnable(with_replacements(code))
        with (self._notes / "out").open("w+") as output, (self._notes / "errors").open("w+") as errors:
            shell = subprocess.Popen(
                ["bash", "-c", script],
                cwd=self.env["PWD"],
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                start_new_session=True,
            )
            self._stack.callback(_stop_group, shell.pid)
            status = shell.wait(timeout=300)
        self.printed = (self._notes / "out").read_text("utf-8")
        assert status == 0, self.printed + (self._notes / "errors").read_text("utf-8")
        if "curl " in code and not re.search(r"# .*\b[45]\d\d\b", code):
            assert not re.search(r'\{\s*"error":', self.printed), self.printed
        variables = (self._notes / "env").read_text("utf-8").split("\0")[:-1]
        self.env = dict(variable.split("=", 1) for variable in variables)
        return self.printed

    def _runnable(self, code):
        is_safe = "FIRESTORE_EMULATOR_HOST" in self.env or not _NEEDS_FIRESTORE.search(code)
        assert is_safe, "This block would call Google. Claim it in a test that has the emulator."
        return self._replaced(code)

    def _replaced(self, code):
        for shown, real in self.replacements.items():
            code = code.replace(shown, real)
        return code


def _stop_group(leader):
    with suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGTERM)


def matches(shown, real):
    """Whether the texts are equal but for spacing, where `...` in the first stands for anything."""
    parts = [re.escape(" ".join(part.split())) for part in shown.split("...")]
    return re.fullmatch(".*".join(parts), " ".join(real.split())) is not None


def holds(real, shown):
    """Whether a JSON value has all that is shown of it. Keys and a list's later items may be left out."""
    if isinstance(shown, dict):
        return isinstance(real, dict) and all(key in real and holds(real[key], shown[key]) for key in shown)
    if isinstance(shown, list) and shown:
        return isinstance(real, list) and len(real) >= len(shown) and all(map(holds, real, shown))
    if isinstance(shown, str):
        return shown == "..." or (isinstance(real, str) and matches(shown, real))
    return real == shown


def _json_in(text):
    """Each object and list in the text, the nested ones too."""
    for start in re.finditer(r"[{\[]", text):
        with suppress(ValueError):
            yield json.JSONDecoder().raw_decode(text, start.start())[0]
