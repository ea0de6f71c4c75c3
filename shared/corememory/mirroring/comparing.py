"""Comparing a whole collection with its memories, which copies what is there and makes up for lost events."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import groupby, islice

from corememory.app.mirror import Mirror
from corememory.app.naming import trigger_name
from corememory.base.errors import CoreMemoryError
from corememory.base.shapes import Row
from corememory.base.text import new_id
from corememory.base.times import Time
from corememory.mirroring.following import Follower, Outcome
from corememory.mirroring.records import COLLECTION, Mirrored
from corememory.ports.store import Doc, Query, StaleWrite, delete, put, scan
from corememory.storage.app_copy import app_of
from corememory.storage.user_store import Services
from corememory.transfer.importing.collection import NO_TEXT, PAGE, Plan
from corememory.transfer.importing.report import DELETED, KNOWN, Report

EVERY = timedelta(days=7)
TASK_SECONDS = 240
_STALLED = timedelta(minutes=15)
_RACES_END = timedelta(days=1)
_SKIPS = {None: "the account is erased", "no_text": NO_TEXT, "forgotten": DELETED, "copied": KNOWN}


class Progress(Row):
    """`~shared/mirrors/{trigger}`. The documents are gone through first, and then each user's records."""

    mapping: str
    at: Time
    after_document: list[str] = []
    after_user: str | None = None
    done: bool = False


def queue_comparisons(services: Services) -> None:
    """For each mirror that is new or changed, was last compared a week ago, or whose task was lost."""
    for mirror in app_of(services).mirror:
        progress = _progress(services, mirror)
        if progress is None or services.clock() >= progress.at + (EVERY if progress.done else _STALLED):
            _save(services, mirror, progress if progress and not progress.done else _start(services, mirror))
            services.shared().enqueue("mirror", new_id(), ref=trigger_name(mirror.collection))


def continue_comparison(services: Services, trigger: str) -> None:
    """One task's share."""
    deadline = time.monotonic() + TASK_SECONDS
    for mirror in app_of(services).mirror:
        progress = _progress(services, mirror) if trigger_name(mirror.collection) == trigger else None
        for step in _steps(services, mirror, progress, Report()) if progress and not progress.done else ():
            _save(services, mirror, step)
            if not step.done and time.monotonic() > deadline:
                services.shared().enqueue("mirror", new_id(), ref=trigger)
                return


def compare_now(
    services: Services,
    mirror: Mirror,
    report: Report,
    *,
    per_second: float | None = None,
    force: bool = False,
    on_page: Callable[[Report], None] = lambda report: None,
) -> None:
    """From start to end. It adds to `report`, which says whether this is a dry run."""
    started, before = time.monotonic(), report.processed
    for step in _steps(services, mirror, _start(services, mirror), report, force=force):
        on_page(report)
        if step.done and not report.dry_run:
            _save(services, mirror, step)
        elif per_second:
            time.sleep(max((report.processed - before) / per_second - (time.monotonic() - started), 0))
    report.done, report.total = True, report.processed


def _steps(
    services: Services, mirror: Mirror, progress: Progress, report: Report, *, force: bool = False
) -> Iterator[Progress]:
    def follower(uid: str) -> Follower:
        return Follower(services.space(uid, mirror.space), mirror, report.dry_run, force)

    plan = Plan.of(mirror)
    documents = plan.documents(services.store, progress.after_document)
    while progress.after_user is None and (page := list(islice(documents, PAGE))):
        owned = sorted(_with_users(plan, page, report), key=lambda pair: pair[0])
        for uid, pairs in groupby(owned, lambda pair: pair[0]):
            _follow_documents(follower(uid), [doc for _, doc in pairs], report)
        report.processed += len(page)
        progress.after_document = page[-1].path.split("/")
        yield progress
    progress.after_document, start = [], progress.after_user or ""
    for number, uid in enumerate(uid for uid in sorted(services.users()) if uid > start):
        any_records = _follow_records(follower(uid), report)
        progress.after_user = uid
        if any_records or number % PAGE == 0:
            yield progress
    progress.after_user, progress.done = None, True
    yield progress


def _with_users(plan: Plan, page: list[Doc], report: Report) -> Iterator[tuple[str, Doc]]:
    for doc in page:
        try:
            yield plan.user_of(doc), doc
        except CoreMemoryError as error:
            report.refuse(doc.path, error.message)


def _follow_documents(follower: Follower, docs: list[Doc], report: Report) -> None:
    stored = follower.space.store.get_many([follower.record_path(doc.path) for doc in docs])
    for doc, found in zip(docs, stored, strict=True):
        record = Mirrored.model_validate(found.data) if found else None
        if record and record.state != "refused" and follower.is_level(record, doc):
            _count(report, doc.path, Outcome(state=record.state))
        else:
            _count(report, doc.path, follower.follow(doc.path))


def _follow_records(follower: Follower, report: Report) -> bool:
    """Of documents that were deleted, or given to another user. Returns whether there were any records."""
    space, name = follower.space, trigger_name(follower.mirror.collection)
    every = scan(space.store, Query(space.account.path(COLLECTION)))
    stored = (doc for doc in every if (doc.data["mirror"], doc.data["space"]) == (name, space.name))
    any_records = False
    while page := list(islice(stored, PAGE)):
        any_records, records = True, [Mirrored.model_validate(doc.data) for doc in page]
        sources = space.store.get_many([record.path for record in records], ())
        for doc, record, source in zip(page, records, sources, strict=True):
            if not follower.is_level(record, source):
                outcome = follower.follow(record.path)
                report.deleted += outcome.change == "deleted" and (
                    outcome.state == "gone" or not report.dry_run
                )
            elif record.state == "gone" and space.now() > record.at + _RACES_END and not report.dry_run:
                with suppress(StaleWrite):
                    space.commit(delete(doc.path, doc.version))
    return any_records


def _count(report: Report, path: str, outcome: Outcome) -> None:
    if outcome.change:
        setattr(report, outcome.change, report[outcome.change] + 1)
    if outcome.state == "refused":
        report.refuse(path, outcome.cause)
    elif outcome.state in _SKIPS and outcome.change in (None, "deleted"):
        report.skip(_SKIPS[outcome.state])


def _start(services: Services, mirror: Mirror) -> Progress:
    return Progress(mapping=mirror.digest, at=services.clock())


def _progress(services: Services, mirror: Mirror) -> Progress | None:
    doc = services.store.get(_path(services, mirror))
    progress = Progress.model_validate(doc.data) if doc else None
    return progress if progress and progress.mapping == mirror.digest else None


def _save(services: Services, mirror: Mirror, progress: Progress) -> None:
    progress.at = services.clock()
    services.store.commit([put(_path(services, mirror), progress.stored())])


def _path(services: Services, mirror: Mirror) -> str:
    return services.shared().path("mirrors", trigger_name(mirror.collection))
