"""Our own tokens. Each carries its user's id, and only its hash is stored, in that user's space."""

import base64
import hashlib
import re
import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from corememory.access.audit import record
from corememory.access.caller import Call, Caller
from corememory.access.client_names import LOCAL, take_name
from corememory.access.erased import commit_unless_erased
from corememory.access.grants import Grant, put_grant
from corememory.access.tombstone import is_admitted, tombstone_path
from corememory.base.errors import InvalidInput
from corememory.base.shapes import Row
from corememory.base.times import Time
from corememory.ports.store import ABSENT, Write, put
from corememory.storage.user_store import DEFAULT_SPACE, Services, UserStore

PREFIX = "cm_"
_FORM = re.compile(PREFIX + r"([\w-]{2,700})\.[\w-]{43}", re.ASCII)

TokenKind = Literal["bearer", "session", "link", "code", "refresh"]


class Token(Row):
    """`tokens/{hash}`. It repeats its grant's client, scopes and space, so that a check is one read."""

    kind: TokenKind
    grant: str = ""
    client: str | None = None
    scopes: list[str] = []
    space: str = DEFAULT_SPACE
    expires: Time | None = None
    audience: str | None = None
    """The one URL at which an OAuth token is good."""
    client_key: str | None = None
    """A hash of the id of the OAuth client that it was issued to."""
    redirect_uri: str | None = None
    code_challenge: str | None = None
    spent: bool = False
    """A code or refresh token is kept for a time after its use, so that a second use is noticed."""
    spent_at: Time | None = None

    @property
    def caller(self) -> Caller:
        kind: Literal["owner", "client"] = "owner" if self.client is None else "client"
        return Caller(kind, self.client, frozenset(self.scopes), self.grant, self.space)


@dataclass(frozen=True)
class Held:
    """A token that someone presented, as it is stored."""

    space: UserStore
    token: Token
    path: str
    version: int

    @property
    def call(self) -> Call:
        return Call(self.space, self.token.caller).in_space(None)


def new_secret(space: UserStore) -> str:
    user = base64.urlsafe_b64encode(space.uid.encode()).decode().rstrip("=")
    return f"{PREFIX}{user}.{secrets.token_urlsafe(32)}"


def secret_hash(secret: str) -> str:
    """A fast hash is enough for 256 random bits."""
    return hashlib.sha256(secret.encode()).hexdigest()[:40]


def put_token(space: UserStore, secret: str, token: Token) -> Write:
    return put(space.path("tokens", secret_hash(secret)), token.stored())


def issue_token(
    space: UserStore,
    caller: Caller,
    lifetime: timedelta | None = None,
    kind: Literal["bearer", "session"] = "bearer",
) -> str:
    """A new token with a grant of its own. It cannot be shown again."""
    secret, now = new_secret(space), space.now()
    grant = Grant(
        id=secret_hash(secret),
        kind="token" if kind == "bearer" else "browser",
        client=caller.client,
        scopes=sorted(caller.scopes),
        space=caller.space,
        created_at=now,
        expires=None if lifetime is None else now + lifetime,
    )
    token = Token(
        kind=kind, grant=grant.id, **grant.model_dump(include={"client", "scopes", "space", "expires"})
    )
    writes = [put_grant(space, grant, ABSENT), put_token(space, secret, token)]
    commit_unless_erased(space, *writes, *take_name(space, caller.client, LOCAL))
    record(Call(space), "create_grant", grant=grant.id, about=grant.client)
    return secret


def find_token(services: Services, secret: str, *kinds: TokenKind) -> Held | None:
    """The token, if it is stored, is of one of these kinds and has not expired."""
    space = space_of(services, secret)
    doc = space.store.get(space.path("tokens", secret_hash(secret))) if space else None
    if space is None or doc is None:
        return None
    token = Token.model_validate(doc.data)
    if token.kind not in kinds or (token.expires and token.expires <= space.now()):
        return None
    return Held(space, token, doc.path, doc.version)


def find_eraser(services: Services, secret: str) -> Call | None:
    """The owner of an erased account, if this token erased it or has signed in to it since."""
    space = space_of(services, secret)
    tombstone = space.store.get(tombstone_path(space)) if space else None
    if space is None or tombstone is None:
        return None
    grant = secret_hash(secret)
    known = tombstone.data.get("grant") == grant or is_admitted(space, tombstone, "session", grant)
    return Call(space, Caller(grant=grant)) if known else None


def space_of(services: Services, secret: str) -> UserStore | None:
    form = _FORM.fullmatch(secret)
    try:
        return services.space(base64.urlsafe_b64decode(form[1] + "==").decode()) if form else None
    except (ValueError, InvalidInput):
        return None
