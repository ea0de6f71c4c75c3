"""The queries on clients' requests to forget."""

from corememory.ports.store import Index

INDEXES = (Index("forget_requests", order=("-asked_at",)), Index("forget_requests", ("request",)))
