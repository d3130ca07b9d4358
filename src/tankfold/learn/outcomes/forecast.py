"""All that is said of one round."""

from typing import NamedTuple

from tankfold.base.errors import InputError
from tankfold.cards.card import Cards, Hole
from tankfold.cards.equity import equity
from tankfold.cards.preflop import starting_hands
from tankfold.cards.ranges import Range
from tankfold.learn.outcomes.matches import CARDS_BY_ROUND, next_ranks, rank_of
from tankfold.learn.outcomes.predictor import Prediction, Predictor

FAR_OFF = 0.1  # from the equity; beyond it, the rank alone misjudges the cards

_TRIALS, _SEED = 200_000, 1


class Forecast(NamedTuple):
    cards: Cards  # the hand, then the board
    opponents: int
    prediction: Prediction
    in_paper: Prediction
    equity: float  # against as many random hands
    is_exact: bool
    next_ranks: dict[int, float]  # the exact chances of these very cards; none in the last round

    @property
    def is_far_off(self) -> bool:
        return abs(self.equity - self.prediction.win) > FAR_OFF


def forecast(predictor: Predictor, cards: Cards) -> Forecast:
    if len(cards) not in CARDS_BY_ROUND:
        raise InputError(f"give your two cards and a board of 0, 3, 4 or 5, not {len(cards)} cards in all")
    place, opponents = (CARDS_BY_ROUND.index(len(cards)), rank_of(cards)), predictor.opponents
    hole, board, is_exact = Hole(cards[:2]), cards[2:], opponents == 1
    if is_exact and not board:
        share = starting_hands()[hole.name]
    else:
        trials = None if is_exact else _TRIALS
        hands = [Range.parse(hole), *[Range.parse("random")] * opponents]
        share = equity(*hands, board=board, exact=is_exact, trials=trials, seed=_SEED, threads=1).equity[0]
    predictions = predictor.predict(*place), predictor.as_in_paper(*place)
    following = next_ranks(cards) if len(board) < 5 else {}
    return Forecast(cards, opponents, *predictions, share, is_exact, following)
