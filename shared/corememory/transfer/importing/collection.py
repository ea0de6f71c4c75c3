"""Reading one of the app's own Firestore collections: its documents, whose each is, and what it says."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from corememory.app.mirror import USER, Mirror, path_fault, role_key
from corememory.app.naming import WILDCARD, segments_of
from corememory.base.errors import InvalidInput
from corememory.base.text import stable_hash
from corememory.ports.store import Doc, Query, Store, scan
from corememory.storage.user_store import ID_RULE, is_id, is_user
from corememory.transfer.formats.items import Record
from corememory.transfer.formats.rows import Rows
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.pieces import Piece, pieces_of

PAGE = 200
NO_TEXT = "a document with no text"


def memory_id_for(path: str) -> str:
    """Of the memory that a document becomes, or of the first if its text is long."""
    return stable_hash("import", ascii(("backfill", path)))


@dataclass(frozen=True)
class Plan:
    """`pattern` is like `users/{uid}/notes/{id}`. If it has no `{uid}`, `user_field` names the user."""

    pattern: str
    options: ImportOptions
    user_field: str | None = None
    roles: Mapping[str, str] | None = None

    @classmethod
    def of(cls, mirror: Mirror) -> "Plan":
        options = ImportOptions(fields=mirror.fields, sensitive=mirror.sensitive, dates=mirror.dates)
        return cls(mirror.collection, options, mirror.user_field, mirror.roles)

    @property
    def segments(self) -> list[str]:
        return segments_of(self.pattern)

    @property
    def import_id(self) -> str:
        """The same in every run and for every user, so that each can undo all that was copied for them."""
        return "backfill-" + stable_hash([WILDCARD.sub("*", segment) for segment in self.segments])

    def check(self, root: str) -> None:
        fault = path_fault(self.pattern, self.user_field)
        if fault or not all(map(is_id, self.segments)):
            raise InvalidInput.at("pattern", fault or f"has a step that cannot be an id: each {ID_RULE}")
        if self.segments[0] == root:
            raise InvalidInput.at("pattern", f"must lie outside `{root}`, which is Core Memory's own")
        if "content" not in self.options.fields:
            raise InvalidInput.at(
                "fields", "must name the field that holds the text, as --field content=NAME"
            )

    def documents(self, store: Store, after: Sequence[str] = ()) -> Iterator[Doc]:
        """In order of path, from the one after the path whose steps are `after`."""
        return _walk(store, [], self.segments, after)

    def user_in(self, path: str) -> str:
        return path.split("/")[self.segments.index(USER)]

    def user_of(self, doc: Doc) -> str:
        named = self.user_in(doc.path) if self.user_field is None else _at(doc.data, self.user_field)
        if not isinstance(named, str) or not is_user(uid := named.rpartition("/")[2]):
            raise InvalidInput.at(
                self.user_field or "uid", "must be the user's id, or a reference to their document"
            )
        return uid

    def pieces(self, doc: Doc) -> list[Piece]:
        """Empty if it has no text. Only the mapped fields are copied: others may not be for an assistant."""
        steps = dict(zip(self.segments, doc.path.split("/"), strict=True))
        row = {
            field: steps.get(name) if WILDCARD.fullmatch(name) else _at(doc.data, name)
            for field, name in self.options.fields.items()
        }
        if not any(str(row[name]).strip() for name in ("content", "title") if row.get(name) is not None):
            return []
        if (sender := row.get("role", row.get("speaker"))) is not None:
            is_user_id = str(sender).rpartition("/")[2] == self.user_of(doc)
            if role := (self.roles or {}).get(role_key(sender), "user" if is_user_id else None):
                row["role"] = role
        rows = Rows(doc.path, self.options.model_copy(update={"fields": {}}), lambda: ())
        *_, record = rows.read(doc.path, row)
        assert isinstance(record, Record)
        record = replace(record, key=("backfill", doc.path), seen_at=doc.created_at, movable=False)
        return pieces_of(record, doc.path, self.options)


def _at(data: Any, name: str) -> Any:
    for step in name.split("."):
        data = data.get(step) if isinstance(data, dict) else None
    return data


def _walk(store: Store, above: list[str], segments: list[str], after: Sequence[str]) -> Iterator[Doc]:
    name, wanted, *below = segments
    collection = "/".join([*above, name])
    start = after[len(above) + 1] if after else None
    if not below:
        yield from scan(store, Query(collection, after=[start] if start else None), PAGE)
        return
    for id in sorted(store.document_ids(collection)) if WILDCARD.fullmatch(wanted) else [wanted]:
        if start is None or id >= start:
            yield from _walk(store, [*above, name, id], below, after if id == start else [])
