"""The profile's namespaces: their names, their scopes and what each may hold."""

import re
from dataclasses import dataclass
from typing import Any, Literal, get_args

from pydantic import ValidationError

from corememory.access.caller import PROFILE_READ, Caller
from corememory.base.caching import cached_property
from corememory.base.errors import UNKNOWN, Forbidden, InvalidInput, refusal
from corememory.base.shapes import Input
from corememory.profile.health import HealthProfile
from corememory.profile.pointers import flatten, nest, within
from corememory.profile.schema import INCOMING, CoreProfile, OverviewProfile

SERVER_FIELDS = ("pcp_version", "updated")
_RESERVED = ("legal", "family", "residency", "finance", "home")
_REVERSE_DNS = re.compile(r"(?!pcp\.|profile\.)[a-z][a-z0-9-]*(\.[a-z0-9][a-z0-9_-]*)+")
_NOT_IN_CORE = f"{UNKNOWN} of `core`. For one of `overview`, `app` or `health`, give that `namespace`"
Access = Literal["read", "write"]


@dataclass(frozen=True)
class Namespace:
    name: str
    schema: type[Input] | None = None
    """None for a third party's namespace, which holds any JSON object."""

    @property
    def is_extension(self) -> bool:
        return self not in (CORE, OVERVIEW, APP)

    @cached_property
    def fields(self) -> list[str]:
        """The pointer of every field that can be set, if the schema is closed."""
        return _fields(self.schema) if self.schema else []

    def allows(self, caller: Caller, access: Access) -> bool:
        return caller.is_owner if self == OVERVIEW else caller.has(self._scope(access))

    def authorise(self, caller: Caller, access: Access) -> None:
        if self == OVERVIEW and not caller.is_owner:
            raise Forbidden("Only the owner can use the namespace `overview`.")
        if not self.allows(caller, access):
            caller.require(self._scope(access))

    def leaves(self, patch: dict[str, Any]) -> dict[str, Any]:
        """Check a merge patch, and return the value or None that it gives each field."""
        if self.schema is None:
            return dict(flatten(patch))
        try:
            checked = self.schema.model_validate(patch, context=INCOMING)
        except ValidationError as error:
            raise refusal(error, "patch", unknown=_NOT_IN_CORE if self == CORE else UNKNOWN) from None
        given = dict(flatten(checked.wire()))
        return {
            field: None if value is None else given[field]
            for pointer, value in flatten(patch)
            for field in self.fields
            if within(field, pointer) and value != {}
        }

    def holds(self, pointer: str, value: Any) -> bool:
        """Whether a stored or inferred value has the shape of its field."""
        try:
            return self.schema is None or bool(self.schema.model_validate(nest({pointer: value})))
        except ValidationError:
            return False

    def _scope(self, access: Access) -> str:
        return f"profile.{self.name.removeprefix('pcp.')}:{access}"


class _AppNamespace(Namespace):
    """Its fields change with the app's definition, and a stored value outlasts any such change."""

    def allows(self, caller: Caller, access: Access) -> bool:
        return super().allows(caller, access) or (access == "read" and caller.has(PROFILE_READ))

    def holds(self, pointer: str, value: Any) -> bool:
        items = value if isinstance(value, list) else [] if value is None else [value]
        return pointer.count("/") == 1 and all(isinstance(item, str | int | float) for item in items)


APP = _AppNamespace("app")
CORE = Namespace("core", CoreProfile)
OVERVIEW = Namespace("overview", OverviewProfile)
HEALTH = Namespace("pcp.health", HealthProfile)
_BUILT_IN = {each.name: each for each in (CORE, OVERVIEW, APP, HEALTH)} | {
    "profile.core": CORE,
    "health": HEALTH,
}


def namespace_named(name: str, argument: str = "namespace") -> Namespace:
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    if name.removeprefix("pcp.") in _RESERVED:
        raise InvalidInput.at(argument, f"`{name}` is reserved, and can hold no data yet")
    if len(name) > 100 or not _REVERSE_DNS.fullmatch(name):
        raise InvalidInput.at(
            argument,
            "must be `core`, `overview`, `app`, `pcp.health` or a reverse-DNS name like `org.example.pets`",
        )
    return Namespace(name)


def _fields(schema: type[Input], under: str = "") -> list[str]:
    found = []
    for name, field in schema.model_fields.items():
        kind = get_args(field.annotation)[0]
        if isinstance(kind, type) and issubclass(kind, Input):
            found += _fields(kind, f"{under}/{name}")
        elif name not in SERVER_FIELDS:
            found.append(f"{under}/{name}")
    return found
