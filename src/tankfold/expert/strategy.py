"""A strategy that has been read, and its decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from operator import and_
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tankfold.base.errors import quote
from tankfold.expert.chaining import FALSE, Inquiry, Network
from tankfold.expert.graph import Graph
from tankfold.expert.parsing import parse
from tankfold.expert.proof import Step, steps
from tankfold.expert.source import USUAL, Line, read_source
from tankfold.game.action import Action
from tankfold.game.spot import Spot

CLOSEST = 3
_NAMES_SHOWN = 6


class Strategy:
    """Of the rules that conclude an action, the first in the file that can be proved decides."""

    def __init__(self, lines: Sequence[Line], name: str) -> None:
        self.name, self.graph = name, parse(lines)
        cycles = [members for members in self.graph.components() if len(members) > 1]
        for members in cycles:
            line, problem, is_paradox = describe_cycle(self.graph, members)
            if is_paradox:
                raise line.error(problem)
        self._network = Network(self.graph, cycles)
        self._actions = list(self.graph.actions)

    @cached_property
    def warning(self) -> str:
        """Of slips that make rules fail in silence. Empty if there are none."""
        return " ".join(filter(None, [self._unknown_names(), self._clashing_ranges()]))

    def _clashing_ranges(self) -> str:
        nodes = self.graph.nodes
        for rule in nodes:
            ranges = [nodes[at].hands for at in rule.children if nodes[at].kind == "hands"]
            if rule.line and ranges and not reduce(and_, ranges):
                return (
                    f"{rule.line.place}: no hand is in all of these ranges, so the rule never fires. "
                    "A comma means AND; for any of them, write [22+, A2s+]."
                )
        return ""

    def _unknown_names(self) -> str:
        unknown = [node for node in self.graph.nodes if node.kind == "unknown" and node.line]
        if not (unknown and unknown[0].line):
            return ""
        more = f", as do {len(unknown) - 1:,} more" if unknown[1:] else ""
        return (
            f"{unknown[0].line.place}: {quote(unknown[0].text)} is not a known fact and counts as "
            f"false{more}. Run tankfold rules check."
        )

    def decide(self, spot: Spot) -> "Verdict":
        inquiry, goal = Inquiry(self._network, spot), self._network.goal
        rule = inquiry.proved_by(goal) if inquiry.holds(goal) else None
        action = spot.check_or_fold() if rule is None else self.graph.actions[rule].action(spot)
        return Verdict(action, rule, self, spot, inquiry)

    def closest(self, inquiry: Inquiry, before: int | None) -> list[int]:
        """The rules to put chips in that fail by the fewest conditions, of those before this one."""
        network = self._network
        inquiry.holds(network.everything)
        failed = np.concatenate([[0], np.cumsum(self._weights * (inquiry.truth[network.needs] == FALSE))])
        misses = np.diff(failed[network.need_starts]) + self._handicaps
        misses = misses[: len(misses) if before is None else np.searchsorted(self._actions, before)]
        best = np.argpartition(misses, CLOSEST)[:CLOSEST] if len(misses) > CLOSEST else range(len(misses))
        near = [at for at in sorted(best, key=lambda at: (misses[at], at)) if misses[at] < np.inf]
        return [self._actions[at] for at in near if misses[at] < misses[near[0]] + 1]

    @cached_property
    def _weights(self) -> NDArray[np.int64]:
        """A rule that suits the situation but not the hand is closer than one for another situation."""
        nodes = self.graph.nodes
        return np.array([2 if nodes[at].kind == "hands" else 3 for at in self._network.needs.tolist()], int)

    @cached_property
    def _handicaps(self) -> NDArray[np.float64]:
        """Among equals, the rule with more conditions has more that hold; then the earlier is first."""
        is_passive = [kind in ("fold", "check", "abstain") for kind, _ in self.graph.actions.values()]
        sizes = np.diff(self._network.need_starts)
        return np.where(is_passive, np.inf, 0.5 / (1 + sizes) + 1e-12 * np.arange(len(sizes)))


@dataclass(frozen=True, slots=True)
class Verdict:
    action: Action | None  # None where a rule abstains
    rule: int | None  # None where no rule holds, and the player folds or checks
    _strategy: Strategy = field(repr=False)
    _spot: Spot = field(repr=False)
    _inquiry: Inquiry = field(repr=False)

    def proof(self) -> Iterator[Step]:
        if self.rule is not None:
            yield from steps(self._strategy.graph, self._inquiry, self._spot, self.rule)

    def near_misses(self) -> list[Iterator[Step]]:
        """For a fold or check: the rules that came closest, each with the conditions that failed."""
        if self.action is None or self.action.to:
            return []
        rules = self._strategy.closest(self._inquiry, self.rule)
        return [steps(self._strategy.graph, self._inquiry, self._spot, rule) for rule in rules]


def load_strategy(name: str | Path | None = None) -> Strategy:
    """From a file, or by the name of a shipped one."""
    return _usual() if name is None else Strategy(read_source(name), Path(name).name)


@cache
def _usual() -> Strategy:
    return Strategy(read_source(USUAL), USUAL)


def describe_cycle(graph: Graph, members: list[int]) -> tuple[Line, str, bool]:
    """Where a cycle starts, the problem in words, and whether a NOT in it leaves it without a meaning."""
    names = graph.names_in(members)
    shown = ", ".join(map(quote, names[:_NAMES_SHOWN]))
    shown += f" and {len(names) - _NAMES_SHOWN:,} more" * (len(names) > _NAMES_SHOWN)
    is_paradox = any(graph.nodes[member].kind == "not" for member in members)
    line = next(node.line for at in sorted(members) if (node := graph.nodes[at]).kind == "rule" and node.line)
    problem = f"a cycle: {shown} {'need each other' if names[1:] else 'needs itself'}"
    return line, problem + (" through a NOT, which has no answer" if is_paradox else ""), is_paradox
