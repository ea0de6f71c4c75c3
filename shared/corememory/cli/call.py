"""`corememory call`."""

import sys
from typing import Annotated

import typer

from corememory.base.errors import CoreMemoryError, Unavailable
from corememory.cli.common import Data, Project, Space, User, opened
from corememory.cli.terminal import print_json


def command(
    operation: Annotated[str, typer.Argument(metavar="OPERATION", help="Such as create_memory.")],
    user: User,
    arguments: Annotated[
        str, typer.Argument(metavar="[JSON]", help="An object, or - to read it from input.")
    ] = "{}",
    space: Space = None,
    data: Data = None,
    project: Project = None,
) -> None:
    """Run any operation as the owner, and print its JSON. An error is JSON too, with exit status 1."""
    from corememory.api.requests import parse_arguments
    from corememory.api.table import table

    try:
        with opened(data, project, user) as memory:
            given = parse_arguments(sys.stdin.buffer.read() if arguments == "-" else arguments)
            given |= {} if space is None else {"space": space}
            print_json(memory.user(user).call(operation, given).wire(), indent=2)
            # No server may be running to do what follows a change.
            if table()[operation].effect != "read" and not memory.services.triggers:
                try:
                    memory.settle(user)
                except Unavailable as error:
                    print(f"Saved, but some work is still pending. {error.message}", file=sys.stderr)
    except CoreMemoryError as error:
        print_json({"error": error.body()}, indent=2)
        raise
