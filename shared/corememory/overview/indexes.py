"""The queries behind the profile's top lists and the model's work. The rest use the indexes of entries."""

from corememory.ports.store import Index

INDEXES = (
    Index("claims", ("profiled", "predicate"), order=("-valid_from",)),
    Index("claims", ("field",), order=("-valid_from",)),
    Index("claims", ("passing",), order=("-valid_from",)),
    Index("summaries", ("stale",)),
)
