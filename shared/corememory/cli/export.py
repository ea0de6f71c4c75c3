"""`corememory export`."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from corememory.base.errors import InvalidInput
from corememory.cli.common import Data, Project, User, opened


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The zip to write.", dir_okay=False)],
    user: User,
    data: Data = None,
    project: Project = None,
) -> None:
    """Write all of a user's data to an archive, which `import` restores."""
    from corememory.access.audit import record
    from corememory.access.caller import Call
    from corememory.transfer.exporting.writing import write_export

    with opened(data, project, user) as memory:
        space = memory.services.space(user)
        try:
            # It takes the place of an earlier export only once it is whole.
            with tempfile.TemporaryDirectory(prefix=".export-", dir=file.parent) as folder:
                draft = Path(folder, "export.zip")
                draft.touch(0o600)
                with draft.open("wb") as target:
                    counts = write_export(space, target).counts
                draft.replace(file)
        except OSError as error:
            raise InvalidInput(f"{file} cannot be written: {error.strerror}.") from None
        record(Call(space), "export_archive")
    print(f"Wrote {file} (memories: {counts['memories']}, links: {counts['links']}).")
