import pytest

from corememory.ports.model import ModelError
from corememory.upkeep.jobs.run import hold_jobs, run_job
from corememory.upkeep.rebuild import run as rebuild
from corememory.upkeep.sweep import sweep

DAY = 86400


def add(world, count):
    world.user().create_memories(memories=[{"content": f"Note {number}"} for number in range(count)])


def jobs(world):
    return [job.status for job in reversed(world.user().get_status().jobs)]


@pytest.fixture
def body(monkeypatch):
    """Steps for the rebuild to take, one an attempt, in place of the model's work."""
    steps = []
    monkeypatch.setattr(rebuild, "run", lambda space, type, every_summary: steps.pop(0)() if steps else None)
    return steps


def raising(error):
    def step():
        raise error

    return step


def test_a_rebuild_starts_at_the_tenth_update_and_at_every_hundredth(world):
    started = []
    for count in (9, 1, 89, 1, 99, 2):
        add(world, count)
        world.deliver()
        started.append(len(jobs(world)))
    profile = world.user().get_profile()
    assert (started, set(jobs(world))) == ([0, 1, 1, 2, 2, 3], {"completed"})
    assert (profile.update_count, profile.last_full_rebuild is not None) == (201, True)


def test_a_steady_stream_of_writes_makes_one_rebuild(sqlite_world):
    for _ in range(6):
        add(sqlite_world, 100)
        sqlite_world.deliver(within=1)
    sqlite_world.deliver()
    assert jobs(sqlite_world) == ["completed"]


def test_no_job_starts_during_a_hold(world):
    hold_jobs(world.space(), 600)
    add(world, 100)
    world.deliver()
    assert world.user().get_status().jobs[0].waiting_for == "an import"
    hold_jobs(world.space(), 0)
    world.deliver()
    assert jobs(world) == ["completed"]


def test_a_user_has_at_most_one_job_running_and_one_waiting(world, body):
    ada, seen = world.user(), []

    def ask_again():
        waiting = {ada.rebuild_profile().job.id for _ in range(3)}
        run_job(world.space(), waiting.pop())
        run_job(world.space(), first)
        seen.append((waiting, jobs(world)))

    body.append(ask_again)
    first = ada.rebuild_profile().job.id
    assert ada.rebuild_profile().job.id == first
    world.deliver()
    assert (seen, jobs(world)) == ([(set(), ["running", "pending"])], ["completed", "completed"])


def test_a_job_backs_off_between_attempts_and_then_fails_with_its_cause(world, body):
    body += [raising(ModelError("rate_limited", "HTTP 429"))] * 9
    world.user().rebuild_profile()
    started = world.clock()
    world.deliver(within=1)
    (job,) = world.user().get_status().jobs
    assert (job.status, job.attempts, job.error) == ("pending", 1, "rate_limited: HTTP 429")
    world.deliver()
    (job,) = world.user().get_status().jobs
    assert (job.status, job.attempts, job.error, len(body)) == ("failed", 4, "rate_limited: HTTP 429", 5)
    assert (world.clock() - started).total_seconds() > 90


def test_an_unexpected_error_is_recorded_without_its_message(sqlite_world, body):
    body += [raising(KeyError("a memory's text"))] * 4
    sqlite_world.user().rebuild_profile()
    sqlite_world.deliver()
    assert sqlite_world.user().get_status().jobs[0].error == "internal: KeyError"


@pytest.mark.parametrize("task_comes_again", [True, False])
def test_a_job_whose_worker_died_is_run_again(world, body, task_comes_again):
    body.append(raising(SystemExit()))
    world.user().rebuild_profile()
    (task,) = world.queue.tasks
    with pytest.raises(SystemExit):
        world.deliver()
    assert jobs(world) == ["running"]
    if task_comes_again:
        world.queue.tasks.append(task)
    else:
        world.clock.advance(600)
        sweep(world.services)
    world.deliver()
    assert jobs(world) == ["completed"]


def test_the_sweep_rebuilds_weekly_after_changes_and_drops_old_jobs(world):
    def after(days):
        world.clock.advance(days * DAY)
        sweep(world.services)
        world.deliver()
        return jobs(world)

    add(world, 1)
    assert [after(0), after(6), after(1.1), after(7.1), after(7.1)] == [[], [], ["completed"], [], []]
    add(world, 1)
    after(0)
    assert after(0.1) == ["completed"]
