"""Asking for jobs and running them: one at a time, under a lease, with a bounded number of attempts."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from corememory.access.tombstone import is_erased
from corememory.base.errors import CoreMemoryError, Unavailable
from corememory.base.logs import log, log_failure
from corememory.ports.model import ModelError
from corememory.storage.jobs import Job
from corememory.storage.markers import mark
from corememory.storage.user_store import UserStore
from corememory.upkeep.fold.backlog import has_markers
from corememory.upkeep.fold.run import fold_now
from corememory.upkeep.fold.state import read_pace
from corememory.upkeep.jobs.book import (
    PAUSES,
    QUIET,
    JobBook,
    JobRecord,
    JobType,
    dispatch,
    edit_book,
    queue_job,
)
from corememory.upkeep.jobs.signals import Wait
from corememory.upkeep.rebuild import run as rebuild
from corememory.upkeep.reconcile import reconcile

LEASE = timedelta(seconds=20)
BACK_OFF = (2, 6, 18)
"""Seconds before each further attempt."""
QUOTA_BACK_OFF = (15, 30, 55)
"""The same after a 429, so that the attempts outlast a quota's minute."""
MAX_PATIENCE = timedelta(minutes=10)


def request_job(space: UserStore, type: JobType, *, patient: bool = False, thorough: bool = False) -> Job:
    """Ask for a job. If one is waiting already, that one is returned."""
    book, job = edit_book(
        space, lambda book: book.request(type, space.now(), patient=patient, thorough=thorough)
    )
    dispatch(space, book)
    return job.public()


def request_due_work(space: UserStore) -> None:
    """Ask for a job if the model has work that no write will ask for again."""
    if due := rebuild.work_left(space):
        request_job(space, due, patient=True)


def hold_jobs(space: UserStore, seconds: float) -> None:
    """Start no job for this long, so that an import makes one rebuild. 0 ends the hold."""

    def hold(book: JobBook) -> None:
        held = book.held_until
        book.held_until = space.now() + timedelta(seconds=seconds) if seconds else None
        for job in book.unfinished[:1]:
            if not seconds and job.status == "pending" and held and job.due_at <= held:
                job.postpone(space.now(), None)

    dispatch(space, edit_book(space, hold)[0])


def revive_jobs(space: UserStore) -> None:
    """Queue a new task for a job that is overdue, and drop jobs that finished long ago."""

    def revive(book: JobBook) -> JobRecord | None:
        job = next(iter(book.unfinished), None)
        if job is None or job.due_at > space.now():
            return None
        job.due_at = space.now()
        return job

    if job := edit_book(space, revive)[1]:
        queue_job(space, job)


def run_job(space: UserStore, job_id: str, *, eager: bool = False) -> None:
    """Make one attempt, if the job is next and due. `eager` ignores a hold and does not wait for quiet."""
    if is_erased(space):
        return
    last_write = None if eager else _last_write(space)
    book, job = edit_book(space, lambda book: _start(book, job_id, space.now(), last_write, eager))
    if job is None:
        # This task ends here, so another must come when the job is due or its worker's lease runs out.
        for first in book.unfinished[:1]:
            queue_job(space, first)
        return
    outcome: Exception | None = None
    with _leased(space, job):
        try:
            _work(space, job)
        except Exception as error:
            outcome = error
    _finish(space, job, outcome)


def _last_write(space: UserStore) -> datetime | None:
    pace = read_pace(space)
    return space.now() if pace and pace.burst and has_markers(space) else pace.changed_at if pace else None


def _start(
    book: JobBook, job_id: str, now: datetime, last_write: datetime | None, eager: bool
) -> JobRecord | None:
    job = next(iter(book.unfinished), None)
    if job is None or job.id != job_id:
        return None
    if job.due_at > now and not (eager and job.status == "pending" and not job.attempts):
        return None
    if job.status == "running":
        _fail(job, now, "Its worker stopped before the job was done.")
        return None
    if not eager and book.held_until and book.held_until > now:
        job.postpone(book.held_until, "an import")
    elif (
        job.patient and last_write and now < min(last_write + PAUSES[job.type], job.created_at + MAX_PATIENCE)
    ):
        job.postpone(last_write + PAUSES[job.type] + QUIET, "a pause in the writes")
    else:
        job.status, job.waiting_for, job.due_at = "running", None, now + LEASE
        job.ticket += 1
        job.attempts += 1
        return job
    return None


def _work(space: UserStore, job: JobRecord) -> None:
    if job.thorough:
        reconcile(space)
        space.commit(*mark(space, "all"))
    fold_now(space, seconds=120)
    rebuild.run(space, job.type, every_summary=job.type == "summarise" or not job.patient)
    # The core must show a job's work by the time that the job shows as finished.
    fold_now(space, seconds=120)
    request_due_work(space)


def _finish(space: UserStore, started: JobRecord, outcome: Exception | None) -> None:
    now = space.now()

    def finish(book: JobBook) -> JobRecord | None:
        job = _ours(book, started)
        if job is None:
            return None
        if outcome is None:
            job.status, job.error, job.finished_at = "completed", None, now
            book.last_rebuild = now if job.type == "rebuild" else book.last_rebuild
        elif isinstance(outcome, Wait):
            job.attempts -= 1
            job.thorough = job.patient = False
            job.postpone(outcome.until, outcome.reason)
        else:
            told = isinstance(outcome, ModelError | CoreMemoryError)
            _fail(job, now, str(outcome)[:500] if told else f"internal: {type(outcome).__name__}")
        return job

    if outcome is not None and not isinstance(outcome, Wait | ModelError):
        log_failure("job attempt failed", outcome, job=started.id)
    book, job = edit_book(space, finish, mark(space, "host"))
    dispatch(space, book)
    fold_now(space)
    if job is not None and outcome is None:
        log("job completed", job=job.id, type=job.type)


def _fail(job: JobRecord, now: datetime, cause: str) -> None:
    job.error, kind = cause, cause.partition(":")[0][:40]
    if job.attempts > len(BACK_OFF):
        job.status, job.finished_at = "failed", now
        log("job failed", logging.ERROR, job=job.id, type=job.type, cause=kind)
    else:
        waits = QUOTA_BACK_OFF if kind == "rate_limited" else BACK_OFF
        job.postpone(now + timedelta(seconds=waits[job.attempts - 1]), "its next attempt")


def _ours(book: JobBook, started: JobRecord) -> JobRecord | None:
    """The job, unless it has since been given to another worker or erased."""
    return next(
        (job for job in book.unfinished if (job.id, job.ticket) == (started.id, started.ticket)), None
    )


@contextmanager
def _leased(space: UserStore, started: JobRecord) -> Iterator[None]:
    done = threading.Event()

    def extend(book: JobBook) -> None:
        if job := _ours(book, started):
            job.due_at = space.now() + LEASE

    def keep_alive() -> None:
        while not done.wait(LEASE.total_seconds() / 4):
            try:
                edit_book(space, extend)
            except Unavailable as error:
                log_failure("lease not renewed", error, job=started.id)

    thread = threading.Thread(target=keep_alive, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
