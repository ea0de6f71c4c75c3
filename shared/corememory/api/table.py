"""The table of operations. Every entry point is made from it."""

import fnmatch
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar, get_type_hints

from pydantic import Field, create_model

from corememory.access.caller import Call, Caller
from corememory.api import operations as modules
from corememory.base.caching import cached_property
from corememory.base.errors import Forbidden
from corememory.base.shapes import Input, Shape
from corememory.storage.user_store import SpaceName

Handler = TypeVar("Handler", bound=Callable[[Call, Any], Shape])
Effect = Literal["read", "write", "delete"]
Audience = Literal["anyone", "owner", "owner_or_backend"]
ToolKind = Literal["plain", "repeatable", "overwriting", "companion", "app"]
"""`repeatable` writes nothing new a second time, `overwriting` replaces or deletes, `companion` is offered
only in companion mode, and `app` only if the app has fields of its own."""


class NoArguments(Input):
    pass


class InSpace(Input):
    space: SpaceName | None = Field(
        None, description="The space to work in. By default the client's own, or else `default`."
    )


@cache
def _with_space(arguments: type[Input]) -> type[Input]:
    if arguments is NoArguments:
        return InSpace
    return create_model(arguments.__name__, __base__=(InSpace, arguments), __doc__=arguments.__doc__)


@dataclass(frozen=True)
class Operation:
    name: str
    title: str
    description: str
    own_arguments: type[Input]
    """Those that its handler takes. The gate takes `space`."""
    result: type[Shape]
    handler: Callable[[Call, Any], Shape]
    effect: Effect
    needs: tuple[str, ...]
    """Scopes that are all needed."""
    needs_any: tuple[str, ...]
    """Patterns of scopes, of which one is needed. `*` stands for any namespace; the handler checks which."""
    audience: Audience
    fresh: bool
    """Fold one batch first, so that callers read their own writes."""
    after_erasure: bool
    """Still answers once the account is erased."""
    whole_account: bool
    """It concerns every space, so it works in none."""
    tool: ToolKind | None
    """How MCP offers it, if it does."""
    counted: str | None
    """The list in its result whose length the audit log records."""
    about: str | None
    """The field of its result that names the client which the audit log's entry is about."""

    @cached_property
    def arguments(self) -> type[Input]:
        """All that a caller may send."""
        return self.own_arguments if self.whole_account else _with_space(self.own_arguments)

    @property
    def requirement(self) -> str:
        """Who may call it, in words."""
        if self.audience != "anyone":
            return "the owner" if self.audience == "owner" else "the owner or the app's backend"
        either = " or ".join(f"`{pattern.replace('*', '<namespace>')}`" for pattern in self.needs_any)
        return " and ".join([*(f"`{scope}`" for scope in self.needs), *filter(None, [either])])

    def authorise(self, caller: Caller) -> None:
        """Raise `Forbidden` unless the caller may try this operation."""
        if caller.is_owner or (self.audience == "owner_or_backend" and caller.kind == "backend"):
            return
        if self.audience != "anyone":
            raise Forbidden(f"Only the owner can call {self.name}.")
        caller.require(*self.needs)
        if self.needs_any and not any(fnmatch.filter(caller.scopes, pattern) for pattern in self.needs_any):
            named = [pattern.replace("*", "core") for pattern in self.needs_any]
            raise Forbidden(f"This needs the scope {' or '.join(named)}. Ask the owner for it.", named)


_declared: dict[str, Operation] = {}


def operation(
    title: str,
    effect: Effect,
    *needs: str,
    needs_any: tuple[str, ...] = (),
    audience: Audience = "anyone",
    fresh: bool = False,
    after_erasure: bool = False,
    whole_account: bool = False,
    tool: ToolKind | None = None,
    counted: str | None = None,
    about: str | None = None,
) -> Callable[[Handler], Handler]:
    """Declare `def name(call: Call, args: SomeInput) -> SomeShape` an operation, with its docstring."""
    if audience == "anyone" and not (needs or needs_any):
        raise ValueError(f"{title}: an operation needs a scope, or an audience")

    def declare(handler: Handler) -> Handler:
        hints = get_type_hints(handler)
        _declared[handler.__name__] = Operation(
            name=handler.__name__,
            title=title,
            description=" ".join(inspect.cleandoc(handler.__doc__ or title).split()),
            own_arguments=hints["args"],
            result=hints["return"],
            handler=handler,
            effect=effect,
            needs=needs,
            needs_any=needs_any,
            audience=audience,
            fresh=fresh,
            after_erasure=after_erasure,
            whole_account=whole_account,
            tool=tool,
            counted=counted,
            about=about,
        )
        return handler

    return declare


@cache
def table() -> Mapping[str, Operation]:
    """Every operation, by name."""
    for module in pkgutil.iter_modules(modules.__path__):
        importlib.import_module(f"{modules.__name__}.{module.name}")
    return dict(sorted(_declared.items()))
