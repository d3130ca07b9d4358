"""Grading decisions. Only what the player could know reaches an advisor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tankfold.bots.advisors import ADVISORS, Context, consult
from tankfold.bots.duel import Duel, duel_until
from tankfold.cards.card import Cards
from tankfold.game.action import STREETS, Action
from tankfold.game.advice import IN_THE_MIX, Advice, Option, Unit
from tankfold.game.hand import Hand, sitting_out
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.table import Table
from tankfold.study.blind_spots import blind_spot
from tankfold.study.payouts import Stakes

Verdict = Literal["best", "close", "mistake", "off-chart"]

_AS_ALL_IN = "The action played is priced as all-in."


@dataclass(frozen=True, slots=True, kw_only=True)
class Judgement:
    """An action in a spot, set against the advice."""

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
        if self.loss is None:
            return "off-chart"
        return "close" if self.loss <= self.advice.margin else "mistake"


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision(Judgement):
    """A graded decision."""

    hand: Hand = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Ungraded:
    hand: Hand = field(repr=False)
    street: str
    reason: str
    _stakes: Stakes | None = field(default=None, repr=False, compare=False)  # if an advisor was asked


class Choice(NamedTuple):
    """A decision that is still to be graded."""

    hand: Hand
    stakes: Stakes
    spot: Spot
    played: Action


def stakes_for(result: Decision | Ungraded) -> Stakes | None:
    """What the advisors were told that it was played for."""
    if isinstance(result, Ungraded):
        return result._stakes
    notes = tuple(note for note in result.assumptions if note not in (*result.advice.assumptions, _AS_ALL_IN))
    return Stakes(result.spot.payouts, result.currency, notes)


def choices_in(hand: Hand, seat: int, stakes: Stakes) -> Iterator[Choice | Ungraded]:
    """One for each action of the seat."""
    table, hole = Table(hand.setup), hand.players[seat].hole
    known_until = min(hand.unknown_amounts, default=len(hand.moves))
    for at, move in enumerate(hand.moves):
        if move.seat == seat:
            street = STREETS[move.street]
            if hole is None:
                yield Ungraded(hand=hand, street=street, reason="the player's cards are not in the log")
            elif seat in sitting_out(hand, at):
                yield Ungraded(hand=hand, street=street, reason="the player was sitting out or timed out")
            elif table.actor != seat:
                yield Ungraded(hand=hand, street=street, reason="the player folded out of turn")
            elif at >= known_until:
                yield Ungraded(hand=hand, street=street, reason="the log does not give the size of a bet")
            elif hand.unknown_stacks and hand.setup.limit != "fixed-limit":
                yield Ungraded(hand=hand, street=street, reason="the log does not give the stacks")
            else:
                board = Cards(hand.board[: BOARD_SIZES[table.street]])
                yield Choice(hand, stakes, Spot.at(table, hole, board, payouts=stakes.payouts), move.action)
        table.replay(move)


def duel_in(choices: Sequence[Choice]) -> tuple[Duel | None, dict[int, str]]:
    """The solver's part of one hand; and by the moves before them, why other decisions are not in it."""
    last, refusals = None, {}
    for choice in choices:
        duel = duel_until(choice.spot, choice.played)
        if isinstance(duel, str):
            refusals[len(choice.spot.moves)] = duel
        else:
            last = duel
    return last, refusals


def grade(choice: Choice, context: Context, solved: Advice) -> Decision | Ungraded:
    advice = consult(choice.spot, context, choice.played, solved)
    return _judged(choice, advice, advice.option_for(choice.played))


def compare(choice: Choice, context: Context, advisor: str) -> Decision | Ungraded:
    """By one advisor alone. Where that gives no EVs, what it leaves out is what it never does."""
    spot, played = choice.spot, choice.played
    advice = ADVISORS[advisor](spot, context)
    option = advice.option_for(played)
    if advice.options and all(own.ev is None for own in advice.options):
        alike = [own for own in advice.options if _deed(spot, own.action) == _deed(spot, played)]
        option = Option(played, sum(own.probability for own in alike))
    return _judged(choice, advice, option)


def _deed(spot: Spot, action: Action) -> str:
    """Sizes are not told apart, except that half of the effective stack is as good as all of it."""
    total = spot.setup.stacks[spot.seat] - spot.stacks[spot.seat] - spot.bets[spot.seat] + action.to
    if action.kind == "call" and total >= spot.effective_stack:
        return "all-in"
    return "all-in" if action.is_aggressive and 2 * total >= spot.effective_stack else action.kind


def weigh(advice: Advice, option: Option, played: Action) -> tuple[Action, float | None]:
    """The best action, which is the one played if that is as good; and the loss. `option` prices the play."""
    best = advice.best
    loss = None if best.ev is None or option.ev is None else max(0.0, best.ev - option.ev)
    is_best = option is best or (option.probability >= IN_THE_MIX if loss is None else loss == 0)
    return played if is_best else best.action, loss


def _judged(choice: Choice, advice: Advice, option: Option | None) -> Decision | Ungraded:
    hand, stakes, spot, played = choice
    if option is None or advice.doubt:
        size = " of this size" * played.is_aggressive
        deed = "limp or small call" if played.kind == "call" else played.kind + size
        unpriced = f"the {advice.advisor} advisor does not price a {deed}"
        reason = (
            "; ".join(advice.reasons) if advice.abstained else unpriced if option is None else advice.doubt
        )
        return Ungraded(hand=hand, street=STREETS[spot.street], reason=reason, _stakes=stakes)
    best, loss = weigh(advice, option, played)
    if reason := blind_spot(hand, stakes, spot, played, best):
        return Ungraded(hand=hand, street=STREETS[spot.street], reason=reason, _stakes=stakes)
    counted = (_AS_ALL_IN,) * (loss is not None and option.action != played)
    return Decision(
        hand=hand,
        spot=spot,
        advice=advice,
        played=played,
        best=best,
        loss=loss,
        currency=stakes.currency,
        assumptions=(*advice.assumptions, *counted, *stakes.notes),
    )
