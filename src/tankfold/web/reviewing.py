"""Reviews as jobs, for every page that starts one."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from tankfold.game.icm import parse_payouts
from tankfold.study.findings import Findings, findings_of
from tankfold.study.review import Review, review
from tankfold.web.jobs import Job, JobView
from tankfold.web.state import State

KIND = "review"
Progress = Callable[[int, int], None]


class Reviewed(NamedTuple):
    """What a review's job keeps."""

    title: str
    findings: Findings


def start_review(
    state: State,
    title: str,
    paths: Sequence[str | Path],
    *,
    hero: str | None = None,
    payouts: str | Sequence[float] | None = None,
) -> JobView:
    """Review files of the server's own making, for the Review page to show. The store is not touched."""
    if payouts is not None:
        parse_payouts(payouts)

    def work(progress: Progress) -> Review:
        return review(*paths, hero=hero, payouts=payouts, threads=state.threads, progress=progress)

    return start_job(state, title, work)


def start_job(
    state: State, title: str, work: Callable[[Progress], Review], request: BaseModel | None = None
) -> JobView:
    def run(job: Job) -> dict[str, int]:
        result = work(lambda done, total: job.progress(done, total, "decisions"))
        job.kept = Reviewed(title, findings_of(result))
        return {"hands": result.hands}

    return state.jobs.start(KIND, title, run, request, keep=2)  # a long review takes much memory
