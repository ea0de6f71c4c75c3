"""The Store on SQLite: documents as JSON, with Firestore's kind of index."""

import sqlite3
import time
from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from corememory.adapters import sqlite_keys
from corememory.adapters.sqlite_files import Database
from corememory.adapters.sqlite_scrub import Scrubber, note_owed
from corememory.base.caching import cached_property
from corememory.base.errors import Unavailable
from corememory.base.text import stable_hash
from corememory.ports.store import ABSENT, VECTOR, Doc, Index, Query, StaleWrite, Write, index_for

if TYPE_CHECKING:
    from corememory.adapters.sqlite_vectors import VectorCache

LAYOUT = "1"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS docs (
    doc INTEGER PRIMARY KEY, parent TEXT NOT NULL, name TEXT NOT NULL,
    version INTEGER NOT NULL, born INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (parent, name));
CREATE TABLE IF NOT EXISTS keys (key BLOB PRIMARY KEY, doc INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS vectors (doc INTEGER PRIMARY KEY, vector BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS near (
    seq INTEGER PRIMARY KEY AUTOINCREMENT, prefix BLOB NOT NULL, doc INTEGER NOT NULL);
CREATE INDEX IF NOT EXISTS near_by_prefix ON near (prefix, seq);
CREATE INDEX IF NOT EXISTS near_by_doc ON near (doc);
"""
_SMALL = 4096
_LISTED = "(SELECT value FROM json_each(?))"


class SqliteStore:
    def __init__(self, path: Path, indexes: Sequence[Index]) -> None:
        self._database = Database(path, _SCHEMA)
        self._scrubber = Scrubber(self._database)
        self._indexes: defaultdict[str, list[Index]] = defaultdict(list)
        for index in dict.fromkeys(indexes):
            self._indexes[index.collection].append(index)
        self._shapes: dict[tuple[Any, ...], Index | None] = {}
        self._open(stable_hash(sorted(map(sqlite_keys.signature, set(indexes)))))

    def get(self, path: str, fields: Sequence[str] | None = None) -> Doc | None:
        parent, _, name = path.rpartition("/")
        with self._database.reading() as connection:
            sql = f"SELECT {_columns(fields)} FROM docs WHERE parent = ? AND name = ?"
            rows = connection.execute(sql, (parent, name)).fetchall()
        return _doc(rows[0], fields) if rows else None

    def get_many(self, paths: Sequence[str], fields: Sequence[str] | None = None) -> list[Doc | None]:
        names = defaultdict(list)
        for path in paths:
            parent, _, name = path.rpartition("/")
            names[parent].append(name)
        sql = f"SELECT {_columns(fields)} FROM docs WHERE parent = ? AND name IN {_LISTED}"
        with self._database.reading() as connection:
            rows = [row for p, wanted in names.items() for row in connection.execute(sql, (p, _json(wanted)))]
        docs = {doc.path: doc for doc in (_doc(row, fields) for row in rows)}
        return [docs.get(path) for path in paths]

    def query(self, query: Query) -> list[Doc]:
        index = self._index(query)
        columns, limit = _columns(query.fields), -1 if query.limit is None else query.limit
        with self._database.reading() as connection:
            if index is None:
                sql = f"SELECT {columns} FROM docs WHERE parent = ? AND name > ? ORDER BY name LIMIT ?"
                after = query.after[0] if query.after else ""
                rows = connection.execute(sql, (query.collection, after, limit)).fetchall()
            else:
                sql = f"SELECT {columns}, key FROM keys JOIN docs USING (doc) WHERE key >= ? AND key < ? "
                spans = _spans(index, query)
                rows = [
                    r
                    for span in spans
                    for r in connection.execute(sql + "ORDER BY key LIMIT ?", (*span, limit))
                ]
                if len(spans) > 1:
                    rows = sorted(
                        {r[:2]: r for r in rows}.values(), key=lambda r: r[-1][sqlite_keys.PREFIX :]
                    )
        return [_doc(row, query.fields) for row in rows[: query.limit]]

    def count(self, query: Query) -> int:
        index = self._index(query)
        limit = -1 if query.limit is None else query.limit
        spans: Sequence[tuple[Any, ...]]
        if index is None:
            rows, spans = "docs WHERE parent = ?", [(query.collection,)]
        else:
            rows, spans = "keys WHERE key >= ? AND key < ?", _spans(index, query)
        sql = f"SELECT count(*) FROM (SELECT 1 FROM {rows} LIMIT {limit})"
        with self._database.reading() as connection:
            total: int = sum(connection.execute(sql, span).fetchall()[0][0] for span in spans)
        return total if limit < 0 else min(total, limit)

    def nearest(self, query: Query, vector: Sequence[float]) -> list[tuple[Doc, float]]:
        index = self._index(query, vector=True)
        assert index is not None and query.limit is not None
        (prefix,) = sqlite_keys.prefixes(index, query)
        sql = f"SELECT {_columns(query.fields)}, doc FROM docs WHERE doc IN {_LISTED}"
        with self._database.reading() as connection:
            # One snapshot: a deleted document's row id may be given to another.
            connection.execute("BEGIN")
            try:
                best = self._vectors.nearest(connection, prefix, vector, query.limit)
                rows = {row[-1]: row for row in connection.execute(sql, (_json([doc for doc, _ in best]),))}
            finally:
                connection.execute("ROLLBACK")
        return [(_doc(rows[doc], query.fields), score) for doc, score in best]

    def commit(self, writes: Sequence[Write]) -> int:
        with self._database.writing() as connection:
            # The clock may step back; versions may not.
            ((last,),) = connection.execute("SELECT value FROM meta WHERE name = 'version'").fetchall()
            version = max(time.time_ns() // 1000, int(last) + 1)
            connection.execute("UPDATE meta SET value = ? WHERE name = 'version'", (version,))
            replaced = [self._apply(connection, write, version) and write.forgets for write in writes]
            if any(replaced):
                note_owed(connection, version)
        return version

    def document_ids(self, collection: str) -> Iterator[str]:
        with self._database.reading() as connection:
            rows = connection.execute("SELECT name FROM docs WHERE parent = ?", (collection,)).fetchall()
        return iter(sorted({name for (name,) in rows} | set(self.collections(collection))))

    def collections(self, path: str) -> list[str]:
        names, above = set(), f"{path}/"
        with self._database.reading() as connection:
            sql = "SELECT min(parent) FROM docs WHERE parent > ? AND parent < ?"
            while above := connection.execute(sql, (above, f"{path}0")).fetchall()[0][0]:
                names.add(above[len(path) + 1 :].partition("/")[0])
        return sorted(names)

    def scrub(self, *, thorough: bool = False) -> None:
        _recent_projection.cache_clear()
        self._scrubber.scrub(thorough=thorough)

    def finish_scrub(self, *, at_leisure: bool = True) -> None:
        if self._scrubber.finish(at_leisure=at_leisure):
            _recent_projection.cache_clear()

    def close(self) -> None:
        self._database.close()

    @cached_property
    def _vectors(self) -> "VectorCache":
        from corememory.adapters.sqlite_vectors import VectorCache

        return VectorCache()

    def _index(self, query: Query, *, vector: bool = False) -> Index | None:
        name = query.collection.rpartition("/")[2]
        filters = [(field, op, len(value) if op == "in" else 1) for field, op, value in query.where]
        shape = (name, query.group, vector, tuple(query.order), *filters)
        if shape not in self._shapes:
            self._shapes[shape] = index_for(self._indexes.get(name, ()), query, vector=vector)
        return self._shapes[shape]

    def _open(self, indexes: str) -> None:
        """Check the file's layout, and make its keys again if the declared indexes have changed."""
        with self._database.reading() as connection:
            meta = dict(connection.execute("SELECT name, value FROM meta"))
        if meta.get("layout", LAYOUT) != LAYOUT:
            raise Unavailable("This data was written by a newer version of Core Memory. Upgrade to open it.")
        if meta.get("indexes") == indexes:
            return
        with self._database.writing() as connection:
            connection.execute("INSERT OR IGNORE INTO meta VALUES ('layout', ?), ('version', 0)", (LAYOUT,))
            connection.execute("INSERT OR REPLACE INTO meta VALUES ('indexes', ?)", (indexes,))
            connection.execute("DELETE FROM keys")
            connection.execute("DELETE FROM near")
            for doc, parent, name, data in connection.execute("SELECT doc, parent, name, data FROM docs"):
                self._reindex(connection, doc, parent, name, None, orjson.loads(data), True)

    def _apply(self, connection: sqlite3.Connection, write: Write, version: int) -> bool:
        """Returns whether there was a document before."""
        parent, _, name = write.path.rpartition("/")
        sql = "SELECT doc, version, data FROM docs WHERE parent = ? AND name = ?"
        doc, current, encoded = connection.execute(sql, (parent, name)).fetchone() or (None, ABSENT, None)
        if write.expect not in (None, current) or (write.action == "patch" and doc is None):
            raise StaleWrite(write.path)
        old = None if encoded is None else orjson.loads(encoded)
        new = (
            None
            if write.action == "delete"
            else {**(old if old and write.action == "patch" else {}), **write.data}
        )
        vector = new.pop(VECTOR, None) if new else None
        vector_changes = write.action != "patch" or VECTOR in write.data
        if doc is not None and vector_changes:
            connection.execute("DELETE FROM vectors WHERE doc = ?", (doc,))
        if new is None:
            connection.execute("DELETE FROM docs WHERE doc = ?", (doc,))
        elif doc is None:
            values = (parent, name, version, version, orjson.dumps(new))
            doc = connection.execute("INSERT INTO docs VALUES (NULL, ?, ?, ?, ?, ?)", values).lastrowid
        else:
            connection.execute(
                "UPDATE docs SET version = ?, data = ? WHERE doc = ?", (version, orjson.dumps(new), doc)
            )
        if vector is not None:
            connection.execute("INSERT INTO vectors VALUES (?, ?)", (doc, array("f", vector).tobytes()))
        if doc is not None:
            self._reindex(connection, doc, parent, name, old, new, vector_changes)
        return old is not None

    def _reindex(
        self,
        connection: sqlite3.Connection,
        doc: int,
        parent: str,
        name: str,
        old: Mapping[str, Any] | None,
        new: Mapping[str, Any] | None,
        vector_changes: bool,
    ) -> None:
        before: set[bytes] = set()
        after: set[bytes] = set()
        for index in self._indexes.get(parent.rpartition("/")[2], ()):
            if (
                old is not None
                and new is not None
                and _agree(index, old, new)
                and not (index.vector and vector_changes)
            ):
                continue
            gone = [] if old is None else sqlite_keys.keys_of(index, parent, name, old)
            come = [] if new is None else sqlite_keys.keys_of(index, parent, name, new)
            if index.vector:
                connection.executemany(
                    "DELETE FROM near INDEXED BY near_by_doc WHERE doc = ? AND prefix = ?",
                    [(doc, k) for k in gone],
                )
                sql = "INSERT INTO near SELECT NULL, ?, doc FROM vectors WHERE doc = ?"
                connection.executemany(sql, [(key, doc) for key in come])
            else:
                before.update(gone)
                after.update(come)
        if before:
            connection.executemany("DELETE FROM keys WHERE key = ?", [(key,) for key in before - after])
        if after:
            connection.executemany("INSERT INTO keys VALUES (?, ?)", [(key, doc) for key in after - before])


def _agree(index: Index, old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
    fields = [*index.equal, index.contains or "", *(field.lstrip("-") for field in index.order)]
    return all(old.get(field, ...) == new.get(field, ...) for field in fields)


def _spans(index: Index, query: Query) -> list[tuple[bytes, bytes]]:
    low, high = sqlite_keys.bounds(index, query)
    return [(prefix + low, prefix + high) for prefix in sqlite_keys.prefixes(index, query)]


def _json(values: Sequence[Any]) -> str:
    return orjson.dumps(values).decode()


def _columns(fields: Sequence[str] | None) -> str:
    wants_vector = fields is not None and VECTOR in fields
    vector = "(SELECT vector FROM vectors WHERE vectors.doc = docs.doc)" if wants_vector else "NULL"
    return f"parent, name, version, born, data, {vector}"


def _projection(encoded: bytes, fields: Sequence[str]) -> dict[str, Any]:
    data = orjson.loads(encoded)
    return {field: data[field] for field in fields if field in data}


# Searches decode the same rows again and again. The key is the bytes just read, so nothing stale can be
# served. Readers share the lists and maps within a projection, and must not change them.
_recent_projection = lru_cache(maxsize=4096)(_projection)


def _doc(row: Sequence[Any], fields: Sequence[str] | None) -> Doc:
    if not fields:
        data = orjson.loads(row[4]) if fields is None else {}
    elif len(row[4]) <= _SMALL:
        data = _recent_projection(row[4], tuple(fields)).copy()
    else:
        data = _projection(row[4], fields)
    if row[5] is not None:
        data[VECTOR] = array("f", row[5])
    return Doc(f"{row[0]}/{row[1]}", data, row[2], row[3])
