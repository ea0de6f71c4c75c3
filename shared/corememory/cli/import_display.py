"""Showing an import's progress and its report in a terminal."""

import sys
import time
from typing import TYPE_CHECKING

import typer

from corememory.base.errors import Unavailable
from corememory.cli.terminal import print_json, printable

if TYPE_CHECKING:
    from rich.progress import Progress

    from corememory.storage.user_store import UserStore
    from corememory.transfer.importing.report import Report
    from corememory.transfer.importing.undoing import Undone


def progress_bars() -> "Progress":
    """On standard error, so that the report alone can be piped."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    return Progress(*columns, console=Console(stderr=True), redirect_stdout=False)


def settle(space: "UserStore", bars: "Progress") -> None:
    """Finish the folds, vectors and rebuild. The memories are saved, so an outage is only a warning."""
    from corememory.search.vectors import count_waiting
    from corememory.transfer.importing.history import HOLD_SECONDS
    from corememory.upkeep import events
    from corememory.upkeep.fold.backlog import count_marked
    from corememory.upkeep.jobs.run import hold_jobs

    steps = 2 if space.services.embedder else 1

    def left() -> int:
        return (count_marked(space) * steps + count_waiting(space)) // steps

    total, counted_at = left(), time.monotonic()
    bar = bars.add_task("Indexing", total=total, visible=bool(total))

    def tick() -> None:
        nonlocal counted_at
        if time.monotonic() > counted_at + 1:
            bars.update(bar, completed=max(total - left(), 0))
            # Or a server would start the rebuild before the last fold, and then need another.
            hold_jobs(space, HOLD_SECONDS)
            counted_at = time.monotonic()

    def catch_up() -> None:
        """A server on the same data may win every race for a fold, which is no outage."""
        while True:
            before = left()
            try:
                return events.drain(space, tick)
            except Unavailable:
                if left() >= before:
                    raise

    try:
        catch_up()
        hold_jobs(space, 0)
        bars.update(bar, completed=total)
        rebuild = bars.add_task("Rebuilding the profile", total=None, visible=bool(space.services.model))
        events.settle(space)
        bars.update(rebuild, total=1, completed=1)
    except Unavailable as error:
        bars.console.out(printable(f"The server will finish indexing. {error.message}"), highlight=False)


def show_report(report: "Report", *, as_json: bool, has_model: bool) -> None:
    """Print it, and exit with 1 if a record was refused."""
    if as_json:
        print_json(report.wire(), indent=2)
    else:
        for refusal in report.refusals:
            print(printable(f"Refused {refusal.place}: {refusal.cause}"), file=sys.stderr)
        for line in _summary(report, has_model):
            print(printable(line))
    if report.refused:
        raise typer.Exit(1)


def show_undone(undone: "Undone", *, as_json: bool) -> None:
    restored = f", {undone.restored} restored" * bool(undone.restored)
    spared = f", {undone.spared} kept for a later import" * bool(undone.spared)
    print(undone.model_dump_json() if as_json else f"Undone: {undone.deleted} deleted{restored}{spared}.")


def _summary(report: "Report", has_model: bool) -> list[str]:
    counts = ", ".join(f"{report[name]} {name}" for name in ("created", "updated", "skipped", "refused"))
    counts += f", {report.deleted} deleted" if report.deleted else ""
    formats = f" ({', '.join(report.formats)})" if report.formats else ""
    lines = [f"{'Dry run, nothing was written' if report.dry_run else 'Done'}{formats}: {counts}."]
    if report.restored:
        lines.append(f"  {'To restore' if report.dry_run else 'Restored'}: {', '.join(report.restored)}.")
    lines += [f"  Skipped {skip.count}: {skip.reason}." for skip in report.skips]
    if report.undated:
        lines.append(f"  No date in {report.undated}: the time of the file, or of the import, stands in.")
    lines += [f"  Note: {notice}" for notice in report.notices]
    if report.dry_run and has_model:
        lines.append(f"It would cost about {report.model_calls} model calls.")
    elif report.dry_run:
        lines.append(f"No model is set. With one, it would cost about {report.model_calls} model calls.")
    if report.import_id:
        lines.append(
            f"To undo it: corememory import --undo {report.import_id}, with the same --user and store."
        )
    return lines
