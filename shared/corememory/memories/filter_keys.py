"""The keys by which index entries are filtered, so that one index serves every filter."""

from corememory.base.text import stable_hash, tag_name
from corememory.memories.memory import Memory

PINNED = "pinned"


def type_key(type: str) -> str:
    return f"type:{type}"


def tag_key(tag: str) -> str:
    return f"tag:{stable_hash(tag_name(tag))}"


def entity_key(mention_key: str) -> str:
    return f"entity:{mention_key}"


def aspect_key(aspect: str) -> str:
    return f"aspect:{aspect}"


def conversation_key(conversation_id: str) -> str:
    return f"conversation:{stable_hash(conversation_id)}"


def import_key(import_id: str) -> str:
    return f"import:{stable_hash(import_id)}"


def rests_on_key(memory_id: str) -> str:
    return f"rests_on:{stable_hash(memory_id)}"


def make_believe_key(conversation: str) -> str:
    return f"make_believe:{stable_hash(conversation)}"


def folder_key(folder: str) -> str:
    """For the pages below a folder such as `style` or `a/b`. The empty folder holds every page."""
    return f"folder:{stable_hash(folder.lower())}"


def conversation_of(memory: Memory) -> str:
    """The `conversation_key` of a memory's conversation, or nothing."""
    id = memory.context and memory.context.conversation_id
    return conversation_key(id) if id else ""
