"""Getting deleted text out of SQLite's files.

`secure_delete` zeroes a deleted row, but older copies lie in two places: the write-ahead log, and the free
space of a page that the row once moved out of. Emptying the log is cheap. Only rewriting the whole file
clears the second, so on a large file, or in a run of deletions, that is put off until the next sweep.

The commit that deletes notes that both are owed, and each note stays until its work is done.
"""

import sqlite3
import time

from corememory.adapters.sqlite_files import BUSY_SECONDS, Database
from corememory.base.errors import Unavailable
from corememory.base.logs import log_failure

ALWAYS_BYTES = 4 * 2**20
AT_ONCE_BYTES = 64 * 2**20
REST = 20
"""Rewriting blocks writers, so the next one waits this many times as long as the last one took."""
_REWRITE, _LOG = "unscrubbed", "unemptied"


def note_owed(connection: sqlite3.Connection, version: int) -> None:
    connection.executemany(
        "INSERT OR REPLACE INTO meta VALUES (?, ?)", [(_REWRITE, version), (_LOG, version)]
    )


class Scrubber:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._rested_at = 0.0

    def scrub(self, *, thorough: bool) -> None:
        with self._database.alone() as connection:
            if _LOG not in _owed(connection):
                note_owed(connection, time.time_ns())
            self._pay(connection, thorough or self._rewrites_at_once(connection))

    def finish(self, *, at_leisure: bool) -> bool:
        """Returns whether anything was owed. Unless `at_leisure`, a costly rewrite is still put off."""
        with self._database.reading() as connection:
            owed = _owed(connection)
        if _LOG not in owed and not (owed and at_leisure and self._rested()):
            return False
        with self._database.alone() as connection:
            self._pay(connection, (at_leisure and self._rested()) or self._rewrites_at_once(connection))
        return True

    def _rested(self) -> bool:
        return time.monotonic() >= self._rested_at

    def _rewrites_at_once(self, connection: sqlite3.Connection) -> bool:
        ((size,),) = connection.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        return bool(size <= ALWAYS_BYTES or (size <= AT_ONCE_BYTES and self._rested()))

    def _pay(self, connection: sqlite3.Connection, rewrite: bool) -> None:
        owed = _owed(connection)
        if not (rewrite and self._rewrite(connection)):
            owed.pop(_REWRITE, None)
        _empty_log(connection)
        # A deletion by another process meanwhile has changed the values, so its notes stay.
        connection.executemany("DELETE FROM meta WHERE name = ? AND value = ?", owed.items())

    def _rewrite(self, connection: sqlite3.Connection) -> bool:
        started = time.monotonic()
        try:
            connection.execute("VACUUM")
        except sqlite3.OperationalError as error:
            # It needs as much free disk as the file takes. The deletion itself stands.
            log_failure("database not rewritten", error)
            return False
        finally:
            self._rested_at = time.monotonic() + REST * (time.monotonic() - started)
        return True


def _owed(connection: sqlite3.Connection) -> dict[str, str]:
    return dict(connection.execute("SELECT name, value FROM meta WHERE name IN (?, ?)", (_REWRITE, _LOG)))


def _empty_log(connection: sqlite3.Connection) -> None:
    deadline = time.monotonic() + BUSY_SECONDS
    while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]:
        if time.monotonic() > deadline:
            raise Unavailable("Another program holds the database, so its log could not be emptied.")
        time.sleep(0.01)
