"""One question, from its evidence to an answer or an abstention."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from corememory.access.caller import Call
from corememory.answering.prompt import Inquest, Shown
from corememory.answering.shapes import Answered, Asking, Reason
from corememory.base.errors import RateLimited, Unavailable
from corememory.base.forks import Lock
from corememory.base.logs import log_failure
from corememory.base.times import zone_or_utc
from corememory.briefing.focus import OnFocus, on_focus
from corememory.edits.owner_edits import OwnerEdits, infers
from corememory.facts.timeline import Evidence
from corememory.language.terms import terms
from corememory.memories.queries import load_memories
from corememory.ports.model import Model, ModelError
from corememory.profile.app_fields import may_read
from corememory.profile.explicit import CLEARED, OWNER
from corememory.profile.fields import FIELDS
from corememory.profile.namespaces import APP, CORE, namespace_named
from corememory.profile.pointers import within
from corememory.search.framing import as_data, tokens
from corememory.search.indexing import PASSAGE
from corememory.search.knowledge import Knowledge
from corememory.search.searching import Match
from corememory.storage.app_copy import app_of
from corememory.upkeep.jobs.signals import Wait
from corememory.upkeep.rebuild.budget import spend

_TOKENS_PER_MEMORY = 100
_MAX_MEMORIES = 60
_QUOTED_WHOLE = 5
"""The best few matches are shown with more than their passage, since a list may go on beyond it."""
_BEST_EVIDENCE = 5
AT_ONCE, AT_ONCE_EACH = 10, 4
"""Questions that may wait for the model in one process, in all and of one user. Others need threads too."""
_NOTICES: dict[Reason, str] = {
    "no_evidence": "No memory bears on the question.",
    "not_stated": "The memories do not say.",
    "unsupported": "The model's answer did not rest on words that are in the memories, so it was dropped.",
    "no_model": "No model is set, so there is no answer. The citations are the best evidence.",
    "inference_off": "The owner has turned inference off, so no model was asked. This is the best evidence.",
}
_waiting: Counter[str] = Counter()
_lock = Lock()


def ask(call: Call, args: Asking, home_zone: Callable[[], str | None]) -> Answered:
    knowledge, model = Knowledge(call, args.as_of), call.space.services.model
    edits = knowledge.directory.owner_edits
    if context := call.space.services.settings.model_context:
        args = args.model_copy(update={"token_budget": min(args.token_budget, context // 3)})
    count = max(5, min(args.token_budget // _TOKENS_PER_MEMORY, _MAX_MEMORIES))
    found = on_focus(call, args, args.question, count, home_zone, knowledge)

    def abstain(reason: Reason, evidence: list[Evidence] | None = None) -> Answered:
        notices = [_NOTICES[reason], *found.notices]
        return Answered(answer=None, citations=evidence or [], abstained=True, reason=reason, notices=notices)

    values = _set_by_owner(call, edits, args.token_budget // 4)
    if model is None or not infers(edits):
        best = [Evidence(memory_id=m.memory.id, quote=_own_words(m)) for m in found.matches[:_BEST_EVIDENCE]]
        fields = [name for name in values if _is_asked_for(name, found)]
        if not (best or fields):
            return abstain("no_evidence")
        answered = abstain("inference_off" if model else "no_model", _fitting(best, args.token_budget))
        answered.profile_fields = fields
        answered.notices += [f"The owner has set {name} to {as_data(values[name])}." for name in fields]
        return answered
    now = (args.as_of or call.space.now()).astimezone(zone_or_utc(args.timezone or home_zone()))
    shown = _evidence(found.matches, now, args.token_budget - tokens(as_data(values)))
    if not (shown or values):
        return abstain("no_evidence")
    inquest = Inquest(args.question, now, shown, values)
    try:
        checked = inquest.check(_reply(call, model, inquest))
    except ModelError as error:
        log_failure("question not answered", error)
        raise Unavailable(
            f"The model gave no usable reply ({error}) memory_search works without it."
        ) from None
    if not checked.answer:
        return abstain("not_stated")
    # A memory may have been deleted, changed or hidden while the model was at work.
    standing = {
        memory.id: memory.content for memory in load_memories(call, [each.memory.id for each in shown])
    }
    unchanged = all(standing.get(each.memory.id) == each.memory.content for each in shown)
    if checked.invented or not unchanged or not (checked.citations or checked.profile_fields):
        return abstain("unsupported")
    return Answered(
        answer=checked.answer,
        citations=checked.citations,
        abstained=False,
        notices=found.notices,
        profile_fields=checked.profile_fields,
    )


def _evidence(matches: list[Match], now: datetime, budget: int) -> list[Shown]:
    shown: list[Shown] = []
    for number, match in enumerate(matches):
        rejected = [claim.text for claim in match.claims if claim.rejected]
        for length in (2 * PASSAGE if number < _QUOTED_WHOLE else PASSAGE // 2, PASSAGE // 2, PASSAGE // 8):
            each = Shown(match.memory, match.result(length).snippet, match.superseded, rejected)
            if (cost := tokens(as_data(each.as_data(now)))) <= budget:
                shown.append(each)
                budget -= cost
                break
    return shown


def _is_asked_for(name: str, found: OnFocus) -> bool:
    """Whether the question asks for the field `namespace:pointer`, or has a word of its pointer."""
    pointer = name.partition(":")[2]
    fills = any(found.predicate in field.predicates and within(pointer, field.pointer) for field in FIELDS)
    return fills or not found.topic.isdisjoint(terms(pointer.replace("_", " ")))


def _own_words(match: Match) -> str:
    """The snippet, as a stretch that is really in the memory."""
    quote = match.result().snippet.strip("…")
    return (
        quote if quote in match.memory.content else match.memory.content[match.hit.row.start :].strip()[:200]
    )


def _fitting(evidence: list[Evidence], budget: int) -> list[Evidence]:
    """The first is always kept."""
    costs = [tokens(each.model_dump_json()) for each in evidence]
    return [each for number, each in enumerate(evidence) if not number or sum(costs[: number + 1]) <= budget]


def _set_by_owner(call: Call, edits: OwnerEdits, budget: int) -> dict[str, Any]:
    """Those that the caller may read, by `namespace:pointer`."""
    values = {}
    for value in edits.explicit:
        namespace = namespace_named(value.namespace)
        if namespace == APP:
            readable = may_read(app_of(call.space.services), call.caller, value.path[1:])
        else:
            readable = (namespace if namespace.is_extension else CORE).allows(call.caller, "read")
        cost = tokens(as_data([value.path, value.value])) + 10
        if (
            readable
            and value.actor == OWNER
            and value.value is not None
            and value.path != CLEARED
            and cost <= budget
        ):
            values[f"{value.namespace}:{value.path}"] = value.value
            budget -= cost
    return values


def _reply(call: Call, model: Model, inquest: Inquest) -> str:
    try:
        with _a_place_in_line(call.space.uid):
            return spend(call.space, model, inquest.prompt())
    except Wait as wait:
        seconds = max(1, round((wait.until - call.space.now()).total_seconds()))
        raise RateLimited(
            f"This would pass {wait.reason}. memory_search works without it.", seconds
        ) from None


@contextmanager
def _a_place_in_line(uid: str) -> Iterator[None]:
    with _lock:
        if _waiting.total() >= AT_ONCE or _waiting[uid] >= AT_ONCE_EACH:
            raise RateLimited("Too many questions are waiting for the model. Try again in a moment.", 5)
        _waiting[uid] += 1
    try:
        yield
    finally:
        with _lock:
            _waiting[uid] -= 1
            if not _waiting[uid]:
                del _waiting[uid]
