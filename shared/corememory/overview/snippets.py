"""Short excerpts of the memories that say most about the owner."""

from collections.abc import Sequence

from corememory.base.text import excerpt
from corememory.memories.memory import DEFAULT_WEIGHT
from corememory.overview.document import RecentSnippet, RevealingSnippet, SignificantSnippet, Snippets
from corememory.overview.inputs import ProfileInputs
from corememory.overview.prose import Note
from corememory.overview.top_lists import rows
from corememory.profile.layers import Layered

MAX_REVEALING = 5
_REVEALS = {
    "/personality/traits": "Trait",
    "/personality/values": "Values",
    "/personality/communication_style": "Communication style",
    "/personality/working_style": "Working style",
    "/personality/tone_preferences": "Preferred tone",
    "/communication/verbosity": "Preferred length of answers",
    "/hobbies": "Hobby",
    "/interests": "Interest",
}


def snippets(inputs: ProfileInputs, profile: Layered, notes: Sequence[Note]) -> Snippets:
    reasons = {note.memory_id: note.text for note in notes if note.kind == "significance"}
    return Snippets(
        recent=[
            RecentSnippet(
                memory_id=row["id"], type=row["type"], excerpt=row["excerpt"], date=row["created_at"]
            )
            for row in rows(inputs, "recent")
        ],
        significant=[
            SignificantSnippet(
                memory_id=row["id"],
                type=row["type"],
                excerpt=row["excerpt"],
                weight=row["rank"],
                why_significant=reasons.get(row["id"], f"Saved with a weight of {row['rank']:.2g} out of 1."),
            )
            for row in rows(inputs, "weightiest")
            if row["rank"] >= DEFAULT_WEIGHT
        ],
        personality_revealing=_revealing(profile),
    )


def _revealing(profile: Layered) -> list[RevealingSnippet]:
    """One a memory, from the inferred values that stand, so that the owner's correction removes it."""
    found: dict[str, RevealingSnippet] = {}
    for pointer, label in _REVEALS.items():
        for item in profile.provenance[pointer].inferred if pointer in profile.provenance else ():
            source = item.evidence[0]
            found.setdefault(
                source.memory_id,
                RevealingSnippet(
                    memory_id=source.memory_id,
                    excerpt=excerpt(source.quote),
                    reveals=f"{label}: {item.value}",
                ),
            )
    return list(found.values())[:MAX_REVEALING]
