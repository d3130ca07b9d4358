"""From solved tables to the text of a rule file."""

import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import isfinite
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tankfold.base.jit import Singles
from tankfold.cards.card import Cards, Hole
from tankfold.cards.ranges import Range
from tankfold.expert.generating.fitting import Box, Examples, fit
from tankfold.expert.generating.sections import SCOPE, SITUATIONS, STEPS, Section
from tankfold.expert.generating.tables import Span, Tables
from tankfold.expert.quantities import BY_KEY, key
from tankfold.expert.situation import Situation
from tankfold.expert.source import VERSION
from tankfold.game.spot import Spot

MAX_SIZE = 20_000

Mix = Sequence[tuple[Tables, float]]  # kinds of table, each with the weight of its mistakes

_SAY = (1, 1, 0.4)  # of decisions by the number of all-ins before them; two in one hand are rare
_OPENING_BYTES = 2000
_ANY_HAND = Hole.parse("AsKs")
_ORIGIN = "# Generated with seed {} from:"
_READING = (
    "Find the section for your situation, then the one rule whose limits fit, and go all-in with its "
    "hands. Facing an all-in, Raise means to call, or to go all-in over it. Amounts are in big blinds "
    "before posting, and pot odds in percent. Stacks behind you count only up to your own."
)


class Generated(NamedTuple):
    text: str
    rules: int


class _Row(NamedTuple):
    values: list[float]
    gains: Singles
    weight: float


def generate(
    mix: Mix, *, size: int, seed: int, threads: int | None = None, on_table: Callable[[], None] = lambda: None
) -> Generated:
    """A strategy with up to `size` ranges, or one for each section if that is more."""
    Span(size, size).require("the size", 1, MAX_SIZE)
    rows, names = _gather(mix, seed, threads, on_table)
    sections = sorted(rows)
    fitted = fit([_examples(rows.pop(section), names[section]) for section in sections], size)
    lines = list(_opening(mix, seed))
    for section, boxes in zip(sections, fitted, strict=True):
        in_order = sorted(boxes, key=lambda box: box.bounds)
        lines += ["", f"# {section.title}", f"Fact: {section.name}; {', '.join(section.conditions)}"]
        lines += [_rule(section, names[section], box) for box in in_order if box.hands.any()]
    lines += ["", "# Every other hand", *(f"Fold; {name}" for name in SITUATIONS)]
    return Generated(
        "\n".join(lines) + "\n", sum(line.startswith(("Fact:", "Raise;", "Fold;")) for line in lines)
    )


def is_fitted_with(file: Path, seed: int) -> bool:
    """Whether this is a generated file that has seen the tables which this seed draws."""
    try:
        with file.open("rb") as stream:
            return _ORIGIN.format(seed).encode() in stream.read(_OPENING_BYTES)
    except OSError:
        return False


def _gather(
    mix: Mix, seed: int, threads: int | None, on_table: Callable[[], None]
) -> tuple[dict[Section, list[_Row]], dict[Section, tuple[str, ...]]]:
    """The decisions of each section, and the quantities that they were measured by."""
    rows, names = defaultdict(list), {}
    is_parted = len({tables.has_antes for tables, _ in mix}) > 1
    prizes = any(tables.payouts for tables, _ in mix)
    for number, (tables, weight) in enumerate(mix):
        for solved in tables.solved(seed + number, threads):
            for turn, chance in zip(solved.decisions, solved.chances(), strict=True):
                section = Section.of(turn, len(solved.setup.stacks), tables.has_antes if is_parted else None)
                if section not in names:
                    names[section] = section.quantities(antes=tables.has_antes, prizes=prizes)
                now = Situation(Spot.at(solved.table_at(turn), _ANY_HAND, Cards()))
                values = [BY_KEY[key(name)].measure(now) or 0 for name in names[section]]
                say = weight / tables.count * chance * _SAY[section.all_ins]
                rows[section].append(_Row(values, turn.gains, say))
            on_table()
    return rows, names


def _examples(rows: list[_Row], names: tuple[str, ...]) -> Examples:
    values, gains, weights = map(np.array, zip(*rows, strict=True))
    return Examples(values, gains, weights, [STEPS[name] for name in names])


def _opening(mix: Mix, seed: int) -> Iterator[str]:
    kinds = [tables for tables, _ in mix]
    unit = "prize money" if kinds[0].payouts else "chips"
    yield f"# All-in or fold, fitted to push/fold equilibria in {unit}."
    yield "#"
    yield from textwrap.wrap(_READING, 110, initial_indent="# ", subsequent_indent="# ")
    yield "#"
    yield _ORIGIN.format(seed)
    yield from (f"#   {tables}" for tables in kinds)
    yield f"Version: {VERSION}"
    yield ""
    yield "# The spots that this file answers"
    scope = ["Preflop", "No limit", "First decision"]
    scope += _within("players", [tables.players for tables in kinds], least=2)
    scope += _within("effective stack", [tables.depth for tables in kinds], least=1)
    yield f"Fact: {SCOPE}; {', '.join(scope)}"
    yield from (f"Fact: {name}; {SCOPE}, {conditions}" for name, conditions in SITUATIONS.items())


def _within(name: str, spans: list[Span], *, least: float) -> list[str]:
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    if low == high:
        return [f"{name} = {low:g}"]
    return [f"{name} >= {low:g}"] * (low > least) + [f"{name} <= {high:g}"]


def _rule(section: Section, names: tuple[str, ...], box: Box) -> str:
    conditions = [section.name]
    for name, (low, high) in zip(names, box.bounds, strict=True):
        conditions += _limits(name, low, high)
    if box.hands.all():
        return f"Raise; {', '.join(conditions)}  # any two cards"
    hands = Range.from_grid(box.hands.astype(float))
    return f"Raise; {', '.join(conditions)}, [{notation(hands)}]  # {hands.percent:.0f}%"


def notation(hands: Range) -> str:
    """As usual, with `K9+` for `K9s+` and `K9o+` together."""
    tokens = str(hands).split(",")
    both = {token for token in tokens if "s" in token and token.replace("s", "o") in tokens}
    kept = [token for token in tokens if token in both or token.replace("o", "s") not in both]
    return ", ".join(token.replace("s", "") if token in both else token for token in kept)


def _limits(name: str, low: float, high: float) -> list[str]:
    is_count = STEPS[name] == 1
    if is_count and high == max(low + 1, 0):
        return [f"{name} = {high:g}"]
    return [f"{name} > {low:g}"] * isfinite(low) + [f"{name} <= {high:g}"] * isfinite(high)
