"""All that one memory contributes. A pure function of it, its surroundings and the edits of the owner."""

from collections.abc import Set
from dataclasses import dataclass

from corememory.base.text import excerpt, stable_hash, tag_name
from corememory.extraction.claim import Claim, Reading
from corememory.extraction.derive import derive
from corememory.index.rows import Entry, Passage
from corememory.index.tallies import Mention
from corememory.memories import filter_keys as keys
from corememory.memories.memory import Memory
from corememory.overview.words import words
from corememory.profile.admission import admit_to_profile
from corememory.search.indexing import passages


@dataclass(frozen=True)
class Contribution:
    entry: Entry
    passages: list[Passage]
    """Those after the first, which is the entry."""
    texts: list[str]
    """What to embed for the entry and for each passage."""
    claims: list[Claim]


def contribution(
    memory: Memory, fingerprint: str, reading: Reading | None, rejections: Set[str], infer: bool
) -> Contribution:
    found = derive(memory, reading.proposals if reading else (), infer=infer)
    guarded = memory.sensitive or found.delicate
    for claim in found.claims:
        claim.rejected = not rejections.isdisjoint(claim.rejected_by)
    claims = admit_to_profile(memory, found.claims, delicate=found.delicate)
    filters = _filter_keys(memory, found.mentions, claims)
    parts = passages(memory)
    first, *rest = (
        Passage(
            memory_id=memory.id,
            sensitive=memory.sensitive,
            created_at=memory.created_at,
            part=number,
            start=part.start,
            end=part.end,
            terms=part.terms,
            frequencies=part.frequencies,
            length=part.length,
            embed_hash=stable_hash(part.text),
            keys=filters,
        )
        for number, part in enumerate(parts)
    )
    local = memory.created_at.astimezone(memory.zone)
    context = memory.context
    frequent, valued = words(memory)
    entry = Entry(
        **vars(first),
        version=memory.version,
        fingerprint=fingerprint,
        text_hash=memory.text_hash,
        type=memory.type,
        parts=len(parts),
        rank=-1 if memory.priority_score is None else memory.weight,
        showable=not guarded and not any(claim.rejected for claim in claims),
        delicate=found.delicate,
        unread=infer and reading is None,
        read=reading is not None,
        title=excerpt(memory.title or "", 100),
        excerpt=excerpt(memory.content),
        words=frequent,
        values=valued,
        month=f"{local:%Y-%m}",
        weekday=local.weekday(),
        role=memory.role,
        speaker=(context and context.speaker) or "",
        conversation=keys.conversation_of(memory),
        turn=context.turn if context and context.turn is not None else -1,
        path=memory.path or "",
        expires=memory.expires,
        tags=[tag_name(tag) for tag in memory.tags],
        mentions=found.mentions,
        claims=[claim.id for claim in claims],
        claims_hash=stable_hash([claim.stored() for claim in claims]),
    )
    return Contribution(entry, rest, [part.text for part in parts], claims)


def _filter_keys(memory: Memory, mentions: list[Mention], claims: list[Claim]) -> list[str]:
    found = {keys.type_key(memory.type), *map(keys.tag_key, memory.tags)}
    found |= {keys.entity_key(mention.key) for mention in mentions}
    found |= {keys.aspect_key(claim.aspect) for claim in claims if not claim.rejected}
    if conversation := keys.conversation_of(memory):
        found.add(conversation)
    if memory.source.import_id:
        found.add(keys.import_key(memory.source.import_id))
    if memory.path:
        folders = memory.path.split("/")[:-1]
        found |= {keys.folder_key("/".join(folders[:depth])) for depth in range(len(folders) + 1)}
    return sorted(found)
