"""How large a game is, found without taking its storage."""

from typing import NamedTuple

from tankfold.solve.postflop.layout import estimate_bytes
from tankfold.solve.postflop.lines import Lines
from tankfold.solve.postflop.locks import distinctions, node_locks
from tankfold.solve.postflop.runouts import Runouts
from tankfold.solve.postflop.spec import Spec
from tankfold.solve.postflop.tree import Tree


class Estimate(NamedTuple):
    decision_nodes: list[int]
    combos: list[int]  # by player
    memory: dict[int, int]  # bytes, by the bits of storage


def estimate(spec: Spec) -> Estimate:
    tree = Tree(spec)
    locks = node_locks(Lines(spec, tree.streets()))
    runouts = Runouts(spec, *distinctions(locks))
    memory = {bits: estimate_bytes(tree, runouts, locks, bits) for bits in (32, 16)}
    return Estimate(tree.decision_nodes, [len(combos) for combos in runouts.combos], memory)
