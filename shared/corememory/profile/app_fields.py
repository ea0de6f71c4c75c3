"""The namespace `app`: the app's own fields, with the same layers as the built-in ones."""

from collections.abc import Mapping, Sequence
from typing import Any

from corememory.access.caller import SENSITIVE_READ, SENSITIVE_WRITE, Caller
from corememory.app.definition import AppDefinition
from corememory.app.values import checked, value_in
from corememory.base.errors import MAX_VIOLATIONS, InvalidInput, Violation
from corememory.edits.owner_edits import OwnerEdits
from corememory.extraction.claim import Claim
from corememory.profile.explicit import entries
from corememory.profile.inference import identity, inferred_from
from corememory.profile.layers import Layered
from corememory.profile.namespaces import APP
from corememory.profile.provenance import Inferred


def app_leaves(app: AppDefinition, caller: Caller, patch: Mapping[str, Any]) -> dict[str, Any]:
    """Check a patch, and return the value or None that it gives each field."""
    if not app.fields:
        raise InvalidInput.at("namespace", "`app` has no fields: no corememory.yaml defines any")
    leaves, faults = {}, []
    known = [name for name in app.fields if app.is_open(name) or caller.has(SENSITIVE_WRITE)]
    for name, value in patch.items():
        try:
            if name not in app.fields:
                raise ValueError(f"is not a field of the app; its fields are {', '.join(known)}")
            leaves[f"/{name}"] = None if value is None else checked(app.fields[name], value)
        except ValueError as error:
            faults.append(Violation(f"patch.{name}", str(error)))
    if faults := faults[:MAX_VIOLATIONS]:
        raise InvalidInput("; ".join(f"{fault.path}: {fault.message}" for fault in faults), faults)
    if not all(map(app.is_open, patch)):
        caller.require(SENSITIVE_WRITE)
    return leaves


def may_read(app: AppDefinition, caller: Caller, name: str) -> bool:
    return APP.allows(caller, "read") and (app.is_open(name) or caller.has(SENSITIVE_READ))


def app_gaps(app: AppDefinition, values: Mapping[str, Any], *, sensitive: bool) -> list[str]:
    """The fields that are empty, with the sensitive ones or without. False and 0 are values."""
    fields = (name for name in app.fields if sensitive or app.is_open(name))
    return [name for name in fields if values.get(name) in (None, [])]


def layer_app(
    app: AppDefinition, owner_edits: OwnerEdits, current: Sequence[Claim], quotes: Mapping[str, str]
) -> Layered:
    """An explicit value stands even if its field has changed or gone since it was set."""
    explicit = {
        path: entry for path, entry in entries(owner_edits, APP).items() if APP.holds(path, entry.value)
    }
    newest = sorted(current, key=lambda claim: (claim.valid_from, claim.id), reverse=True)
    result = Layered({}, {}, [], [])
    for name, field in app.fields.items():
        values = ((value_in(field, claim.object), claim) for claim in newest if claim.predicate == name)
        found: dict[str, Inferred] = {}
        for value, claim in values:
            if value is not None:
                found.setdefault(identity(value), inferred_from(claim, value))
        inferred = list(found.values())[: None if field.is_list else 1]
        result.lay(APP, f"/{name}", explicit.pop(f"/{name}", None), inferred, quotes, is_list=field.is_list)
    for path, entry in explicit.items():
        result.lay(APP, path, entry, [], quotes, is_list=False)
    return result
