"""Answering a question from the memories, with citations that are really in them."""
