"""Runs Core Memory under the Firebase Emulator Suite, on loopback and with no Google account."""

import argparse
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from corememory.app.naming import APP_FILE
from corememory.app_file import read_app_file
from corememory.base.errors import InvalidInput
from corememory.base.settings import Settings, load_settings
from corememory.deploying.rules import whole_rules
from scripts import tools

PROJECT = "demo-corememory"
FIRESTORE_MAIN = "com.google.cloud.datastore.emulator.firestore.CloudFirestore"
USUAL_PORTS = {"auth": 9099, "firestore": 8080, "functions": 5001, "tasks": 9499}
_OTHER_PORTS = ("hub", "logging", "eventarc")
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@dataclass(frozen=True)
class Suite:
    """A running Emulator Suite."""

    ports: Mapping[str, int]
    settings: Settings
    log: Path
    process: "subprocess.Popen[bytes]"
    project: str = PROJECT

    def host(self, emulator: str) -> str:
        return f"127.0.0.1:{self.ports[emulator]}"

    def url(self, function: str = "corememory_api") -> str:
        return f"http://{self.host('functions')}/{self.project}/{self.settings.region}/{function}"

    @property
    def env(self) -> dict[str, str]:
        """What points a program at these emulators."""
        return {
            "GCLOUD_PROJECT": self.project,
            "FIRESTORE_EMULATOR_HOST": self.host("firestore"),
            "FIREBASE_AUTH_EMULATOR_HOST": self.host("auth"),
            "CLOUD_TASKS_EMULATOR_HOST": self.host("tasks"),
        }


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [held.getsockname()[1] for held in sockets]


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(
    command: Sequence[str | Path], ready: Callable[[], bool], log: Path, env: Mapping[str, str]
) -> Iterator["subprocess.Popen[bytes]"]:
    """Run a server in the log's folder until the block ends. Then end it and all that it started."""
    with log.open("wb") as output:
        process = subprocess.Popen(
            command,
            cwd=log.parent,
            env={**env, **tools.OFFLINE},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + 180
        while not ready():
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command[0]} did not start:\n{log.read_text(errors='replace')[-4000:]}")
            time.sleep(0.1)
        yield process
    finally:
        _stop(process)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """The Firebase CLI leaves its Python workers behind, and runs Java outside its own process group."""
    descendants = []
    if process.poll() is None:
        descendants = psutil.Process(process.pid).children(recursive=True)
        process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(15)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    for descendant in descendants:
        with suppress(psutil.NoSuchProcess):
            descendant.kill()
    process.wait()


@contextmanager
def run_firestore() -> Iterator[str]:
    """The Firestore emulator alone. Yields its host and port."""
    (port,) = free_ports(1)
    command = [tools.java(), "-cp", tools.firestore_jar(), FIRESTORE_MAIN]
    arguments = ["--host", "127.0.0.1", "--port", str(port)]
    with (
        tempfile.TemporaryDirectory() as folder,
        running([*map(str, command), *arguments], lambda: listening(port), Path(folder, "log"), os.environ),
    ):
        yield f"127.0.0.1:{port}"


@contextmanager
def run_suite(
    env: Mapping[str, str], ports: Mapping[str, int] | None = None, *, reload: bool = False
) -> Iterator[Suite]:
    """Auth, Firestore, Functions and Cloud Tasks. `env` is the whole environment of the functions."""
    ours = (name for name in Settings.model_fields if env.get(f"COREMEMORY_{name.upper()}"))
    settings = load_settings(deployed=False, **{name: env[f"COREMEMORY_{name.upper()}"] for name in ours})
    app = Path(settings.app or tools.ROOT / APP_FILE).absolute()
    if settings.app or app.exists():
        read_app_file(app, settings.root)
        env = {**env, "COREMEMORY_APP": str(app)}
    with tempfile.TemporaryDirectory() as name:
        _lay_out(Path(name), settings, reload)
        with run_project(Path(name), env, settings, ports) as suite:
            yield suite


@contextmanager
def run_project(
    folder: Path, env: Mapping[str, str], settings: Settings, ports: Mapping[str, int] | None = None
) -> Iterator[Suite]:
    """The suite of the Firebase project in a folder, whose firebase.json is given the ports."""
    names = [*USUAL_PORTS, *_OTHER_PORTS, "websocket"]
    ports = dict(zip(names, free_ports(len(names)), strict=True)) | dict(ports or {})
    emulators = {name: {"host": "127.0.0.1", "port": ports[name]} for name in [*USUAL_PORTS, *_OTHER_PORTS]}
    emulators["firestore"]["websocketPort"] = ports["websocket"]
    config = json.loads((folder / "firebase.json").read_text())
    config["emulators"] = {**emulators, "ui": {"enabled": False}, "singleProjectMode": False}
    (folder / "firebase.json").write_text(json.dumps(config))
    only = "auth,firestore,functions,tasks"
    node, cli = tools.firebase_cli()
    preload = f"--require={Path(__file__).with_name('fresh_connections.cjs')}"
    command = [node, preload, cli, "emulators:start", "--project", PROJECT, "--only", only]
    env = {key: value for key, value in env.items() if not key.endswith("_EMULATOR_HOST")} | {
        "PATH": os.pathsep.join([str(tools.java().parent), str(tools.node().parent), env.get("PATH", "")]),
        "FIRESTORE_EMULATOR_BINARY_PATH": str(_launcher(folder)),
        "FUNCTIONS_DISCOVERY_TIMEOUT": "120",
        "TMPDIR": str(folder),  # The CLI keeps one hub for each project id there.
    }
    log = folder / "suite.log"
    with running(command, lambda: b"All emulators ready" in log.read_bytes(), log, env) as process:
        if "Failed to load function definition" in log.read_text():
            raise RuntimeError(f"The functions did not load:\n{log.read_text()[-4000:]}")
        yield Suite(ports, settings, log, process)


def _lay_out(folder: Path, settings: Settings, reload: bool) -> None:
    """Make a Firebase project of links to this one, with the rules that its firebase.json leaves out."""
    for name in ("main.py", "requirements.txt", "functions", "shared"):
        (folder / name).symlink_to(tools.ROOT / name)
    (folder / "venv").symlink_to(sys.prefix)
    (folder / "firestore.rules").write_text(whole_rules(settings.root))
    (functions,) = json.loads((tools.ROOT / "firebase.json").read_text())["functions"]
    functions["runtime"] = f"python3{sys.version_info.minor}"
    functions["ignore"] = ["__pycache__", "venv"] if reload else ["*"]
    firestore = {"database": settings.database, "rules": "firestore.rules"}
    (folder / "firebase.json").write_text(json.dumps({"functions": [functions], "firestore": firestore}))


def _launcher(folder: Path) -> Path:
    """The CLI runs `java -jar`, and gcloud's jar names no main class. This one names it and holds no more."""
    (folder / "firestore.jar").symlink_to(tools.firestore_jar())
    with zipfile.ZipFile(folder / "launcher.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", f"Main-Class: {FIRESTORE_MAIN}\nClass-Path: firestore.jar\n")
    return folder / "launcher.jar"


def _interrupt(*_: object) -> None:
    """Only the first signal counts. `make` repeats it, which would cut short the ending of the workers."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, port in USUAL_PORTS.items():
        parser.add_argument(f"--{name}", type=int, default=port, metavar="PORT")
    ports = vars(parser.parse_args())
    for name, port in ports.items():
        if listening(port):
            sys.exit(f"Port {port} is in use. Free it, or run: make emulators ARGS='--{name} PORT'")
    for number in _STOP_SIGNALS:
        signal.signal(number, _interrupt)
    try:
        tools.install_emulators()
        print("Starting the emulators...", flush=True)
        with run_suite(os.environ, ports, reload=True) as suite, suite.log.open() as log:
            print(log.read())
            print(f"Console and API: {suite.url()}/\nTo use the command line against them:")
            print("  export", *(f"{name}={value}" for name, value in suite.env.items()))
            print(f"  venv/bin/corememory doctor --project {suite.project}\nCtrl-C stops them.", flush=True)
            while suite.process.poll() is None:
                print(log.read(), end="", flush=True)
                time.sleep(0.2)
            sys.exit(f"{log.read()}The emulators stopped by themselves.")
    except (tools.Missing, InvalidInput, RuntimeError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
