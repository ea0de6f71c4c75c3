"""The state of background work."""

from pydantic import Field

from corememory.access.caller import Call
from corememory.api.table import NoArguments, operation
from corememory.base.shapes import Shape, omitted_if_none
from corememory.mirroring.records import MirrorCounts, count_mirrored
from corememory.ports.store import Query
from corememory.search.vectors import count_waiting
from corememory.storage.app_copy import app_of
from corememory.storage.jobs import Job
from corememory.transfer.erase import erasure_job
from corememory.upkeep.fold.backlog import count_marked
from corememory.upkeep.fold.plan import Problem
from corememory.upkeep.jobs.book import read_book
from corememory.upkeep.jobs.run import request_job
from corememory.upkeep.rebuild.budget import Usage, read_usage


class Status(Shape):
    pending: int = Field(description="Changes to fold and texts to embed. 0 when all is done.")
    problems: list[Problem] = Field(description="Up to 100 stored documents that cannot be used.")
    jobs: list[Job] = Field(description="Newest first.")
    model: str = Field(description="Its name, or `none`: then the profile comes from rules alone.")
    embedder: str = Field(description="Its name, or `none`: then search is by keyword.")
    usage: Usage
    mirrored: MirrorCounts | None = omitted_if_none()


class JobResult(Shape):
    job: Job


@operation("Get status", "read", audience="owner", after_erasure=True)
def get_status(call: Call, args: NoArguments) -> Status:
    """See what is still being worked on, what could not be read, and what the model has cost."""
    space, services = call.space, call.space.services
    # In the order in which work moves, so that none is missed between two reads.
    pending = count_marked(space) + count_waiting(space)
    jobs = [job.public() for job in reversed(read_book(space).jobs)]
    erasure = erasure_job(space)
    return Status(
        pending=pending,
        problems=[
            Problem.model_validate(doc.data)
            for doc in space.store.query(Query(space.path("problems"), limit=100))
        ],
        jobs=[erasure] if erasure else jobs,
        model=services.model.name if services.model else "none",
        embedder=services.embedder.name if services.embedder else "none",
        usage=read_usage(space),
        mirrored=count_mirrored(space) if app_of(services).mirror else None,
    )


@operation("Rebuild the profile", "write", audience="owner")
def rebuild_profile(call: Call, args: NoArguments) -> JobResult:
    """Derive everything again, and have the model write the summary. Follow the job with get_status."""
    return JobResult(job=request_job(call.space, "rebuild", thorough=True))
