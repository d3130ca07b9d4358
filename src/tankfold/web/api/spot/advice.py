"""Advice on a spot: from one advisor, or from all."""

from typing import TYPE_CHECKING

from pydantic import BaseModel, Field

from tankfold.base.interrupts import watching
from tankfold.game.advice import Advice
from tankfold.game.spot import Spot
from tankfold.web.api.spot.building import Situation
from tankfold.web.api.spot.rules import RuleText, Why, why
from tankfold.web.bodies import Name, new_router
from tankfold.web.jobs import Job, JobView
from tankfold.web.state import Shared, State
from tankfold.web.views import AdviceView, advice_view

if TYPE_CHECKING:
    from tankfold.bots.advisors import Context

router = new_router("spot")

_BUDGET = "About how many seconds the solver may take"


class Comparing(Situation):
    budget: float = Field(default=10, ge=0, le=600, description=_BUDGET)


class Question(Situation):
    advisor: Name | None = Field(
        default=None, description="By default the first that applies", examples=["odds"]
    )
    rules: RuleText | None = None
    budget: float = Field(default=10, ge=0, le=30, description=_BUDGET)


class Answer(AdviceView):
    spot: str


class Comparison(BaseModel):
    verdict: str | None = Field(description="The advisor that the usual chain picks, or `none`")
    advisors: dict[str, AdviceView | None] = Field(description="Null until it has answered")
    why: Why | None = Field(description="The expert system's proof")


@router.post("/advise")
def advise_on_spot(state: Shared, question: Question) -> Answer:
    """One advisor's advice, as `tankfold advise` gives it. `rules` implies the expert advisor."""
    from tankfold.bots.advisors import ADVISORS, chosen_advisor, consult
    from tankfold.expert.checking import TYPED
    from tankfold.expert.source import text_source
    from tankfold.expert.strategy import Strategy

    name = chosen_advisor(question.advisor, question.rules)
    spot, context = _asked(state, question, question.budget)
    if question.rules is not None:
        context = context._replace(rules=Strategy(text_source(question.rules), TYPED))
    advice = consult(spot, context) if name is None else ADVISORS[name](spot, context)
    return Answer(**dict(advice_view(spot, advice)), spot=str(spot))


@router.post("/advise/compare", status_code=202)
def compare_advisors(state: Shared, request: Comparing) -> JobView:
    """Ask every advisor. `result` fills in as they answer: `advisors` by name, `verdict` and `why`."""
    spot, context = _asked(state, request, request.budget)
    return state.jobs.start(
        "compare", "Asking the advisors", lambda job: _compare(job, spot, context), request
    )


def _asked(state: State, situation: Situation, budget: float) -> tuple[Spot, "Context"]:
    from tankfold.bots.advisors import Context

    spot = Spot.parse(situation.spot)
    return spot, Context.load(None, situation.opponent(spot), budget, state.threads, state.db, None, None)


def _compare(job: Job, spot: Spot, context: "Context") -> Comparison:
    from tankfold.bots.advisors import settled
    from tankfold.bots.panel import PANEL, answers
    from tankfold.expert.strategy import load_strategy

    def report(done: int, total: int | None) -> None:
        if len(known) == len(PANEL) - 1:  # the solver comes last
            job.progress(done, total, "solving")
        else:
            job.progress(len(known), len(PANEL))

    known: dict[str, Advice] = {}
    job.result = so_far = Comparison(verdict=None, advisors=dict.fromkeys(PANEL), why=None)
    with watching(report):
        for name, advice in answers(spot, context):
            known[name] = advice
            verdict = settled(spot, context, known)
            job.result = so_far = Comparison(
                verdict=verdict.advisor if verdict else None,
                advisors=so_far.advisors | {name: advice_view(spot, advice)},
                why=why(load_strategy(), spot) if name == "expert" else so_far.why,
            )
            job.progress(len(known), len(PANEL))
    return so_far
