"""The compiled passes over a tree: regrets, strategies, values and best responses."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.base.jit import Floats, inner, kernel, unsigned
from tankfold.cfr.tree import Arrays, Indices, Tree


class Tables(NamedTuple):
    regrets: Floats  # by slot
    sums: Floats  # of the strategies played, for the average
    current: Floats  # a strategy
    values: Floats  # by node and end; like the rest, only room to work in
    others: Floats  # how likely the others and chance are to play to it
    own: Floats
    luck: Floats  # chance's part of that, where no nodes merge; or else empty


class Rule(NamedTuple):
    """After iteration t, a positive regret keeps t**a / (t**a + 1) of itself, and a negative one likewise."""

    positive: float = np.inf
    negative: float = np.inf
    average: float = 0.0  # iteration t weighs t to this power
    alternates: bool = True
    weighs_reach: bool = True


@inner
def signed(index: np.uint32) -> int:
    """In a kernel, `int` leaves it unsigned, and a sum of both kinds may be a float."""
    return np.int64(index)  # type: ignore[return-value]


def new_tables(tree: Tree) -> Tables:
    regrets = np.zeros(tree.slots)
    values, others, own = np.zeros((3, tree.size))
    return Tables(regrets, np.zeros(tree.slots), strategy_of(tree, regrets), values, others, own, _luck(tree))


def _luck(tree: Tree) -> Floats:
    """CFR+ blows rounding up to some percent. With chance multiplied in last, it rounds as OpenSpiel does."""
    luck = np.ones(0 if tree.merges else tree.size)
    if len(luck):
        _spread(tree.arrays, np.concatenate([np.ones(tree.slots), tree.chances]), luck)
    return luck


@kernel
def _spread(tree: Arrays, chances: Floats, reach: Floats) -> None:
    for node in range(len(tree.owner) - 1, -1, -1):
        first = signed(tree.first[node])
        for step in range(signed(tree.first[node + 1]) - first):
            reach[tree.child[first + step]] = reach[node] * chances[signed(tree.slot[node]) + step]


def strategy_of(tree: Tree, weights: Floats) -> Floats:
    """In proportion to the positive weights of each set, or else even."""
    strategy = np.empty(tree.slots + len(tree.chances))
    strategy[tree.slots :] = tree.chances
    _normalise(tree.arrays.set_first, weights, strategy)
    return strategy


@inner
def match_regrets(weights: Floats, start: int, end: int, strategy: Floats, to: int) -> None:
    total = 0.0
    for slot in range(start, end):
        total += max(weights[unsigned(slot)], 0.0)
    for at in range(end - start):
        share = max(weights[unsigned(start + at)], 0.0) / total if total > 0 else 1 / (end - start)
        strategy[unsigned(to + at)] = abs(share)  # not -0.0, which would be printed with its sign


@kernel
def _normalise(set_first: Indices, weights: Floats, strategy: Floats) -> None:
    for number in range(len(set_first) - 1):
        start = signed(set_first[number])
        match_regrets(weights, start, signed(set_first[number + 1]), strategy, start)


@kernel
def iterate(tree: Arrays, tables: Tables, rule: Rule, done: int, count: int) -> None:
    players = len(tree.payoffs)
    for turn in range(done + 1, done + count + 1):
        keep, keep_negative = 1 - 1 / (turn**rule.positive + 1), 1 - 1 / (turn**rule.negative + 1)
        if np.isinf(rule.positive):  # 1 to any power is 1
            keep, keep_negative = 1.0, 1.0 if rule.negative > 0 else 0.0
        for player in range(players):
            if rule.weighs_reach:
                _descend(tree, tables, player, turn**rule.average)
            _ascend(tree, tables, player, rule.weighs_reach)
            if rule.alternates or player == players - 1:
                _renew(tree, tables, player if rule.alternates else -1, keep, keep_negative)


@inner
def _descend(tree: Arrays, tables: Tables, player: int, weight: float) -> None:
    current, others, own, nodes = tables.current, tables.others, tables.own, len(tree.owner)
    others[:], own[:] = 0.0, 0.0
    others[nodes - 1] = own[nodes - 1] = 1.0
    for node in range(nodes - 1, -1, -1):
        at = unsigned(node)
        theirs, mine, first, slot = others[at], own[at], signed(tree.first[at]), signed(tree.slot[at])
        is_own = tree.owner[at] == player
        is_apart = is_own or (tree.owner[at] < 0 and len(tables.luck) > 0)
        for step in range(signed(tree.first[unsigned(node + 1)]) - first):
            child, chance = tree.child[unsigned(first + step)], current[unsigned(slot + step)]
            if is_own:
                tables.sums[unsigned(slot + step)] += weight * mine * chance
            if child < nodes:
                others[child] += theirs if is_apart else theirs * chance
                # The likeliest way to a merged position. A sum over the ways would grow with their number,
                # and let the first, even strategies outweigh all the later ones.
                own[child] = max(own[child], mine * chance if is_own else mine)


@inner
def _ascend(tree: Arrays, tables: Tables, player: int, weighs_reach: bool) -> None:
    values = tables.values
    _set_ends(tree, player, values)
    for node in range(len(tree.owner)):
        at = unsigned(node)
        first, slot = signed(tree.first[at]), signed(tree.slot[at])
        width = signed(tree.first[unsigned(node + 1)]) - first
        value = 0.0
        for step in range(width):
            value += tables.current[unsigned(slot + step)] * values[tree.child[unsigned(first + step)]]
        values[at] = value
        if tree.owner[at] == player:
            reach = tables.others[at] * (tables.luck[at] if len(tables.luck) else 1.0)
            reach = reach if weighs_reach else 1.0
            for step in range(width):
                gain = values[tree.child[unsigned(first + step)]] - value
                tables.regrets[unsigned(slot + step)] += reach * gain


@inner
def _renew(tree: Arrays, tables: Tables, player: int, keep: float, keep_negative: float) -> None:
    regrets = tables.regrets
    for number in range(len(tree.set_owner)):
        if player < 0 or tree.set_owner[number] == player:
            start, end = signed(tree.set_first[number]), signed(tree.set_first[number + 1])
            for slot in range(start, end):
                regrets[unsigned(slot)] *= keep if regrets[unsigned(slot)] > 0 else keep_negative
            match_regrets(regrets, start, end, tables.current, start)


@inner
def _set_ends(tree: Arrays, player: int, values: Floats) -> None:
    for end in range(tree.payoffs.shape[1]):
        values[len(tree.owner) + end] = tree.payoffs[player, end]


def values_of(tree: Tree, strategy: Floats, player: int, *, choosing: bool = False) -> Floats:
    """The player's value at each node. `choosing` takes the best move at their own, as if seeing all."""
    values = np.empty(tree.size)
    _back_up(tree.arrays, strategy, player, choosing, values)
    return values


@kernel
def _back_up(tree: Arrays, strategy: Floats, player: int, choosing: bool, values: Floats) -> None:
    _set_ends(tree, player, values)
    for node in range(len(tree.owner)):
        mean, best, first = 0.0, -np.inf, signed(tree.first[node])
        for step in range(signed(tree.first[node + 1]) - first):
            value = values[tree.child[first + step]]
            mean, best = mean + strategy[signed(tree.slot[node]) + step] * value, max(best, value)
        values[node] = best if choosing and tree.owner[node] == player else mean


def best_response(tree: Tree, strategy: Floats, player: int) -> float:
    """The most that the player can get against the others' strategies."""
    if tree.merges:
        return float(values_of(tree, strategy, player, choosing=True)[len(tree.arrays.owner) - 1])
    worth = np.zeros(tree.slots + 1)
    _respond(tree.arrays, strategy, player, np.ones(tree.size), np.full(tree.size, -1, np.int32), worth)
    return float(worth[-1])


@kernel
def _respond(
    tree: Arrays, strategy: Floats, player: int, reach: Floats, last: NDArray[np.int32], worth: Floats
) -> None:
    """Each end counts for the player's last choice before it, and each set's best for the one before."""
    nodes = len(tree.owner)
    for node in range(nodes - 1, -1, -1):
        first, is_own = signed(tree.first[node]), tree.owner[node] == player
        for step in range(signed(tree.first[node + 1]) - first):
            child, slot = signed(tree.child[first + step]), signed(tree.slot[node]) + step
            reach[child] = reach[node] * (1.0 if is_own else strategy[slot])
            last[child] = slot if is_own else last[node]
            if child >= nodes:
                worth[last[child]] += reach[child] * tree.payoffs[player, child - nodes]
    for number in range(len(tree.set_owner) - 1, -1, -1):
        if tree.set_owner[number] == player:
            best = -np.inf
            for slot in range(signed(tree.set_first[number]), signed(tree.set_first[number + 1])):
                best = max(best, worth[slot])
            worth[tree.set_parent[number]] += best
