"""The daily model budgets. A call reserves the most that it could cost, and settles afterwards."""

import random
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta

from pydantic import Field

from corememory.access.erased import commit_unless_erased
from corememory.base.shapes import FORMAT, Shape
from corememory.extraction.model.window import Window
from corememory.ports.model import Model, ModelError, Prompt
from corememory.ports.store import Doc, put, version_of
from corememory.storage.user_store import UserStore, retry_stale
from corememory.upkeep.jobs.signals import Wait

SHARDS = 16
"""The deployment's tokens are counted in this many documents, since one takes about a write a second."""


class Usage(Shape):
    """A user's use of the model, in all their spaces together. Days are UTC."""

    calls: int = 0
    failed_calls: int = Field(0, description="Calls that the model's server refused or did not finish.")
    input_tokens: int = 0
    output_tokens: int = 0
    set_aside: int = Field(
        0, description="Memories and conversations on which a working model always failed."
    )
    day: str = ""
    tokens_today: int = 0
    daily_budget: int = 0


def read_usage(space: UserStore) -> Usage:
    usage = _usage(space.store.get(_usage_path(space)), _today(space))
    return usage.model_copy(update={"daily_budget": space.services.settings.user_daily_tokens})


def spend(space: UserStore, model: Model, prompt: Prompt) -> str:
    """Call the model and record what it cost. Raises `Wait` if either budget might not cover the call."""
    prompt = Window(space.services.settings.model_context).fitted(prompt)
    day, shard = _today(space), random.randrange(SHARDS)
    # Tokenisers average three to four bytes a token, so two is a safe estimate.
    reserved = len(f"{prompt.instructions}{prompt.data}{prompt.schema}".encode()) // 2 + prompt.max_tokens
    _reserve(space, day, shard, reserved)
    taken, given, failed, cost = 0, 0, True, reserved
    try:
        reply = model.generate(prompt)
        taken, given, failed = reply.input_tokens, reply.output_tokens, False
        cost = taken + given
        return reply.text
    except ModelError as error:
        taken, given = error.input_tokens, error.output_tokens
        # The server may have finished, and billed, a call that we stopped waiting for.
        cost = reserved if error.cause == "timeout" else taken + given
        raise
    finally:

        def settle(usage: Usage) -> None:
            usage.calls += 1
            usage.failed_calls += failed
            usage.input_tokens += taken
            usage.output_tokens += given
            usage.tokens_today += cost - reserved if usage.day == day else 0

        _add_to_shard(space, day, shard, cost - reserved)
        edit_usage(space, settle)


def edit_usage(space: UserStore, edit: Callable[[Usage], None]) -> None:
    def attempt() -> None:
        path = _usage_path(space)
        doc = space.store.get(path)
        usage = _usage(doc, _today(space))
        edit(usage)
        data = usage.model_dump(exclude={"daily_budget"}) | {"format": FORMAT}
        commit_unless_erased(space, put(path, data, version_of(doc)))

    retry_stale(attempt)


def _reserve(space: UserStore, day: str, shard: int, tokens: int) -> None:
    settings, shared = space.services.settings, space.services.shared()

    def take(usage: Usage) -> None:
        if usage.tokens_today + tokens > settings.user_daily_tokens:
            raise _tomorrow(space, "this user's daily model budget (COREMEMORY_USER_DAILY_TOKENS)")
        usage.tokens_today += tokens

    # Adding before summing means that of two calls at once, at least one sees the other.
    _add_to_shard(space, day, shard, tokens)
    try:
        shards = space.store.get_many(shared.paths("usage", map(str, range(SHARDS))))
        if sum(_tokens(doc, day) for doc in shards) > settings.daily_tokens:
            raise _tomorrow(space, "the deployment's daily model budget (COREMEMORY_DAILY_TOKENS)")
        edit_usage(space, take)
    except Exception:
        _add_to_shard(space, day, shard, -tokens)
        raise


def _add_to_shard(space: UserStore, day: str, shard: int, tokens: int) -> None:
    def attempt() -> None:
        path = space.services.shared().path("usage", str(shard))
        doc = space.store.get(path)
        if doc is None or doc.data["day"] <= day:
            data = {"format": FORMAT, "day": day, "tokens": _tokens(doc, day) + tokens}
            space.commit(put(path, data, version_of(doc)))

    retry_stale(attempt)


def _usage_path(space: UserStore) -> str:
    return space.account.path("system", "usage")


def _tokens(shard: Doc | None, day: str) -> int:
    return int(shard.data["tokens"]) if shard and shard.data["day"] == day else 0


def _usage(doc: Doc | None, day: str) -> Usage:
    usage = Usage.model_validate(doc.data if doc else {})
    return usage if usage.day >= day else usage.model_copy(update={"day": day, "tokens_today": 0})


def _today(space: UserStore) -> str:
    return space.now().astimezone(UTC).date().isoformat()


def _tomorrow(space: UserStore, reason: str) -> Wait:
    return Wait(datetime.combine(space.now().astimezone(UTC).date() + timedelta(days=1), time(), UTC), reason)
