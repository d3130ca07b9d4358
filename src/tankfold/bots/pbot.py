"""`pbot`: the thesis's case-based bot, as a player that learns and as an advisor."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from tankfold.base.plural import counted
from tankfold.bots.advisors import Context
from tankfold.cases.pbot.base import REACH, CaseBase
from tankfold.cases.pbot.case import CALL, CHECK, FOLD, RAISE, RANKS, Case, Situation
from tankfold.cases.pbot.reasoning import PLAYED_WITHOUT_CASES, Decision, has_won, reuse, revise
from tankfold.cases.pbot.spots import action_for, situation_of
from tankfold.game.action import STREETS, Action
from tankfold.game.advice import Advice, Option
from tankfold.game.hand import Hand
from tankfold.game.spot import Spot

NAME = "pbot"

_LETTERS = {"fold": FOLD, "check": CHECK, "call": CALL, "bet": RAISE, "raise": RAISE}
_PAST = {FOLD: "folded", CHECK: "checked", CALL: "called", RAISE: "bet or raised"}
_WARNING = (
    "This is PBot as its thesis has it, for study: it counts each fold as a loss, and so learns to fold. "
    "Its advice is poor, and puts no price on a choice."
)


class PBot:
    """Starts with empty bases, and keeps them in memory."""

    name = NAME

    def __init__(self) -> None:
        self.base = CaseBase()
        self._decisions: dict[int, Decision] = {}  # the last on each street

    def __call__(self, spot: Spot, rng: Random) -> Action:
        if is_first_turn(spot):
            self._decisions.clear()  # of a hand whose end was never reported
        situation = situation_of(spot)
        plan = reuse(situation, self.base.recall(situation.street, situation.cind))
        action = spot.check_or_fold() if rng.random() < plan.fold else action_for(spot, plan.bet)
        bet = max(0, action.to - spot.bets[spot.seat]) / max(1, spot.pot)
        self._decisions[spot.street] = Decision(situation, _LETTERS[action.kind], bet)
        return action

    def after_hand(self, hand: Hand) -> None:
        self.base.add(revise(self._decisions.values(), won=is_won(hand), after=self.base.last))
        self._decisions.clear()


def is_first_turn(spot: Spot) -> bool:
    return all(move.seat != spot.seat for move in spot.moves)


def is_won(hand: Hand) -> bool:
    return hand.hero is not None and hand.net[hand.hero] > 0


def answer(spot: Spot, context: Context) -> Advice:
    return advise(spot, context.db)


def advise(spot: Spot, base: CaseBase | str | Path | None = None) -> Advice:
    """From a base in memory, or from the cases in a store: by default the user's own."""
    situation = situation_of(spot)
    if isinstance(base, CaseBase):
        recalled = base.recall(situation.street, situation.cind)
    else:
        from tankfold.cases.pbot.stored import recall_once  # SQLAlchemy is slow to import

        recalled = recall_once(base, situation.street, situation.cind)
    plan = reuse(situation, recalled)
    chances = dict.fromkeys((spot.check_or_fold(), spot.check_or_call()), 0.0)
    chances[spot.check_or_fold()] += plan.fold
    played = action_for(spot, plan.bet)
    chances[played] = chances.get(played, 0.0) + 1 - plan.fold
    return Advice(
        advisor=NAME,
        options=tuple(Option(action, chance) for action, chance in chances.items()),
        unit="prize" if spot.payouts else "chips",
        reasons=_reasons(situation, recalled, plan.fold),
        assumptions=(_WARNING,),
        scale=spot.scale,
    )


def _reasons(situation: Situation, recalled: Sequence[tuple[float, Case]], fold: float) -> tuple[str, ...]:
    index = (
        f"The hand ranks {situation.hand_rank:.0f} of {RANKS} and the position is {situation.position:.2f}, "
        f"which gives the index {situation.cind:.3f}."
    )
    street = STREETS[situation.street]
    if not recalled:
        return index, (
            f"No {street} case is within {REACH} of it. PBot then calls with the best "
            f"{PLAYED_WITHOUT_CASES:.0%} of the ranks, and checks or folds with the rest."
        )
    wins = sum(has_won(case) for _, case in recalled)
    summary = f"It recalls {counted(len(recalled), f'{street} case')}, with {counted(wins, 'win')}"
    return index, f"{summary}: a fold factor of {fold:.0%}.", *(_told(*one) for one in recalled)


def _told(delta: float, case: Case) -> str:
    size = f" {case.bet:.0%} of the pot" if case.bet else ""
    end = "" if case.action == FOLD else " and won" if has_won(case) else " and lost"
    return (
        f"Case {case.number}, {delta:.3f} away: rank {case.situation.hand_rank:.0f} in position "
        f"{case.situation.position:.2f} {_PAST[case.action]}{size}{end}."
    )
