"""`corememory doctor`."""

from typing import Annotated

import typer

from corememory.base.errors import CoreMemoryError
from corememory.cli.common import Data, Project, opened
from corememory.ports.model import ModelError

_COLOURS = {"warning": "yellow", "ok": "green", "skipped": "yellow", "FAILED": "red"}


def command(
    data: Data = None,
    project: Project = None,
    wait: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="How long a deployed function may take to react.")
    ] = 90,
) -> None:
    """Check the store, app, indexes, queue, functions, embedder and model, and say how to fix what fails."""
    from corememory.cli.doctor_checks import NEEDS, Advice, Skipped, checks

    failed = set()
    with opened(data, project) as memory:
        for name, check in checks(wait).items():
            try:
                if NEEDS.get(name) in failed:
                    raise Skipped(f"It needs the {NEEDS[name]}.")
                verdict, detail = "ok", check(memory.services)
            except Skipped as reason:
                verdict, detail = "skipped", str(reason)
            except Advice as advice:
                verdict, detail = "warning", str(advice)
            except (CoreMemoryError, ModelError) as error:
                verdict, detail = "FAILED", str(error)
                failed.add(name)
            typer.echo(f"{typer.style(f'{verdict:8}', fg=_COLOURS[verdict])} {name:9} {detail}")
    if failed:
        raise typer.Exit(1)
