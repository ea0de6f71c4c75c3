"""`corememory backfill`."""

from typing import Annotated

import typer

from corememory.cli.common import Data, Project, opened
from corememory.cli.import_display import progress_bars, show_report
from corememory.cli.import_options import AsJson, Dates, DryRun, Fields, Force, Sensitive, Timezone, field_map


def command(
    pattern: Annotated[str, typer.Argument(metavar="PATTERN", help="Such as 'users/{uid}/notes/{id}'.")],
    field: Fields = None,
    user_field: Annotated[
        str | None, typer.Option(metavar="NAME", help="The field with the user's id, if the path has none.")
    ] = None,
    rate: Annotated[int, typer.Option(min=1, metavar="N", help="The most documents a second.")] = 100,
    dry_run: DryRun = False,
    sensitive: Sensitive = False,
    dates: Dates = None,
    timezone: Timezone = None,
    force: Force = False,
    as_json: AsJson = False,
    data: Data = None,
    project: Project = None,
) -> None:
    """Copy an app's Firestore collection into memories, for all its users. Run it again to resume or sync."""
    from corememory.transfer.importing.backfill import Plan, backfill
    from corememory.transfer.importing.options import ImportOptions

    options = ImportOptions.parse(
        {
            "fields": field_map(field),
            "sensitive": sensitive,
            "dates": dates,
            "timezone": timezone,
            "force": force,
        }
    )
    with opened(data, project) as memory, progress_bars() as bars:
        bar = bars.add_task("Copying", total=None)
        plan = Plan(pattern, options, user_field)
        report = backfill(
            memory.services,
            plan,
            per_second=rate,
            dry_run=dry_run,
            on_page=lambda so_far: bars.update(bar, completed=so_far.processed),
        )
        bars.update(bar, total=report.processed)
    show_report(report, as_json=as_json, has_model=memory.services.model is not None)
