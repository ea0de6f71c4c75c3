"""Finding changes whose events were lost."""

from corememory.base.slices import slices
from corememory.ports.store import Query, scan
from corememory.storage.markers import MarkerKind, mark
from corememory.storage.user_store import UserStore

_PAIRS: tuple[tuple[MarkerKind, str, str], ...] = (
    ("memory", "memories", "index"),
    ("link", "links", "link_index"),
)


def reconcile(space: UserStore) -> int:
    """Mark every memory and link whose version is not the one last folded, and return how many there were."""
    store, total = space.store, 0
    problems = [doc.data for doc in scan(store, Query(space.path("problems"), fields=["kind", "id"]))]
    for kind, truth, derived in _PAIRS:
        folded = {
            doc.id: doc.data["version"] for doc in scan(store, Query(space.path(derived), fields=["version"]))
        }
        ids = [
            doc.id
            for doc in scan(store, Query(space.path(truth), fields=()))
            if folded.pop(doc.id, None) != doc.version
        ]
        markers = mark(
            space, kind, [*ids, *folded, *(problem["id"] for problem in problems if problem["kind"] == kind)]
        )
        for some in slices(markers, 100):
            space.commit(*some)
        total += len(ids) + len(folded)
    return total


def counts_differ(space: UserStore) -> bool:
    """A check for lost creations and deletions that costs a thousandth of `reconcile`."""

    def count(*collections: str) -> int:
        return sum(space.store.count(Query(space.path(collection))) for collection in collections)

    return count("memories", "links") != count("index", "link_index", "problems")
