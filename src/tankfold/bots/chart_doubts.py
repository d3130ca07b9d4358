"""Where a spot differs enough from its chart that the verdict on one hand should not be graded by."""

from functools import cache

from tankfold.cards.combos import CLASS_NAMES
from tankfold.game.spot import Spot
from tankfold.solve.charts.chart import Chart, Grid
from tankfold.solve.charts.line import Line
from tankfold.solve.charts.ranking import CONTINUING, DEFENDING, percent, places, score, strongest
from tankfold.solve.charts.situations import BB, Node

_AT_RISK = 0.2  # the share of the stack from which prizes are likely to matter
_FAR_DEEPER = 1.6  # times the chart's depth
_OTHER_PRICE = 1.2  # a raise this many times larger or smaller than usual moves the edge of the range
_ELASTICITY = -1.5  # the range that plays is taken to vary as the price to this power
_CAUTIOUS = 0.6  # of the range: what may be left of it against more, or deeper, opponents


def doubt(spot: Spot, line: Line, node: Node, chart: Chart, raise_to: int) -> str:
    hand = CLASS_NAMES.index(spot.hole.name)
    raises, plays = chart.strategy.raises[hand], chart.strategy.plays[hand]
    stake = raise_to if raises else spot.check_or_call().to if plays else 0
    if _risks_prizes(spot, stake):
        return "the charts ignore prizes, and a big part of the stack is at risk"
    if not line.raisers or spot.hole.name == "AA":
        return ""
    if plays and len(line.raisers) > 2 and node.depth > _FAR_DEEPER * chart.depth:
        return "the stacks are far deeper than the chart's"
    price = node.depth / chart.depth if node.all_in else line.size
    if is_other_price(price) and _could_turn(node, chart, hand, price**_ELASTICITY):
        return "the size of the raise could change the answer"
    if _is_exposed(spot, line, node) and _could_turn(node, chart, hand, _CAUTIOUS):
        return "the other players in the hand could change the answer"
    return ""


def is_other_price(ratio: float) -> bool:
    return not 1 / _OTHER_PRICE <= ratio <= _OTHER_PRICE


def _risks_prizes(spot: Spot, stake: int) -> bool:
    """With one prize or two players, prize money follows the chips. Only a satellite may fold aces."""
    prizes = spot.payouts
    if len(spot.stacks) == 2 or not any(prizes[1:]) or (spot.hole.name == "AA" and prizes[0] > prizes[1]):
        return False
    return min(stake, spot.effective_stack) >= _AT_RISK * spot.setup.stacks[spot.seat]


def _is_exposed(spot: Spot, line: Line, node: Node) -> bool:
    """Whether more players are in than the chart assumes, or far deeper ones than the raiser."""
    has_limper = any(line.entered.get(seat) == 0 and seat not in line.raisers for seat in spot.opponents)
    has_callers = len(line.callers) > (node.situation == "vs open and call")
    return has_limper or has_callers or spot.effective_stack > 2 * node.depth * line.blind


def _could_turn(node: Node, chart: Chart, hand: int, factor: float) -> bool:
    """Whether the hand might cross the edge if the range that plays were `factor` times as wide."""
    plays = chart.strategy.plays
    place = _places(node.all_in, node.position == BB and node.situation.startswith("vs open"))[hand]
    if factor < 1:
        return bool(plays[hand] > 0.5 and place > 0.8 * factor * percent(plays))
    return bool(plays[hand] < 0.5 and place < 1.2 * factor * percent(plays))


@cache
def _places(all_in: bool, is_defending: bool) -> Grid:
    style = DEFENDING if is_defending and not all_in else CONTINUING
    return places(score(style, strongest(15), 0 if all_in else 1))
