"""Faults in a strategy that loads: unknown facts, cycles, and rules that can never fire."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, reduce
from operator import or_
from typing import Literal, NamedTuple

from tankfold.base.errors import quote
from tankfold.expert.graph import Graph, Node
from tankfold.expert.parsing import MAX_NAME, parse
from tankfold.expert.quantities import BY_KEY, FACTS, QUANTITIES, is_flag, key
from tankfold.expert.regions import Axis, Regions
from tankfold.expert.source import Line, LineError, text_source
from tankfold.expert.strategy import Strategy, describe_cycle

TYPED = "your rules"  # the name of a strategy that is in no file

_NAMES_SEARCHED = 1_000_000  # letters, for all suggestions together
_MOST_RULES = 25_000  # that are compared with each other, which takes the square of their number
_MOST_SHAPES = 2000  # of one axis; beyond that, only an equal one is seen to cover another
_MOST_TRIED = 200  # earlier rules, for each rule


class Problem(NamedTuple):
    kind: Literal["error", "unknown", "cycle", "never", "unused"]
    line: Line
    text: str

    def document(self) -> dict[str, object]:
        return {"kind": self.kind, "file": self.line.file, "line": self.line.number, "text": self.text}


def check_text(text: str) -> tuple[Strategy | None, list[Problem]]:
    """Rules as they are typed: a strategy and its faults, or else the errors that keep it from loading."""
    errors: list[LineError] = []
    try:
        lines = text_source(text)
        try:
            strategy = Strategy(lines, TYPED)
        except LineError:
            parse(lines, errors)
            if not errors:
                raise
        else:
            return strategy, check(strategy.graph)
    except LineError as error:
        errors.append(error)
    return None, [Problem("error", error.line, error.cause) for error in errors]


def check(graph: Graph) -> list[Problem]:
    """What is reported is certain. A rule that only several earlier ones cover together is not found."""
    regions = Regions(graph)
    never = dict.fromkeys(_unprovable(graph), "it needs a fact that cannot be proved")
    never = dict(_covered(graph, regions)) | never | dict(_impossible(graph, regions))
    problems = [*_unknown(graph), *_unused(graph)]
    problems += [Problem("never", _line(graph.nodes[r]), f"never fires: {why}") for r, why in never.items()]
    problems += [
        Problem("cycle", *describe_cycle(graph, members)[:2]) for members in graph.components() if members[1:]
    ]
    return sorted(problems, key=lambda problem: problem.line[:2])


def _line(node: Node) -> Line:
    assert node.line
    return node.line


def _unknown(graph: Graph) -> Iterator[Problem]:
    facts = [graph.nodes[fact].text for fact in graph.facts.values()]
    facts += [*FACTS, *(q.names[0] for q in QUANTITIES if is_flag(q))]
    facts += [f"{name} {word}" for q in QUANTITIES if not is_flag(q) for name in q.names for word in q.words]
    names, quantities = {key(name): name for name in facts}, {key(n): n for q in QUANTITIES for n in q.names}
    seats = {key(word): f"position = {word}" for word in [*BY_KEY["position"].words, "UTG"]}
    suggestions = max(3, _NAMES_SEARCHED // sum(map(len, names)))
    for count, node in enumerate(node for node in graph.nodes if node.kind == "unknown"):
        close = [seats[key(node.text)]] if key(node.text) in seats else []
        if count < suggestions and not close and len(node.text) <= MAX_NAME:
            close = [names[name] for name in get_close_matches(key(node.text), names, 1, 0.75)]
            if not close and (found := re.fullmatch(r"([^<>=!0-9]+?)( ?[<>=!0-9].*)?", node.text)):
                matches = get_close_matches(key(found[1]), quantities, 1, 0.75)
                close = [quantities[name] + (found[2] or " = ...") for name in matches]
        hint = f"; did you mean {quote(close[0])}?" if close else ""
        yield Problem("unknown", _line(node), f"unknown fact {quote(node.text)}{hint}")


def _unused(graph: Graph) -> Iterator[Problem]:
    """Only the topmost facts. A scheme is a stock of facts, and need not be used up."""
    used = {child for node in graph.nodes for child in node.children}
    for fact in graph.facts.values():
        node = graph.nodes[fact]
        if fact not in used and _line(node).text.lower().startswith("fact"):
            yield Problem("unused", _line(node), f"no rule uses the fact {quote(node.text)}")


def _unprovable(graph: Graph) -> list[int]:
    """Rules that would fail even if every test held: they rest on a cycle that nothing starts."""
    parents = defaultdict(list)
    missing = []
    for at, node in enumerate(graph.nodes):
        needs = {"all": len(node.children), "rule": len(node.children), "any": 1, "fact": 1}
        missing.append(needs.get(node.kind, 0))
        for child in node.children:
            parents[child].append(at)
    proved = [at for at, count in enumerate(missing) if not count]
    for at in proved:
        for parent in parents[at]:
            missing[parent] -= 1
            proved += [parent] * (missing[parent] == 0)
    return [at for at, node in enumerate(graph.nodes) if node.kind == "rule" and missing[at] > 0]


def _impossible(graph: Graph, regions: Regions) -> Iterator[tuple[int, str]]:
    for at, rule in enumerate(graph.nodes):
        if rule.kind != "rule":
            continue
        needs = [graph.nodes[child] for child in rule.children]
        denied = {node.children[0] for node in needs if node.kind == "not"}.intersection(rule.children)
        if denied:
            yield at, f"it needs both {quote(graph.nodes[min(denied)].text)} and the opposite"
        elif regions.of[at].box is None:
            yield at, _clash(graph, regions, rule.children)


def _clash(graph: Graph, regions: Regions, needs: list[int]) -> str:
    def clash(*nodes: int) -> bool:
        return regions.both([regions.of[node] for node in nodes]).box is None

    for node in needs:
        if clash(node):
            return f"{quote(graph.nodes[node].text)} is never true"
    later = needs[bisect_left(range(len(needs)), True, key=lambda at: clash(*needs[: at + 1]))]
    for earlier in needs:
        if clash(earlier, later):
            first, second = graph.nodes[earlier], graph.nodes[later]
            hint = f"; a comma means AND, so write [{first.text}, {second.text}]"
            hint *= first.kind == second.kind == "hands" and "[" not in first.text + second.text
            return f"{quote(first.text)} and {quote(second.text)} exclude each other{hint}"
    return "its conditions exclude each other"


def _covered(graph: Graph, regions: Regions) -> Iterator[tuple[int, str]]:
    """Action rules that hold only where an earlier one does. A set of rules is a bit for each."""
    rules = list(graph.actions)[:_MOST_RULES]
    shapes: dict[Axis, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    others: list[set[int]] = []  # each rule's conditions that no region describes exactly
    by_other: dict[int | None, int] = defaultdict(int)
    for number, rule in enumerate(rules):
        needs = graph.nodes[rule].children
        box = regions.both([regions.of[need] for need in needs if regions.of[need].is_exact]).box
        others.append({need for need in needs if not regions.of[need].is_exact})
        if box is not None:
            by_other[max(others[-1], default=None)] |= 1 << number
            for axis, bits in box.items():
                shapes[axis][bits] |= 1 << number
    limited = {axis: reduce(or_, shapes[axis].values()) for axis in shapes}

    @cache
    def covering(axis: Axis, bits: int) -> int:
        known = shapes[axis] if len(shapes[axis]) <= _MOST_SHAPES else {bits: shapes[axis].get(bits, 0)}
        return reduce(or_, (found for shape, found in known.items() if not bits & ~shape), ~limited[axis])

    for number, rule in enumerate(rules):
        if (box := regions.of[rule].box) is None:
            continue
        earlier = reduce(or_, (by_other[need] for need in [None, *others[number]])) & (1 << number) - 1
        for axis in shapes:
            earlier &= covering(axis, box.get(axis, regions.whole(axis)))
        for _ in range(min(earlier.bit_count(), _MOST_TRIED)):
            first = (earlier & -earlier).bit_length() - 1
            if others[first] <= others[number]:
                yield rule, f"{_line(graph.nodes[rules[first]]).place} always decides first"
                break
            earlier &= earlier - 1
