"""Deleting memories: one, or all that match."""

import math
from typing import Self

from pydantic import Field, StrictBool, model_validator

from corememory.access.caller import DELETE, SENSITIVE_WRITE, Call
from corememory.api.operations.memories import MemoryId, refuse_core
from corememory.api.table import operation
from corememory.base.errors import NotFound
from corememory.base.shapes import Input, Name, Shape, fault
from corememory.memories import filter_keys, followers, queries, writing
from corememory.memories.memory import Memory, Tags
from corememory.memories.metadata import MetadataFilter, metadata_keys
from corememory.ports.store import scan
from corememory.transfer.importing.undoing import undo
from corememory.upkeep.fold.run import fold_now


class DeleteMemory(MemoryId):
    dry_run: StrictBool = Field(False, description="Only show what would go with it.")


class DeletedId(Shape):
    id: str


class DeletedMemory(DeletedId):
    also_deleted: list[str] = Field(description="The memories that were made from it, and went with it.")


class DeleteMemories(Input):
    conversation_id: Name | None = None
    tags: Tags = Field([], description="Only memories that have all of these tags.")
    metadata: MetadataFilter = {}
    import_id: Name | None = Field(None, description="Undo this import. It goes with no other argument.")
    dry_run: StrictBool = Field(False, description="Only count what would go.")

    @model_validator(mode="after")
    def _picks_some(self) -> Self:
        if self.import_id is None and not self.keys:
            raise fault("conversation_id", "give `conversation_id`, `tags`, `metadata` or `import_id`")
        if self.import_id is not None and (self.keys or self.dry_run):
            raise fault("import_id", "goes with no other argument")
        return self

    @property
    def keys(self) -> list[str]:
        """The filter keys that a memory must have."""
        conversation = [filter_keys.conversation_key(self.conversation_id)] if self.conversation_id else []
        return [*conversation, *metadata_keys(self.metadata), *map(filter_keys.tag_key, self.tags)]

    def matches(self, memory: Memory) -> bool:
        held = [*metadata_keys(memory.metadata), *map(filter_keys.tag_key, memory.tags)]
        return {filter_keys.conversation_of(memory), *held}.issuperset(self.keys)


class DeletedCount(Shape):
    deleted: int
    also_deleted: list[str] = Field([], description="Other memories that were made from those.")


@operation("Delete a memory", "delete", DELETE, fresh=True, tool="overwriting")
def delete_memory(call: Call, args: DeleteMemory) -> DeletedMemory:
    """Forget a memory for good, with its links, the memories made from it and all that was derived."""
    deleted, also = delete_with_followers(call, [args.id], dry_run=args.dry_run)
    if not deleted:
        refuse_core(args.id)
        raise queries.no_such_memory()
    return DeletedMemory(id=args.id, also_deleted=also)


@operation("Delete many memories", "delete", DELETE)
def delete_memories(call: Call, args: DeleteMemories) -> DeletedCount:
    """Forget every memory that is in a conversation, has some tags and has some metadata, as far as each is
    given. Or undo one import."""
    if args.import_id:
        try:
            return DeletedCount(deleted=undo(call, args.import_id, math.inf).deleted)
        except NotFound:
            return DeletedCount(deleted=0)
    fold_now(call.space, seconds=60)
    deleted, also = delete_with_followers(call, _matching(call, args), dry_run=args.dry_run)
    return DeletedCount(deleted=len(deleted), also_deleted=also)


def _matching(call: Call, args: DeleteMemories) -> list[str]:
    """Each is checked as it is now, since an app may have edited it a moment ago."""
    first, *others = args.keys
    entries = scan(call.space.store, queries.entries_with(call, first, ["keys"]))
    ids = [doc.id for doc in entries if set(others).issubset(doc.data["keys"])]
    return [memory.id for memory in queries.each_memory(call, ids) if args.matches(memory)]


def delete_with_followers(
    call: Call, ids: list[str], *, dry_run: bool = False
) -> tuple[list[str], list[str]]:
    """The memories that were deleted, and their followers, which the fold deletes."""
    if dry_run or not call.caller.is_owner:
        seen = queries.load_memories(call, ids)
        if any(memory.sensitive for memory in seen):
            call.caller.require(SENSITIVE_WRITE)
        ids = [memory.id for memory in seen]
    also = followers.going_with(call, ids, dry_run=dry_run)
    if dry_run:
        return ids, also
    if deleted := writing.delete_memories(call, ids):
        fold_now(call.space, deleted)
    return deleted, also
