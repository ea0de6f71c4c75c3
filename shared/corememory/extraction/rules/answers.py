"""Short answers to the assistant's questions: "Where do you live?" and then "Lisbon"."""

from corememory.memories.memory import Memory

_LONGEST_ANSWER = 200


def asked_about(text: str) -> list[str]:
    """The predicates that an assistant's turn asks the owner about. They hold none of its text."""
    return []


def may_be_answer(memory: Memory) -> bool:
    """Whether what was asked before a memory can change what it says."""
    return len(memory.content) <= _LONGEST_ANSWER
