"""The core memory, served as the memory `core`."""

from datetime import UTC, datetime

from corememory.access.caller import PROFILE_READ, Call, Caller
from corememory.edits.owner_edits import read_owner_edits
from corememory.memories.memory import CORE_ID, Memory, Source
from corememory.overview.view import seen_by

_NEVER = datetime(1970, 1, 1, tzinfo=UTC)


def core_as_memory(call: Call) -> Memory | None:
    """None if the owner hides it, or if the caller may not read the profile that it holds."""
    if not (
        call.caller.has(PROFILE_READ) and read_owner_edits(call.space).preferences.core_memory.visible_to_user
    ):
        return None
    # The memory is a normal one, so it holds no sensitive field, whoever reads it.
    view = seen_by(Call(call.space, Caller("client", scopes=frozenset({PROFILE_READ}))))
    updated = view.core["statistics"]["last_updated"] or _NEVER
    return Memory(
        id=CORE_ID,
        type="system",
        title="Core memory",
        content=view.core["summary"],
        structured_content={name: value for name, value in view.core.items() if name != "summary"},
        tags=["system", "profile", "core"],
        weight=1.0,
        created_at=updated,
        updated_at=updated,
        version=view.core["update_count"],
        source=Source(origin="system", actor="system"),
    )
