from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

from corememory.ports.model import Prompt, Reply
from corememory.upkeep.jobs.signals import Wait
from corememory.upkeep.rebuild.budget import edit_usage, read_usage, spend
from tests.rebuild.steps import notes, rebuild, use

PROMPT = Prompt("", "", {}, max_tokens=100)


class Costly:
    name = "openai:costly"

    def __init__(self, barrier=None):
        self.barrier = barrier

    def generate(self, prompt):
        if self.barrier:
            with suppress(BrokenBarrierError):
                self.barrier.wait(0.3)
        return Reply("{}", 10, 80)


def called(world, uid, model):
    try:
        return bool(spend(world.space(uid), model, PROMPT))
    except Wait:
        return False


def test_a_users_budget_holds_for_the_day_and_for_that_user_alone(world):
    world.configure(user_daily_tokens=300)
    assert [called(world, "ada", Costly()) for _ in range(4)] == [True, True, True, False]
    assert called(world, "bo", Costly())
    world.clock.advance(86_400)
    assert called(world, "ada", Costly())
    usage = read_usage(world.space("ada"))
    assert (usage.calls, usage.output_tokens, usage.tokens_today, usage.daily_budget) == (4, 320, 90, 300)


def test_the_deployments_budget_holds_when_users_call_at_once(world):
    world.configure(daily_tokens=300)
    model = Costly(Barrier(5))
    with ThreadPoolExecutor(5) as pool:
        raced = sum(pool.map(lambda uid: called(world, uid, model), "abcde"))
    assert raced + sum(called(world, uid, Costly()) for uid in "fghij") == 3


def test_work_over_budget_waits_says_why_and_goes_on_the_next_day(world):
    model = use(world)
    world.configure(user_daily_tokens=12_000)
    edit_usage(world.space("ada"), lambda usage: setattr(usage, "tokens_today", 11_000))
    notes(world, "Rain.")
    job = rebuild(world)
    assert (job.status, job.attempts, model.prompts) == ("pending", 0, [])
    assert "COREMEMORY_USER_DAILY_TOKENS" in job.waiting_for
    world.clock.advance(86_400)
    assert rebuild(world).status == "completed"
