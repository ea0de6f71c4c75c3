"""How many model calls an import leads to."""

import math
from typing import Any

from corememory.base.shapes import Shape
from corememory.base.text import stable_hash
from corememory.extraction.model.batching import BATCH_CHARACTERS, BATCH_ITEMS
from corememory.upkeep.fold.run import REBUILD_EVERY
from corememory.upkeep.rebuild.summaries import CONVERSATIONS, MAX_REPLY


class Workload(Shape):
    """What a model has to read: all but the assistant's words for facts, and every turn for summaries."""

    records: int = 0
    memories: int = 0
    characters: int = 0
    conversations: int = 0
    conversation_characters: int = 0
    last_conversation: str = ""
    """A hash of its id, since a file need not number its turns."""

    def add(self, memory: dict[str, Any]) -> None:
        context, size = memory.get("context", {}), len(memory["content"])
        self.records += 1
        if context.get("role") != "assistant":
            self.memories += 1
            self.characters += size
        if "conversation_id" in context:
            conversation = stable_hash(context["conversation_id"])
            self.conversations += not context.get("turn") and conversation != self.last_conversation
            self.last_conversation = conversation
            self.conversation_characters += (
                min(size, MAX_REPLY) if context.get("role") == "assistant" else size
            )

    def calls(self) -> int:
        """About how many: each batch of memories, and a rebuild's prose, is written and then judged."""
        facts = max(self.memories / BATCH_ITEMS, self.characters / BATCH_CHARACTERS)
        summaries = max(self.conversations / CONVERSATIONS, self.conversation_characters / BATCH_CHARACTERS)
        return 2 * (math.ceil(facts) + bool(facts and self.records >= REBUILD_EVERY)) + math.ceil(summaries)
