"""All that one memory contributes. A pure function of it, its surroundings and the edits of the owner."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from corememory.app.definition import AppDefinition
from corememory.base.settings import Judge
from corememory.base.text import excerpt, stable_hash, tag_name
from corememory.briefing.standing import standing_keys
from corememory.edits.owner_edits import OwnerEdits, infers
from corememory.extraction.claim import Claim
from corememory.extraction.derive import Derivation, derive
from corememory.extraction.make_believe import announced_by, is_make_believe
from corememory.extraction.rules.answers import asked_about
from corememory.index.rows import Entry, Passage
from corememory.index.tallies import Mention
from corememory.index.turns import place_of
from corememory.memories import filter_keys as keys
from corememory.memories.episodes.chunks import is_system
from corememory.memories.memory import Memory
from corememory.memories.metadata import metadata_keys
from corememory.memories.recalled import is_recalled, without_recalled
from corememory.overview.words import words
from corememory.profile.admission import admit_to_profile
from corememory.search.indexing import passages, voice_of
from corememory.upkeep.fold.state import FoldState
from corememory.upkeep.fold.surroundings import Surroundings

_OPENING = 100


@dataclass(frozen=True)
class Contribution:
    entry: Entry
    passages: list[Passage]
    """Those after the first, which is the entry."""
    texts: list[str]
    """What to embed for the entry and for each passage."""
    claims: list[Claim]


@dataclass(frozen=True)
class Conditions:
    """What every memory of a user is derived under."""

    infer: bool
    rejections: Set[str]
    zone: str
    judge: Judge
    app: AppDefinition
    sensitive_fields: Sequence[str]

    @classmethod
    def of(cls, state: FoldState, owner_edits: OwnerEdits, app: AppDefinition) -> "Conditions":
        rejections, sensitive = set(owner_edits.rejections), owner_edits.sensitive_fields
        return cls(infers(owner_edits), rejections, state.zone, state.judge, app, sensitive)


def derived(memory: Memory, around: Surroundings, conditions: Conditions) -> Derivation:
    found = derive(
        without_recalled(memory).at_home_in(conditions.zone),
        around.reading,
        asked=around.asked,
        infer=conditions.infer,
        app=conditions.app.hiding(conditions.sensitive_fields),
    )
    for claim in found.claims:
        claim.rejected = not conditions.rejections.isdisjoint(claim.rejected_by)
    return found


def contribution(memory: Memory, around: Surroundings, conditions: Conditions) -> Contribution:
    found, reading = derived(memory, around, conditions), around.reading
    guarded = memory.sensitive or found.delicate or is_system(memory) or is_recalled(memory.content)
    claims = admit_to_profile(memory, found.claims, conditions.app, delicate=found.delicate)
    filters = [*_filter_keys(memory, found.mentions, claims), *map(keys.rests_on_key, around.rests_on)]
    asks = _asks(memory) if conditions.infer else []
    filters += [keys.make_believe_key(keys.conversation_of(memory))] * is_make_believe(asks)
    parts, context, is_own = passages(memory), memory.context, memory.role == "user"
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
            role=memory.role,
            speaker=(context and context.speaker) or "",
            conversation=keys.conversation_of(memory),
            turn=context.turn if context and context.turn is not None else -1,
        )
        for number, part in enumerate(parts)
    )
    local = memory.created_at.astimezone(memory.at_home_in(conditions.zone).zone)
    frequent, valued = words(without_recalled(memory))
    entry = Entry(
        **vars(first),
        voice=voice_of(memory),
        version=memory.version,
        fingerprint=stable_hash(memory.document(), memory.source.wire()),
        text_hash=memory.text_hash,
        type=memory.type,
        parts=len(parts),
        rank=-1 if memory.priority_score is None else memory.weight,
        showable=not guarded and not any(claim.rejected for claim in claims),
        delicate=found.delicate,
        unread=conditions.infer and not (reading and reading.is_current(conditions.judge, conditions.app)),
        read=reading is not None,
        asks=asks,
        rests_on=around.rests_on,
        title=excerpt(memory.title or "", 100),
        excerpt=excerpt(memory.content),
        opening=memory.content.strip().partition("\n")[0][:_OPENING] if memory.tags and is_own else "",
        words=frequent,
        values=valued,
        month=f"{local:%Y-%m}",
        weekday=local.weekday(),
        path=memory.path or "",
        expires=memory.expires,
        tags=[tag_name(tag) for tag in memory.tags],
        mentions=found.mentions,
        claims=[claim.id for claim in claims],
        claims_hash=stable_hash([claim.stored() for claim in claims]),
    )
    return Contribution(entry, rest, [part.text for part in parts], claims)


def _asks(memory: Memory) -> list[str]:
    if memory.role == "assistant":
        return [] if is_system(memory) else asked_about(memory.content)
    return announced_by(memory.content) if memory.role == "user" and place_of(memory) else []


def _filter_keys(memory: Memory, mentions: list[Mention], claims: list[Claim]) -> list[str]:
    found = {keys.type_key(memory.type), *map(keys.tag_key, memory.tags), *metadata_keys(memory.metadata)}
    found |= {keys.entity_key(mention.key) for mention in mentions}
    found |= {
        keys.aspect_key(claim.aspect)
        for claim in claims
        if not claim.rejected and claim.sensitive == memory.sensitive
    }
    if conversation := keys.conversation_of(memory):
        found.add(conversation)
    found.update(standing_keys(memory))
    if memory.pinned:
        found.add(keys.PINNED)
    if memory.source.import_id:
        found.add(keys.import_key(memory.source.import_id))
    if memory.path:
        folders = memory.path.split("/")[:-1]
        found |= {keys.folder_key("/".join(folders[:depth])) for depth in range(len(folders) + 1)}
    return sorted(found)
