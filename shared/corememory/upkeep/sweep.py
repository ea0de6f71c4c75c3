"""The scheduled sweep: finds the spaces with work left over, and visits each in a task of its own."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import chain, islice

from corememory.access.retention import drop_expired, overdue_accounts
from corememory.access.tombstone import is_being_deleted, is_erased, queue_erasure
from corememory.base.logs import log
from corememory.base.shapes import FORMAT
from corememory.base.text import stable_hash
from corememory.base.times import parse_time, stamp
from corememory.extraction.derive import EDITION
from corememory.ports.store import Query, patch, put, scan
from corememory.storage.app_copy import app_of, publish_app
from corememory.storage.markers import mark
from corememory.storage.user_store import Services, UserStore, retry_stale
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
    """Queue a visit to each space that needs one, and return how many."""
    publish_app(services, look_again=True)
    stranded = {space.path(): space for space in _spaces_with(services, "pending", "fold_at")}
    due = _spaces_with(services, "system", "sweep_at")
    visited: set[str] = set()
    # The most pressing first, and each as it is found, in case time runs out.
    for space in chain(stranded.values(), due, overdue_accounts(services), _census(services)):
        if space.path() not in visited:
            visited.add(space.path())
            space.enqueue("sweep", stable_hash("sweep", space.path(), services.clock()))
    services.store.finish_scrub()
    if visited:
        log("sweep", users=len(visited), backlog=len(stranded))
    return len(visited)


def visit(space: UserStore, *, thorough: bool = False) -> None:
    """Finish a space's stranded work, and reconcile if that is due. `thorough` makes it due."""
    if is_erased(space) or is_being_deleted(space):
        queue_erasure(space)
        return
    now, pace = space.now(), read_pace(space)
    if pace is None:
        if not space.is_default and space.is_empty():
            return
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
    if space.is_default:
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


def _spaces_with(services: Services, collection: str, field: str) -> Iterator[UserStore]:
    query = Query(collection, [(field, "<=", services.clock())], [field], fields=(), group=True)
    return services.spaces_of(scan(services.store, query))


def _census(services: Services) -> Iterator[UserStore]:
    """Daily, the spaces whose every event was lost. After an upgrade or a change of set-up, all."""
    store, now = services.store, services.clock()
    path = services.shared().path("system", "census")
    last = store.get(path)
    setup = {
        "edition": EDITION,
        "app": app_of(services).digest,
        "embedder": services.embedder.name if services.embedder else "",
        "model": f"{services.model.name} {services.settings.judge}" if services.model else "",
    }
    everyone = last is None or any(last.data.get(name) != value for name, value in setup.items())
    if last is not None and not everyone and now < parse_time(last.data["at"]) + DAY:
        return
    spaces = (space for uid in services.users() for space in services.space(uid).all_spaces())
    while page := list(islice(spaces, 300)):
        states = [None] * len(page) if everyone else store.get_many(list(map(state_path, page)), ())
        yield from (
            space for space, state in zip(page, states, strict=True) if state is None and not is_erased(space)
        )
    store.commit([put(path, {"format": FORMAT, "at": stamp(now), **setup})])
