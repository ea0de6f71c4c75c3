"""How many model calls an import leads to."""

import math
from typing import Any

from corememory.base.shapes import Shape
from corememory.upkeep.rebuild.asking import BATCH_CHARACTERS, BATCH_ITEMS
from corememory.upkeep.rebuild.summaries import CONVERSATIONS


class Workload(Shape):
    """What a model has to read: all but the assistant's words for facts, and every turn for summaries."""

    memories: int = 0
    characters: int = 0
    conversations: int = 0
    conversation_characters: int = 0

    def add(self, memory: dict[str, Any]) -> None:
        context, size = memory.get("context", {}), len(memory["content"])
        if context.get("role") != "assistant":
            self.memories += 1
            self.characters += size
        if "conversation_id" in context:
            self.conversations += not context.get("turn")
            self.conversation_characters += size

    def calls(self) -> int:
        """One for each batch, and one for the profile's prose. Batches are seldom full, so it is a floor."""
        facts = max(self.memories / BATCH_ITEMS, self.characters / BATCH_CHARACTERS)
        summaries = max(self.conversations / CONVERSATIONS, self.conversation_characters / BATCH_CHARACTERS)
        return math.ceil(facts) + math.ceil(summaries) + bool(facts)
