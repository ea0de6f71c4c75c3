"""`firestore.indexes.json`, made from the query shapes that the code declares."""

from collections.abc import Collection, Iterable
from typing import Any

from corememory.ports.store import VECTOR, Index

Spec = dict[str, list[dict[str, Any]]]
_PASSAGE_FIELDS = ("frequencies", "keys", "terms", VECTOR)
_CORE_FIELDS = (
    "categories",
    "discovery",
    "essence",
    "insights",
    "profile",
    "snippets",
    "statistics",
    "summary",
)
LARGE_FIELDS = {
    "claims": ("quote", "text"),
    "episodes": ("seen",),
    "import_ledger": ("lines",),
    "index": (*_PASSAGE_FIELDS, "claims", "excerpt", "mentions", "values", "words"),
    "labels": (VECTOR,),
    "links": ("observation",),
    "memories": ("ai_interpretation", "content", "facts", "metadata", "structured_content"),
    "passages": _PASSAGE_FIELDS,
    "pending": ("ids",),
    "readings": ("overruled", "proposals", "rests_on"),
    "replaced": ("document",),
    "import_holdings": ("keys",),
    "summaries": ("parts",),
    "system": (
        *_CORE_FIELDS,
        "board_shapes",
        "core",
        "digest",
        "explicit",
        "host",
        "inputs",
        "jobs",
        "lessons",
    ),
    "template_vectors": ("centre", "means", "weights"),
    "templates": ("earlier", "embedding", "template"),
    "upload_blobs": ("data",),
}
"""Exempt from automatic indexing. An exemption holds for every collection of its name in the database, so
fields are named one by one, and `merge_indexes` leaves out the collections that an app has too."""
_AUTOMATIC = [
    {"order": "ASCENDING", "queryScope": "COLLECTION"},
    {"order": "DESCENDING", "queryScope": "COLLECTION"},
    {"arrayConfig": "CONTAINS", "queryScope": "COLLECTION"},
]


def index_spec(indexes: Iterable[Index], dimensions: int) -> Spec:
    composite: list[dict[str, Any]] = []
    single: dict[tuple[str, str], list[dict[str, Any]]] = {
        (collection, name): [] for collection, names in LARGE_FIELDS.items() for name in names
    }
    for index in indexes:
        scope = {"queryScope": "COLLECTION_GROUP" if index.group else "COLLECTION"}
        fields = _fields(index, dimensions)
        if len(fields) > 1 or index.vector:
            composite.append({"collectionGroup": index.collection, **scope, "fields": fields})
            continue
        # Firestore refuses a composite index of one field. It has one already, unless exempt or for a group.
        key = index.collection, fields[0].pop("fieldPath")
        if index.group or key in single:
            single[key] = _distinct([*single.get(key, _AUTOMATIC), fields[0] | scope])
    return {
        "indexes": sorted(_distinct(composite), key=lambda entry: (entry["collectionGroup"], str(entry))),
        "fieldOverrides": [
            {"collectionGroup": collection, "fieldPath": name, "indexes": kept}
            for (collection, name), kept in sorted(single.items())
        ],
    }


def merge_indexes(theirs: Spec, ours: Spec, spared: Collection[str]) -> Spec:
    """An app's indexes with ours added. No index that the app's queries have is taken away.

    `spared` are the app's own collections, beyond those that its file names.
    """
    own = {kind: [entry for entry in theirs.get(kind, []) if entry not in ours[kind]] for kind in ours}
    spared = {*spared, *(entry["collectionGroup"] for entries in own.values() for entry in entries)}
    overrides = {(entry["collectionGroup"], entry["fieldPath"]): entry for entry in own["fieldOverrides"]}
    for entry in ours["fieldOverrides"]:
        key = collection, name = entry["collectionGroup"], entry["fieldPath"]
        if key in overrides:
            both = _distinct([*overrides[key].get("indexes", _AUTOMATIC), *entry["indexes"]])
            overrides[key] = overrides[key] | {"indexes": both}
        elif collection not in spared or name not in LARGE_FIELDS.get(collection, ()):
            overrides[key] = entry
    return theirs | {"indexes": own["indexes"] + ours["indexes"], "fieldOverrides": list(overrides.values())}


def _fields(index: Index, dimensions: int) -> list[dict[str, Any]]:
    fields: list[dict[str, Any]] = [{"fieldPath": name, "order": "ASCENDING"} for name in sorted(index.equal)]
    if index.contains:
        fields.append({"fieldPath": index.contains, "arrayConfig": "CONTAINS"})
    for name in index.order:
        direction = "DESCENDING" if name.startswith("-") else "ASCENDING"
        fields.append({"fieldPath": name.lstrip("-"), "order": direction})
    if index.vector:
        fields.append({"fieldPath": VECTOR, "vectorConfig": {"dimension": dimensions, "flat": {}}})
    return fields


def _distinct(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [entry for number, entry in enumerate(entries) if entry not in entries[:number]]
