"""The client packages as a user gets them, and a server for them to call."""

import re
import shutil
import uuid
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from scripts import tools
from scripts.build_clients import build_python, build_typescript
from tests.support import manual
from tests.support.emulators import need
from tests.support.installs import run
from tests.support.server import Server, corememory, serving


@dataclass
class Backend:
    server: Server
    key: str
    data: Path

    @property
    def url(self):
        return self.server.url

    @property
    def env(self):
        return {"COREMEMORY_URL": self.url, "COREMEMORY_KEY": self.key}


def backend_key(*where, **settings):
    made = corememory("token", "--backend", *where, **settings)
    assert made.returncode == 0, made.stderr
    return made.stdout.strip()


@contextmanager
def backend(folder, **settings):
    """`corememory serve`, and a backend key for it."""
    with serving(folder / "data", **settings) as server:
        yield Backend(server, backend_key("--data", folder / "data"), folder / "data")


def built_checkout(folder, typescript):
    """A copy of `clients/` in which a package is built, as `make clients` does it."""
    skip = shutil.ignore_patterns("node_modules", "dist", "__pycache__")
    clients = shutil.copytree(tools.ROOT / "clients", folder / "clients", ignore=skip)
    if typescript:
        (clients / "typescript/node_modules").symlink_to(need(tools.typescript).parent)
    (build_typescript if typescript else build_python)(clients)
    return folder


def node_app(folder, checkout, *beside):
    """A project that has the packed client, and links to the packages in `beside`."""
    folder.mkdir(exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", *checkout.glob("clients/dist/*.tgz"), cwd=folder)
    for package in beside:
        (folder / "node_modules" / package.name).symlink_to(package)
    return folder


def packages_of(name):
    return [*need(partial(tools.framework, name)).glob("node_modules/[!.]*")]


def promised(code):
    """What an example's comments say that it prints."""
    return re.findall(r"^ *(?:print\(.*\)  #|console\.log\(.*\); //) (.*)$", code, re.MULTILINE)


def run_typescript(app, code, env):
    """Check the code's types as a strict app would, run it, and return the lines that it prints."""
    (app / "example.ts").write_text(code)
    options = ["--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2022"]
    run(need(tools.typescript) / "tsc", *options, "example.ts", cwd=app)
    return run("node", "example.js", cwd=app, env=env).splitlines()


def with_new_users(code):
    return re.sub(r'\.user\("', f'.user("{uuid.uuid4().hex}-', code)


def check_python_examples(python, env):
    """Each example of docs/guides/clients.md prints what it says."""
    code = with_new_users("\n".join(block.code for block in manual.examples("guides/clients.md", "python")))
    assert run(python, "-c", code, cwd=python.parent, env=env).splitlines() == promised(code)


def check_typescript_examples(app, env):
    blocks = [block.code for block in manual.examples("guides/clients.md", "ts", "new Client(")]
    for number, code in enumerate(blocks):
        (app / f"block{number}.ts").write_text(with_new_users(code))
    in_turn = "".join(f'await import("./block{number}.js");' for number in range(len(blocks)))
    assert run_typescript(app, in_turn, env) == promised("".join(blocks))
