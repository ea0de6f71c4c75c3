"""The optional second opinion on the best hits."""

from collections.abc import Sequence

from corememory.access.caller import Call
from corememory.memories.queries import load_memories
from corememory.ports.embedder import Reranker
from corememory.search.indexing import PASSAGE
from corememory.search.ranking import Hit, best_passages

RERANKED = 20
DAMPING = 10
OPINION = 1.5
"""The weight of the reranker's order against ours, which also knows of neighbours, speakers and dates."""


def rerank(call: Call, reranker: Reranker, query: str, ranked: Sequence[Hit]) -> list[Hit]:
    """Deal the best hits' scores out again, by the fused ranks of both orders. Raises `Unavailable`."""
    memories = {
        memory.id: memory for memory in load_memories(call, [hit.memory_id for hit in ranked[:RERANKED]])
    }
    hits = [hit for hit in ranked[:RERANKED] if hit.memory_id in memories]
    if len(hits) < 2:
        return list(ranked)
    texts = []
    for hit in hits:
        memory = memories[hit.memory_id]
        heading = memory.title or hit.row.speaker
        passage = memory.content[hit.row.start : hit.row.end or PASSAGE]
        texts.append(f"{heading}: {passage}" if heading else passage)
    opinions = reranker.score(query, texts)
    theirs = sorted(range(len(hits)), key=lambda ours: -opinions[ours])
    fused = sorted(theirs, key=lambda ours: -1 / (DAMPING + ours) - OPINION / (DAMPING + theirs.index(ours)))
    for ours, score in zip(fused, [hit.score for hit in hits], strict=True):
        hits[ours].score = score
    return best_passages(ranked)
