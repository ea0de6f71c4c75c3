"""The Queue as a table and worker threads. Tasks survive a restart, and processes may share the file."""

import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from corememory.adapters.sqlite_files import Database
from corememory.base.errors import Unavailable
from corememory.base.forks import Lock, in_child
from corememory.base.logs import log_failure
from corememory.ports.queue import Task

LEASE_SECONDS = 6.0
POLL_SECONDS = 0.5
MAX_ATTEMPTS = 10
# Only jobs call the model, so a model that hangs delays no fold, sweep or erasure.
_LANES = ("fold", "fold", "slow", "slow", "job", "job", "job", "job")
_SCHEMA = """
CREATE TABLE IF NOT EXISTS tasks (
    name TEXT PRIMARY KEY, lane TEXT NOT NULL, due REAL NOT NULL,
    attempts INTEGER NOT NULL, body TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS tasks_by_due ON tasks (lane, due);
"""


class SqliteQueue:
    """A running task stays in the table under a short lease, which lapses if its process dies."""

    def __init__(self, path: Path | None) -> None:
        # A task lost to a power cut is no loss: its markers are in the store, and the sweep finds them.
        self._database = Database(path, _SCHEMA, durable=False)
        self._handle: Callable[[Task], None] | None = None
        self._chore: tuple[Callable[[], object], float] | None = None
        self._starting = Lock()
        self._without_threads()
        in_child(self._without_threads)

    def _without_threads(self) -> None:
        self._running: set[str] = set()
        self._threads: list[threading.Thread] = []
        self._stopping = threading.Event()
        self._news = threading.Condition()

    def enqueue(self, task: Task) -> None:
        due = task.not_before.timestamp() if task.not_before else time.time()
        row = (task.name, task.kind if task.kind in _LANES else "slow", due, task.model_dump_json())
        with self._database.alone() as connection:
            added = connection.execute("INSERT OR IGNORE INTO tasks VALUES (?, ?, ?, 0, ?)", row).rowcount
        # A forked child starts workers only once it has work, since most children never use the library.
        self._start_threads()
        if added:
            with self._news:
                self._news.notify_all()

    def start(
        self, handle: Callable[[Task], None], chore: tuple[Callable[[], object], float] | None = None
    ) -> None:
        """Run tasks in the background until `close`. A task that raises is tried again, later each time.

        `chore` is a function to call now, and then again each time that so many seconds have passed.
        """
        self._handle, self._chore = handle, chore
        self._start_threads()

    def _start_threads(self) -> None:
        with self._starting:
            if self._threads or not (handle := self._handle):
                return
            bodies: list[Callable[[], None]] = [partial(self._work, lane, handle) for lane in _LANES]
            bodies += [self._renew_leases, *([partial(self._repeat, *self._chore)] if self._chore else [])]
            self._threads = [threading.Thread(target=body, daemon=True) for body in bodies]
            for thread in self._threads:
                thread.start()

    def _repeat(self, chore: Callable[[], object], seconds: float) -> None:
        while True:
            try:
                chore()
            except Exception as error:
                log_failure("sweep failed", error)
            if self._stopping.wait(seconds):
                return

    def stop(self, wait: float) -> None:
        """Take no more tasks, and give those that are running this long to end."""
        self._handle = None
        self._stopping.set()
        with self._news:
            self._news.notify_all()
        deadline = time.monotonic() + wait
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def close(self) -> None:
        self.stop(wait=10)
        self._database.close()

    def _work(self, lane: str, handle: Callable[[Task], None]) -> None:
        while not self._stopping.is_set():
            try:
                pause = self._run_next(lane, handle)
            except Unavailable as error:
                log_failure("queue failed", error)
                pause = LEASE_SECONDS
            with self._news:
                if pause > 0 and not self._stopping.is_set():
                    self._news.wait(pause)

    def _run_next(self, lane: str, handle: Callable[[Task], None]) -> float:
        """Run the first task that is due, or return how long to wait for one."""
        with self._database.alone() as connection:
            sql = "SELECT name, due, attempts, body FROM tasks WHERE lane = ? ORDER BY due LIMIT 1"
            rows = connection.execute(sql, (lane,)).fetchall()
            if not rows:
                return POLL_SECONDS
            name, due, attempts, body = rows[0]
            if due > time.time():
                return float(min(due - time.time(), POLL_SECONDS))
            sql = "UPDATE tasks SET due = ?, attempts = attempts + 1 WHERE name = ? AND due = ?"
            if not connection.execute(sql, (time.time() + LEASE_SECONDS, name, due)).rowcount:
                return 0
        self._running.add(name)
        try:
            handle(Task.model_validate_json(body))
            done = True
        except Exception as error:
            log_failure("task failed", error, task=name, attempt=attempts + 1)
            done = attempts + 1 >= MAX_ATTEMPTS
        with self._database.alone() as connection:
            self._running.discard(name)
            if done:
                connection.execute("DELETE FROM tasks WHERE name = ?", (name,))
            else:
                connection.execute(
                    "UPDATE tasks SET due = ? WHERE name = ?", (time.time() + 2**attempts, name)
                )
        return 0

    def _renew_leases(self) -> None:
        while not self._stopping.wait(LEASE_SECONDS / 3):
            try:
                with self._database.alone() as connection:
                    rows = [(time.time() + LEASE_SECONDS, name) for name in list(self._running)]
                    connection.executemany("UPDATE tasks SET due = ? WHERE name = ?", rows)
            except Unavailable as error:
                log_failure("queue failed", error)
