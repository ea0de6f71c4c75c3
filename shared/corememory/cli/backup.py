"""`corememory backup`."""

from pathlib import Path
from typing import Annotated

import typer

from corememory.cli.common import Data, data_folder


def command(
    target: Annotated[Path, typer.Argument(metavar="NEW_DIR", help="A new or empty folder.")],
    data: Data = None,
) -> None:
    """Copy the data folder, even while it is being served. The copy is a data folder too."""
    from corememory.wiring import back_up

    back_up(data_folder(data), target.expanduser())
    print(f"Backed up to {target}. To restore it, serve a copy of that folder with --data.")
