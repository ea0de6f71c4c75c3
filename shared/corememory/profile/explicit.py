"""The explicit values in `system/host`, and how a patch changes them. The owner's always stand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import orjson

from corememory.base.errors import TooLarge, Violation
from corememory.base.text import stable_hash
from corememory.edits.owner_edits import Explicit, OwnerEdits
from corememory.profile.namespaces import CORE, OVERVIEW, Namespace
from corememory.profile.pointers import nest, within

OWNER = "owner"
MAX_BYTES = 12_000
MAX_FIELDS = 200
CLEARED = "/cleared"
"""The entry of `overview` that `clear_profile` leaves. Nothing is inferred from memories older than it."""


@dataclass
class Outcome:
    changed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def entries(owner_edits: OwnerEdits, *namespaces: Namespace) -> dict[str, Explicit]:
    """By pointer. `core` and `overview` share none, so they can be read as one."""
    names = {namespace.name for namespace in namespaces}
    return {entry.path: entry for entry in owner_edits.explicit if entry.namespace in names}


def document(owner_edits: OwnerEdits, *namespaces: Namespace) -> dict[str, Any]:
    return nest({path: entry.value for path, entry in entries(owner_edits, *namespaces).items()})


def cleared_at(owner_edits: OwnerEdits) -> datetime | None:
    entry = entries(owner_edits, OVERVIEW).get(CLEARED)
    return entry.at if entry else None


def apply(owner_edits: OwnerEdits, namespace: Namespace, edits: Sequence[Explicit]) -> Outcome:
    """Apply the leaves of a merge patch. Raises `TooLarge`, before any change, if they do not fit."""
    before = entries(owner_edits, namespace)
    if len(edits) > 2 * MAX_FIELDS:
        raise _full(namespace, f"{MAX_FIELDS} fields", [edits[-1].path])
    after, outcome = dict(before), Outcome()
    for edit in edits:
        touched = [old for path, old in after.items() if within(path, edit.path) or within(edit.path, path)]
        if edit.value == {} and any(old.path.startswith(edit.path + "/") for old in touched):
            continue
        held = [old for old in touched if old.actor == OWNER != edit.actor]
        outcome.skipped += [old.path for old in held]
        if (held and edit.value is not None) or any(_repeats(edit, old) for old in touched):
            continue
        replaced = [old for old in touched if old not in held]
        for old in replaced:
            del after[old.path]
        if edit.value is not None or edit.actor == OWNER:
            after[edit.path] = _following(edit, replaced)
            outcome.changed.append(edit.path)
        else:
            outcome.changed += [old.path for old in replaced]
        if len(after) > max(MAX_FIELDS, len(before)):
            raise _full(namespace, f"{MAX_FIELDS} fields", outcome.changed[-1:])
    if _size(after) > max(MAX_BYTES, _size(before)):
        raise _full(namespace, f"{MAX_BYTES:,} bytes", outcome.changed)
    others = [entry for entry in owner_edits.explicit if entry.namespace != namespace.name]
    owner_edits.explicit = sorted([*others, *after.values()], key=lambda entry: (entry.namespace, entry.path))
    return Outcome(sorted(set(outcome.changed)), sorted(set(outcome.skipped)))


def release(owner_edits: OwnerEdits, namespace: Namespace, pointer: str) -> list[str]:
    """Remove the explicit values at and below a pointer, and return their pointers."""
    released = [entry for path, entry in entries(owner_edits, namespace).items() if within(path, pointer)]
    owner_edits.explicit = [entry for entry in owner_edits.explicit if entry not in released]
    return [entry.path for entry in released]


def shown_to_model(owner_edits: OwnerEdits) -> dict[str, Any]:
    """The explicit values that prose is written from. Instructions are not among them."""
    values = document(owner_edits, CORE, OVERVIEW)
    values.pop("ai_instructions", None)
    return values


def _following(edit: Explicit, replaced: Sequence[Explicit]) -> Explicit:
    """Adding to a list is no answer to what else was suggested for it, so that stays on offer."""
    for old in replaced:
        lists = old.path == edit.path and isinstance(old.value, list) and isinstance(edit.value, list)
        if lists and len(edit.value) > len(old.value) and all(item in edit.value for item in old.value):
            return edit.model_copy(update={"begun_at": old.begun_at or old.at})
    return edit


def _repeats(edit: Explicit, old: Explicit) -> bool:
    """The owner's repeat of a client's value is no mere repeat: it takes hold of the field."""
    # Compared as JSON, in which 1 is not true.
    same = old.path == edit.path and stable_hash(old.value) == stable_hash(edit.value)
    return same and (old.actor == OWNER or edit.actor != OWNER)


def _size(values: Mapping[str, Explicit]) -> int:
    return len(orjson.dumps({path: entry.value for path, entry in values.items()}))


def _full(namespace: Namespace, limit: str, pointers: Sequence[str]) -> TooLarge:
    named = [pointer[:100] for pointer in pointers[:20]]
    return TooLarge(
        f"The namespace `{namespace.name}` holds at most {limit}, so nothing in this patch was saved "
        f"({', '.join(named)}). Shorten or remove a value first.",
        [Violation("patch" + pointer.replace("/", "."), "does not fit") for pointer in named],
    )
