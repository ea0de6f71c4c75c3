"""The scheduled sweep: finds the users with work left over, and visits each in a task of their own."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import chain, islice

from corememory.access.retention import drop_expired, overdue_users
from corememory.access.tombstone import is_erased, queue_erasure
from corememory.base.logs import log
from corememory.base.shapes import FORMAT
from corememory.base.text import stable_hash
from corememory.base.times import parse_time, stamp
from corememory.extraction.derive import EDITION
from corememory.ports.queue import Task
from corememory.ports.store import Query, patch, put, scan
from corememory.storage.markers import mark
from corememory.storage.user_store import Services, UserStore, is_user, retry_stale
from corememory.templates.history import drop_old_history
from corememory.upkeep.events import catch_up
from corememory.upkeep.fold.run import fold_now
from corememory.upkeep.fold.state import CHECK_AFTER_CHANGE, read_pace, state_from, state_path
from corememory.upkeep.jobs.book import read_book
from corememory.upkeep.jobs.run import request_due_work, request_job, revive_jobs
from corememory.upkeep.reconcile import counts_differ, reconcile

DAY = timedelta(days=1)
WEEK = timedelta(days=7)
MONTH = timedelta(days=30)


def sweep(services: Services) -> int:
    """Queue a visit to each user who needs one, and return how many."""
    stranded = set(_users_with(services, "pending", "fold_at"))
    overdue = overdue_users(services)
    users: set[str] = set()
    # The most pressing first, and each as it is found, in case time runs out.
    for uid in chain(stranded, _users_with(services, "system", "sweep_at"), overdue, _census(services)):
        if uid not in users:
            users.add(uid)
            name = stable_hash("sweep", services.settings.root, uid, services.clock())
            services.queue.enqueue(Task(kind="sweep", uid=uid, name=name))
    services.store.finish_scrub()
    if users:
        log("sweep", users=len(users), backlog=len(stranded))
    return len(users)


def visit(space: UserStore, *, thorough: bool = False) -> None:
    """Finish a user's stranded work, and reconcile if that is due. `thorough` makes it due."""
    if is_erased(space):
        queue_erasure(space)
        return
    now, pace = space.now(), read_pace(space)
    if pace is None:
        space.commit(*mark(space, "host"))
    fold_now(space, seconds=120)
    since = pace.reconciled_at if pace else None
    active = (
        pace is not None and pace.changed_at is not None and since is not None and pace.changed_at >= since
    )
    if thorough or since is None or now >= since + (WEEK if active else MONTH) or counts_differ(space):
        reconcile(space)
        fold_now(space, seconds=120)
        since, active = now, False
    now = space.now()
    revive_jobs(space)
    request_due_work(space)
    drop_expired(space)
    drop_old_history(space)
    due = [since + (WEEK if active else MONTH), *_weekly_rebuild(space)]
    # An embedder outage raises here, before the visit is recorded, so the next sweep comes again.
    catch_up(space)

    def record() -> None:
        doc = space.store.get(state_path(space), ["folds", "changed_at"])
        state = state_from(doc)
        next_visit = now + CHECK_AFTER_CHANGE if state.changed_at and state.changed_at > now else min(due)
        changes = {"reconciled_at": stamp(since), "sweep_at": stamp(next_visit), "folds": state.folds + 1}
        if doc is not None:
            space.commit(patch(doc.path, changes, doc.version))

    retry_stale(record)


def _weekly_rebuild(space: UserStore) -> list[datetime]:
    """Start the weekly rebuild of a user with changes, or return when it will be due."""
    doc = space.store.get(state_path(space))
    changed, book = state_from(doc).read_inputs().last_updated, read_book(space)
    if doc is None or changed is None or (book.last_rebuild and book.last_rebuild >= changed):
        return []
    last = max(
        [
            book.last_rebuild or state_from(doc).started_at or changed,
            *(job.created_at for job in book.jobs if job.type == "rebuild"),
        ]
    )
    if space.now() >= last + WEEK:
        request_job(space, "rebuild")
        return [space.now() + WEEK]
    return [last + WEEK]


def _users_with(services: Services, collection: str, field: str) -> Iterator[str]:
    query = Query(collection, [(field, "<=", services.clock())], [field], fields=(), group=True)
    return services.users_of(scan(services.store, query))


def _census(services: Services) -> Iterator[str]:
    """Daily, the users whose every event was lost. After an upgrade or a new model or embedder, everyone."""
    store, now = services.store, services.clock()
    path = services.shared().path("system", "census")
    last = store.get(path)
    setup = {
        "edition": EDITION,
        "embedder": services.embedder.name if services.embedder else "",
        "model": f"{services.model.name} {services.settings.judge}" if services.model else "",
    }
    everyone = last is None or any(last.data.get(name) != value for name, value in setup.items())
    if last is not None and not everyone and now < parse_time(last.data["at"]) + DAY:
        return
    uids = all_users(services)
    while page := list(islice(uids, 300)):
        states = (
            [None] * len(page)
            if everyone
            else store.get_many([state_path(services.space(uid)) for uid in page], ())
        )
        yield from (
            uid
            for uid, state in zip(page, states, strict=True)
            if state is None and not is_erased(services.space(uid))
        )
    store.commit([put(path, {"format": FORMAT, "at": stamp(now), **setup})])


def all_users(services: Services) -> Iterator[str]:
    return filter(is_user, services.store.document_ids(services.settings.root))
