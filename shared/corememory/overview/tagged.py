"""Interests that the owner never states, and shows by tagging many memories with one pastime."""

from collections.abc import Iterable, Iterator

from corememory.base.times import parse_time
from corememory.edits.owner_edits import OwnerEdits
from corememory.extraction.claim import USER, Claim
from corememory.extraction.keys import fact_key, object_key_of
from corememory.extraction.predicates import alike
from corememory.facts.timeline import Evidence
from corememory.language.lexicon import is_pastime
from corememory.memories.filter_keys import tag_key
from corememory.overview.inputs import ProfileInputs
from corememory.overview.top_lists import cluster_list, clustered_tags, rows
from corememory.profile.explicit import cleared_at
from corememory.profile.provenance import Inferred

LEAST_MEMORIES = 3
CONFIDENCE = 0.5


def tagged_interests(
    inputs: ProfileInputs, owner_edits: OwnerEdits, stated: Iterable[Claim]
) -> Iterator[Inferred]:
    """What the owner has `stated` or rejected of a pastime comes first, be it that they gave it up."""
    spoken_of, cleared = {claim.object_key for claim in stated}, cleared_at(owner_edits)
    for tag in clustered_tags(inputs.boards):
        key = object_key_of("likes", tag["name"], "", None)
        rejected = any(fact_key(USER, each, key) in owner_edits.rejections for each in alike("likes"))
        if (
            tag["shown"] < LEAST_MEMORIES
            or not is_pastime(tag["name"].lower())
            or key in spoken_of
            or rejected
        ):
            continue
        tagged = [
            row
            for row in rows(inputs, cluster_list(tag_key(tag["name"])))
            if row["showable"]
            and row.get("opening")
            and not (cleared and parse_time(row["created_at"]) <= cleared)
        ]
        if tagged:
            yield Inferred(
                value=tag["name"],
                fact_id=None,
                actor="rule",
                at=parse_time(tagged[0]["created_at"]),
                confidence=CONFIDENCE,
                evidence=[Evidence(memory_id=row["id"], quote=row["opening"]) for row in tagged],
            )
