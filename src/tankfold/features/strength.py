"""Where a hand stands among the opposing hands on a board, and how the next card may change that."""

from typing import NamedTuple

import numpy as np

from tankfold.base.errors import InputError
from tankfold.base.jit import Floats, Ints, inner, kernel, popcount, unsigned
from tankfold.cards.card import Cards, require_distinct
from tankfold.cards.combos import COMBOS
from tankfold.cards.evaluator import key_of, mask_of, plain_index, strength
from tankfold.cards.lookup import BIT, KEY, PLAIN

_KEYS, _MASKS = KEY[COMBOS].sum(axis=1), BIT[COMBOS].sum(axis=1)
_RANKS = (COMBOS >> 2) @ (13, 1)
_BY_RANKS = np.argsort(_RANKS, kind="stable")
_EVERY_SUIT = 0x0001_0001_0001_0001
_EVERY_HAND = np.ones(len(COMBOS))
_BEHIND, _TIED, _AHEAD = range(3)


class Potential(NamedTuple):
    """A tie counts as half. On the river `later` is `now`, and the other two are 0."""

    now: float  # the share of opposing hands that this one beats
    later: float  # the same after the next card, on average
    positive: float  # the chance that the next card puts it ahead, when it is behind
    negative: float  # the chance that the next card puts it behind, when it is ahead


def beaten_by(hole: Cards, board: Cards) -> float:
    """The share of opposing hands that beat this one on a board of 3 to 5 cards. A tie does not beat it."""
    behind, tied, ahead = _outcomes(hole, board, _EVERY_HAND, look_ahead=False).sum(axis=1).tolist()
    return float(behind / (behind + tied + ahead))


def all_beaten_by(board: Cards) -> Floats:
    """`beaten_by` for each of the 1,326 `COMBOS`; NaN for those that hold a card of the board."""
    _check(board)
    values, shares = np.zeros(len(COMBOS), np.int64), np.full(len(COMBOS), np.nan)
    _evaluate_all(key_of(board), mask_of(board), values)
    _sweep(values, np.argsort(-values), np.zeros(52, np.int64), shares)
    unseen = 50 - len(board)
    shares /= unseen * (unseen - 1) // 2
    return shares


def potential(hole: Cards, board: Cards, weights: Floats | None = None) -> Potential:
    """Exact, looking one card ahead. `weights` is the opposing range over the `COMBOS`; by default all."""
    weights = _EVERY_HAND if weights is None else np.ascontiguousarray(weights, np.float64)
    if weights.shape != _EVERY_HAND.shape:
        raise InputError(f"a range has {len(COMBOS):,} weights, not {weights.size:,}")
    behind, tied, ahead = _outcomes(hole, board, weights, look_ahead=len(board) < 5).tolist()
    losing, winning = sum(behind) + sum(tied) / 2, sum(ahead) + sum(tied) / 2
    if not losing + winning > 0:
        raise InputError("the hand and the board leave no hand in the opposing range")
    gained = behind[_AHEAD] + (behind[_TIED] + tied[_AHEAD]) / 2
    lost = ahead[_BEHIND] + (ahead[_TIED] + tied[_BEHIND]) / 2
    return Potential(
        winning / (losing + winning),
        (winning + gained - lost) / (losing + winning),
        gained / losing if losing else 0.0,
        lost / winning if winning else 0.0,
    )


def _check(board: Cards, hole: Cards = Cards()) -> None:  # noqa: B008 - a tuple
    if not 3 <= len(board) <= 5:
        raise InputError(f"a hand's strength needs a board of 3 to 5 cards, not {len(board)}")
    require_distinct(hole, board)


def _outcomes(hole: Cards, board: Cards, weights: Floats, *, look_ahead: bool) -> Floats:
    """The opposing hands' weight by how this one fares now (rows) and after the next card (columns)."""
    _check(board, hole)
    if len(hole) != 2:
        raise InputError(f"a hand has two cards, not {len(hole)}")
    counts, later = np.zeros((3, 3)), np.zeros(52, np.int64)
    key, mask = key_of(board), mask_of(board)
    own = key + key_of(hole), mask | mask_of(hole)
    _compare(*own, key, mask, look_ahead, weights, later, np.empty(52, np.int64), counts)
    return counts


@inner
def _result(own: int, other: int) -> int:
    return unsigned((own >= other) + (own > other))


@inner
def _results_by_rank(high: int, low: int, key: int, mask: int, later: Ints, results: Ints) -> int:
    """After each next card, against two ranks that make no flush. Returns their sum, a byte for each kind."""
    total = 0
    for card in range(52):
        rank, results[card] = card >> 2, 0
        copies = popcount(mask >> rank & _EVERY_SUIT) + (rank == high) + (rank == low)
        if later[card] and copies < 4:
            other = PLAIN[plain_index(key + KEY[4 * high] + KEY[4 * low] + KEY[card])]
            results[card] = 1 << 8 * np.int64(_result(later[card], other))
            total += results[card]
    return total


@inner
def _results_by_card(key: int, mask: int, later: Ints) -> int:
    total = 0
    for card in range(52):
        if later[card] and not BIT[card] & mask:
            total += 1 << 8 * int(np.int64(_result(later[card], strength(key + KEY[card], mask | BIT[card]))))
    return total


@kernel
def _compare(
    own_key: int,
    seen: int,
    key: int,
    mask: int,
    look_ahead: bool,
    weights: Floats,
    later: Ints,
    results: Ints,
    out: Floats,
) -> None:
    """Hands of the same ranks fare alike unless they have four of a suit, so they share most of the work."""
    own, ranks, total = strength(own_key, seen), -1, 0
    for card in range(52 * look_ahead):
        later[card] = 0 if BIT[card] & seen else strength(own_key + KEY[card], seen | BIT[card])
    for combo in _BY_RANKS:
        if _MASKS[combo] & seen or not weights[combo]:
            continue
        high, low = COMBOS[combo, 0], COMBOS[combo, 1]
        other_key, other_mask = key + _KEYS[combo], mask | _MASKS[combo]
        now = _result(own, strength(other_key, other_mask))
        if not look_ahead:
            counts = 1 << 8 * int(np.int64(now))
        elif (other_key >> 32) + 0x4444 & 0x8888:
            counts = _results_by_card(other_key, other_mask, later)
        else:
            if ranks != _RANKS[combo]:
                ranks, total = _RANKS[combo], _results_by_rank(high >> 2, low >> 2, key, mask, later, results)
            counts = total - results[high] - results[low]
        for kind in range(3):
            out[now, kind] += weights[combo] * (counts >> 8 * kind & 255)


@kernel
def _evaluate_all(key: int, mask: int, values: Ints) -> None:
    for combo in range(len(_KEYS)):
        if not _MASKS[combo] & mask:
            values[combo] = strength(key + _KEYS[combo], mask | _MASKS[combo])


@kernel
def _sweep(values: Ints, best_first: Ints, holding: Ints, out: Floats) -> None:
    """Counts the better hands, less those that share a card: `holding` is how many so far hold each card."""
    better = 0
    for combo in best_first:
        if not values[combo]:
            break
        while values[best_first[better]] > values[combo]:
            holding[COMBOS[best_first[better], 0]] += 1
            holding[COMBOS[best_first[better], 1]] += 1
            better += 1
        out[combo] = better - holding[COMBOS[combo, 0]] - holding[COMBOS[combo, 1]]
