"""Dropping audit entries, tokens and grants whose time has passed."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from corememory.access.audit import kept_since
from corememory.ports.store import Query, delete, scan
from corememory.storage.user_store import Services, UserStore

BATCH = 400
MAX_SCANNED = 20_000
SLACK = timedelta(days=1)
"""What has expired is already refused or hidden, so one visit a day is enough to delete it."""


def drop_expired(space: UserStore) -> None:
    for collection, order, before in (
        ("audit", "-at", kept_since(space.services)),
        ("grants", "expires", space.now()),
        ("tokens", "expires", space.now()),
    ):
        query = Query(space.path(collection), [(order.lstrip("-"), "<", before)], [order], BATCH, fields=())
        while docs := space.store.query(query):
            space.commit(*(delete(doc.path) for doc in docs))


def overdue_accounts(services: Services) -> Iterator[UserStore]:
    """Those for which the sweep should call `drop_expired`, the longest overdue first if there are many."""
    for collection, field, before in (
        ("audit", "at", kept_since(services)),
        ("tokens", "expires", services.clock()),
    ):
        query = Query(collection, [(field, "<", before - SLACK)], [field], fields=(), group=True)
        yield from services.spaces_of(islice(scan(services.store, query), MAX_SCANNED))
