"""Carries the owner's merges over to names whose key has changed since format 1.

A merge holds only hashes, so the name behind one shows only when a memory that uses it is derived.
"""

from collections.abc import Iterable

from corememory.edits.owner_edits import OwnerEdits
from corememory.index.tallies import Mention
from corememory.language.names import name_key, without_version_dots


def follow_new_keys(owner_edits: OwnerEdits, mentions: Iterable[Mention]) -> bool:
    """Put each new key beside its former one, which may still be another name's. Returns whether any was."""
    before = len(owner_edits.placed)
    merged = {key for group in owner_edits.merges for key in group}
    doubtful = merged.difference(owner_edits.placed)
    for mention in mentions if doubtful else ():
        former = name_key(without_version_dots(mention.name))
        if former in doubtful and mention.key not in merged and former not in owner_edits.placed:
            group = next(group for group in owner_edits.merges if former in group)
            group.insert(group.index(former), mention.key)
            owner_edits.placed += [former, mention.key]
    return len(owner_edits.placed) > before
