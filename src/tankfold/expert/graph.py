"""A strategy as one graph of conditions. A fact is the OR of its rules, which is the chainer's index."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tankfold.expert.conclusions import Conclusion
from tankfold.expert.quantities import Quantity
from tankfold.expert.source import Line

Kind = Literal["test", "hands", "not", "all", "any", "fact", "rule", "unknown"]


class Test(NamedTuple):
    """Whether a quantity, less `other`, lies from `low` to `high`; or if `outside`, does not."""

    quantity: Quantity
    low: float
    high: float
    outside: bool = False
    other: Quantity | None = None


@dataclass(slots=True)
class Node:
    kind: Kind
    text: str
    children: list[int] = field(default_factory=list)
    line: Line | None = None  # of a rule; of a fact's first rule; of an unknown name's first use
    test: Test | None = None
    hands: int = 0  # a bit for each of the 1,326 combinations


class Graph:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.actions: dict[int, Conclusion] = {}  # the rules that conclude an action, in the file's order
        self.facts: dict[str, int] = {}  # those that the rules define, by key
        self.rules = 0  # without the entries of a scheme
        self._known: dict[Hashable, int] = {}

    def add(self, node: Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def shared(self, node: Node) -> int:
        """Equal conditions are one node, so that each is worked out once for a spot."""
        identity = node.kind, node.text.casefold(), tuple(node.children), node.test, node.hands
        if identity not in self._known:
            self._known[identity] = self.add(node)
        return self._known[identity]

    def components(self) -> list[list[int]]:
        """The strongly connected components, each after those that it needs (Tarjan's, with no recursion)."""
        done = len(self.nodes) + 1
        order, lowest = [0] * len(self.nodes), [0] * len(self.nodes)
        found: list[list[int]] = []
        waiting: list[int] = []
        for root in range(len(self.nodes)):
            path = [] if order[root] else [(root, iter(self.nodes[root].children))]
            while path:
                node, children = path[-1]
                if not order[node]:
                    waiting.append(node)
                    order[node] = lowest[node] = len(waiting)
                for child in children:
                    if not order[child]:
                        path.append((child, iter(self.nodes[child].children)))
                        break
                    lowest[node] = min(lowest[node], lowest[child])
                else:
                    path.pop()
                    if lowest[node] == order[node]:
                        found.append(waiting[order[node] - 1 :])
                        del waiting[order[node] - 1 :]
                        for member in found[-1]:
                            lowest[member] = done
                    elif path:
                        lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[node])
        return found

    def names_in(self, members: Iterable[int]) -> list[str]:
        return [self.nodes[member].text for member in members if self.nodes[member].kind == "fact"]
