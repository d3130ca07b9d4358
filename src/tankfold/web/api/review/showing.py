"""A review's findings, hands and decisions as the API gives them."""

from collections.abc import Sequence
from itertools import groupby

from tankfold.base.amounts import to_units
from tankfold.cards.card import Cards
from tankfold.features.position import positions
from tankfold.study import wording
from tankfold.study.estimates import estimated_ranges
from tankfold.study.findings import Finding, Findings
from tankfold.study.grading import Choice, Decision, Ungraded, choices_in
from tankfold.study.leaks import kind_of_spot
from tankfold.study.reviewer import Played
from tankfold.study.what_if import stakes_in, takes_payouts
from tankfold.web.api.review.replay import Replay
from tankfold.web.api.review.shapes import (
    DecisionView,
    Graded,
    HandView,
    LeakView,
    ListedDecision,
    Reason,
    ReviewView,
    Total,
)
from tankfold.web.views import advice_view, range_view

_MOST_LINES = 200  # of assumptions, and of skipped hands


def review_view(title: str, findings: Findings, listed: Sequence[Finding], page: slice) -> ReviewView:
    by_unit = groupby(findings.leaks, key=lambda leak: leak.unit)
    return ReviewView(
        title=title,
        hands=findings.hands,
        heroes=list(findings.heroes),
        verdicts=findings.counts,
        losses=[_total([one for leak in leaks for one in leak.mistakes]) for _, leaks in by_unit],
        leaks=[
            LeakView(kind=leak.kind, tendency=leak.tendency, **dict(_total(leak.mistakes)))
            for leak in findings.leaks
        ],
        why_ungraded=[Reason(reason=reason, decisions=number) for reason, number in findings.why_ungraded],
        assumptions=_first(findings.assumptions),
        why_skipped=_first(findings.skipped),
        total=len(listed),
        decisions=[_listed(one, played) for one in listed[page] if (played := findings.played(one.hand))],
    )


def hand_view(played: Played) -> HandView:
    hand, seat, results = played
    stakes, hole = stakes_in(played), hand.players[seat].hole
    doubts = {
        "The log does not give the stacks, so those shown are stand-ins.": hand.unknown_stacks,
        "The log does not give the size of every bet, so some shown are stand-ins.": hand.unknown_amounts,
    }
    return HandView(
        hand=hand.id,
        site=hand.site,
        time=hand.time.isoformat(" ", "minutes") if hand.time else None,
        currency=hand.currency or None,
        starting_hand=hole.name if hole else None,
        payouts=list(stakes.payouts) if takes_payouts(played) else None,
        notes=[note for note, applies in doubts.items() if applies],
        steps=list(Replay(hand, seat).steps()),
        net=[to_units(net, hand.setup.scale) for net in hand.net],
        decisions=[
            decision_view(result, choice)
            for result, choice in zip(results, choices_in(hand, seat, stakes), strict=True)
        ],
    )


def decision_view(result: Decision | Ungraded, choice: Choice | Ungraded) -> DecisionView:
    spot = choice.spot if isinstance(choice, Choice) else None
    played = wording.action_text(choice.spot, choice.played) if isinstance(choice, Choice) else ""
    advice = result.advice if isinstance(result, Decision) else None
    estimates = estimated_ranges(spot, advice) if spot else []
    view = DecisionView(
        **dict(_graded(result, played)),
        spot=str(spot) if spot else None,
        kind=kind_of_spot(spot) if spot else None,
        advice=None,
        option=None,
        estimates=[range_view(hands, title, own) for title, hands, own in estimates],
    )
    if isinstance(result, Decision):
        view.advice = advice_view(result.spot, result.advice)
        view.advice.assumptions = list(result.assumptions)
        option = result.advice.option_for(result.played)
        view.option = result.advice.options.index(option) if option else None
    return view


def _graded(result: Decision | Ungraded, played: str) -> Graded:
    if isinstance(result, Ungraded):
        none = dict.fromkeys(("best_text", "loss", "unit", "currency"))
        return Graded(
            street=result.street, played_text=played, verdict="ungraded", reason=result.reason, **none
        )
    return Graded(
        street=result.street,
        played_text=wording.action_text(result.spot, result.played),
        best_text=wording.action_text(result.spot, result.best),
        verdict=result.verdict,
        loss=result.loss,
        unit=result.unit,
        currency=result.currency or None,
        reason=None,
    )


def _listed(finding: Finding, played: Played) -> ListedDecision:
    hand, seat, results = played
    deed = [move.action.kind for move in hand.moves if move.seat == seat][finding.turn]
    return ListedDecision(
        **dict(_graded(results[finding.turn], deed)),
        key=finding.hand,
        turn=finding.turn,
        hand=hand.id,
        cards=str(Cards(sorted(hand.players[seat].hole or (), reverse=True))),
        position=positions(hand.setup)[seat],
    )


def _total(mistakes: list[Decision]) -> Total:
    loss, first = sum(one.loss or 0 for one in mistakes), mistakes[0]
    return Total(mistakes=len(mistakes), loss=loss, unit=first.unit, currency=first.currency or None)


def _first(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], *[f"And {more:,} more."] * (more > 0)]
