"""The queries that import and export make."""

from corememory.ports.store import Index

INDEXES = (Index("imports", order=("-started_at",)), Index("import_holdings", ("import_id",)))
