"""Importing a mem0 file of many users, each into the account of the same id."""

from collections.abc import Callable, Iterable
from pathlib import Path

from corememory.access.caller import Call
from corememory.base.errors import CoreMemoryError, Unavailable
from corememory.transfer.formats import mem0
from corememory.transfer.formats.decoding import text_of
from corememory.transfer.formats.items import Item, Notice, Refused, Skipped, Unreadable
from corememory.transfer.formats.json_stream import Values
from corememory.transfer.importing.files import write_stage
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.report import Report
from corememory.transfer.importing.sources import file_at
from corememory.transfer.importing.staging import staged

_UNDO = "Each user has an import of their own to undo. `corememory call list_imports --user UID` shows it."


def import_for_all(
    call_for: Callable[[str], Call],
    paths: Iterable[Path],
    options: ImportOptions,
    *,
    dry_run: bool = False,
    release_jobs: bool = True,
    on_user: Callable[[Call], None] = lambda call: None,
) -> Report:
    """The sum of the users' reports. `on_user` is called for each whose memories were written."""
    total = Report(dry_run=dry_run, done=True)
    by_user = _read(paths, options, total)
    for user, files in by_user.items():
        try:
            call = call_for(user)
            with staged(options, call) as stage:
                for place, items in files.items():
                    stage.add_items("mem0", items, place)
                report = write_stage(call, stage, options, dry_run=dry_run, release_jobs=release_jobs)
        except Unavailable:
            raise
        except CoreMemoryError as error:
            total.refuse(f"the memories of `{user[:200]}`", error.message)
            continue
        total.add(report)
        for name in ("processed", "created", "updated", "model_calls"):
            setattr(total, name, total[name] + report[name])
        if report.import_id:
            total.notice(_UNDO)
            on_user(call)
    total.notice(f"Users in these files: {len(by_user):,}.")
    return total


def _read(paths: Iterable[Path], options: ImportOptions, report: Report) -> dict[str, dict[str, list[Item]]]:
    """Each user's items, by file. What belongs to no user goes into the report."""
    by_user: dict[str, dict[str, list[Item]]] = {}
    for path in paths:
        try:
            if not path.is_file():
                raise Unreadable("It is not a file. --all-users takes the JSON files of mem0.")
            items = list(mem0.read_by_user(Values(text_of(file_at(path), options.encoding)), options))
        except Unreadable as error:
            report.refuse(str(path), error.message)
            continue
        for user, item in items:
            if user:
                by_user.setdefault(user, {}).setdefault(str(path), []).append(item)
            elif isinstance(item, Notice):
                report.notice(item.text)
            elif isinstance(item, Skipped):
                report.skip(item.reason)
            else:
                nobody = "It has no `user_id`. Import it for one user, with --user."
                report.refuse(f"{path}, {item.place}", item.cause if isinstance(item, Refused) else nobody)
    return by_user
