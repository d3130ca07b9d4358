"""Solutions, their nodes and estimates as JSON values, for the command line and the web app alike."""

from typing import Any

from tankfold.cards.ranges import Range
from tankfold.solve.postflop.estimate import Estimate
from tankfold.solve.postflop.node import SolvedNode
from tankfold.solve.postflop.solution import Solution
from tankfold.solve.postflop.spec import IP, OOP


def solution_report(solution: Solution) -> dict[str, Any]:
    return {
        "ev": solution.ev,
        "exploitability": solution.exploitability,
        "iterations": solution.iterations,
        "decision_nodes": solution.decision_nodes,
        "memory_mb": solution.nbytes / 1e6,
    }


def estimate_report(size: Estimate, free: int) -> dict[str, Any]:
    memory = {"memory_mb": size.memory[32], "memory_mb_16_bit": size.memory[16], "free_mb": free}
    counts = {"decision_nodes": size.decision_nodes, "combos": size.combos}
    return counts | {name: count / 1e6 for name, count in memory.items()}


def node_report(node: SolvedNode, listed: Range) -> dict[str, Any]:
    """With every class of hands, and the combinations of `listed`."""
    fields = ("line", "pot", "stacks", "to_call", "player", "actions", "reach", "warning")
    players = [
        node.total(player)._asdict()
        | {"classes": {name: row._asdict() for name, row in node.classes(player).items()}}
        | {"hands": {name: row._asdict() for name, row in node.hands(player).items() if name in listed}}
        for player in (OOP, IP)
    ]
    return {name: getattr(node, name) for name in fields} | {"board": str(node.board), "players": players}
