"""Writes the clients' methods and types from the table of operations."""
