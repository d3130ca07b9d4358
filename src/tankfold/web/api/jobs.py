"""Following and cancelling long work."""

from tankfold.web.bodies import Name, new_router
from tankfold.web.jobs import JobSummary, JobView
from tankfold.web.state import Shared

router = new_router("jobs")


@router.get("/jobs")
async def list_jobs(state: Shared, kind: Name | None = None) -> list[JobSummary]:
    """The newest first."""
    return [job.summary() for job in state.jobs.listed(kind)]


@router.get("/jobs/{id}")
def get_job(state: Shared, id: Name) -> JobView:
    return state.jobs.find(id).view()


@router.delete("/jobs/{id}")
async def delete_job(state: Shared, id: Name, keep: bool = False) -> JobSummary:
    """Cancel a job that is under way. One that has ended is forgotten, unless `keep` is true."""
    job = state.jobs.find(id)
    if job.finished and not keep:
        state.jobs.drop(job)
    job.cancel()
    return job.summary()
