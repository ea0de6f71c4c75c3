"""Conversations and documents: appending their messages, and putting them together again."""
