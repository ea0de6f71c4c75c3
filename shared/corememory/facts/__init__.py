"""Stored claims as facts: their timeline, queries and rejection."""
