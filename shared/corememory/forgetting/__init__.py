"""Forgetting a person or a thing, wherever the data of a user names it."""
