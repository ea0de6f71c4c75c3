"""The life of a grant given by consent: its code, and the tokens that follow one from another."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from corememory.access.audit import record
from corememory.access.caller import Call
from corememory.access.client_names import take_name
from corememory.access.erased import commit_unless_erased
from corememory.access.grants import Grant, put_grant, read_grants, revoke
from corememory.access.tokens import Held, Token, put_token
from corememory.base.errors import NotFound
from corememory.ports.store import ABSENT, put
from corememory.storage.user_store import UserStore, retry_stale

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
            record(Call(space), "revoke_grant", grant=earlier.id, about=earlier.client)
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
    record(Call(space), "create_grant", grant=grant.id, about=grant.client)


def may_redeem(token: Token, now: datetime) -> bool:
    """A code works once. A refresh token works a little longer, since a client's processes may share it."""
    is_recent = token.spent_at is not None and now < token.spent_at + ACCESS_LIFETIME
    return not token.spent or (token.kind == "refresh" and is_recent)


def note_reuse(held: Held) -> None:
    """A code that comes twice has leaked. A late refresh token is more likely from a process that slept."""
    if held.token.kind == "code":
        close_connection(held, "token_reused")
    else:
        record(held.call, "refresh_token", "token_reused")


def rotate(held: Held, access: str, refresh: str, scopes: Sequence[str]) -> bool:
    """Spend a code or refresh token for a new pair. False if it was used up or revoked meanwhile."""
    space = held.space

    def attempt() -> bool:
        now = space.now()
        stored, doc = space.store.get_many([held.path, space.path("grants", held.token.grant)])
        if stored is None or doc is None or not may_redeem(token := Token.model_validate(stored.data), now):
            return False
        grant = Grant.model_validate(doc.data | {"expires": now + REFRESH_LIFETIME})
        spent = {"spent": True, "spent_at": token.spent_at or now, "expires": now + REUSE_WATCH}
        common = token.model_dump(include={"grant", "client", "space", "audience", "client_key"})
        bearer = Token(kind="bearer", scopes=list(scopes), expires=now + ACCESS_LIFETIME, **common)
        renewal = Token(kind="refresh", scopes=grant.scopes, expires=grant.expires, **common)
        commit_unless_erased(
            space,
            put(held.path, token.model_copy(update=spent).stored(), stored.version),
            put_grant(space, grant, doc.version),
            put_token(space, access, bearer),
            put_token(space, refresh, renewal),
        )
        return True

    return retry_stale(attempt)


def close_connection(held: Held, outcome: str = "ok") -> None:
    """End the grant behind a token: its client asked, or someone replayed it."""
    with suppress(NotFound):
        revoke(held.space, held.token.grant)
        record(held.call, "revoke_grant", outcome)
