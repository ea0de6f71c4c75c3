"""Importing files and folders from this machine."""

from collections.abc import Callable, Iterable
from pathlib import Path

from corememory.access.caller import Call
from corememory.transfer.importing.history import id_for
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.report import Report
from corememory.transfer.importing.staging import Stage, records_in, staged
from corememory.transfer.importing.writing import Importer


def import_paths(
    call: Call,
    paths: Iterable[Path | str],
    options: ImportOptions | None = None,
    *,
    dry_run: bool = False,
    release_jobs: bool = True,
    on_read: Callable[[], None] = lambda: None,
    on_write: Callable[[Report], None] = lambda report: None,
) -> Report:
    """Import them as one. After an interruption, the same call takes up the same import where it stopped.

    Without `release_jobs`, the rebuild stays on hold, for a caller who will fold first.
    """
    options, places = options or ImportOptions(), list(map(Path, paths))
    name = ", ".join(place.absolute().name for place in places)
    with staged(options, call, on_read=on_read) as stage:
        for place in places:
            stage.add_path(place)
        return write_stage(
            call, stage, options, name=name, dry_run=dry_run, release_jobs=release_jobs, on_write=on_write
        )


def write_stage(
    call: Call,
    stage: Stage,
    options: ImportOptions,
    *,
    name: str = "",
    dry_run: bool,
    release_jobs: bool,
    on_write: Callable[[Report], None] = lambda report: None,
) -> Report:
    stage.report.dry_run = dry_run
    id = id_for(call.space, stage.fingerprint())
    importer = Importer(
        call, id, stage.report, options, name=name, ledger=stage.ledger, held=lambda: stage.held
    )
    for batch in stage.batches():
        importer.write(records_in(batch))
        on_write(stage.report)
    importer.finish(release_jobs=release_jobs)
    return importer.report
