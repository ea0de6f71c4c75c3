"""The queries on tokens, grants and the audit trail."""

from corememory.ports.store import Index

INDEXES = (
    Index("audit", order=("-at",)),
    Index("audit", order=("actor",)),
    Index("audit", ("actor",), order=("-at",)),
    Index("audit", ("actor", "sensitive"), order=("-at",)),
    Index("audit", ("space",), order=("-at",)),
    Index("audit", ("actor", "space"), order=("-at",)),
    Index("audit", ("actor", "space", "sensitive_in_space"), order=("-at",)),
    Index("audit", order=("at",), group=True),
    Index("grants", order=("expires",)),
    Index("tokens", ("grant",)),
    Index("tokens", order=("expires",)),
    Index("tokens", order=("expires",), group=True),
)
