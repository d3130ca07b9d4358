"""External-sampling Monte Carlo CFR over a tree's arrays (Lanctot and others, 2009), with a stack of its own.

A player tries all their own actions, and the others and chance draw one. Pruning follows Pluribus (Brown and
Sandholm, 2019): in most iterations, an action whose regret is far below zero is not tried.
"""

import numpy as np

from tankfold.base.errors import InputError
from tankfold.base.jit import Floats, Ints, inner, kernel, unsigned
from tankfold.base.splitmix import advance, block_state
from tankfold.cfr.passes import Tables, match_regrets, signed
from tankfold.cfr.tree import Arrays, Tree

PRUNE_BELOW = -400  # times the range of the payoffs; nearer to 0, the noise of sampling prunes good actions
FULL_EVERY = 20  # iterations, one of which prunes nothing
MAX_ITERATION_MOVES = 1_000_000  # where nothing else bounds them


def sample(tree: Tree, tables: Tables, seed: int, done: int, count: int, *, prunes: bool) -> None:
    """Each iteration has a seed of its own, so that stopping and going on changes nothing."""
    floor = PRUNE_BELOW * float(np.ptp(tree.arrays.payoffs)) if prunes else -np.inf
    widest = int(np.diff(tree.arrays.first).max())
    mix, gains = np.empty((2, min(len(tree.arrays.child), tree.depth * widest) + widest))
    stack = np.empty((tree.depth + 1, 3), np.int64)
    most = MAX_ITERATION_MOVES if tree.merges else len(tree.arrays.child)
    if not _iterate(tree.arrays, tables, block_state(seed, 0), done, count, floor, most, stack, mix, gains):
        raise InputError(
            f"sampling tries every order of a player's own moves, and that is over {most:,} moves in one "
            "iteration; cfr+ visits each position once"
        )


@kernel
def _iterate(
    tree: Arrays,
    tables: Tables,
    seed: np.uint64,
    done: int,
    count: int,
    floor: float,
    most: int,
    stack: Ints,
    mix: Floats,
    gains: Floats,
) -> bool:
    """False if a player had more than `most` moves to try."""
    for turn in range(done + 1, done + count + 1):
        state = advance(seed ^ advance(np.uint64(turn))[1])[1]
        for player in range(len(tree.payoffs)):
            least = floor if turn % FULL_EVERY else -np.inf
            state, is_done = _traverse(tree, tables, player, state, least, most, stack, mix, gains)
            if not is_done:
                return False
    return True


@inner
def _traverse(
    tree: Arrays,
    tables: Tables,
    player: int,
    state: np.uint64,
    floor: float,
    most: int,
    stack: Ints,
    mix: Floats,
    gains: Floats,
) -> tuple[np.uint64, bool]:
    """The stack has the player's open nodes: which, the action being tried, and its place in `mix`."""
    nodes, regrets = len(tree.owner), tables.regrets
    averaged = (player + 1) % len(tree.payoffs)
    node, depth, used = nodes - 1, -1, 0
    for _ in range(most + 1):
        while node < nodes:
            owner, first, slot = tree.owner[unsigned(node)], signed(tree.first[node]), signed(tree.slot[node])
            width = signed(tree.first[node + 1]) - first
            if owner >= 0:
                match_regrets(regrets, slot, slot + width, mix, used)
            if owner == averaged:
                for step in range(width):
                    tables.sums[unsigned(slot + step)] += mix[unsigned(used + step)]
            if owner == player:
                depth += 1
                stack[depth, 0], stack[depth, 1], stack[depth, 2] = node, -1, used
                used += width
                break
            state, bits = advance(state)
            step = _draw(mix, used, width, bits) if owner >= 0 else _draw(tables.current, slot, width, bits)
            node = signed(tree.child[unsigned(first + step)])
        value = tree.payoffs[player, node - nodes] if node >= nodes else 0.0
        while depth >= 0:
            node, step, base = stack[depth, 0], stack[depth, 1], stack[depth, 2]
            first, slot = signed(tree.first[node]), signed(tree.slot[node])
            width = signed(tree.first[node + 1]) - first
            if step >= 0:
                gains[base + step] = value
            step += 1
            while step < width and regrets[slot + step] < floor and not mix[base + step]:
                gains[base + step] = np.nan
                step += 1
            if step < width:
                stack[depth, 1], node = step, signed(tree.child[first + step])
                break
            value = _learn(regrets, slot, width, mix, gains, base)
            depth, used = depth - 1, base
        if depth < 0:
            return state, True
    return state, False


@inner
def _draw(chances: Floats, start: int, count: int, bits: np.uint64) -> int:
    left, last = np.float64(bits >> np.uint64(11)) / 2.0**53, 0
    for step in range(count):
        chance = chances[unsigned(start + step)]
        if chance > 0:
            left, last = left - chance, step
            if left < 0:
                break
    return last


@inner
def _learn(regrets: Floats, slot: int, width: int, mix: Floats, gains: Floats, base: int) -> float:
    value = 0.0
    for at in range(base, base + width):
        if mix[unsigned(at)]:
            value += mix[unsigned(at)] * gains[unsigned(at)]
    for step in range(width):
        if not np.isnan(gains[unsigned(base + step)]):
            regrets[unsigned(slot + step)] += gains[unsigned(base + step)] - value
    return value
