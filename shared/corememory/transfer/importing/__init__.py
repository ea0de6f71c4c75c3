"""Importing files and collections: checking them first, then writing."""
