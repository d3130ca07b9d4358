"""What folding and pushing are worth with each starting hand, given everybody's strategy.

Card removal is exact between any two players. With more, the effects on a hand of each other player's
action, folds included, are multiplied. `docs/pushfold.md` gives the error that this leaves.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from tankfold.base.jit import Floats, Singles, fast_kernel
from tankfold.cards.combos import CLASS_SIZES
from tankfold.cards.preflop import load_tables
from tankfold.solve.pushfold_tree import FOLD, NO_STEP, ORDERS, PUSH, ROOT, Layout

HANDS = 169
ACES = 0
PRIOR = (CLASS_SIZES / CLASS_SIZES.sum()).astype(np.float32)

# Beliefs after an action that is never taken: a push is aces, a fold is any hand.
_TREMBLE = 1e-7
_ONE = np.float32(1)


class Matchups(NamedTuple):
    """By the opponent's starting hand, then ours. Each is scaled so that `apart` averages 1."""

    apart: Singles  # the chance that the two share no card
    win: Singles  # that, and we win
    lose: Singles


class Values(NamedTuple):
    """The results of `evaluate`, with its working arrays."""

    hands: Singles  # by step: the range that takes it, adding up to 1
    removal: Singles  # by step: how it changes the odds that somebody else holds each hand
    dealt: Singles  # by node: the chance of each hand on arriving
    seen: Singles  # by step: the product of `removal` on the way to it and of its own
    reach: Floats  # by step: the chance that it is taken
    ev: Singles  # by step and hand, less the seat's baseline
    weight: Singles
    held: Singles  # by terminal and contender: the range that gets there, adding up to 1
    payoff: Singles  # by terminal, contender and hand. `pushfold_threeway` fills in those of three
    mean: Singles  # by terminal and seat; the same
    scratch: Singles


@cache
def matchups() -> Matchups:
    tables = load_tables("two_way")
    apart = tables["apart"] / (PRIOR @ tables["apart"] @ PRIOR)
    return Matchups(
        *(np.ascontiguousarray(m) for m in (apart, apart * tables["win"].T, apart * tables["win"]))
    )


def new_values(layout: Layout) -> Values:
    nodes, (terminals, _, seats) = len(layout.parents), layout.payoffs.shape

    def zeros(*shape: int) -> Singles:
        return np.zeros(shape, np.float32)

    return Values(
        hands=zeros(2 * nodes, HANDS),
        removal=zeros(2 * nodes, HANDS),
        dealt=zeros(nodes, HANDS),
        seen=zeros(2 * nodes, HANDS),
        reach=np.zeros(2 * nodes),
        ev=zeros(2 * nodes, HANDS),
        weight=zeros(2 * nodes, HANDS),
        held=zeros(terminals, len(ORDERS), HANDS),
        payoff=zeros(terminals, len(ORDERS), HANDS),
        mean=zeros(terminals, seats),
        scratch=zeros(3, HANDS),
    )


@fast_kernel
def follow(layout: Layout, tables: Matchups, strategy: Singles, values: Values) -> None:
    """Fill in who holds what, and how often each step is taken."""
    for node in range(len(strategy)):
        _split_range(tables, strategy[node], values, node)
        parent, dealt = layout.parents[node], values.dealt[node]
        total = pushed = folded = 0.0
        for hand in range(HANDS):
            before = _ONE if parent == ROOT else values.seen[parent, hand]
            values.seen[2 * node + FOLD, hand] = before * values.removal[2 * node + FOLD, hand]
            values.seen[2 * node + PUSH, hand] = before * values.removal[2 * node + PUSH, hand]
            dealt[hand] = before * PRIOR[hand]
            pushed += dealt[hand] * strategy[node, hand]
            folded += dealt[hand] * (_ONE - strategy[node, hand])
        total = pushed + folded
        for hand in range(HANDS):
            dealt[hand] *= np.float32(1 / total)
        arrival = 1.0 if parent == ROOT else values.reach[parent]
        values.reach[2 * node + PUSH] = arrival * max(_TREMBLE, pushed / total)
        values.reach[2 * node + FOLD] = arrival * max(_TREMBLE, folded / total)
    for terminal in range(len(layout.ends)):
        _find_contenders(layout, values, terminal)


@fast_kernel
def _split_range(tables: Matchups, strategy: Singles, values: Values, node: int) -> None:
    folds, pushes = values.hands[2 * node + FOLD], values.hands[2 * node + PUSH]
    for hand in range(HANDS):
        folds[hand] = PRIOR[hand] * (_ONE - strategy[hand] + np.float32(_TREMBLE))
        pushes[hand] = PRIOR[hand] * strategy[hand]
    pushes[ACES] += _TREMBLE
    folded, pushed = _normalise(folds), _normalise(pushes)
    # The rarer action has the fewer hands to add up, and gives the other without losing precision.
    rare = 2 * node + (PUSH if pushed < folded else FOLD)
    share = min(pushed, folded) / (pushed + folded)
    _mix_rows(tables.apart, values.hands[rare], values.removal[rare])
    for hand in range(HANDS):
        values.removal[rare ^ 1, hand] = (_ONE - share * values.removal[rare, hand]) / (_ONE - share)


@fast_kernel
def _find_contenders(layout: Layout, values: Values, terminal: int) -> None:
    """Each contender's range given the folds. The others in the showdown are allowed for by its tables."""
    folds = values.scratch[0]
    for hand in range(HANDS):
        folds[hand] = values.seen[layout.ends[terminal], hand]
    for step in layout.contenders[terminal]:
        if step != NO_STEP:
            for hand in range(HANDS):
                folds[hand] /= values.removal[step, hand]
    for contender in range(layout.contenders.shape[1]):
        step, held = layout.contenders[terminal, contender], values.held[terminal, contender]
        if step != NO_STEP:
            for hand in range(HANDS):
                held[hand] = values.hands[step, hand] * folds[hand]
            _normalise(held)


@fast_kernel
def price(layout: Layout, tables: Matchups, values: Values) -> None:
    """After `follow`, fill in `ev`: the terminals' payoffs, weighted for each hand by Bayes' rule."""
    for step in range(len(values.ev)):
        for hand in range(HANDS):
            values.ev[step, hand] = values.weight[step, hand] = 0
    for terminal in range(len(layout.ends)):
        contenders, end = layout.contenders[terminal], layout.ends[terminal]
        if contenders[2] == NO_STEP:
            _play_heads_up(layout, tables, values, terminal)
        for seat in range(layout.steps.shape[1]):
            step = layout.steps[terminal, seat]
            if step != NO_STEP:
                _add_terminal(layout, values, terminal, seat, step, end)
    for step in range(len(values.ev)):
        for hand in range(HANDS):
            values.ev[step, hand] /= max(values.weight[step, hand], np.float32(1e-30))


@fast_kernel
def _add_terminal(layout: Layout, values: Values, terminal: int, seat: int, step: int, end: int) -> None:
    seen, ev, weight = values.seen[end], values.ev[step], values.weight[step]
    usual = np.float32(0)
    for hand in range(HANDS):
        usual += values.hands[step, hand] * seen[hand] / values.removal[step, hand]
    chance = np.float32(values.reach[end] / values.reach[step] / usual)
    for hand in range(HANDS):
        weight[hand] += chance * seen[hand]
    for contender in range(layout.contenders.shape[1]):
        if layout.contenders[terminal, contender] == step:
            for hand in range(HANDS):
                ev[hand] += chance * seen[hand] * values.payoff[terminal, contender, hand]
            return
    for hand in range(HANDS):
        ev[hand] += chance * seen[hand] * values.mean[terminal, seat]


@fast_kernel
def _play_heads_up(layout: Layout, tables: Matchups, values: Values, terminal: int) -> None:
    """Fill in `payoff` and `mean` for a pot with two contenders, or with one."""
    payoffs, contenders = layout.payoffs[terminal], layout.contenders[terminal]
    apart, win, lose = values.scratch[0], values.scratch[1], values.scratch[2]
    chances = (_ONE, np.float32(0))  # that the first wins, and the second
    if contenders[1] == NO_STEP:
        for hand in range(HANDS):
            values.payoff[terminal, 0, hand] = payoffs[0, layout.seats[contenders[0] >> 1]]
    for own in range(0 if contenders[1] == NO_STEP else 2):
        seat, theirs = layout.seats[contenders[own] >> 1], values.held[terminal, 1 - own]
        _mix_rows(tables.apart, theirs, apart)
        _mix_rows(tables.win, theirs, win)
        _mix_rows(tables.lose, theirs, lose)
        split = payoffs[2, seat]
        gain, loss = payoffs[own, seat] - split, payoffs[1 - own, seat] - split
        deals = wins = losses = np.float32(0)
        for hand in range(HANDS):
            values.payoff[terminal, own, hand] = split + (gain * win[hand] + loss * lose[hand]) / apart[hand]
            held = values.held[terminal, own, hand]
            deals, wins, losses = (
                deals + held * apart[hand],
                wins + held * win[hand],
                losses + held * lose[hand],
            )
        chances = (losses / deals, wins / deals)
    first, second = chances
    for seat in range(payoffs.shape[1]):
        tie = (_ONE - first - second) * payoffs[2, seat]
        values.mean[terminal, seat] = first * payoffs[0, seat] + second * payoffs[1, seat] + tie


@fast_kernel
def _mix_rows(matrix: Singles, weights: Singles, mixed: Singles) -> None:
    for hand in range(HANDS):
        mixed[hand] = 0
    for row in range(HANDS):
        weight = weights[row]
        if weight > 0:  # most ranges hold few hands
            for hand in range(HANDS):
                mixed[hand] += weight * matrix[row, hand]


@fast_kernel
def _normalise(weights: Singles) -> np.float32:
    total = np.float32(0)
    for hand in range(HANDS):
        total += weights[hand]
    for hand in range(HANDS):
        weights[hand] /= total
    return total
