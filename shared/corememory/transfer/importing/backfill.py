"""Copying an app's own Firestore collection into memories, for all its users."""

import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice

from corememory.access.caller import Call
from corememory.base.errors import CoreMemoryError, Forbidden, InvalidInput
from corememory.base.shapes import Row
from corememory.base.text import stable_hash
from corememory.memories.filter_keys import conversation_key, import_key
from corememory.memories.queries import entries_with
from corememory.memories.writing import delete_memories
from corememory.ports.store import Doc, delete, put, scan
from corememory.storage.user_store import Services, UserStore
from corememory.transfer.importing.collection import NO_TEXT, PAGE, Plan, memory_id_for
from corememory.transfer.importing.history import read_import
from corememory.transfer.importing.ledger import released
from corememory.transfer.importing.pieces import Piece
from corememory.transfer.importing.report import Report
from corememory.transfer.importing.writing import Importer
from corememory.upkeep.fold.run import fold_now

HOLD_SECONDS = 600


class Checkpoint(Row):
    """`~shared/backfills/{hash of the plan}`. It is deleted at the end, so that the next run is a sync."""

    after: list[str] = []
    report: Report = Report()


def backfill(
    services: Services,
    plan: Plan,
    *,
    per_second: float = 100,
    dry_run: bool = False,
    on_page: Callable[[Report], None] = lambda report: None,
) -> Report:
    """Copy at most `per_second` documents a second, and then delete the copies of those that are gone."""
    plan.check(services.settings.root)
    path = services.shared().path(
        "backfills", stable_hash(plan.pattern, plan.options.wire(), plan.user_field)
    )
    saved = None if dry_run else services.store.get(path)
    checkpoint = Checkpoint.model_validate(saved.data if saved else {})
    report = checkpoint.report
    report.dry_run, report.formats = dry_run, ["backfill"]
    documents = plan.documents(services.store, checkpoint.after)
    importers: dict[str, Importer] = {}
    while True:
        started = time.monotonic()
        page = list(islice(documents, min(PAGE, max(int(per_second), 1))))
        by_user = _pieces_by_user(services, plan, page, report)
        # Jobs stay on hold when a user is finished, since in a shared collection they may turn up again.
        for uid in importers.keys() - by_user.keys():
            with suppress(Forbidden):
                importers.pop(uid).finish(release_jobs=False)
        if not page:
            break
        for uid, pieces in by_user.items():
            try:
                importers[uid] = importers.get(uid) or _importer(plan, services.space(uid), dry_run)
                _write(importers[uid], pieces, report)
            except Forbidden:
                report.skip("the account is erased", len(pieces))
        report.processed += len(page)
        if not dry_run:
            # Refusals name paths, and so users, who may be erased before this is resumed.
            kept = Checkpoint(
                after=page[-1].path.split("/"), report=report.model_copy(update={"refusals": []})
            )
            services.store.commit([put(path, kept.stored())])
        on_page(report)
        time.sleep(max(len(page) / per_second - (time.monotonic() - started), 0))
    report.deleted = _remove_missing(services, plan, dry_run)
    if not dry_run:
        services.store.commit([delete(path)])
    if not (report.processed or report.deleted):
        raise InvalidInput.at("pattern", "matches no document")
    report.done, report.total = True, report.processed
    report.import_id = plan.import_id if not dry_run and (report.created or report.updated) else None
    return report


def _importer(plan: Plan, space: UserStore, dry_run: bool) -> Importer:
    report = Report(dry_run=dry_run, formats=["backfill"])
    return Importer(Call(space), plan.import_id, report, plan.options, hold=HOLD_SECONDS)


def _write(importer: Importer, pieces: list[Piece], total: Report) -> None:
    own = importer.report
    before = own.model_copy(deep=True)
    own.total += len(pieces)
    importer.write(pieces)
    for name in ("created", "updated", "model_calls"):
        setattr(total, name, total[name] + own[name] - before[name])
    for refusal in own.refusals[len(before.refusals) :]:
        total.refuse(refusal.place, refusal.cause)
    earlier = {skip.reason: skip.count for skip in before.skips}
    for skip in own.skips:
        total.skip(skip.reason, skip.count - earlier.get(skip.reason, 0))


def _pieces_by_user(
    services: Services, plan: Plan, page: list[Doc], report: Report
) -> dict[str, list[Piece]]:
    by_user: dict[str, list[Piece]] = {}
    for doc in page:
        try:
            uid = services.space(plan.user_of(doc)).uid
            if pieces := plan.pieces(doc):
                by_user.setdefault(uid, []).extend(pieces)
            else:
                report.skip(NO_TEXT)
        except CoreMemoryError as error:
            report.refuse(doc.path, error.message)
    return by_user


def _remove_missing(services: Services, plan: Plan, dry_run: bool) -> int:
    """Delete what was copied from documents that are gone, have lost their text or are now another user's.

    The copies are listed first, so that none which is made meanwhile is taken for one of these.
    """
    copies: dict[str, dict[str, str]] = {}
    if "id" in plan.options.fields:  # Then a memory's id does not say which document it is from.
        return 0
    for space in map(services.space, services.users()):
        if read_import(space, plan.import_id):
            fold_now(space, seconds=60)
            entries = scan(
                space.store, entries_with(Call(space), import_key(plan.import_id), ["conversation"])
            )
            copies[space.uid] = {entry.id: entry.data["conversation"] for entry in entries}
    held: dict[str | None, set[str]] = defaultdict(set)
    for doc in plan.documents(services.store) if copies else ():
        id, uid = memory_id_for(doc.path), None
        with suppress(CoreMemoryError):
            uid = plan.user_of(doc)
            if not plan.pieces(doc):
                continue
        # The later parts of a long text are turns of a conversation that has the first one's id.
        held[uid] |= {id, conversation_key(id)}
    deleted = 0
    for uid, found in copies.items():
        kept, space = held[uid] | held[None], services.space(uid)
        missing = [id for id, conversation in found.items() if id not in kept and conversation not in kept]
        if missing and not dry_run:
            fold_now(space, delete_memories(Call(space), missing, partial(released, space)))
        deleted += len(missing)
    return deleted
