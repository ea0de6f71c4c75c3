"""Copying an app's own Firestore collection into memories, for all its users."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from corememory.access.caller import Call
from corememory.base.errors import CoreMemoryError, Forbidden, InvalidInput
from corememory.base.shapes import Row
from corememory.base.text import stable_hash
from corememory.ports.store import Doc, Query, Store, delete, put, scan
from corememory.storage.user_store import Services, UserStore, is_id
from corememory.transfer.formats.items import Record
from corememory.transfer.formats.rows import Rows
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.pieces import Piece, pieces_of
from corememory.transfer.importing.report import Report
from corememory.transfer.importing.writing import Importer

PAGE = 200
HOLD_SECONDS = 600
_WILDCARD = re.compile(r"\{\w+\}|\*")
_USER = "{uid}"


@dataclass(frozen=True)
class Plan:
    """`pattern` is like `users/{uid}/notes/{id}`. If it has no `{uid}`, `user_field` names the user."""

    pattern: str
    options: ImportOptions
    user_field: str | None = None

    @property
    def segments(self) -> list[str]:
        segments = self.pattern.strip("/").split("/")
        return [*segments, "*"] if len(segments) % 2 else segments

    @property
    def import_id(self) -> str:
        """The same in every run and for every user, so that each can undo all that was copied for them."""
        return "backfill-" + stable_hash([_WILDCARD.sub("*", segment) for segment in self.segments])

    def importer(self, space: UserStore, dry_run: bool) -> Importer:
        report = Report(dry_run=dry_run, formats=["backfill"])
        return Importer(Call(space), self.import_id, report, self.options, hold=HOLD_SECONDS)

    def check(self, root: str) -> None:
        segments = self.segments
        if not all(_WILDCARD.fullmatch(s) or is_id(s) for s in segments) or not _WILDCARD.fullmatch(
            segments[-1]
        ):
            raise InvalidInput.at("pattern", "must be a collection's path, such as users/{uid}/notes/{id}")
        if any(map(_WILDCARD.fullmatch, segments[::2])):
            raise InvalidInput.at("pattern", "may have wildcards for documents, and not for collections")
        if segments[0] == root:
            raise InvalidInput.at("pattern", f"must lie outside `{root}`, which is Core Memory's own")
        if segments.count(_USER) + (self.user_field is not None) != 1:
            raise InvalidInput.at("pattern", "must have one {uid}, unless --user-field names each one's user")
        if "content" not in self.options.fields:
            raise InvalidInput.at(
                "fields", "must name the field that holds the text, as --field content=NAME"
            )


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
    """Copy at most `per_second` documents a second."""
    plan.check(services.settings.root)
    path = services.shared().path(
        "backfills", stable_hash(plan.pattern, plan.options.wire(), plan.user_field)
    )
    saved = None if dry_run else services.store.get(path)
    checkpoint = Checkpoint.model_validate(saved.data if saved else {})
    report = checkpoint.report
    report.dry_run, report.formats = dry_run, ["backfill"]
    documents = _walk(services.store, [], plan.segments, checkpoint.after)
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
                importers[uid] = importers.get(uid) or plan.importer(services.space(uid), dry_run)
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
    if not dry_run:
        services.store.commit([delete(path)])
    if not report.processed:
        raise InvalidInput.at("pattern", "matches no document")
    report.done, report.total = True, report.processed
    report.import_id = plan.import_id if not dry_run and (report.created or report.updated) else None
    return report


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
            uid = _user_of(plan, doc)
            pieces = _pieces(plan, doc)
            by_user.setdefault(services.space(uid).uid, []).extend(pieces)
        except CoreMemoryError as error:
            report.refuse(doc.path, error.message)
    return by_user


def _user_of(plan: Plan, doc: Doc) -> str:
    if plan.user_field is None:
        return doc.path.split("/")[plan.segments.index(_USER)]
    uid = _at(doc.data, plan.user_field)
    if not isinstance(uid, str):
        raise InvalidInput.at(plan.user_field, "must hold the user's id, or a reference to their document")
    return uid.rpartition("/")[2]


def _pieces(plan: Plan, doc: Doc) -> list[Piece]:
    """Only the mapped fields are copied, since the app's others may not be meant for an assistant."""
    row = {field: _at(doc.data, name) for field, name in plan.options.fields.items()}
    rows = Rows(doc.path, plan.options.model_copy(update={"fields": {}}), lambda: ())
    *_, record = rows.read(doc.path, row)
    assert isinstance(record, Record)
    record = replace(record, key=("backfill", doc.path), seen_at=doc.created_at, movable=False)
    return pieces_of(record, doc.path, plan.options)


def _at(data: Any, name: str) -> Any:
    for step in name.split("."):
        data = data.get(step) if isinstance(data, dict) else None
    return data


def _walk(store: Store, above: list[str], segments: list[str], after: list[str]) -> Iterator[Doc]:
    """The matching documents in order of path, from the one after `after`."""
    name, wanted, *below = segments
    collection = "/".join([*above, name])
    start = after[len(above) + 1] if after else None
    if not below:
        yield from scan(store, Query(collection, after=[start] if start else None), PAGE)
        return
    for id in sorted(store.document_ids(collection)) if _WILDCARD.fullmatch(wanted) else [wanted]:
        if start is None or id >= start:
            yield from _walk(store, [*above, name, id], below, after if id == start else [])
