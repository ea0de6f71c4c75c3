"""Adding our rules and indexes to an app's own."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from corememory.app.naming import WILDCARD
from corememory.base.errors import InvalidInput
from corememory.base.settings import Settings
from corememory.deploying.app_files import Changes, entries, read_json, read_text
from corememory.deploying.indexes import Spec, index_spec, merge_indexes
from corememory.deploying.rules import collections_in, merge_rules, reaches
from corememory.wiring import all_indexes, vector_dimensions

_UNINDEXED = (
    *("analyses", "audit", "backend_keys", "backfills", "client_names", "forget_requests", "grants"),
    *("imports", "link_index", "mirrors", "paths", "problems", "spaces", "tokens", "usage"),
)
"""Collections of ours that an index may not name. A rule for a name that is missing here gets a warning."""
_FETCH = "Run `firebase init firestore` there, which fetches the deployed ones."


def our_indexes(settings: Settings) -> Spec:
    return index_spec(all_indexes(), vector_dimensions(settings))


def add_firestore_files(
    changes: Changes, app: Path, config: dict[str, Any], settings: Settings, spared: Collection[str] = ()
) -> list[str]:
    """Returns the app's own rules that would open our documents. `config` is its firebase.json."""
    databases = entries(config, "firestore")
    entry = next((each for each in databases if each.get("database", "(default)") == settings.database), {})
    if not all(isinstance(entry.get(kind), str) for kind in ("rules", "indexes")):
        # A file of ours alone would replace the deployed rules, and offer to delete the deployed indexes.
        raise InvalidInput(
            f"{app / 'firebase.json'} must name the rules and the indexes of the database "
            f"{settings.database}. {_FETCH}"
        )
    rules_path, indexes_path = app / entry["rules"], app / entry["indexes"]
    rules, ours = read_text(rules_path), our_indexes(settings)
    try:
        changes.write(rules_path, merge_rules(rules, settings.root))
    except ValueError as error:
        raise InvalidInput(f"The rules in {rules_path} cannot be merged. {error}") from None
    try:
        indexes = merge_indexes(read_json(indexes_path), ours, {*spared, *collections_in(rules)})
    except (KeyError, TypeError, AttributeError):
        raise InvalidInput(
            f"{indexes_path} is not a list of indexes as the Firebase CLI writes it."
        ) from None
    changes.write_json(indexes_path, indexes)
    wide = []
    our_names = {*_UNINDEXED, *(entry["collectionGroup"] for listed in ours.values() for entry in listed)}
    for pattern in reaches(rules, settings.root):
        named = [
            step for step in pattern.replace("=**", "").split("/") if step and not WILDCARD.fullmatch(step)
        ]
        if named[:1] == [settings.root] or our_names.issuperset(named):
            wide.append(pattern)
        else:
            changes.warnings.append(
                f"Your rule `match {pattern}` also opens any collection of that name in {settings.root}/."
            )
    return wide


def wide_rule_message(pattern: str, root: str) -> str:
    return (
        f"Your rule `match {pattern}` also matches {root}/, where every user's memories and the access keys "
        "lie. Firestore grants what any rule allows, so narrow it, or give Core Memory a database of its own."
    )
