"""What a player won in a hand, less what the cards dealt after each street gave or took."""

from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np

from tankfold.base.jit import Floats
from tankfold.cards.card import Cards
from tankfold.cards.combos import CLASS_OF, combo_index
from tankfold.cases.situation import outlook
from tankfold.features.strength import all_beaten_by, beaten_by
from tankfold.game.hand import Hand
from tankfold.game.table import Table
from tankfold.store.all_in import adjusted_nets


def fair_nets(hand: Hand, finished: Table) -> list[float]:
    """An all-in with cards to come counts as its equity."""
    live = [seat for seat, is_live in enumerate(finished.in_hand) if is_live]
    return adjusted_nets(hand, finished, live) or list(map(float, hand.net))


def swing(hole: Cards, board: Cards) -> float:
    """How much more of the opposing hands this one beats than was to be expected before the newest cards.

    Over all the cards that could have come it averages zero, so taking it out of a result adds no bias.
    """
    if len(board) == 3:
        return float(_beaten_on_flops()[CLASS_OF[combo_index(*hole)]]) - beaten_by(hole, board)
    return outlook(hole, board).now - outlook(hole, Cards(board[:-1])).later


@cache
def _beaten_on_flops() -> Floats:
    """The mean of `beaten_by` for each starting hand. Flops that differ only in suits are counted once."""
    alike = Counter(
        tuple(sorted(tuple(card >> 2 for card in flop if card & 3 == suit) for suit in range(4)))
        for flop in combinations(range(52), 3)
    )
    sums, counts = np.zeros((2, len(CLASS_OF)))
    for suits, count in alike.items():
        shares = all_beaten_by(Cards(4 * rank + suit for suit, ranks in enumerate(suits) for rank in ranks))
        sums += count * np.nan_to_num(shares)
        counts += count * ~np.isnan(shares)
    return np.bincount(CLASS_OF, sums) / np.bincount(CLASS_OF, counts)
