"""`system/jobs`: a user's jobs, in one document so that one conditional write keeps their rules.

At most two are unfinished, and only the first may run. A request joins the last, unless that one is running.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Literal, TypeVar

from corememory.base.errors import Unavailable
from corememory.base.logs import log_failure
from corememory.base.shapes import Row
from corememory.base.text import new_id, stable_hash
from corememory.base.times import Time
from corememory.ports.store import Doc, Write, put, version_of
from corememory.storage.jobs import Job
from corememory.storage.user_store import UserStore, retry_stale

T = TypeVar("T")
JobType = Literal["rebuild", "extract", "summarise"]
QUIET = timedelta(seconds=2)
PAUSES: dict[str, timedelta] = {
    "rebuild": QUIET,
    "extract": timedelta(seconds=45),
    "summarise": timedelta(minutes=5),
}
"""The pause in writes that a job waits for, unless it was asked for. Each does the work of the next too."""
KEEP_FINISHED = timedelta(days=7)
MAX_FINISHED = 20
_GRACE = timedelta(minutes=1)


class JobRecord(Job):
    ticket: int = 0
    """Counts the tasks queued for it, since a task's name stays reserved."""
    due_at: Time
    """When a pending job may start, or when a running one's worker counts as dead."""
    patient: bool = False
    """Nobody asked for it, so it lets a burst of writes end first."""
    thorough: bool = False
    """It derives everything again before the model's work."""

    def public(self) -> Job:
        return Job(**{name: getattr(self, name) for name in Job.model_fields})

    def postpone(self, until: datetime, reason: str | None) -> None:
        self.status, self.due_at, self.waiting_for = "pending", until, reason
        self.ticket += 1


class JobBook(Row):
    jobs: list[JobRecord] = []
    held_until: Time | None = None
    last_rebuild: Time | None = None
    sweep_at: Time | None = None

    @property
    def unfinished(self) -> list[JobRecord]:
        return [job for job in self.jobs if job.finished_at is None]

    def request(
        self, type: JobType, now: datetime, *, patient: bool = False, thorough: bool = False
    ) -> JobRecord:
        due_at = now + PAUSES[type] * patient
        if not self.unfinished or self.unfinished[-1].status == "running":
            self.jobs.append(
                JobRecord(id=new_id(), type=type, created_at=now, due_at=due_at, patient=patient)
            )
        job = self.unfinished[-1]
        if PAUSES[type] < PAUSES[job.type]:
            job.type, job.due_at = type, min(job.due_at, due_at)
        if thorough and not job.thorough:
            job.thorough, job.patient = True, False
            job.postpone(now, None)
        self.tidy(now)
        return job

    def tidy(self, now: datetime) -> None:
        """Drop old jobs, and tell the sweep when to look for a job whose task or worker is lost."""
        finished = [job for job in self.jobs if job.finished_at and job.finished_at > now - KEEP_FINISHED]
        self.jobs = finished[-MAX_FINISHED:] + self.unfinished
        times = [job.due_at + _GRACE for job in self.unfinished[:1]]
        times += [job.finished_at + KEEP_FINISHED for job in self.jobs if job.finished_at]
        self.sweep_at = min(times, default=None)


def book_path(space: UserStore) -> str:
    return space.path("system", "jobs")


def book_from(doc: Doc | None) -> JobBook:
    return JobBook.model_validate(doc.data if doc else {})


def read_book(space: UserStore) -> JobBook:
    return book_from(space.store.get(book_path(space)))


def edit_book(
    space: UserStore, edit: Callable[[JobBook], T], also: list[Write] | None = None
) -> tuple[JobBook, T]:
    """Let `edit` change the book in place, and commit it. Nothing is written if nothing changed."""

    def attempt() -> tuple[JobBook, T]:
        doc = space.store.get(book_path(space))
        book = book_from(doc)
        result = edit(book)
        book.tidy(space.now())
        if book != book_from(doc):
            space.commit(put(book_path(space), book.stored(), version_of(doc)), *(also or ()))
        return book, result

    return retry_stale(attempt)


def dispatch(space: UserStore, book: JobBook) -> None:
    """Queue the task of the job that is next. If the queue is down, the sweep does it later."""
    for job in book.unfinished[:1]:
        if job.status == "pending":
            try:
                queue_job(space, job)
            except Unavailable as error:
                log_failure("job not queued", error, job=job.id)


def queue_job(space: UserStore, job: JobRecord) -> None:
    name = stable_hash("job", job.id, job.ticket, job.due_at)
    space.enqueue("job", name, job.due_at, job.id)
