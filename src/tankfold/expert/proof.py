"""The reasons for a decision, as a tree that is written out line by line."""

from collections.abc import Iterator
from typing import NamedTuple

from tankfold.expert.chaining import Inquiry
from tankfold.expert.graph import Graph, Node
from tankfold.expert.source import Line
from tankfold.game.spot import Spot

_DEEPEST_INDENT = 20
_RULES_WEIGHED = 200  # of a fact that fails, to find its closest


class Step(NamedTuple):
    """A line of the tree. Those that follow it at a greater depth are its reasons."""

    depth: int
    text: str
    holds: bool
    note: str = ""
    line: Line | None = None

    @property
    def place(self) -> str:
        return self.line.place if self.line else ""

    @property
    def statement(self) -> str:
        note = "; ".join(filter(None, [self.note, self.place]))
        return f"{self.text} ({note})" if note else self.text

    def document(self) -> dict[str, object]:
        place = {"file": self.line and self.line.file, "line": self.line and self.line.number}
        return {"depth": self.depth, "text": self.text, "holds": self.holds, "note": self.note} | place

    def __str__(self) -> str:
        return f"{'  ' * min(self.depth, _DEEPEST_INDENT)}{'' if self.holds else 'fails: '}{self.statement}"


def steps(graph: Graph, inquiry: Inquiry, spot: Spot, rule: int) -> Iterator[Step]:
    """All the conditions of a rule that holds, or those that fail of one that does not."""
    waiting, shown = [(rule, 0)], set()
    while waiting:
        at, depth = waiting.pop()
        node, holds = graph.nodes[at], inquiry.holds(at)
        if node.kind == "fact":
            if at in shown:
                yield Step(depth, node.text, holds, "as above")
                continue
            shown.add(at)
            at = inquiry.proved_by(at) if holds else _closest(graph, inquiry, node)
            node = graph.nodes[at]
        yield Step(
            depth, node.text, holds, _note(node, inquiry, spot), node.line if node.kind == "rule" else None
        )
        waiting += [(child, depth + 1) for child in reversed(_reasons(at, node, holds, inquiry))]


def _reasons(at: int, node: Node, holds: bool, inquiry: Inquiry) -> list[int]:
    if node.kind == "any" and holds:
        return [inquiry.proved_by(at)]
    if holds or node.kind == "not":
        return node.children
    return [child for child in node.children if not inquiry.holds(child)]


def _closest(graph: Graph, inquiry: Inquiry, fact: Node) -> int:
    def misses(rule: int) -> int:
        return sum(not inquiry.holds(child) for child in graph.nodes[rule].children)

    return min(fact.children[:_RULES_WEIGHED], key=misses)


def _note(node: Node, inquiry: Inquiry, spot: Spot) -> str:
    if node.test:
        compared = filter(None, (node.test.quantity, node.test.other))
        return ", ".join(f"{q.names[0]}: {q.show(inquiry.value(q))}" for q in compared)
    return {"hands": f"you hold {spot.hole.name}", "unknown": "no such fact"}.get(node.kind, "")
