"""The methods that train on every position of the board."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tankfold.cfr import passes
from tankfold.cfr.exploring import proportions
from tankfold.cfr.passes import Rule
from tankfold.cfr.tictactoe.judging import Minimax
from tankfold.cfr.tree import Tree

Strategy = NDArray[np.float64]

_MOST_ITERATIONS = 10_000


def iterative(tree: Tree, iterations: int, *, weighs_reach: bool = False) -> Strategy:
    """Experiment 1: plain regret matching for both players at once. The result is the current strategy."""
    tables = passes.new_tables(tree)
    for done in range(iterations):
        passes.iterate(tree.arrays, tables, Rule(alternates=False, weighs_reach=weighs_reach), done, 1)
    return tables.current


def until_perfect(tree: Tree, minimax: Minimax) -> tuple[Strategy, int]:
    """Experiment 1 with CFR+'s floor under the regrets, until no move is wrong; and its iterations."""
    tables, rule = passes.new_tables(tree), Rule(negative=-np.inf, weighs_reach=False)
    for done in range(_MOST_ITERATIONS):
        if not minimax.errors(tables.current):
            return tables.current, done
        passes.iterate(tree.arrays, tables, rule, done, 1)
    raise AssertionError("regret matching without reach weights settles from the last move back")


def recursive(tree: Tree, iterations: int) -> Strategy:
    """The paper's baseline, in plain Python: down every order of moves, with both players' reach."""
    arrays = tree.arrays
    children = [arrays.child[start:end].tolist() for start, end in pairwise(arrays.first)]
    owners, ends = arrays.owner.tolist(), arrays.payoffs[0].tolist()
    regrets = [[0.0] * len(own) for own in children]

    def visit(node: int, own: float, other: float) -> float:
        """The value for X. `own` is the reach of the player to move."""
        if node >= len(owners):
            return float(ends[node - len(owners)])
        if not (own or other):
            return 0.0
        mix, sign = strategy[node], 1 - 2 * owners[node]
        values = [
            visit(child, other, own * chance) for child, chance in zip(children[node], mix, strict=True)
        ]
        value = sum(chance * after for chance, after in zip(mix, values, strict=True))
        for at, after in enumerate(values):
            regrets[node][at] += other * sign * (after - value)
        return value

    for _ in range(iterations):
        strategy = list(map(proportions, regrets))
        visit(len(owners) - 1, 1.0, 1.0)
    return np.concatenate(list(map(proportions, regrets)))
