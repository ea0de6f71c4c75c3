"""The life of a grant given by consent: its code, and the tokens that follow one from another."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from corememory.access.audit import record
from corememory.access.caller import Call
from corememory.access.client_names import take_name
from corememory.access.erased import commit_unless_erased
from corememory.access.grants import Grant, put_grant, read_grants, revoke
from corememory.access.tokens import Held, Token, put_token
from corememory.base.errors import NotFound
from corememory.ports.store import ABSENT, StaleWrite, put
from corememory.storage.user_store import UserStore

CODE_LIFETIME = timedelta(minutes=5)
ACCESS_LIFETIME = timedelta(hours=1)
REFRESH_LIFETIME = timedelta(days=90)
REUSE_WATCH = timedelta(days=14)


def earlier_connections(space: UserStore, name: str | None, site: str) -> list[Grant]:
    return [grant for grant in read_grants(space).grants if (grant.client, grant.site) == (name, site)]


def open_connection(space: UserStore, secret: str, code: Token, site: str) -> None:
    """Store a code with its grant, in place of the client's earlier ones.

    Both lapse unless the client comes for its tokens.
    """
    for earlier in earlier_connections(space, code.client, site):
        with suppress(NotFound):
            revoke(space, earlier.id)
            record(Call(space), "revoke_grant", grant=earlier.id)
    now = space.now()
    grant = Grant(
        id=code.grant,
        kind="oauth",
        client=code.client,
        scopes=code.scopes,
        space=code.space,
        site=site,
        created_at=now,
        expires=now + CODE_LIFETIME,
    )
    code = code.model_copy(update={"expires": grant.expires})
    writes = [put_grant(space, grant, ABSENT), put_token(space, secret, code)]
    commit_unless_erased(space, *writes, *take_name(space, code.client, site))
    record(Call(space), "create_grant", grant=grant.id)


def rotate(held: Held, access: str, refresh: str, scopes: Sequence[str]) -> bool:
    """Spend a code or refresh token for a new pair. False if it was spent or revoked meanwhile."""
    space, now = held.space, held.space.now()
    doc = space.store.get(space.path("grants", held.token.grant))
    if doc is None:
        return False
    grant = Grant.model_validate(doc.data | {"expires": now + REFRESH_LIFETIME})
    spent = held.token.model_copy(update={"spent": True, "expires": now + REUSE_WATCH})
    common = held.token.model_dump(include={"grant", "client", "space", "audience", "client_key"})
    bearer = Token(kind="bearer", scopes=list(scopes), expires=now + ACCESS_LIFETIME, **common)
    try:
        commit_unless_erased(
            space,
            put(held.path, spent.stored(), held.version),
            put_grant(space, grant, doc.version),
            put_token(space, access, bearer),
            put_token(
                space, refresh, Token(kind="refresh", scopes=grant.scopes, expires=grant.expires, **common)
            ),
        )
    except StaleWrite:
        return False
    return True


def close_connection(held: Held, outcome: str = "ok") -> None:
    """End the grant behind a token: its client asked, or someone replayed it."""
    with suppress(NotFound):
        revoke(held.space, held.token.grant)
        record(held.call, "revoke_grant", outcome)
