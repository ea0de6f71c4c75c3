"""`import_holdings/`: the records of earlier imports that an import has too, which undoing those spares."""

from collections.abc import Iterable, Iterator

from corememory.base.shapes import Row
from corememory.base.text import stable_hash
from corememory.ports.store import Doc, Query, Write, delete, put, scan
from corememory.storage.user_store import UserStore

COLLECTION = "import_holdings"
KEYS_PER_PAGE = 20_000
_KEY_LENGTH = 12


class Holding(Row):
    import_id: str
    keys: str
    """The start of each ledger key, parted by spaces. A list would be indexed."""


def short(key: str) -> str:
    return key[:_KEY_LENGTH]


def hold(space: UserStore, import_id: str, keys: Iterable[str]) -> list[Write]:
    held = sorted(map(short, keys))
    return [
        put(
            space.path(COLLECTION, stable_hash(import_id, start)),
            Holding(import_id=import_id, keys=" ".join(held[start : start + KEYS_PER_PAGE])).stored(),
        )
        for start in range(0, len(held), KEYS_PER_PAGE)
    ]


def held_by(space: UserStore, import_id: str) -> set[str]:
    """Their `short` keys."""
    return {key for doc in _pages(space, import_id, ["keys"]) for key in doc.data["keys"].split()}


def let_go(space: UserStore, import_id: str) -> list[Write]:
    return [delete(doc.path) for doc in _pages(space, import_id, [])]


def _pages(space: UserStore, import_id: str, fields: list[str]) -> Iterator[Doc]:
    return scan(
        space.store, Query(space.path(COLLECTION), [("import_id", "==", import_id)], fields=fields), 20
    )
