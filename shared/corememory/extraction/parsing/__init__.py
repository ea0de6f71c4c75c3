"""A memory's sentences, whom they refer to, and the clause around a value."""
