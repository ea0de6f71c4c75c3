"""`backend_keys/`: keys with which an app's backend acts for any user. Only their hashes are stored."""

import re
import secrets
from datetime import datetime, timedelta
from typing import Literal

from corememory.access.caller import Caller, check_scopes
from corememory.access.client_names import BACKEND, is_backend_name
from corememory.access.tokens import PREFIX, secret_hash
from corememory.base.errors import InvalidInput, NotFound, Unauthenticated
from corememory.base.shapes import Row
from corememory.base.times import Time
from corememory.ports.store import ABSENT, Doc, Query, put, scan
from corememory.storage.user_store import SPACE_RULE, Services

KEY_PREFIX = f"{PREFIX}backend."
"""No user's token starts so, since `backend` is not the Base64 of any text."""
_FORM = re.compile(re.escape(KEY_PREFIX) + r"[\w-]{43}", re.ASCII)
_COLLECTION = "backend_keys"


class BackendKey(Row):
    """It is kept after it ends, so that an audit entry's `grant` can still be traced to it."""

    id: str
    client: str
    created_at: Time
    expires: Time | None = None
    revoked_at: Time | None = None

    def state(self, now: datetime) -> Literal["active", "expired", "revoked"]:
        if self.revoked_at:
            return "revoked"
        return "expired" if self.expires and self.expires <= now else "active"


def backend_scopes(services: Services) -> frozenset[str]:
    try:
        return check_scopes(services.settings.backend_scopes)
    except InvalidInput as error:
        raise InvalidInput.at("COREMEMORY_BACKEND_SCOPES", error.violations[0].message) from None


def issue_key(services: Services, name: str | None = None, lifetime: timedelta | None = None) -> str:
    """A new key, which cannot be shown again. Keys of one name are the same client to each user."""
    client = BACKEND if name is None else f"{BACKEND}:{name}"
    if not is_backend_name(client):
        raise InvalidInput.at("client", SPACE_RULE)
    backend_scopes(services)
    secret, now = KEY_PREFIX + secrets.token_urlsafe(32), services.clock()
    key = BackendKey(
        id=secret_hash(secret)[:12],
        client=client,
        created_at=now,
        expires=None if lifetime is None else now + lifetime,
    )
    services.shared().commit(put(_path(services, secret), key.stored(), ABSENT))
    return secret


def key_caller(services: Services, secret: str) -> Caller:
    """The backend that holds this key, with the scopes that are configured now. Raises `Unauthenticated`."""
    doc = services.store.get(_path(services, secret)) if _FORM.fullmatch(secret) else None
    key = BackendKey.model_validate(doc.data) if doc else None
    state = key.state(services.clock()) if key else "unknown to this server"
    if key is None or state != "active":
        raise Unauthenticated(f"The backend key is {state}. `corememory token --backend` makes a new one.")
    return Caller("backend", key.client, backend_scopes(services), key.id)


def read_keys(services: Services) -> list[BackendKey]:
    """Newest first."""
    keys = (BackendKey.model_validate(doc.data) for doc in _stored(services))
    return sorted(keys, key=lambda key: key.created_at, reverse=True)


def revoke_key(services: Services, id_or_key: str) -> BackendKey:
    """End a key from its next request on. A repeat changes nothing."""
    for doc in _stored(services):
        key = BackendKey.model_validate(doc.data)
        if id_or_key == key.id or secret_hash(id_or_key) == doc.id:
            key.revoked_at = key.revoked_at or services.clock()
            services.shared().commit(put(doc.path, key.stored()))
            return key
    raise NotFound("There is no such backend key. `corememory keys` gives their ids.")


def _stored(services: Services) -> list[Doc]:
    return list(scan(services.store, Query(services.shared().path(_COLLECTION))))


def _path(services: Services, secret: str) -> str:
    return services.shared().path(_COLLECTION, secret_hash(secret))
