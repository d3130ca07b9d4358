"""The routes of the drills page."""

import time
from random import Random
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, Field

from tankfold.base.amounts import to_units
from tankfold.base.errors import InputError
from tankfold.game.action import ActionKind
from tankfold.study import wording
from tankfold.study.drills import Prizes, Source
from tankfold.study.drills.progress import Progress, progress, reset
from tankfold.web.bodies import Body, Name, Text, new_router
from tankfold.web.jobs import Job, JobView
from tankfold.web.state import Shared, Shelf, State
from tankfold.web.views import AdviceView, SpotView, advice_view, spot_view

if TYPE_CHECKING:
    from tankfold.study.drills.asking import Question

router = new_router("drills")

_questions: "Shelf[Question]" = Shelf("question", 64)


class DrillCourse(Body):
    source: Source = "pushfold"
    kind: Name = Field(default="", description="Only mistakes whose kind of spot has these words")
    variations: bool = Field(default=False, description="Only variations of the mistakes")
    players: Name | None = Field(default=None, description="Of push/fold spots", examples=["2-3"])
    depth: Name | None = Field(default=None, description="Own big blinds there", examples=["8-12"])
    prizes: Prizes | None = None
    skip: list[Text] = Field(default=[], max_length=200, description="The `text` of spots to leave for now")


class DrillAction(BaseModel):
    action: ActionKind
    to: float
    text: str
    all_in: bool


class DrillQuestion(BaseModel):
    id: str
    source: Source
    why: Literal["due", "new", "variation", "random", "early"]
    title: str
    kind: str
    spot: SpotView
    currency: str | None
    actions: list[DrillAction]


class DrillAnswer(Body):
    choice: int = Field(ge=0, le=100, description="The place of an action in the question's list, from 0")


class DrillFeedback(BaseModel):
    choice: int = Field(description="The answer that counts, which is the first one given")
    correct: bool
    verdict: Literal["best", "close", "mistake", "off-chart"]
    loss: float | None = Field(description="In the advice's unit")
    headline: str
    remarks: list[str]
    due: float | None = Field(description="When the spot comes back, in seconds since 1970")
    advice: AdviceView


@router.get("/drills")
def drill_progress(state: Shared) -> Progress:
    """What is due and learnt, and the accuracy by kind of spot, as `tankfold drill --json`."""
    return progress(time.time(), state.db)


@router.delete("/drills", status_code=204)
def reset_drills(state: Shared) -> None:
    """Forget all answers, and the mistakes added from files and the example."""
    reset(state.db)


@router.post("/drills/example", status_code=202)
def add_example_drills(state: Shared) -> JobView:
    """Review the example and add its mistakes. The job's `result` has `spots`, their number."""

    def work(job: Job) -> dict[str, int]:
        from tankfold.study.drills.mistakes import add_review
        from tankfold.study.example import FILES
        from tankfold.study.review import review

        result = review(
            *FILES, threads=state.threads, progress=lambda done, total: job.progress(done, total, "decisions")
        )
        return {"spots": add_review(result, "example", state.db)[0]}

    return state.jobs.start("drills", "Finding the example's mistakes", work, keep=1)


@router.post("/drills/questions")
def ask_drill(course: DrillCourse, state: Shared) -> DrillQuestion:
    """The next question, without its answer."""
    from tankfold.bots.advisors import Context
    from tankfold.study.drills.asking import WHY, Course, next_question
    from tankfold.study.drills.dealing import Tables

    tables = Tables.parse(course.players, course.depth, course.prizes)
    wanted = Course(
        source=course.source,
        kind=course.kind,
        variations=course.variations,
        tables=tables,
        skipped=frozenset(course.skip),
    )
    context = Context.load(None, None, 0, state.threads, state.db, None, None)
    question = next_question(wanted, context, _dice(state), time.time(), state.db)
    spot = question.exercise.spot
    return DrillQuestion(
        id=_questions.put(state, question),
        source=question.source,
        why=question.why,
        title=WHY[question.why],
        kind=question.kind,
        spot=spot_view(spot),
        currency=question.exercise.currency or None,
        actions=[
            DrillAction(
                action=action.kind,
                to=to_units(action.to, spot.scale),
                text=wording.action_text(spot, action),
                all_in=action.to - spot.bets[spot.seat] == spot.stacks[spot.seat],
            )
            for action in question.exercise.actions
        ],
    )


@router.post("/drills/questions/{id}/answer")
def answer_drill(id: Name, given: DrillAnswer, state: Shared) -> DrillFeedback:
    """Grade an answer and save it. Answering again changes nothing, and gives the same feedback."""
    from tankfold.study.drills.answering import answer

    question = _questions.get(state, id)
    actions = question.exercise.actions
    if given.choice >= len(actions):
        raise InputError(f"the choices of this question are 0 to {len(actions) - 1}")
    feedback = answer(question, actions[given.choice], time.time(), state.db)
    judged = feedback.judgement
    advice = advice_view(judged.spot, judged.advice)
    advice.assumptions = list(judged.assumptions)
    return DrillFeedback(
        choice=actions.index(judged.played),
        correct=feedback.correct,
        verdict=judged.verdict,
        loss=judged.loss,
        headline=feedback.headline,
        remarks=feedback.remarks,
        due=feedback.due,
        advice=advice,
    )


def _dice(state: State) -> Random:
    """One stream for the app's life, so that a seed gives the same questions in turn."""
    dice: Random = state.shelves.setdefault("dice", {}).setdefault("drills", Random(state.seed))
    return dice
