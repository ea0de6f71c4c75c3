"""Hints for someone who does not know what to ask: queries, topics, clusters and nudges."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import chain, zip_longest

from corememory.extraction.claim import Claim
from corememory.memories.filter_keys import tag_key
from corememory.overview.document import Cluster, Discovery
from corememory.overview.inputs import Digest
from corememory.overview.statistics import before_newest, distinct, frequent_words
from corememory.overview.top_lists import cluster_board, clustered_tags, first_time, rows, shown

QUIET_DAYS = 30
ESTABLISHED = 10
"""With fewer memories than this, having no goal is nothing to remark on."""
_QUESTIONS = {"lives_in": "Where do I live?", "works_at": "Where do I work?", "likes": "What do I like?"}
_FIRST_STEPS = Discovery(
    sample_queries=list(_QUESTIONS.values()),
    nudges=["Save a first memory, such as where you live, what you do or what you like."],
)


def discovery(digest: Digest, current: Sequence[Claim]) -> Discovery:
    if not digest.memories:
        return _FIRST_STEPS
    tags = [row["name"] for row in shown(rows(digest, "tags"))]
    words = frequent_words(digest, 10, memories=2) or ([] if tags else frequent_words(digest, 5))
    names = [row["name"] for board in ("entities", "people") for row in shown(rows(digest, board))]
    spelled = {word.casefold(): word for name in names for word in name.split()}
    topics = distinct([*tags[:8], *(spelled.get(word, word) for word in words)], 10)
    known = {claim.predicate for claim in current}
    kinds = (
        [f"What do I know about {topic}?" for topic in topics],
        [question for predicate, question in _QUESTIONS.items() if predicate in known],
        [f"Tell me about {row['name']}" for row in shown(rows(digest, "entities"))],
    )
    return Discovery(
        sample_queries=distinct(filter(None, chain(*zip_longest(*kinds))), 6),
        key_topics=topics,
        memory_clusters=[
            Cluster(
                topic=tag["name"],
                count=tag["count"],
                sample_ids=[
                    r["id"] for r in rows(digest, cluster_board(tag_key(tag["name"]))) if r["showable"]
                ],
            )
            for tag in clustered_tags(digest.boards)
        ],
        nudges=_nudges(digest),
    )


def _nudges(digest: Digest) -> list[str]:
    since = before_newest(digest, timedelta(days=QUIET_DAYS))
    latest = {
        "goal": max(first_time(digest, "last_goal"), first_time(digest, "last_aim")),
        "journal entry": first_time(digest, "last_journal"),
        "project update": first_time(digest, "projects"),
    }
    nudges = [
        f"No {what} has been saved since {at[:10]}." for what, at in latest.items() if at and at < since
    ]
    if not latest["goal"] and digest.memories >= ESTABLISHED:
        nudges.append("No goal has been saved yet. What are you working towards?")
    return nudges
