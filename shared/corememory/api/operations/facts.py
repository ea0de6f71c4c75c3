"""Operations on facts."""

from corememory.access.caller import READ, Call
from corememory.api.table import NoArguments, operation
from corememory.facts import queries, rejecting
from corememory.facts.queries import FactPage, FactQuery
from corememory.facts.rejecting import FactId, Verdict
from corememory.search.forget_requests import ForgetRequests, forget_requests
from corememory.upkeep.fold.run import fold_now


@operation("List facts", "read", READ, fresh=True, counted="facts")
def list_facts(call: Call, args: FactQuery) -> FactPage:
    """List what is known about the owner and the people and things in their life, newest first, each with
    the quotes behind it. Use `as_of` for what held at some time, and `include_superseded` for the history.
    """
    return queries.list_facts(call, args)


@operation("Reject a fact", "write", audience="owner", fresh=True)
def reject_fact(call: Call, args: FactId) -> Verdict:
    """Say that a fact is wrong. Its memories stay, but neither they nor new ones bring it back."""
    verdict = rejecting.reject(call, args.id)
    fold_now(call.space)
    return verdict


@operation("Restore a fact", "write", audience="owner", fresh=True)
def restore_fact(call: Call, args: FactId) -> Verdict:
    """Undo `reject_fact`. `list_facts` with `rejected` shows what can be restored."""
    verdict = rejecting.restore(call, args.id)
    fold_now(call.space)
    return verdict


@operation("List requests to forget", "read", audience="owner", fresh=True)
def list_forget_requests(call: Call, args: NoArguments) -> ForgetRequests:
    """List what the owner asked in chat to have forgotten, with the memories that seem to be meant. Nothing
    is deleted until the owner confirms, with `delete_memory` for each.
    """
    return forget_requests(call)
