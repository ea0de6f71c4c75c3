"""Reading the namespaces beside `core`. They lie in `system/host`, and never in the core memory."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from corememory.access.caller import DEFAULT_PROFILE_READ, PROFILE_READ, Call
from corememory.base.errors import InvalidInput
from corememory.edits.owner_edits import OwnerEdits, read_owner_edits
from corememory.profile.explicit import document
from corememory.profile.namespaces import APP, CORE, Namespace, namespace_named


def read_extensions(call: Call, names: Sequence[str] | None) -> dict[str, dict[str, Any]]:
    """The named namespaces, or else every extension that holds something and that the caller may read."""
    caller = call.caller
    named = {name: namespace_named(name, f"namespaces.{number}") for number, name in enumerate(names or ())}
    wanted = {name: namespace for name, namespace in named.items() if namespace not in (CORE, APP)}
    for namespace in wanted.values():
        namespace.authorise(caller, "read")
    has_more = caller.is_owner or any(
        scope.startswith("profile.") for scope in caller.scopes - {PROFILE_READ, DEFAULT_PROFILE_READ}
    )
    if not (has_more if names is None else wanted):
        return {}
    owner_edits = read_owner_edits(call.space)
    if names is None:
        wanted = {
            each.name: each
            for each in _in_use(owner_edits)
            if each.is_extension and each.allows(caller, "read")
        }
    return {name: document(owner_edits, wanted[name]) for name in sorted(wanted)}


def _in_use(owner_edits: OwnerEdits) -> list[Namespace]:
    found = []
    for name in {entry.namespace for entry in owner_edits.explicit if entry.value is not None}:
        with suppress(InvalidInput):  # A newer release may have used a name that this one reserves.
            found.append(namespace_named(name))
    return found
