"""The search for a push/fold equilibrium: predictive regret matching+ (Farina, Kroer and Sandholm, 2021)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.base.interrupts import checkpoint
from tankfold.base.jit import Floats, Singles, inner, kernel
from tankfold.base.vector import LANES, if_above, larger, load, splat, store
from tankfold.solve.pushfold_threeway import play_three_way
from tankfold.solve.pushfold_tree import FOLD, NO_STEP, PUSH, ROOT, Layout, Tree
from tankfold.solve.pushfold_values import (
    HANDS,
    WIDTH,
    Matchups,
    Values,
    follow,
    matchups,
    new_values,
    padded,
    price,
    rows,
)

MAX_ITERATIONS = 4000

_FIRST_ROUND = 12
_GROWTH = 2
_ROUNDING = 0.01

# Three-way payoffs cost several iterations, so at first only the assessment after a round renews them. Stale
# ones make the search cycle where such pots are common, as behind a blind that is all-in from posting.
_RENEWAL = 4  # iterations between renewals, once those pots prove common or the search slow
_COMMON = 0.1  # of the hands
_SLOW = 192  # iterations


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    """Strategies for all nodes, and what they are worth."""

    strategy: Floats  # by node and hand: the chance to push
    fold_ev: Floats
    push_ev: Floats
    reach: Floats  # by node
    regret: Floats  # by node: what a best response gains once there
    ev: Floats  # by seat
    gap: float  # the most that one seat gains by a best response at all its free nodes
    iterations: int


class _Learner(NamedTuple):
    free: NDArray[np.bool_]
    strategy: Singles
    regrets: Singles  # by step and hand
    average: Singles


def search(tree: Tree, fixed: dict[int, Floats], target: float) -> Profile:
    """Iterate until the gap is at most `target`. `fixed` gives the strategies of nodes that have no say."""
    layout, tables, values = tree.layout, matchups(), new_values(tree.layout)
    start_with, free = np.full((len(tree.nodes), HANDS), 0.3), np.ones(len(tree.nodes), bool)
    for node, hands in fixed.items():
        start_with[node], free[node] = hands, False
    learner = _Learner(free, padded(start_with), rows(len(values.ev)), padded(start_with))
    best = _assess(tree, learner.strategy, free, values, 0)
    done = 0
    while done < MAX_ITERATIONS and (done == 0 or best.gap > target):
        until = min(MAX_ITERATIONS, max(_FIRST_ROUND, int(done * _GROWTH)))
        stride = _RENEWAL if done >= _SLOW or (done and _three_way_share(layout, values) > _COMMON) else until
        for start in range(done, until, stride):
            checkpoint(start)
            if start > done:
                play_three_way(layout, values)
            _iterate(layout, tables, learner, values, start, min(until, start + stride))
        done = until
        average = learner.average
        rounded = np.where(
            free[:, None] & (abs(average - average.round()) < _ROUNDING), average.round(), average
        )
        profile = _assess(tree, rounded, free, values, done)
        if profile.gap < best.gap or not best.iterations:
            best = profile
    return best


def _three_way_share(layout: Layout, values: Values) -> float:
    return float(values.reach[layout.ends[layout.contenders[:, 2] != NO_STEP]].sum())


def _assess(
    tree: Tree, strategy: Singles, free: NDArray[np.bool_], values: Values, iterations: int
) -> Profile:
    layout = tree.layout
    follow(layout, matchups(), strategy, values)
    play_three_way(layout, values)
    price(layout, matchups(), values)
    pushes, ev = strategy[:, :HANDS].astype(np.float64), values.ev[:, :HANDS]
    fold_ev, push_ev = (ev[action::2] + tree.baseline[layout.seats, None] for action in (FOLD, PUSH))
    edge = push_ev - fold_ev
    dealt = (np.where(layout.parents[:, None] == ROOT, 1, values.seen[layout.parents]) * matchups().prior)[
        :, :HANDS
    ]
    regret = free * (dealt * (np.maximum(edge, 0) - pushes * edge)).sum(1) / dealt.sum(1)
    reach = np.where(layout.parents == ROOT, 1, values.reach[layout.parents])
    endings = values.reach[layout.ends]
    return Profile(
        strategy=pushes,
        fold_ev=fold_ev,
        push_ev=push_ev,
        reach=reach,
        regret=regret,
        ev=tree.baseline + endings @ values.mean / endings.sum(),
        gap=float(np.bincount(layout.seats, reach * regret).max()),
        iterations=iterations,
    )


@kernel
def _iterate(
    layout: Layout, tables: Matchups, learner: _Learner, values: Values, done: int, until: int
) -> None:
    for iteration in range(done, until):
        follow(layout, tables, learner.strategy, values)
        price(layout, tables, values)
        for node in range(len(learner.free)):
            if learner.free[node]:
                # The average weighs an iteration by its number cubed.
                _learn(learner, values.ev, node, 4 / (iteration + 4))


@inner
def _learn(learner: _Learner, ev: Singles, node: int, novelty: float) -> None:
    folds, pushes, zero = learner.regrets[2 * node + FOLD], learner.regrets[2 * node + PUSH], splat(0)
    for at in range(0, WIDTH, LANES):
        strategy, average = load(learner.strategy[node], at), load(learner.average[node], at)
        edge = load(ev[2 * node + PUSH], at) - load(ev[2 * node + FOLD], at)
        for_fold = zero - strategy * edge
        store(folds, at, larger(load(folds, at) + for_fold, zero))
        store(pushes, at, larger(load(pushes, at) + for_fold + edge, zero))
        fold, push = (
            larger(load(folds, at) + for_fold, zero),
            larger(load(pushes, at) + for_fold + edge, zero),
        )
        strategy = if_above(push + fold, zero, push / (push + fold), strategy)
        store(learner.strategy[node], at, strategy)
        store(learner.average[node], at, average + splat(novelty) * (strategy - average))
