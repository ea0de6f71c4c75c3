"""Keeping memories level with the app's own collections."""
