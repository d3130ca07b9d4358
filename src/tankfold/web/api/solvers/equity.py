"""All-in equity of ranges."""

from typing import Any

from pydantic import Field

from tankfold.base.interrupts import watching
from tankfold.web.bodies import Body, Name, Text, new_router
from tankfold.web.jobs import Job, JobView
from tankfold.web.state import Shared

router = new_router("solvers")


class EquityRequest(Body):
    ranges: list[Text] = Field(min_length=2, max_length=10, examples=[["AhKh", "QQ+,AKs"]])
    board: Name = Field(default="", examples=["Qh7h2d"])
    dead: Name = Field(default="", description="Cards that nobody can get")
    exact: bool = Field(default=False, description="Count every deal, however long it takes")
    trials: int | None = Field(default=None, ge=1, le=10**10, description="Sample this many deals")


@router.post("/equity", status_code=202)
def start_equity(state: Shared, asked: EquityRequest) -> JobView:
    """`result` has the `equity`, `win`, `tie`, `error`, `exact` and `trials` of `tankfold equity --json`."""
    from tankfold.cards.card import Cards, parse_board
    from tankfold.cards.deals import match_up
    from tankfold.cards.equity import equity
    from tankfold.cards.ranges import Range

    ranges = tuple(Range.parse(hands) for hands in asked.ranges)
    match_up(ranges, parse_board(asked.board), Cards.parse(asked.dead))

    def work(job: Job) -> dict[str, Any]:
        options = asked.model_dump(exclude={"ranges"})
        with watching(job.progress):
            found = equity(*ranges, **options, seed=state.seed, threads=state.threads)
        return {name: getattr(found, name) for name in ("equity", "win", "tie", "error", "exact", "trials")}

    return state.jobs.start("equity", "Equity", work, asked)
