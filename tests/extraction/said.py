"""Memories and what they say, for tests of the pure derivation."""

from datetime import UTC, datetime

from corememory.extraction.derive import derive
from corememory.extraction.reading import Finding, Reading
from corememory.memories.memory import Memory

MONDAY = datetime(2025, 6, 9, 10, tzinfo=UTC)


def memory(content, created_at=MONDAY, **fields):
    return Memory(id="m", content=content, created_at=created_at, updated_at=MONDAY, version=1, **fields)


def claims(content, **fields):
    return derive(memory(content, **fields)).claims


def triples(content, **fields):
    """`likes=tea` for the owner, `Ana: likes=tea` for another, and a leading `-` for an ending."""
    return {
        "-" * each.ends
        + f"{'' if each.subject == 'user' else each.subject + ': '}{each.predicate}={each.object}"
        for each in claims(content, **fields)
    }


def reading(*proposals, judge="rules", **fields):
    """What a model proposed. With the default, no model judged it, and the cues decide."""
    findings = [Finding(**each.model_dump(exclude_unset=True), **fields) for each in proposals]
    return Reading(text_hash="", model="test", judge=judge, proposals=findings)


def cued(said, *proposals):
    """The claims that a model's proposals give for a memory when the rules are the judge."""
    return [each for each in derive(said, reading(*proposals)).claims if each.source == "model"]
