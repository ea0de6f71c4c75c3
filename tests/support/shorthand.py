"""Shorthand for tests that write or list memories."""


def alternating(turns):
    """The messages of a chat that the user opens."""
    return [{"role": ("user", "assistant")[n % 2], "content": text} for n, text in enumerate(turns)]


def contents(user):
    return sorted(memory.content for memory in user.list_memories(limit=100).memories)


def memory_ids(user):
    return sorted(memory.id for memory in user.list_memories(limit=100).memories)


def result_ids(answer):
    return [result.id for result in answer.results]
