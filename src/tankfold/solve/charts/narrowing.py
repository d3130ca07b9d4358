"""A seat's range after its preflop moves: the product of the charts' weights, or a fallback."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tankfold.base.errors import InputError
from tankfold.cards.combos import CLASS_SIZES
from tankfold.cards.ranges import Range
from tankfold.features.position import positions
from tankfold.game.action import Move
from tankfold.game.setup import Setup
from tankfold.solve.charts.chart import Chart, Grid, Strategy
from tankfold.solve.charts.line import Line
from tankfold.solve.charts.ranking import EVERY_HAND, equity_against, percent, places, playable_places, top
from tankfold.solve.charts.situations import Node

LEAST_WEIGHT = 0.05
LEAST_COMBOS = 24

_SHOVING = 20  # big blinds, up to which an open may be all-in
_RARE = 0.005  # an action that the chart takes with less of the range than this is off the chart
_PADDING = 0.25  # the weight of hands that only fill a range up
_SLOWPLAY = 0.25  # how often a hand that should raise calls instead, off the chart
_OPEN = 25  # percent of hands that raise first, where there is no chart
_WIDTHS = ((6, 50), (6, 30), (3.5, 12), (2.5, 5))  # percent that raise and that play, by the raises so far


class ChartRange(NamedTuple):
    hands: Range
    story: str
    on_chart: bool


def range_of(
    find: Callable[[Node], Chart | None], setup: Setup, moves: Sequence[Move], seat: int
) -> ChartRange:
    if not 0 <= seat < len(setup.stacks):
        raise InputError(f"no seat {seat}; use 0 to {len(setup.stacks) - 1}")
    line, hands, on_chart = Line(setup), EVERY_HAND, True
    deeds: list[str] = []
    terms: list[str] = []
    for move in moves:
        if move.street:
            break
        if move.seat != seat:
            line.play(move)
            continue
        node = line.node(seat)
        chart = find(node) or find(node._replace(all_in=False))
        fits = not line.misfit(seat, find(node))
        action = "raise" if line.is_raise(move) else "fold" if move.action.kind == "fold" else "call"
        deeds.append(_deed(line, move))
        terms += [chart.terms] if chart else []
        weights = _weights(chart.strategy, node, action, line, move) if chart else None
        if weights is None or percent(hands * weights) < _RARE * percent(hands):
            weights, fits = _fallback(chart, len(line.raisers), action), False
        line.play(move)
        is_odd = action == "raise" and not line.is_usual_size and not _is_short_shove(line, node, move)
        on_chart &= fits and not is_odd and not line.oddity
        hands = _tidy(hands * weights, hands)
    name = positions(setup)[seat]
    if not deeds:
        return ChartRange(Range.from_grid(hands), f"{name} has not acted: any two cards", True)
    source = f"{terms[0]} chart" if on_chart else "off the charts, so an estimate"
    return ChartRange(Range.from_grid(hands), f"{name} {', then '.join(deeds)} ({source})", on_chart)


def _weights(strategy: Strategy, node: Node, action: str, line: Line, move: Move) -> Grid:
    if action == "fold":
        return 1 - strategy.plays
    if node.all_in or (action == "call" and move.all_in):
        return strategy.plays
    if action == "raise":
        return strategy.raises
    is_cheap = line.setup.limit == "fixed-limit" and move.seat in line.entered
    return 1 - strategy.raises if move.action.kind == "check" or is_cheap else strategy.calls


def _fallback(chart: Chart | None, raises: int, action: str) -> Grid:
    """For a line without a chart, or an action that the chart does not take."""
    raising, playing = (top(playable_places(), width) for width in _WIDTHS[min(raises, 3)])
    if action == "fold":
        return 1 - playing
    if action == "raise":
        return chart.strategy.plays if chart else raising if raises else top(playable_places(), _OPEN)
    if chart and raises and chart.strategy.plays.any():
        playing = np.maximum(playing, chart.strategy.plays)
    return np.asarray(playing * (1 - (1 - _SLOWPLAY) * raising))


def _is_short_shove(line: Line, node: Node, move: Move) -> bool:
    """Whether the usual raise would commit the stack anyway, so that any larger one is as good."""
    return (
        node.all_in or node.depth <= _SHOVING or move.action.to / line.size >= 0.2 * node.depth * line.blind
    )


def _tidy(hands: Grid, before: Grid) -> Grid:
    """Scaled to a top weight of 1, without tiny weights, and filled up from the best hands held before."""
    hands = hands / (hands.max() or 1)
    hands = np.where(hands >= LEAST_WEIGHT, hands, 0).round(4)
    if CLASS_SIZES[hands > 0].sum() >= LEAST_COMBOS:
        return hands
    for hand in np.argsort(places(equity_against(before))):
        hands[hand] = hands[hand] or _PADDING * (before[hand] > 0)
        if CLASS_SIZES[hands > 0].sum() >= LEAST_COMBOS:
            break
    return np.asarray(hands / hands.max())


def _deed(line: Line, move: Move) -> str:
    raises = len(line.raisers)
    if line.is_raise(move):
        name = f"{raises + 2}-bet" if raises else "raise over a limp" if line.callers else "open"
        return name + " all-in" * move.all_in
    if move.action.kind in ("fold", "check"):
        return move.action.kind
    return f"call of a {raises + 1}-bet" if raises > 1 else "call of a raise" if raises else "limp"
