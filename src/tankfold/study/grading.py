"""Grading the decisions of one hand. Only what the player could know reaches an advisor."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from tankfold.bots.advisors import advise
from tankfold.cards.card import Cards
from tankfold.game.action import STREETS, Action, Move
from tankfold.game.advice import Advice, Unit
from tankfold.game.hand import Hand
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.table import Table
from tankfold.study.payouts import Stakes

Verdict = Literal["best", "close", "mistake"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """A graded decision."""

    hand: Hand = field(repr=False)
    spot: Spot
    advice: Advice = field(repr=False)
    played: Action
    best: Action
    loss: float | None  # the EV given up, in `unit`; None where the advisor has no EVs
    currency: str  # of the loss, if it is money
    assumptions: tuple[str, ...]

    @property
    def street(self) -> str:
        return STREETS[self.spot.street]

    @property
    def unit(self) -> Unit:
        return self.advice.unit

    @property
    def verdict(self) -> Verdict:
        """A loss within the advisor's own margin is `close`, not a `mistake`."""
        if self.played == self.best:
            return "best"
        return "close" if self.loss is not None and self.loss <= self.advice.margin else "mistake"


@dataclass(frozen=True, slots=True, kw_only=True)
class Ungraded:
    hand: Hand = field(repr=False)
    street: str
    reason: str


def grade_hand(hand: Hand, seat: int, stakes: Stakes) -> Iterator[Decision | Ungraded]:
    """One result for each action of the seat."""
    table, hole = Table(hand.setup), hand.players[seat].hole
    for move in hand.moves:
        if move.seat == seat and (hole is None or table.actor != seat):
            reason = (
                "the player's cards are not in the log" if hole is None else "the player folded out of turn"
            )
            yield Ungraded(hand=hand, street=STREETS[move.street], reason=reason)
        elif move.seat == seat and hole is not None:
            board = Cards(hand.board[: BOARD_SIZES[table.street]])
            yield _grade(hand, Spot.at(table, hole, board, payouts=stakes.payouts), move, stakes)
        table.replay(move)


def _grade(hand: Hand, spot: Spot, move: Move, stakes: Stakes) -> Decision | Ungraded:
    advice = advise(spot)
    option = advice.option_for(move.action)
    if option is None or advice.doubt:
        deed = "limp or small call" if move.action.kind == "call" else f"{move.action.kind} of this size"
        unpriced = f"the {advice.advisor} advisor does not price a {deed}"
        reason = (
            "; ".join(advice.reasons) if advice.abstained else unpriced if option is None else advice.doubt
        )
        return Ungraded(hand=hand, street=STREETS[spot.street], reason=reason)
    best = advice.best
    loss = None if best.ev is None or option.ev is None else best.ev - option.ev
    counted = () if option.action == move.action else ("The action played is priced as all-in.",)
    return Decision(
        hand=hand,
        spot=spot,
        advice=advice,
        played=move.action,
        best=move.action if option is best or loss == 0 else best.action,
        loss=loss,
        currency=stakes.currency,
        assumptions=(*advice.assumptions, *counted, *stakes.notes),
    )
