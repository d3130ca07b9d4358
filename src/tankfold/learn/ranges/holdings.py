"""What the model knows of a hand that a player might hold: numbers of about 1 in size, for many at once."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from tankfold.base.jit import Ints, Singles
from tankfold.cards.card import Cards
from tankfold.cards.combos import CLASS_OF, COMBOS
from tankfold.cards.preflop import load_tables
from tankfold.features.holding import rank_bits
from tankfold.features.strength import all_beaten_by

PREFLOP_WIDTH, POSTFLOP_WIDTH = 35, 23

_HIGH, _LOW = (COMBOS >> 2).T
_SUITS = COMBOS & 3
_RANK_BITS = np.array([rank_bits(ranks) for ranks in (COMBOS >> 2).tolist()])


@cache
def preflop_features() -> Singles:
    """A row for each combination."""
    equities = load_tables("starting_hands")["equity"][[0, 2, 7]][:, CLASS_OF]
    suited, gap = _SUITS[:, 0] == _SUITS[:, 1], _HIGH - _LOW
    columns = [
        *((equities - equities.mean(1, keepdims=True)) / equities.std(1, keepdims=True)),
        suited,
        2 * (gap == 0),
        suited & (_HIGH == 12),
        suited & (gap <= 2),
        *(gap == step for step in range(1, 5)),
        *(rank < _HIGH for rank in range(12)),
        *(rank < _LOW for rank in range(12)),
    ]
    return np.column_stack(columns).astype(np.float32)


class Boards:
    """Boards of 3 to 5 cards. Strengths are kept in a byte each, so that a hundred thousand boards fit."""

    def __init__(self, boards: Sequence[Cards]) -> None:
        known = {board: at for at, board in enumerate(boards)}
        earlier = [Cards(board[:-1]) if len(board) > 3 else board for board in boards]
        self._before = np.array([known.setdefault(board, len(known)) for board in earlier], np.int64)
        self._weakness = np.empty((len(known), len(COMBOS)), np.uint8)
        for board, at in known.items():
            self._weakness[at] = _weakness(board)
        self._facts = np.array([_facts(board) for board in boards], np.int64).reshape(-1, 11)

    def features(self, which: Ints, combos: Ints) -> Singles:
        """A row for each pair of a board's number and a combination."""
        weak, before = (self._weakness[at, combos] / np.float32(255) for at in (which, self._before[which]))
        facts, high, low = self._facts[which], _HIGH[combos], _LOW[combos]
        bits, top, to_come = facts[:, 0], facts[:, 1], facts[:, 2]
        hits = (bits >> high + 1 & 1) + (bits >> low + 1 & 1)
        columns = [
            *(4 * weak - 2, np.maximum(0, 2 - 5 * weak), np.maximum(0, 2 - 12 * weak)),
            *(np.maximum(0, 8 * weak - 5), 4 * (before - weak)),
            *(hits == 1, hits == 2, (high == top) | (low == top), high == low),
            (high > top) * 0.5 + (low > top) * 0.5,
            *((high - 9) / 3, (low - 6) / 3, high == 12, preflop_features()[combos, 0] - 1),
            *_flush_features(facts, combos),
            *_straight_features(bits, combos, to_come),
        ]
        return np.array(columns, np.float32).T


@lru_cache(maxsize=16)
def _weakness(board: Cards) -> NDArray[np.uint8]:
    """The root of the share of hands that are better, which spreads out the best."""
    return np.asarray((255 * np.sqrt(np.nan_to_num(all_beaten_by(board)))).round(), np.uint8)


def _facts(board: Cards) -> list[int]:
    """Its ranks as bits, the top rank, the cards to come; by suit its cards, and the best rank it lacks."""
    ranks = [card >> 2 for card in board]
    counts = [sum(card & 3 == suit for card in board) for suit in range(4)]
    nuts = [next(rank for rank in range(12, 0, -1) if 4 * rank + suit not in board) for suit in range(4)]
    return [rank_bits(ranks), max(ranks), 5 - len(board), *counts, *nuts]


def _flush_features(facts: Ints, combos: Ints) -> list[NDArray[np.bool_]]:
    rows, suits, to_come = np.arange(len(combos))[:, None], _SUITS[combos], facts[:, 2]
    shown = facts[rows, 3 + suits]
    held = shown + 1 + (suits[:, :1] == suits[:, 1:])
    is_nut = COMBOS[combos] >> 2 == facts[rows, 7 + suits]
    most, nut = np.maximum(*held.T), np.maximum(*(held * is_nut).T)
    return [
        (most == 4) & (to_come > 0),
        nut >= 4,
        (most == 3) & (to_come == 2),
        (most == 4) & (to_come == 0),  # a missed draw, or a card that blocks a flush
        np.maximum(*shown.T) >= 3,
    ]


def _straight_features(bits: Ints, combos: Ints, to_come: Ints) -> list[NDArray[np.bool_]]:
    in_a_run, completing = _runs()
    both = bits | _RANK_BITS[combos]
    outs = np.bitwise_count(completing[both] & ~completing[bits]) * (in_a_run[both] < 5)
    return [
        (outs > 0) & (to_come > 0),
        (outs > 1) & (to_come > 0),
        (outs > 0) & (to_come == 0),
        (in_a_run[both] == 3) & (in_a_run[bits] < 3) & (to_come == 2),
    ]


@cache
def _runs() -> tuple[Ints, Ints]:
    """For each set of rank bits: the most ranks within one straight, and the bits that would complete one."""
    bits, runs = np.arange(1 << 14)[:, None], 0b11111 << np.arange(10)
    counts = np.bitwise_count(bits & runs)
    return counts.max(1).astype(np.int64), np.bitwise_or.reduce(runs & ~bits * (counts == 4), axis=1)
