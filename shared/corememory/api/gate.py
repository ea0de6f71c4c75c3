"""The one way into an operation. It validates, authorises, audits and reports errors."""

import time
import weakref

from corememory.access.audit import record
from corememory.access.caller import Call
from corememory.access.erased import refuse_if_being_deleted, refuse_if_erased
from corememory.access.rate_limit import RateLimiter
from corememory.api.table import InSpace, Operation, table
from corememory.base.errors import CoreMemoryError, NotFound, RateLimited
from corememory.base.logs import log, log_failure, request_id
from corememory.base.shapes import Shape
from corememory.base.text import excerpt, new_id
from corememory.ports.embedder import waited_for

_limiters: dict[int, RateLimiter] = {}


def perform(call: Call, name: str, arguments: object) -> Shape:
    """Run an operation. Raises `CoreMemoryError` and nothing else."""
    operation = table().get(name)
    if operation is None:
        raise NotFound(f"There is no operation {excerpt(name, 60)!r}. /openapi.json lists them.")
    started, outcome, result = time.perf_counter(), "internal", None
    outer_id = request_id.set(request_id.get() or new_id())
    call = call.in_space(None)
    try:
        operation.authorise(call.caller)
        call, arguments = _placed(call, operation, arguments)
        result = _run(call, operation, arguments)
        outcome = "ok"
        return result
    except CoreMemoryError as error:
        outcome = error.code
        raise
    except Exception as error:
        log_failure("operation failed", error, operation=name)
        raise CoreMemoryError(f"The server failed. Its log has the request {request_id.get()}.") from None
    finally:
        if not call.caller.is_owner or operation.effect != "read":
            about = result[operation.about] if result and operation.about else None
            record(call, name, outcome, count=_count(operation, result), about=about)
        elapsed = round((time.perf_counter() - started) * 1000, 1)
        log("operation", operation=name, caller=call.caller.kind, outcome=outcome, ms=elapsed)
        request_id.reset(outer_id)


def limit(call: Call) -> None:
    """Count one request at a network entry point. Raises `RateLimited`."""
    services = call.space.services
    per_minute = services.settings.requests_per_minute
    if not per_minute:
        return
    if id(services) not in _limiters:
        _limiters.setdefault(id(services), RateLimiter())
        weakref.finalize(services, _limiters.pop, id(services), None)
    who = (call.space.uid, call.caller.actor)
    if wait := _limiters[id(services)].wait(who, per_minute, services.clock().timestamp()):
        raise RateLimited(f"That is more than {per_minute} requests a minute. Try again in {wait} s.", wait)


def _placed(call: Call, operation: Operation, arguments: object) -> tuple[Call, object]:
    """The call in the space that it is for, and the arguments that are left."""
    if operation.whole_account:
        return Call(call.space.account, call.caller), arguments
    if not isinstance(arguments, dict) or "space" not in arguments:
        return call, arguments
    rest = dict(arguments)
    return call.in_space(InSpace.parse({"space": rest.pop("space")}).space), rest


def _run(call: Call, operation: Operation, arguments: object) -> Shape:
    args = operation.own_arguments.parse(arguments)
    if not operation.after_erasure:
        refuse_if_erased(call.space)
    if operation.effect != "read":
        refuse_if_being_deleted(call.space)
    if operation.fresh:
        from corememory.upkeep.fold.run import freshen

        freshen(call.space)
        # Where triggers fold each write at once, looking for the default space's markers is a wasted read.
        if call.inherits_profile and not call.space.services.triggers:
            freshen(call.space.account)
    try:
        with waited_for():
            return operation.handler(call, args)
    finally:
        # Also after a refusal, which is what the repeat of a deletion that was cut off gets.
        if operation.effect != "read":
            call.space.store.finish_scrub(at_leisure=False)


def _count(operation: Operation, result: Shape | None) -> int | None:
    items = result[operation.counted] if result and operation.counted else None
    return None if items is None else len(items)
