"""`corememory import`."""

import math
from pathlib import Path
from typing import Annotated

import typer

from corememory.cli.common import Data, Project, Space, opened
from corememory.cli.import_display import progress_bars, settle, show_report, show_undone
from corememory.cli.import_options import AsJson, Dates, DryRun, Fields, Force, Sensitive, Timezone, field_map


def command(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH...", help="Files, folders, zips.")
    ] = None,
    user: Annotated[str | None, typer.Option("--user", metavar="UID", help="Whose memories.")] = None,
    all_users: Annotated[
        bool, typer.Option("--all-users", help="Give each user of a mem0 file their own, in place of --user.")
    ] = False,
    dry_run: DryRun = False,
    sensitive: Sensitive = False,
    me: Annotated[list[str] | None, typer.Option(metavar="ADDRESS", help="Your mail address.")] = None,
    role: Annotated[
        str | None,
        typer.Option("--role", metavar="ROLE", help="user or other: whose words the documents are."),
    ] = None,
    dates: Dates = None,
    timezone: Timezone = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="A code page, such as cp1250.")] = None,
    field: Fields = None,
    keep_extra: Annotated[bool, typer.Option("--keep-extra", help="Keep unknown JSON fields.")] = False,
    source_user: Annotated[str | None, typer.Option(metavar="ID", help="Which user of a mem0 file.")] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Replace what came from other files of the same names.")
    ] = False,
    force: Force = False,
    undo: Annotated[str | None, typer.Option(metavar="ID", help="Undo this import instead.")] = None,
    no_wait: Annotated[bool, typer.Option("--no-wait", help="Leave the indexing to the server.")] = False,
    as_json: AsJson = False,
    space: Space = None,
    data: Data = None,
    project: Project = None,
) -> None:
    """Import chats, notes, mail, calendars, tables or an export. Importing again is a sync."""
    from corememory.access.audit import record
    from corememory.access.caller import Call
    from corememory.transfer.importing import history, undoing
    from corememory.transfer.importing.files import import_paths
    from corememory.transfer.importing.many_users import import_for_all
    from corememory.transfer.importing.options import ImportOptions

    if bool(paths) == bool(undo) or (undo and dry_run):
        raise typer.BadParameter("Name what to import, or give --undo alone.", param_hint="PATH")
    if (user is None) != all_users or (all_users and (undo or source_user)):
        advice = "Give --user, or --all-users without --undo and --source-user."
        raise typer.BadParameter(advice, param_hint="--user")
    options = ImportOptions.parse(
        {"sensitive": sensitive, "me": me or [], "role": role, "dates": dates, "timezone": timezone}
        | {"encoding": encoding, "fields": field_map(field), "keep_extra": keep_extra}
        | {"source_user": source_user, "update": update, "force": force}
    )
    if user is None:
        with opened(data, project) as memory, progress_bars() as bars:

            def finish(call: Call) -> None:
                record(call, "import_files")
                if not no_wait:
                    settle(call.space, bars)
                    for task in bars.task_ids:
                        bars.remove_task(task)

            report = import_for_all(
                lambda uid: Call(memory.services.space(uid)).in_space(space),
                paths or (),
                options,
                dry_run=dry_run,
                release_jobs=no_wait,
                on_user=finish,
            )
        show_report(report, as_json=as_json, has_model=memory.services.model is not None)
        return
    with opened(data, project) as memory, progress_bars() as bars:
        call = Call(memory.services.space(user)).in_space(space)
        if undo:
            undone = undoing.undo(call, history.ImportId.parse({"id": undo}).id, seconds=math.inf)
        else:
            reading = bars.add_task("Reading", total=None)
            writing = bars.add_task("Comparing" if dry_run else "Importing", total=None, visible=False)
            report = import_paths(
                call,
                paths or (),
                options,
                dry_run=dry_run,
                release_jobs=no_wait,
                on_read=lambda: bars.advance(reading),
                on_write=lambda r: bars.update(writing, total=r.total, completed=r.processed, visible=True),
            )
            bars.update(reading, total=bars.tasks[0].completed)
        if undo or (report.processed and not dry_run):
            record(call, "undo_import" if undo else "import_files")
            restored = not undo and "spaces" in report.restored
            for each in [] if no_wait else call.space.all_spaces() if restored else [call.space]:
                settle(each, bars)
    if undo:
        show_undone(undone, as_json=as_json)
    else:
        show_report(report, as_json=as_json, has_model=memory.services.model is not None)
