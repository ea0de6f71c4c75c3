"""`corememory backfill`."""

from typing import TYPE_CHECKING, Annotated

import typer

from corememory.app.naming import WILDCARD, segments_of
from corememory.base.errors import InvalidInput
from corememory.cli.common import Data, Project, opened
from corememory.cli.import_display import progress_bars, show_report
from corememory.cli.import_options import AsJson, Dates, DryRun, Fields, Force, Sensitive, Timezone, field_map

if TYPE_CHECKING:
    from corememory.app.mirror import Mirror
    from corememory.storage.user_store import Services


def command(
    pattern: Annotated[
        str | None,
        typer.Argument(
            metavar="[PATTERN]", help="Such as 'users/{uid}/notes'.", show_default="each mirrored collection"
        ),
    ] = None,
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
    from corememory.mirroring.comparing import compare_now
    from corememory.transfer.importing.backfill import backfill
    from corememory.transfer.importing.collection import Plan
    from corememory.transfer.importing.options import ImportOptions
    from corememory.transfer.importing.report import Report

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

        def show(so_far: Report) -> None:
            bars.update(bar, completed=so_far.processed)

        services, mirrors = memory.services, _mirrors(memory.services, pattern)
        if mirrors and (field or user_field or sensitive or dates or timezone):
            raise InvalidInput("corememory.yaml maps that collection, so give no mapping of your own.")
        report = Report(dry_run=dry_run, formats=["backfill"])
        for mirror in mirrors:
            compare_now(services, mirror, report, per_second=rate, force=force, on_page=show)
        if pattern and not mirrors:
            plan = Plan(pattern, options, user_field)
            report = backfill(services, plan, per_second=rate, dry_run=dry_run, on_page=show)
        bars.update(bar, total=report.processed)
    show_report(report, as_json=as_json, has_model=memory.services.model is not None)


def _mirrors(services: "Services", pattern: str | None) -> list["Mirror"]:
    """The mirror of that collection if it has one, or with none named, every mirror."""
    from corememory.storage.app_copy import app_of

    def shape(collection: str) -> list[str]:
        return [WILDCARD.sub("*", step) for step in segments_of(collection)]

    mirrors = app_of(services).mirror
    if pattern is None and not mirrors:
        raise InvalidInput(
            "No mirror is known here. Name a collection, or set COREMEMORY_APP to a corememory.yaml that has "
            "a `mirror`." + ("" if services.project else " For Firestore, add --project.")
        )
    return [each for each in mirrors if pattern is None or shape(pattern) == shape(each.collection)]
