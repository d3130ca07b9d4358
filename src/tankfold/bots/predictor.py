"""The `predictor` advisor and bot: expected values from how often the hand's rank has won."""

from functools import cache
from random import Random

from tankfold.base.plural import counted
from tankfold.bots import words
from tankfold.bots.advisors import Context
from tankfold.bots.showdown import win_and_lose
from tankfold.cards.card import Cards
from tankfold.cards.preflop import MAX_OPPONENTS
from tankfold.game.action import STREETS, Action
from tankfold.game.advice import Advice, Option, abstain
from tankfold.game.spot import Spot
from tankfold.game.worth import MAX_ICM_SEATS
from tankfold.learn.outcomes import history
from tankfold.learn.outcomes.forecast import forecast
from tankfold.learn.outcomes.matches import RANKS, rank_of
from tankfold.learn.outcomes.predictor import Predictor
from tankfold.learn.outcomes.profits import Stakes
from tankfold.store.database import Place

NAME = "predictor"

_ASSUMPTIONS = (
    "Only the hand's rank counts: not its height, its draws, or what the opponents did.",
    "Every opponent calls, and the hand is then checked down. A raise is not priced once it has been raised.",
)


def answer(spot: Spot, context: Context) -> Advice:
    return advise(spot, context.db)


def advise(spot: Spot, db: Place = None) -> Advice:
    if len(spot.opponents) > MAX_OPPONENTS or (spot.payouts and len(spot.stacks) > MAX_ICM_SEATS):
        return abstain(NAME, "there are too many players to price a showdown")
    seen = forecast(Predictor(len(spot.opponents), history.stored(db)), Cards(spot.hole + spot.board))
    now, endings = seen.prediction, _endings(spot, spot.payouts)
    values, by_equity = _values(endings, now.win), _values(endings, seen.equity)
    chosen = _best(values)
    against = counted(seen.opponents, "opponent")
    when = f"on the {STREETS[spot.street]}" if spot.street else "before the flop"
    reasons = [
        f"{words.holding(spot)} ranks as {RANKS[now.rank]}, which {when} "
        f"wins {now.win:.1%} of showdowns against {against}, by the simulated "
        f"history and {counted(now.own_matches, 'match', 'matches')} of your own.",
        f"These very cards have {seen.equity:.1%} equity against as many random hands.",
    ]
    likely = {rank: chance for rank, chance in seen.next_ranks.items() if chance > 0.005}
    if better := [f"{RANKS[rank]} {chance:.0%}" for rank, chance in likely.items() if rank > now.rank]:
        reasons.append(f"In the next round they become: {words.listed(better)}.")
    return Advice(
        advisor=NAME,
        options=tuple(Option(action, float(action == chosen), value) for action, value in values.items()),
        unit="prize" if spot.payouts else "chips",
        margin=max(abs(values[action] - by_equity[action]) for action in values),
        reasons=tuple(reasons),
        assumptions=(*_ASSUMPTIONS, *[words.ICM_ASSUMPTION] * bool(spot.payouts)),
        doubt="" if chosen == _best(by_equity) else "the cards' own equity favours another action",
        scale=spot.scale,
    )


def play(spot: Spot, _rng: Random) -> Action:
    """By the simulated history alone, so that a seed gives the same match on every computer."""
    opponents = min(len(spot.opponents), MAX_OPPONENTS)
    win = _chance(opponents, spot.street, rank_of(spot.hole + spot.board))
    return _best(_values(_endings(spot, spot.payouts if len(spot.stacks) <= MAX_ICM_SEATS else ()), win))


@cache
def _chance(opponents: int, street: int, rank: int) -> float:
    return Predictor(opponents, {}).predict(street, rank).win


def _endings(spot: Spot, payouts: tuple[float, ...]) -> dict[Action, tuple[float, float]]:
    """For each action, the most cautious first: what the player has after winning, and after losing."""
    actions = [*[spot.fold()] * (spot.to_call > 0), spot.check_or_call()]
    own = [move for move in spot.moves if (move.seat, move.street) == (spot.seat, spot.street)]
    if spot.max_to and not any(move.action.is_aggressive for move in own):
        actions.append(spot.raise_to(max(spot.bets) + round(Stakes(spot.pot, spot.to_call).raised)))
    endings = {}
    for action in actions:
        table = spot.table()
        table.act(action)
        while table.actor is not None and table.street == spot.street:
            table.act(table.check_or_call())
        endings[action] = win_and_lose(table, spot.seat, payouts)
    return endings


def _values(endings: dict[Action, tuple[float, float]], chance: float) -> dict[Action, float]:
    return {action: lose + chance * (win - lose) for action, (win, lose) in endings.items()}


def _best(values: dict[Action, float]) -> Action:
    return max(values, key=values.__getitem__)
