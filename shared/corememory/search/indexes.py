"""The query shapes that search needs beyond those of the entries."""

from corememory.ports.store import Index

INDEXES = (
    Index("index", ("embedder", "sensitive"), vector=True),
    Index("index", ("embedder", "sensitive", "voice"), vector=True),
    Index("index", ("sensitive",), "terms", ("-created_at",)),
    Index("index", ("conversation", "sensitive", "turn")),
    Index("passages", ("embedder", "sensitive"), vector=True),
    Index("passages", ("sensitive",), "terms", ("-created_at",)),
    Index("passages", ("sensitive",), order=("-created_at",)),
    Index("passages", ("sensitive",), "keys", ("-created_at",)),
    Index("summaries", contains="terms"),
    Index("labels", ("sensitive",)),
)
