"""`corememory sweep`."""

from typing import Annotated

import typer

from corememory.cli.common import Data, Project, opened


def command(
    user: Annotated[str | None, typer.Option(metavar="UID", help="Only this user.")] = None,
    data: Data = None,
    project: Project = None,
) -> None:
    """Compare every memory with what was derived from it, and finish all pending work."""
    from corememory.mirroring.comparing import compare_now
    from corememory.storage.app_copy import app_of
    from corememory.transfer.importing.report import Report
    from corememory.upkeep.sweep import visit

    with opened(data, project) as memory:
        for mirror in app_of(memory.services).mirror if user is None else ():
            compare_now(memory.services, mirror, Report())
        uids = list(memory.services.users()) if user is None else [user]
        for uid in uids:
            for space in memory.services.space(uid).all_spaces():
                visit(space, thorough=True)
            memory.settle(uid)
    print(f"Checked {len(uids)} user{'' if len(uids) == 1 else 's'}.")
