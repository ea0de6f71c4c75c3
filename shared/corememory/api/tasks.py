"""The entry point for queued tasks and the schedule."""

from corememory.mirroring.comparing import continue_comparison, queue_comparisons
from corememory.ports.queue import Task
from corememory.storage.user_store import Services
from corememory.transfer.erase import continue_erasure
from corememory.transfer.uploads.receiving import drop_stale_upload
from corememory.upkeep.events import catch_up
from corememory.upkeep.jobs.run import run_job
from corememory.upkeep.probe import run_probe
from corememory.upkeep.sweep import sweep, visit


def run_sweep(services: Services) -> None:
    """What the schedule does."""
    queue_comparisons(services)
    sweep(services)


def run_task(services: Services, task: Task) -> None:
    """Do one task. An exception asks the queue to deliver it again."""
    if task.kind == "mirror":
        continue_comparison(services, task.ref)
        return
    space = services.space(task.uid, task.space)
    match task.kind:
        case "fold":
            catch_up(space)
        case "job":
            run_job(space, task.ref)
        case "probe":
            run_probe(space, task.ref)
        case "sweep":
            drop_stale_upload(space)
            visit(space)
        case "erase":
            continue_erasure(space)
