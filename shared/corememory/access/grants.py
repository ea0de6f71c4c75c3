"""Grants: each is one permission that the owner gave, and stands behind one or more tokens."""

from typing import Literal

from pydantic import Field

from corememory.base.errors import NotFound
from corememory.base.shapes import FORMAT, Shape
from corememory.base.times import Time
from corememory.ports.store import Query, Write, delete, put, scan
from corememory.storage.user_store import DEFAULT_SPACE, UserStore, is_id, retry_stale

GrantKind = Literal["token", "oauth", "browser"]


class Grant(Shape):
    id: str
    kind: GrantKind = Field(description="A printed token, a connection by consent, or a signed-in browser.")
    client: str | None = Field(description="Null for the owner's own, which hold every scope.")
    scopes: list[str]
    space: str = Field(DEFAULT_SPACE, description="The only space that a client may use.")
    site: str | None = Field(None, description="Where an OAuth client was sent back to after consent.")
    created_at: Time
    expires: Time | None = Field(None, description="Each refresh moves an OAuth grant's end.")


class Grants(Shape):
    grants: list[Grant] = Field(description="The clients' grants, newest first.")
    owner_grants: list[Grant] = Field(description="The owner's own tokens and signed-in browsers.")


def put_grant(space: UserStore, grant: Grant, expect: int) -> Write:
    return put(space.path("grants", grant.id), grant.stored() | {"format": FORMAT}, expect)


def read_grants(space: UserStore) -> Grants:
    stored = (Grant.model_validate(doc.data) for doc in scan(space.store, Query(space.path("grants"))))
    live = [grant for grant in stored if grant.expires is None or grant.expires > space.now()]
    live.sort(key=lambda grant: grant.created_at, reverse=True)
    return Grants(
        grants=[grant for grant in live if grant.client is not None],
        owner_grants=[grant for grant in live if grant.client is None],
    )


def revoke(space: UserStore, id: str) -> str | None:
    """Delete a grant with its tokens, so that checking a token needs no second read. Returns its client."""

    def attempt() -> str | None:
        grant = space.store.get(space.path("grants", id)) if is_id(id) else None
        if grant is None:
            raise NotFound("There is no such grant. `list_grants` gives their ids.")
        tokens = scan(space.store, Query(space.path("tokens"), [("grant", "==", id)], fields=["grant"]))
        # A refresh rewrites the grant, so a token issued after this scan makes the commit stale.
        space.commit(delete(grant.path, grant.version), *(delete(token.path) for token in tokens))
        return Grant.model_validate(grant.data).client

    return retry_stale(attempt)
