"""The real command, in processes of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass

import httpx

from tests.support.emulators import clean_env

COMMAND = [sys.executable, "-m", "corememory"]


def environment(**settings):
    return clean_env() | {
        f"COREMEMORY_{k.upper()}": str(v) for k, v in ({"embedder": "none"} | settings).items()
    }


def corememory(*arguments, **settings):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=environment(**settings), timeout=300)


@dataclass
class Server:
    process: subprocess.Popen
    url: str
    printed: str

    def post(self, operation, token, **arguments):
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.post(f"{self.url}/v1/{operation}", json=arguments, headers=headers, timeout=120)


@contextmanager
def serving(data, command="serve", arguments=(), **settings):
    """A server on a free port, with its log in `server.log` beside the data folder."""
    arguments = [*COMMAND, command, "--port", "0", "--data", str(data), *arguments]
    with (
        (data.parent / "server.log").open("a") as log,
        subprocess.Popen(
            arguments, stdout=subprocess.PIPE, stderr=log, text=True, env=environment(**settings)
        ) as process,
    ):
        try:
            printed = ""
            while "/openapi.json" not in printed:
                printed += (line := process.stdout.readline())
                assert line, (data.parent / "server.log").read_text()
            yield Server(process, re.search(r"serving on (\S+)", printed)[1], printed)
        finally:
            process.terminate()
