"""Following and cancelling long work."""

from pydantic import BaseModel
from starlette.exceptions import HTTPException

from tankfold.web.bodies import Name, new_router
from tankfold.web.jobs import JobSummary, JobView
from tankfold.web.state import Shared

router = new_router("jobs")


class JobList(BaseModel):
    jobs: list[JobSummary]


@router.get("/jobs")
async def list_jobs(state: Shared, kind: Name | None = None) -> JobList:
    """The newest first."""
    return JobList(jobs=[job.summary() for job in state.jobs.listed(kind)])


@router.get("/jobs/{id}")
def get_job(state: Shared, id: Name) -> JobView:
    return state.jobs.find(id).view()


@router.post("/jobs/{id}/cancel")
async def cancel_job(state: Shared, id: Name) -> JobSummary:
    """Stop a job. One that has ended stays as it is."""
    job = state.jobs.find(id)
    job.cancel()
    return job.summary()


@router.delete("/jobs/{id}", status_code=204)
async def forget_job(state: Shared, id: Name) -> None:
    """Forget a job that has ended, and free what it holds."""
    job = state.jobs.find(id)
    if not job.finished:
        raise HTTPException(409, "this job is still under way; wait for it, or cancel it")
    state.jobs.drop(job)
