"""Collects the commands, and turns errors into a line and an exit status."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from corememory import __version__
from corememory.base.errors import CoreMemoryError
from corememory.cli.terminal import printable, tolerate_any_encoding

_COMMANDS = {
    "demo": "demo",
    "init": "init",
    "serve": "serve",
    "login": "login",
    "token": "token",
    "keys": "keys",
    "users": "users",
    "profile": "profile",
    "call": "call",
    "import": "importing",
    "export": "export",
    "backup": "backup",
    "backfill": "backfill",
    "mcp": "mcp",
    "sweep": "sweep",
    "doctor": "doctor",
    "schema": "schema",
}

# Typer's own tracebacks show local variables, which hold memories.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for _name, _module in _COMMANDS.items():
    app.command(_name)(import_module(f"corememory.cli.{_module}").command)


def _print_version(asked: bool) -> None:
    if asked:
        print(__version__)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Memory and a self-maintaining user profile for AI apps."""


def run() -> None:
    tolerate_any_encoding()
    try:
        app()
    except CoreMemoryError as error:
        sys.exit(f"{error.code}: " + "\n".join(map(printable, error.message.split("\n"))))
