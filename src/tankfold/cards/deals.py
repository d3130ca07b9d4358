"""What the equity methods share: the ranges and known cards of one question, as arrays."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from tankfold.base.errors import InputError, quote
from tankfold.base.jit import Floats, Ints
from tankfold.cards.card import Cards, require_distinct
from tankfold.cards.combos import COMBOS
from tankfold.cards.evaluator import key_of, mask_of
from tankfold.cards.lookup import BIT, KEY
from tankfold.cards.ranges import Range

MAX_PLAYERS = 10

COMBO_KEY: Ints = KEY[COMBOS].sum(1)
COMBO_MASK: Ints = BIT[COMBOS].sum(1)


class Matchup(NamedTuple):
    weights: Floats  # by player and combination, without those that the known cards rule out
    board: Cards
    dead: Cards

    @property
    def sizes(self) -> list[int]:
        return [int(size) for size in np.count_nonzero(self.weights, axis=1)]

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)

    @property
    def known(self) -> int:
        """The mask of every card that cannot come: the board, dead cards and hands known exactly."""
        exact = self.weights[np.array(self.sizes) == 1].argmax(1)
        return mask_of(self.board + self.dead) | int(COMBO_MASK[exact].sum())

    @property
    def board_cards(self) -> tuple[int, int]:
        """The board's key and mask."""
        return key_of(self.board), mask_of(self.board)


def match_up(ranges: Sequence[Range], board: Cards, dead: Cards) -> Matchup:
    """Check that there are enough cards and hands, and take the known cards out of the ranges."""
    if not 2 <= len(ranges) <= MAX_PLAYERS:
        raise InputError(f"equity needs 2 to {MAX_PLAYERS} ranges, not {len(ranges)}")
    if 2 * len(ranges) + 5 + len(dead) > 52:
        raise InputError(f"{len(dead)} dead cards leave too few for {len(ranges)} players and a board")
    require_distinct(board, dead, *(hole for hands in ranges if len(hands) == 1 for hole in hands))
    weights = np.array([hands.without(board + dead).weights for hands in ranges])
    for player, hands in enumerate(ranges):
        if not weights[player].any():
            raise InputError(f"the board and dead cards leave no hand in the range {quote(str(hands))}")
    pinned: set[int] = set()
    while fresh := {p for p in range(len(ranges)) if np.count_nonzero(weights[p]) == 1} - pinned:
        player = fresh.pop()
        pinned.add(player)
        blocked = COMBO_MASK & COMBO_MASK[weights[player].argmax()] != 0
        weights[np.ix_(np.arange(len(ranges)) != player, blocked)] = 0
    if not weights.any(1).all():
        raise undealable(ranges)
    return Matchup(weights / weights.max(1, keepdims=True), board, dead)


def undealable(ranges: Sequence[Range]) -> InputError:
    names = ", ".join(quote(str(hands), 30) for hands in ranges)
    return InputError(f"the ranges {names} cannot be dealt together: they need the same cards")


@cache
def card_sets(size: int) -> tuple[Ints, Ints]:
    """The keys and masks of all sets of this many cards, ordered by their highest card."""
    if size == 0:
        return np.zeros(1, np.int64), np.zeros(1, np.int64)
    keys, masks = card_sets(size - 1)
    counts = np.ones(52, np.int64)  # how many smaller sets lie wholly below each card
    for _ in range(size - 1):
        counts = np.cumsum(counts) - counts
    return (
        np.concatenate([keys[:count] + KEY[card] for card, count in enumerate(counts)]),
        np.concatenate([masks[:count] | BIT[card] for card, count in enumerate(counts)]),
    )
