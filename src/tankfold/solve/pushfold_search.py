"""The search for a push/fold equilibrium: predictive regret matching+ (Farina, Kroer and Sandholm, 2021)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.base.interrupts import checkpoint
from tankfold.base.jit import Floats, Singles, fast_kernel
from tankfold.solve.pushfold_threeway import play_three_way
from tankfold.solve.pushfold_tree import FOLD, NO_STEP, PUSH, ROOT, Layout, Tree
from tankfold.solve.pushfold_values import HANDS, Matchups, Values, follow, matchups, new_values, price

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
    strategy = np.full((len(tree.nodes), HANDS), 0.3, np.float32)
    free = np.ones(len(strategy), bool)
    for node, hands in fixed.items():
        strategy[node], free[node] = hands, False
    learner = _Learner(free, strategy, np.zeros_like(values.ev), strategy.copy())
    best = _assess(tree, strategy, free, values, 0)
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
    pushes = strategy.astype(np.float64)
    fold_ev, push_ev = (values.ev[action::2] + tree.baseline[layout.seats, None] for action in (FOLD, PUSH))
    edge = push_ev - fold_ev
    regret = free * (values.dealt * (np.maximum(edge, 0) - pushes * edge)).sum(1)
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


@fast_kernel
def _iterate(
    layout: Layout, tables: Matchups, learner: _Learner, values: Values, done: int, until: int
) -> None:
    zero = np.float32(0)
    for iteration in range(done, until):
        follow(layout, tables, learner.strategy, values)
        price(layout, tables, values)
        novelty = np.float32(4 / (iteration + 4))  # the average weighs an iteration by its number cubed
        for node in range(len(learner.free)):
            if not learner.free[node]:
                continue
            folds, pushes = learner.regrets[2 * node + FOLD], learner.regrets[2 * node + PUSH]
            strategy, average = learner.strategy[node], learner.average[node]
            for hand in range(HANDS):
                edge = values.ev[2 * node + PUSH, hand] - values.ev[2 * node + FOLD, hand]
                for_fold = -strategy[hand] * edge
                folds[hand] = max(zero, folds[hand] + for_fold)
                pushes[hand] = max(zero, pushes[hand] + for_fold + edge)
                fold, push = max(zero, folds[hand] + for_fold), max(zero, pushes[hand] + for_fold + edge)
                strategy[hand] = push / (push + fold) if push + fold > 0 else strategy[hand]
                average[hand] += novelty * (strategy[hand] - average[hand])
