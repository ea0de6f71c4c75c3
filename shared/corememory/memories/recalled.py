"""A brief that an app has stored again, as part of a prompt. It repeats memories, and is not one."""

import re
from typing import TypeVar

from corememory.memories.memory import Draft

FRAMES = ("user_instructions", "stored_data")
"""The tags around the parts of a brief."""
_RECALLED = re.compile(rf"<({'|'.join(FRAMES)})>\r?\n.*?(?:</\1>|\Z)", re.DOTALL)
Said = TypeVar("Said", bound=Draft)


def is_recalled(text: str) -> bool:
    return _RECALLED.search(text) is not None


def without_recalled(memory: Said) -> Said:
    """With spaces in place of each brief, so that every other word keeps its offset."""
    if not is_recalled(memory.content):
        return memory
    return memory.model_copy(update={"content": _RECALLED.sub(lambda m: " " * len(m[0]), memory.content)})
