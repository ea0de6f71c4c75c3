"""The caller of an operation, and the scopes that say what they may do."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from corememory.base.errors import Forbidden, InvalidInput
from corememory.ports.store import Filter
from corememory.storage.user_store import DEFAULT_SPACE, SPACE_RULE, UserStore, is_space

PROFILE_READ = "profile.core:read"
PROFILE_WRITE = "profile.core:write"
READ = "memory:read"
WRITE = "memory:write"
DELETE = "memory:delete"
SENSITIVE_READ = "memory.sensitive:read"
SENSITIVE_WRITE = "memory.sensitive:write"
AUDIT_READ = "audit:read"
DEFAULT_PROFILE_READ = "profile.default:read"
"""A client that is bound to a space also reads the default space's profile, beneath that space's own."""
DEFAULT_GRANT = (PROFILE_READ, READ, WRITE)
_FIXED_SCOPES = (READ, WRITE, DELETE, SENSITIVE_READ, SENSITIVE_WRITE, AUDIT_READ)
_PROFILE_SCOPE = re.compile(r"profile\.[a-z][a-z0-9_.-]{0,99}:(read|write)")


@dataclass(frozen=True)
class Caller:
    kind: Literal["owner", "client", "backend"] = "owner"
    client: str | None = None
    scopes: frozenset[str] = frozenset()
    grant: str | None = None
    """The id of the grant behind the credential, if it is one of our tokens."""
    space: str = DEFAULT_SPACE
    """The only space that a client may use. The owner and the backend may use any."""
    tier: bool | None = None
    """If the request is for sensitive memories alone, or for normal ones alone, their `sensitive` flag."""

    @property
    def is_owner(self) -> bool:
        return self.kind == "owner"

    @property
    def actor(self) -> str:
        """`owner` or `client:NAME`."""
        return "owner" if self.is_owner else f"client:{self.client}"

    def has(self, scope: str) -> bool:
        return self.is_owner or scope in self.scopes

    def require(self, *scopes: str) -> None:
        if missing := [scope for scope in scopes if not self.has(scope)]:
            raise Forbidden(f"This needs the scope {' and '.join(missing)}. Ask the owner for it.", missing)

    @property
    def tiers(self) -> list[bool]:
        """The values of a row's `sensitive` flag that this caller may see."""
        if self.tier is not None:
            return [self.tier]
        return [False, True] if self.has(SENSITIVE_READ) else [False]

    @property
    def visible(self) -> Filter:
        """The prefilter for every query on derived rows. Filtering afterwards would leak."""
        return ("sensitive", "in", self.tiers)


OWNER = Caller()


@dataclass(frozen=True)
class Call:
    """One caller at work in one user's space."""

    space: UserStore
    caller: Caller = OWNER

    @property
    def inherits_profile(self) -> bool:
        """The owner holds every scope, yet sees each space as it is."""
        return not self.space.is_default and DEFAULT_PROFILE_READ in self.caller.scopes

    def seeing_only(self, sensitivity: str | None) -> "Call":
        """The call with `normal` or `sensitive` memories alone in its sight. Raises `Forbidden`."""
        if sensitivity is None:
            return self
        if sensitive := sensitivity == "sensitive":
            self.caller.require(SENSITIVE_READ)
        return Call(self.space, replace(self.caller, tier=sensitive))

    def in_space(self, name: str | None) -> "Call":
        """The call in the space that it names, or else in the caller's own. Raises `Forbidden`."""
        caller = self.caller
        own = caller.space if caller.kind == "client" else self.space.name
        if caller.kind == "client" and name not in (None, own):
            raise Forbidden(f"This client may use only the space `{own}`. Leave out `space`.")
        return Call(self.space.services.space(self.space.uid, own if name is None else name), caller)


def check_scopes(scopes: Iterable[str]) -> frozenset[str]:
    """The scopes as a set. An item may hold several, parted by spaces."""
    found = frozenset(
        scope for item in ([scopes] if isinstance(scopes, str) else scopes) for scope in item.split()
    )
    for scope in sorted(found):
        if scope not in _FIXED_SCOPES and not _PROFILE_SCOPE.fullmatch(scope):
            known = ", ".join((*_FIXED_SCOPES, "profile.<namespace>:read", "profile.<namespace>:write"))
            raise InvalidInput.at("scopes", f"`{scope[:120]}` is not a scope; the scopes are {known}")
    return found


def caller_for(client: str | None, scopes: Iterable[str] | None, space: str | None = None) -> Caller:
    """The owner, or the client if one is named, with the default grant unless scopes are given."""
    if client is None:
        if scopes is not None:
            raise InvalidInput.at("client", "name the client that the scopes are for")
        if space is not None:
            raise InvalidInput.at("client", "name the client to bind to the space; the owner may use any")
        return OWNER
    if space is not None and not is_space(space):
        raise InvalidInput.at("space", SPACE_RULE)
    if not client.strip() or len(client) > 100 or not client.isprintable():
        raise InvalidInput.at("client", "must be 1 to 100 printable characters")
    granted = check_scopes(DEFAULT_GRANT if scopes is None else scopes)
    return Caller("client", client, granted, space=space or DEFAULT_SPACE)
