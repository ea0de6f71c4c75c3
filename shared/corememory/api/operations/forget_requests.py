"""Asking to have memories forgotten, and the owner's answer."""

from typing import Annotated

from pydantic import Field

from corememory.access.caller import DELETE, READ, SENSITIVE_WRITE, WRITE, Call
from corememory.api.operations.deletion import delete_with_followers
from corememory.api.table import NoArguments, operation
from corememory.base.errors import InvalidInput, NotFound
from corememory.base.shapes import Input, Name, Shape
from corememory.facts.rejecting import reject
from corememory.forgetting import requests
from corememory.memories.memory import Id
from corememory.memories.queries import load_memories, visible
from corememory.ports.store import Doc
from corememory.search.forget_requests import ForgetRequest, ForgetRequests, requests_in_chat
from corememory.upkeep.fold.run import fold_now


class ForgetMemories(Input):
    memory_ids: Annotated[list[Id], Field(min_length=1, max_length=requests.MOST_ASKED)]


class DeletedMemories(Shape):
    deleted: list[str]
    also_deleted: list[str] = Field(description="The memories that were made from those, and went with them.")


class DeletedOrAsked(DeletedMemories):
    awaiting_owner: list[str] = Field(description="These stay until the owner confirms the request.")
    request_id: str | None


class RequestId(Input):
    id: Name = Field(description="A request's id, from list_forget_requests.")


class Confirm(RequestId):
    memory_ids: Annotated[list[Id], Field(min_length=1, max_length=100)] | None = Field(
        None,
        description="Those of its memories to delete. By default all, but for a request made in chat, whose "
        "memories are only a guess, they must be named.",
    )


@operation("Forget memories", "delete", READ, needs_any=(WRITE, DELETE), fresh=True, counted="deleted")
def forget_memories(call: Call, args: ForgetMemories) -> DeletedOrAsked:
    """Delete these memories if the caller's scopes allow it, and otherwise ask the owner to."""
    space, caller, ids = call.space, call.caller, list(dict.fromkeys(args.memory_ids))
    deletable: list[str] = []
    others: list[Doc] = []
    for id, doc in zip(ids, space.store.get_many(space.paths("memories", ids)), strict=True):
        memory = visible(call, doc)
        if doc is None or memory is None:
            raise NotFound(
                f"memory_ids.{args.memory_ids.index(id)}: no memory has that id. Nothing was done."
            )
        if caller.has(DELETE) and (caller.has(SENSITIVE_WRITE) or not memory.sensitive):
            deletable.append(id)
        else:
            others.append(doc)
    request_id = requests.ask_owner(call, others) if others else None
    deleted, also = delete_with_followers(call, deletable) if deletable else ([], [])
    return DeletedOrAsked(
        deleted=deleted, also_deleted=also, awaiting_owner=[doc.id for doc in others], request_id=request_id
    )


@operation("List requests to forget", "read", audience="owner", fresh=True)
def list_forget_requests(call: Call, args: NoArguments) -> ForgetRequests:
    """List what the owner asked in chat to have forgotten, and what clients have asked, up to ten of each,
    with the memories that are meant. Nothing is deleted until `confirm_forget_request`.
    """
    return ForgetRequests(requests=[*requests_in_chat(call), *requests.clients_requests(call.space)])


@operation("Confirm a request to forget", "delete", audience="owner", fresh=True, counted="deleted")
def confirm_forget_request(call: Call, args: Confirm) -> DeletedMemories:
    """Delete a request's memories for good, with the memories that were made from them, and close it."""
    request = _open_request(call, args.id)
    listed = [memory.id for memory in request.memories]
    if args.memory_ids is None and request.fact_id:
        raise InvalidInput.at("memory_ids", "is required for a request made in chat")
    chosen = args.memory_ids or listed
    if strays := load_memories(call, [id for id in chosen if id not in listed]):
        raise InvalidInput.at(f"memory_ids.{chosen.index(strays[0].id)}", "is not a memory of this request")
    deleted, also = delete_with_followers(call, [id for id in listed if id in chosen])
    if rest := _find_request(call, args.id):
        _close(call, rest)
    return DeletedMemories(deleted=deleted, also_deleted=also)


class Dismissed(Shape):
    id: str


@operation("Dismiss a request to forget", "write", audience="owner", fresh=True)
def dismiss_forget_request(call: Call, args: RequestId) -> Dismissed:
    """Close a request, and keep its memories."""
    _close(call, _open_request(call, args.id))
    return Dismissed(id=args.id)


def _find_request(call: Call, id: str) -> ForgetRequest | None:
    return requests.clients_request(call.space, id) or next(iter(requests_in_chat(call, id)), None)


def _open_request(call: Call, id: str) -> ForgetRequest:
    if request := _find_request(call, id):
        return request
    raise NotFound("No open request has that id. list_forget_requests shows them.")


def _close(call: Call, request: ForgetRequest) -> None:
    if request.fact_id:
        reject(call, request.fact_id)
        fold_now(call.space)
    else:
        requests.close_request(call.space, request.id)
