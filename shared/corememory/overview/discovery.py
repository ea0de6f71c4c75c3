"""Hints for someone who does not know what to ask: queries, topics, clusters and nudges."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import chain, zip_longest

from corememory.extraction.claim import Claim
from corememory.memories.filter_keys import tag_key
from corememory.overview.document import Cluster, Discovery
from corememory.overview.inputs import ProfileInputs
from corememory.overview.statistics import before_newest, distinct, frequent_words
from corememory.overview.top_lists import cluster_list, clustered_tags, first_time, rows, shown

QUIET_DAYS = 30
ESTABLISHED = 10
"""With fewer memories than this, having no goal is nothing to remark on."""
_QUESTIONS = {"lives_in": "Where do I live?", "works_at": "Where do I work?", "likes": "What do I like?"}
_FIRST_STEPS = Discovery(
    sample_queries=list(_QUESTIONS.values()),
    nudges=["Save a first memory, such as where you live, what you do or what you like."],
)


def discovery(inputs: ProfileInputs, current: Sequence[Claim], subjects: Sequence[str]) -> Discovery:
    """`subjects` are the owner's projects and interests."""
    if not inputs.memories:
        return _FIRST_STEPS
    tags = [row["name"] for row in shown(rows(inputs, "tags"))]
    recurring = [row["name"] for row in shown(rows(inputs, "entities"), 2)]
    named = [*tags[:8], *subjects, *recurring]
    words = frequent_words(inputs, 10, memories=2) or ([] if named else frequent_words(inputs, 5))
    names = [row["name"] for top_list in ("entities", "people") for row in shown(rows(inputs, top_list))]
    parts = {word for name in (*named, *names) for word in name.casefold().split()}
    topics = distinct([*named, *(word for word in words if word not in parts)], 10)
    known = {claim.predicate for claim in current}
    kinds = (
        [f"What do I know about {topic}?" for topic in topics],
        [question for predicate, question in _QUESTIONS.items() if predicate in known],
        [f"Tell me about {row['name']}" for row in shown(rows(inputs, "entities"))],
    )
    return Discovery(
        sample_queries=distinct(filter(None, chain(*zip_longest(*kinds))), 6),
        key_topics=topics,
        memory_clusters=[
            Cluster(
                topic=tag["name"],
                count=tag["count"],
                sample_ids=[
                    r["id"] for r in rows(inputs, cluster_list(tag_key(tag["name"]))) if r["showable"]
                ],
            )
            for tag in clustered_tags(inputs.boards)
        ],
        nudges=_nudges(inputs),
    )


def _nudges(inputs: ProfileInputs) -> list[str]:
    since = before_newest(inputs, timedelta(days=QUIET_DAYS))
    latest = {
        "goal": max(first_time(inputs, "last_goal"), first_time(inputs, "last_aim")),
        "journal entry": first_time(inputs, "last_journal"),
        "project update": first_time(inputs, "projects"),
    }
    nudges = [
        f"No {what} has been saved since {at[:10]}." for what, at in latest.items() if at and at < since
    ]
    if not latest["goal"] and inputs.memories >= ESTABLISHED:
        nudges.append("No goal has been saved yet. What are you working towards?")
    return nudges
