"""Connections to one SQLite file, shared among threads."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from corememory.base.errors import InvalidInput, Unavailable
from corememory.base.forks import Lock, before_fork, no_fork

BUSY_SECONDS = 30


class Database:
    """A pool of connections. With no `path`, one connection to a database in memory."""

    def __init__(self, path: Path | None, schema: str, *, durable: bool = True) -> None:
        self._path = path
        self._durable = durable
        self._closed = False
        self._idle: list[sqlite3.Connection] = []
        # SQLite makes a waiting writer poll, so threads queue here instead.
        self._writer = Lock()
        if path is not None:
            try:
                path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                if not path.exists():
                    path.touch(mode=0o600)
            except OSError as error:
                raise Unavailable(f"Cannot keep data in {path.parent}: {error.strerror}") from None
            before_fork(self._close_idle)
        with self.reading() as connection:
            _enter_wal(connection)
            connection.executescript(schema)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._writer if self._path is None else nullcontext(), no_fork():
            connection = None
            try:
                connection = self._take()
                yield connection
            except sqlite3.DatabaseError as error:
                raise Unavailable(f"The database {self._path and self._path.name} failed: {error}") from error
            finally:
                if connection is not None:
                    self._idle.append(connection)

    @contextmanager
    def alone(self) -> Iterator[sqlite3.Connection]:
        """A connection outside any transaction, while no other thread writes."""
        with self._writer, self.reading() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self.alone() as connection:
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield connection
                connection.execute("COMMIT")
            finally:
                if connection.in_transaction:
                    connection.execute("ROLLBACK")

    def close(self) -> None:
        with self._writer:
            self._closed = True
            with no_fork():
                self._close_idle()

    def _close_idle(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _take(self) -> sqlite3.Connection:
        if self._closed:
            raise Unavailable("This Core Memory was closed. Open it again.")
        try:
            return self._idle.pop()
        except IndexError:
            connection = sqlite3.connect(
                self._path or ":memory:", timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            connection.executescript(
                f"PRAGMA synchronous = {'FULL' if self._durable else 'NORMAL'};"
                "PRAGMA secure_delete = ON; PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 4000;"
            )
            return connection


def _enter_wal(connection: sqlite3.Connection) -> None:
    # This pragma does not wait for a lock, and two processes may open a new file at the same moment.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def copy_database(source: Path, target: Path) -> None:
    """One moment's state, while others write. Only live rows are copied, so no deleted text comes along."""
    if not source.is_file():
        raise InvalidInput(f"{source.parent} holds no Core Memory data.")
    draft = target.with_suffix(".partial")
    try:
        if target.parent.is_file() or (target.parent.exists() and any(target.parent.iterdir())):
            raise InvalidInput(f"{target.parent} is not empty. Name a new folder.")
        target.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        draft.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as connection:
                connection.execute("VACUUM INTO ?", (str(draft),))
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, sqlite3.DatabaseError) as error:
        raise Unavailable(f"No backup was made in {target.parent}: {error}") from None
