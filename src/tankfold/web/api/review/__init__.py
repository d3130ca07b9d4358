"""The routes of the review page. A review's id is that of its job, or `saved` for what the store keeps."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import Query

from tankfold.base.errors import InputError
from tankfold.web.api.review.shapes import (
    DecisionView,
    HandView,
    ReviewRequest,
    ReviewView,
    Verdict,
    WhatIfAsked,
    WhatIfRequest,
)
from tankfold.web.bodies import Name, new_router
from tankfold.web.errors import missing
from tankfold.web.jobs import Job, JobView
from tankfold.web.state import Shared, State

if TYPE_CHECKING:
    from tankfold.study.review import Review
    from tankfold.study.reviewer import Played
    from tankfold.web.reviewing import Progress, Reviewed

router = new_router("review")

SAVED = "saved"


@router.post("/reviews", status_code=202)
def start_reviewing(state: Shared, request: ReviewRequest) -> JobView:
    """Review the example, or stored hands, whose results the store keeps. The result is `{hands}`."""
    from tankfold.game.icm import parse_payouts
    from tankfold.store.filters import Filter
    from tankfold.study import example
    from tankfold.study.review import review
    from tankfold.study.stored import USUAL_HANDS, check_filter, review_stored
    from tankfold.web.reviewing import start_job

    options: dict[str, Any] = request.model_dump(include={"hero", "payouts", "budget"})
    if request.payouts is not None:
        parse_payouts(request.payouts)
    if not request.example:
        check_filter(state.db, request.hero, request.where)
    elif request.where != Filter() or request.last:
        raise InputError("the example is reviewed whole; filters are for stored hands")

    def work(progress: "Progress") -> "Review":
        options.update(threads=state.threads, progress=progress)
        if request.example:
            return review(*example.FILES, **options)
        return review_stored(where=request.where, last=request.last or USUAL_HANDS, db=state.db, **options)

    return start_job(
        state, "Review of the example" if request.example else "Review of stored hands", work, request
    )


@router.get("/reviews/{id}")
def get_review(
    state: Shared,
    id: Name,
    hero: Annotated[Name | None, Query(description="Whose results, of those that the store keeps")] = None,
    verdict: Verdict = "mistake",
    leak: Annotated[int | None, Query(ge=0, le=10_000, description="Its place in `leaks`")] = None,
    offset: Annotated[int, Query(ge=0, le=10_000_000)] = 0,
    limit: Annotated[int, Query(ge=0, le=200)] = 50,
) -> ReviewView:
    """Totals, leaks and a page of decisions. `saved` covers the latest 1,000 hands reviewed, if any."""
    from tankfold.web.api.review.showing import review_view

    with _opened(state, id, hero) as (title, findings):
        if leak is not None and leak >= len(findings.leaks):
            raise missing("leak")
        listed = findings.listed(verdict, None if leak is None else findings.leaks[leak])
        return review_view(title, findings, listed, slice(offset, offset + limit))


@router.get("/reviews/{id}/hands/{key}")
def get_reviewed_hand(state: Shared, id: Name, key: Name) -> HandView:
    """A hand step by step, with the advice at each decision of the hero."""
    from tankfold.web.api.review.showing import hand_view

    return hand_view(_played(state, id, key))


@router.post("/reviews/{id}/what-if", status_code=202)
def start_what_if(state: Shared, id: Name, request: WhatIfRequest) -> JobView:
    """Grade a decision again, for another range or prizes. The result is as one of a hand's `decisions`."""
    from tankfold.study.what_if import WhatIf
    from tankfold.web.api.review.showing import decision_view

    question = WhatIf(_played(state, id, request.key), request.turn, request.versus, request.payouts)

    def work(_job: Job) -> DecisionView:
        return decision_view(question.answer(state.threads), question.choice)

    return state.jobs.start("what-if", "What if", work, WhatIfAsked(review=id, **dict(request)))


@contextmanager
def _opened(state: State, id: str, hero: str | None) -> Iterator["Reviewed"]:
    from tankfold.study.kept import kept_findings
    from tankfold.web.reviewing import Reviewed

    if id != SAVED:
        yield _of_job(state, id)
        return
    with kept_findings(state.db, hero) as findings:
        yield Reviewed("Kept from earlier reviews", findings)


def _played(state: State, id: str, key: str) -> "Played":
    from tankfold.study.kept import kept_hand

    played = kept_hand(state.db, key) if id == SAVED else _of_job(state, id).findings.played(key)
    if played is None:
        raise missing("hand in this review")
    return played


def _of_job(state: State, id: str) -> "Reviewed":
    reviewed: Reviewed | None = state.jobs.find(id, "review").kept
    if reviewed is None:
        raise InputError("this review has not finished")
    return reviewed
