"""The table of operations and the entry points that serve it."""
