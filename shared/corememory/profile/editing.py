"""Explicit edits of the profile. Each is one conditional write, so writers never undo each other."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Annotated

from pydantic import AfterValidator, Field

from corememory.access.caller import READ, Call
from corememory.base.errors import InvalidInput
from corememory.base.shapes import Input, JsonObject, Name, not_blank
from corememory.base.text import stable_hash
from corememory.edits.owner_edits import Citation, Explicit, OwnerEdits, change_owner_edits, read_owner_edits
from corememory.extraction.claim import MAX_QUOTE
from corememory.memories.memory import Id, Memory
from corememory.memories.queries import load_memories
from corememory.ports.store import Query, delete, scan
from corememory.profile.app_fields import app_leaves
from corememory.profile.explicit import CLEARED, OWNER, Outcome, apply, entries, release
from corememory.profile.namespaces import APP, CORE, OVERVIEW, SERVER_FIELDS, Namespace, namespace_named
from corememory.profile.pointers import within
from corememory.storage.app_copy import app_of
from corememory.storage.user_store import UserStore

MAX_CITATIONS = 3


def _check_pointer(pointer: str) -> str:
    if not pointer.startswith("/"):
        raise ValueError("must be a JSON Pointer, such as `/work/role`")
    return pointer


Pointer = Annotated[
    str,
    Field(max_length=2200, description="A JSON Pointer, such as `/work/role`."),
    AfterValidator(_check_pointer),
]


class Grounds(Input):
    """The words of a memory on which a value rests."""

    memory_id: Id
    quote: Annotated[str, Field(max_length=MAX_QUOTE), AfterValidator(not_blank)]
    path: Pointer | None = Field(
        None, description="The field that it supports. By default, all in the patch."
    )


class ProfilePatch(Input):
    patch: JsonObject = Field(
        description="A merge patch: null removes, objects merge, arrays are replaced whole. `core` has name, "
        "preferred_name, pronouns, languages [{code, proficiency, contexts}], locale, timezone, location "
        "{city, country}, communication {tone, verbosity, formatting}, work {role, organization, field, "
        "context}, interests and ai_instructions."
    )
    namespace: Name = Field(
        "core", description="`core`, `overview`, `app`, `pcp.health` or a reverse-DNS name."
    )
    evidence: Annotated[list[Grounds], Field(max_length=50)] = []


class FieldPath(Input):
    path: Pointer
    namespace: Name | None = Field(
        None, description="Needed for an extension, and for a field of `app` with a built-in name."
    )


def update_profile(call: Call, namespace: Namespace, args: ProfilePatch) -> Outcome:
    """Apply a patch. The fields that the server sets are skipped, so that a profile can be sent back."""
    namespace.authorise(call.caller, "write")
    stamped = [name for name in SERVER_FIELDS if namespace.schema and name in args.patch]
    patch = {name: value for name, value in args.patch.items() if name not in stamped}
    is_app = namespace == APP
    leaves = (
        app_leaves(app_of(call.space.services), call.caller, patch) if is_app else namespace.leaves(patch)
    )
    cited = _citations(call, namespace, args.evidence, list(leaves))
    held = _held_in_default_space(call, namespace, leaves)
    edits = [
        Explicit(
            namespace=namespace.name,
            path=path,
            value=value,
            actor=call.caller.actor,
            at=call.space.now(),
            evidence=cited[path],
        )
        for path, value in leaves.items()
        if path not in held
    ]
    outcome = change_owner_edits(call.space, lambda owner_edits: apply(owner_edits, namespace, edits))
    return Outcome(outcome.changed, outcome.skipped + held + [f"/{name}" for name in stamped])


def release_path(space: UserStore, args: FieldPath) -> list[str]:
    named = [namespace_named(args.namespace)] if args.namespace else [CORE, OVERVIEW]
    fields = {namespace: namespace.fields for namespace in named}
    if APP in named or not args.namespace:
        defined = (f"/{name}" for name in app_of(space.services).fields)
        fields[APP] = list(dict.fromkeys([*defined, *entries(read_owner_edits(space), APP)]))
    for namespace, pointers in fields.items():
        is_free = namespace.is_extension and namespace.schema is None
        held = [*pointers, *([CLEARED] if namespace == OVERVIEW else [])]
        if is_free or any(within(field, args.path) for field in held):
            return change_owner_edits(space, partial(release, namespace=namespace, pointer=args.path))
    known = ", ".join(field for pointers in fields.values() for field in pointers)
    raise InvalidInput.at("path", f"is not a field of the profile; the fields are {known}")


def clear(space: UserStore) -> None:
    """Remove every explicit value and analysis, and stop inferring from the memories that exist so far."""
    mark = Explicit(namespace=OVERVIEW.name, path=CLEARED, value=None, actor=OWNER, at=space.now())

    def wipe(owner_edits: OwnerEdits) -> None:
        owner_edits.explicit, owner_edits.analysis = [mark], None

    analyses = scan(space.store, Query(space.path("analyses"), fields=()))
    change_owner_edits(space, wipe, [delete(doc.path) for doc in analyses])


def _held_in_default_space(call: Call, namespace: Namespace, paths: Collection[str]) -> list[str]:
    """A client that sees the owner's value from there would never see its own."""
    if namespace.is_extension or not call.inherits_profile:
        return []
    held = entries(read_owner_edits(call.space.account), namespace)
    return [path for path in paths if path in held and held[path].actor == OWNER]


def _citations(
    call: Call, namespace: Namespace, evidence: Sequence[Grounds], paths: Sequence[str]
) -> dict[str, list[Citation]]:
    if evidence and namespace.is_extension:
        raise InvalidInput.at("evidence", "is kept only for the namespaces `core`, `overview` and `app`")
    loaded = load_memories(Call(call.space), list({grounds.memory_id for grounds in evidence}))
    memories = {memory.id: memory for memory in loaded if _may_cite(call, memory)}
    cited: dict[str, list[Citation]] = {path: [] for path in paths}
    for number, grounds in enumerate(evidence):
        if grounds.memory_id not in memories:
            raise InvalidInput.at(
                f"evidence.{number}.memory_id", "is not a memory that you wrote or may read"
            )
        start = memories[grounds.memory_id].content.find(grounds.quote)
        if start < 0:
            raise InvalidInput.at(f"evidence.{number}.quote", "is not in that memory; copy its exact words")
        supported = [path for path in paths if within(path, grounds.path or "")]
        if grounds.path and not supported:
            raise InvalidInput.at(f"evidence.{number}.path", "is not a field of this patch")
        end = start + len(grounds.quote)
        for path in supported:
            cited[path].append(
                Citation(memory_id=grounds.memory_id, start=start, end=end, hash=stable_hash(grounds.quote))
            )
            if len(cited[path]) > MAX_CITATIONS:
                message = (
                    f"gives {path} more than {MAX_CITATIONS} quotes; say with `path` which field each is for"
                )
                raise InvalidInput.at(f"evidence.{number}", message)
    return cited


def _may_cite(call: Call, memory: Memory) -> bool:
    """Otherwise a refusal would tell a client what a memory does or does not say."""
    caller = call.caller
    return memory.source.actor == caller.actor or (caller.has(READ) and memory.sensitive in caller.tiers)
