"""What folding and pushing are worth with each starting hand, given everybody's strategy.

Card removal is exact between any two players. With more, the effects on a hand of each other player's
action, folds included, are multiplied. `docs/pushfold.md` gives the error that this leaves.

A row of hands is padded to whole vectors. Nobody holds the hands of the padding, and they block nothing.
"""

from functools import cache
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.base.jit import Floats, Ints, Singles, inner, kernel
from tankfold.base.vector import LANES, aligned, larger, load, splat, store, total
from tankfold.cards.combos import CLASS_SIZES
from tankfold.cards.preflop import load_tables
from tankfold.solve.pushfold_tree import FOLD, NO_STEP, ORDERS, PUSH, ROOT, Layout

HANDS, WIDTH = 169, 176
ACES = 0

# Beliefs after an action that is never taken: a push is aces, a fold is any hand.
_TREMBLE = 1e-7


class Matchups(NamedTuple):
    """By the opponent's starting hand, then ours. Each is scaled so that `apart` averages 1."""

    prior: Singles  # the chance of each starting hand
    apart: Singles  # the chance that the two share no card
    win: Singles  # that, and we win
    lose: Singles


class Values(NamedTuple):
    """The results of `follow` and `price`, with its working arrays."""

    hands: Singles  # by step: the range that takes it, adding up to 1
    removal: Singles  # by step: how it changes the odds that somebody else holds each hand
    seen: Singles  # by step: the product of `removal` on the way to it and of its own
    reach: Floats  # by step: the chance that it is taken
    ev: Singles  # by step and hand, less the seat's baseline
    below: Ints  # by step: its first terminal, and how many it leads to
    held: Singles  # by terminal and contender: the range that gets there, adding up to 1
    payoff: Singles  # by terminal, contender and hand. `pushfold_threeway` fills in those of three
    mean: Singles  # by terminal and seat; the same
    scratch: Singles
    listed: Ints  # the hands that a range holds


def rows(*shape: int) -> Singles:
    """Zeros, with a row of hands at each place."""
    return aligned(WIDTH * prod(shape)).reshape(*shape, WIDTH)


def padded(by_hand: NDArray[np.floating], padding: float = 0) -> Singles:
    wide = rows(*by_hand.shape[:-1])
    wide[..., :HANDS], wide[..., HANDS:] = by_hand, padding
    return wide


@cache
def matchups() -> Matchups:
    tables, prior = load_tables("two_way"), (CLASS_SIZES / CLASS_SIZES.sum()).astype(np.float32)
    apart = tables["apart"] / (prior @ tables["apart"] @ prior)
    return Matchups(
        padded(prior), padded(apart, 1), padded(apart * tables["win"].T), padded(apart * tables["win"])
    )


def new_values(layout: Layout) -> Values:
    nodes, (terminals, _, seats) = len(layout.parents), layout.payoffs.shape
    below, (ends, takers) = np.zeros((2 * nodes, 2), np.int64), np.nonzero(layout.steps != NO_STEP)
    steps, firsts, counts = np.unique(layout.steps[ends, takers], return_index=True, return_counts=True)
    below[steps] = np.c_[ends[firsts], counts]
    return Values(
        hands=rows(2 * nodes),
        removal=rows(2 * nodes),
        seen=rows(2 * nodes),
        reach=np.zeros(2 * nodes),
        ev=rows(2 * nodes),
        below=below,
        held=rows(terminals, len(ORDERS)),
        payoff=rows(terminals, len(ORDERS)),
        mean=np.zeros((terminals, seats), np.float32),
        scratch=rows(2),
        listed=np.zeros(HANDS, np.int64),
    )


@kernel
def follow(layout: Layout, tables: Matchups, strategy: Singles, values: Values) -> None:
    """Fill in who holds what, and how often each step is taken."""
    for node in range(len(strategy)):
        _split_range(tables, strategy[node], values, node)
        _arrive(tables, strategy[node], values, node, layout.parents[node])


@inner
def _split_range(tables: Matchups, strategy: Singles, values: Values, node: int) -> None:
    folds, pushes, one = values.hands[2 * node + FOLD], values.hands[2 * node + PUSH], splat(1)
    for at in range(0, WIDTH, LANES):
        store(folds, at, load(tables.prior, at) * (one - load(strategy, at) + splat(_TREMBLE)))
        store(pushes, at, load(tables.prior, at) * load(strategy, at))
    pushes[ACES] += _TREMBLE
    folded, pushed = _normalise(folds), _normalise(pushes)
    # The rarer action has the fewer hands to add up, and gives the other without losing precision.
    rare = 2 * node + (PUSH if pushed < folded else FOLD)
    share, hands = splat(min(pushed, folded) / (pushed + folded)), values.hands[rare]
    listed = values.listed[: _list_hands(hands, values.listed)]
    for at in range(0, WIDTH, LANES):
        apart = splat(0)
        for hand in listed:
            apart = apart + splat(hands[hand]) * load(tables.apart[hand], at)
        store(values.removal[rare], at, apart)
        store(values.removal[rare ^ 1], at, (one - share * apart) / (one - share))


@inner
def _arrive(tables: Matchups, strategy: Singles, values: Values, node: int, parent: int) -> None:
    pushes = folds = splat(0)
    for at in range(0, WIDTH, LANES):
        before = splat(1) if parent == ROOT else load(values.seen[parent], at)
        for step in range(2 * node, 2 * node + 2):
            store(values.seen[step], at, before * load(values.removal[step], at))
        chance = before * load(tables.prior, at)
        pushes = pushes + chance * load(strategy, at)
        folds = folds + chance * (splat(1) - load(strategy, at))
    whole, arrival = total(pushes + folds), 1.0 if parent == ROOT else values.reach[parent]
    values.reach[2 * node + PUSH] = arrival * max(_TREMBLE, total(pushes) / whole)
    values.reach[2 * node + FOLD] = arrival * max(_TREMBLE, total(folds) / whole)


@inner
def find_contenders(layout: Layout, values: Values, terminal: int) -> None:
    """After `follow`, fill in `held`: each contender's range given the folds.

    The others in the showdown are allowed for by its tables.
    """
    folds, contenders = values.scratch[0], layout.contenders[terminal]
    for at in range(0, WIDTH, LANES):
        removal = splat(1)
        for step in contenders:
            if step != NO_STEP:
                removal = removal * load(values.removal[step], at)
        store(folds, at, load(values.seen[layout.ends[terminal]], at) / removal)
    for contender in range(len(contenders)):
        step, held = contenders[contender], values.held[terminal, contender]
        if step != NO_STEP:
            for at in range(0, WIDTH, LANES):
                store(held, at, load(values.hands[step], at) * load(folds, at))
            _normalise(held)


@kernel
def price(layout: Layout, tables: Matchups, values: Values) -> None:
    """After `follow`, fill in `ev`: the terminals' payoffs, weighted for each hand by Bayes' rule."""
    for terminal in range(len(layout.ends)):
        if layout.contenders[terminal, 1] == NO_STEP:
            _walk_over(layout, values, terminal)
        elif layout.contenders[terminal, 2] == NO_STEP:
            find_contenders(layout, values, terminal)
            _play_heads_up(layout, tables, values, terminal)
    for step in range(len(values.ev)):
        ev, own, weight = values.ev[step], values.scratch[0], values.scratch[1]
        for at in range(0, WIDTH, LANES):
            store(own, at, load(values.hands[step], at) / load(values.removal[step], at))
            store(ev, at, splat(0))
            store(weight, at, splat(0))
        for terminal in range(values.below[step, 0], values.below[step, 0] + values.below[step, 1]):
            _add_terminal(layout, values, terminal, step)
        for at in range(0, WIDTH, LANES):
            store(ev, at, load(ev, at) / larger(load(weight, at), splat(1e-30)))


@inner
def _add_terminal(layout: Layout, values: Values, terminal: int, step: int) -> None:
    end, usual, weight = layout.ends[terminal], splat(0), values.scratch[1]
    seen, ev = values.seen[end], values.ev[step]
    for at in range(0, WIDTH, LANES):
        usual = usual + load(values.scratch[0], at) * load(seen, at)
    chance, own = splat(values.reach[end] / values.reach[step] / total(usual)), -1
    for contender in range(layout.contenders.shape[1]):
        own = contender if layout.contenders[terminal, contender] == step else own
    mean = splat(values.mean[terminal, layout.seats[step >> 1]])
    for at in range(0, WIDTH, LANES):
        share, payoff = chance * load(seen, at), mean if own < 0 else load(values.payoff[terminal, own], at)
        store(weight, at, load(weight, at) + share)
        store(ev, at, load(ev, at) + share * payoff)


@inner
def _walk_over(layout: Layout, values: Values, terminal: int) -> None:
    """Fill in `payoff` and `mean` for a pot with one contender."""
    payoffs, winner = layout.payoffs[terminal, 0], layout.seats[layout.contenders[terminal, 0] >> 1]
    for at in range(0, WIDTH, LANES):
        store(values.payoff[terminal, 0], at, splat(payoffs[winner]))
    for seat in range(len(payoffs)):
        values.mean[terminal, seat] = payoffs[seat]


@inner
def _play_heads_up(layout: Layout, tables: Matchups, values: Values, terminal: int) -> None:
    """Fill in `payoff` and `mean` for a pot with two contenders."""
    payoffs, first, second = layout.payoffs[terminal], 0.0, 0.0  # the chances that each wins
    for own in range(2):
        seat, theirs = layout.seats[layout.contenders[terminal, own] >> 1], values.held[terminal, 1 - own]
        split, listed = payoffs[2, seat], values.listed[: _list_hands(theirs, values.listed)]
        gain, loss = splat(payoffs[own, seat] - split), splat(payoffs[1 - own, seat] - split)
        deals = wins = losses = splat(0)
        for at in range(0, WIDTH, LANES):
            apart = win = lose = splat(0)
            for hand in listed:
                weight = splat(theirs[hand])
                apart = apart + weight * load(tables.apart[hand], at)
                win = win + weight * load(tables.win[hand], at)
                lose = lose + weight * load(tables.lose[hand], at)
            store(values.payoff[terminal, own], at, splat(split) + (gain * win + loss * lose) / apart)
            held = load(values.held[terminal, own], at)
            deals, wins, losses = deals + held * apart, wins + held * win, losses + held * lose
        first, second = total(losses) / total(deals), total(wins) / total(deals)
    for seat in range(payoffs.shape[1]):
        tie = (1 - first - second) * payoffs[2, seat]
        values.mean[terminal, seat] = first * payoffs[0, seat] + second * payoffs[1, seat] + tie


@inner
def _list_hands(weights: Singles, listed: Ints) -> int:
    """List those with a weight, which in most ranges are few, and count them."""
    count = 0
    for hand in range(HANDS):
        listed[count] = hand
        count += weights[hand] > 0
    return count


@inner
def _normalise(weights: Singles) -> float:
    sums = splat(0)
    for at in range(0, WIDTH, LANES):
        sums = sums + load(weights, at)
    whole = total(sums)
    for at in range(0, WIDTH, LANES):
        store(weights, at, load(weights, at) * splat(1 / whole))
    return whole
