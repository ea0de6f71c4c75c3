"""`client_names/`: who goes by each client's name.

A name decides whose audit entries a client reads, and whose pages it may rewrite. The operator names tokens
and local clients, but an OAuth client names itself, so it must not get a name that another has had.
"""

from collections.abc import Iterator
from itertools import count

from corememory.access.grants import read_grants
from corememory.base.shapes import Row
from corememory.base.text import new_id, stable_hash
from corememory.ports.store import Filter, Query, Write, put
from corememory.storage.user_store import UserStore, is_space

LOCAL = ""
"""The site of a client that the operator named."""
BACKEND = "backend"
_STDIO_DEFAULT = "MCP"
_CALLS_CHECKED = 20


class NameHolder(Row):
    site: str


def is_backend_name(name: str) -> bool:
    """A backend key's client is `backend` or `backend:NAME`, for every user."""
    return name == BACKEND or (name.startswith(f"{BACKEND}:") and is_space(name.partition(":")[2]))


def distinct_name(space: UserStore, name: str, site: str) -> str:
    """The name for a client of this site that calls itself so."""
    return next(each for each in _variants(name, site) if holder_of(space, each) in (None, site))


def holder_of(space: UserStore, name: str) -> str | None:
    """The site whose client has this name, or None if it is free."""
    if is_backend_name(name):
        return LOCAL
    if doc := space.store.get(_path(space, name)):
        return NameHolder.model_validate(doc.data).site
    if sites := [grant.site or LOCAL for grant in read_grants(space).grants if grant.client == name]:
        return min(sites)
    # A client in the app's own process has no grant, and shows only in the audit trail.
    where: list[Filter] = [("actor", "==", f"client:{name}")]
    calls = space.store.query(Query(space.path("audit"), where, ["-at"], _CALLS_CHECKED, fields=["grant"]))
    by_consent = all(len(doc.data.get("grant") or "") == len(new_id()) for doc in calls)
    return None if by_consent and name != _STDIO_DEFAULT else LOCAL


def take_name(space: UserStore, name: str | None, site: str) -> list[Write]:
    """The write that keeps a name from the clients of other sites from now on."""
    return [put(_path(space, name), NameHolder(site=site).stored())] if name else []


def _variants(name: str, site: str) -> Iterator[str]:
    yield name
    yield f"{name} ({site[-37:]})"
    yield from (f"{name} ({site[-32:]}, {number})" for number in count(2))


def _path(space: UserStore, name: str) -> str:
    return space.path("client_names", stable_hash(name))
