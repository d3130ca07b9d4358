"""The `chart` advisor: what the preflop charts do with a hand. It gives a verdict and no EV."""

from dataclasses import replace
from pathlib import PurePath

from tankfold.bots import words
from tankfold.bots.advisors import Context
from tankfold.bots.chart_doubts import doubt, is_other_price
from tankfold.cards.combos import CLASS_NAMES
from tankfold.cards.ranges import Range
from tankfold.features.position import positions
from tankfold.game.action import Action
from tankfold.game.advice import Advice, NamedRange, Option, abstain
from tankfold.game.spot import Spot
from tankfold.solve.charts import Charts
from tankfold.solve.charts.chart import Chart
from tankfold.solve.charts.line import Line
from tankfold.solve.charts.situations import UNRAISED, Node, heading

NAME = "chart"

_SHOVE_FROM = 0.3  # a raise to this share of the effective stack may as well be all-in


def answer(spot: Spot, context: Context) -> Advice:
    advice = advise(spot, context.charts)
    if context.versus is None:
        return advice
    unread = "The range that you gave is not used: a chart cannot adapt to it."
    return replace(advice, assumptions=(unread, *advice.assumptions))


def advise(spot: Spot, charts: Charts) -> Advice:
    if spot.street:
        return abstain(NAME, "the charts are for decisions before the flop")
    line = Line(spot.setup)
    for move in spot.moves:
        line.play(move)
    node = line.node(spot.seat)
    chart = charts.find(node)
    if (reason := line.misfit(spot.seat, chart)) or chart is None:
        return abstain(NAME, reason)
    raising = _raise(spot, line)
    options = _options(spot, line, node, chart, raising)
    ranges = _ranges(spot, node, chart)
    reasons = (_which(spot, line, node, chart), _shares(ranges), _standing(spot, options))
    return Advice(
        advisor=NAME,
        options=options,
        reasons=(*reasons, *_earlier(spot, charts)),
        assumptions=_assumptions(spot, line, node, chart),
        doubt=doubt(spot, line, node, chart, raising.to),
        ranges=tuple(
            NamedRange(f"{positions(spot.setup)[spot.seat]} (you) {verb}", hands, own=True)
            for verb, hands in ranges.items()
        ),
        scale=spot.scale,
    )


def _options(spot: Spot, line: Line, node: Node, chart: Chart, raising: Action) -> tuple[Option, ...]:
    hand, call = CLASS_NAMES.index(spot.hole.name), spot.check_or_call()
    raises, plays = float(chart.strategy.raises[hand]), float(chart.strategy.plays[hand])
    plays = plays if spot.to_call else 1.0
    options = [Option(spot.fold(), round(1 - plays, 6))] if spot.to_call else []
    if _is_in_or_out(spot, node):
        action = spot.all_in() if node.all_in and spot.stacks[line.raisers[-1]] else call
        return (*options, Option(action, round(plays, 6), alike_from=call.to if spot.max_to else None))
    raised = Option(raising, round(raises, 6), alike_from=spot.min_to)
    return (*options, Option(call, round(plays - raises, 6)), raised)


def _is_in_or_out(spot: Spot, node: Node) -> bool:
    """Whether calling and raising come to the same."""
    return not spot.max_to or (node.all_in and spot.to_call > 0)


def _raise(spot: Spot, line: Line) -> Action:
    usual = line.usual_raise(spot.seat)
    if usual >= _SHOVE_FROM * spot.effective_stack:
        return spot.all_in()
    step = line.blind // 10 if line.blind % 10 == 0 else 1
    return spot.raise_to(step * round(usual / step))


def _ranges(spot: Spot, node: Node, chart: Chart) -> dict[str, Range]:
    raises, calls = chart.strategy
    if _is_in_or_out(spot, node):
        grids = {"plays on": chart.strategy.plays}
    elif spot.to_call:
        grids = {"raises": raises, "limps" if node.situation in UNRAISED else "calls": calls}
    else:
        grids = {"raises": raises, "checks": 1 - raises}
    return {verb: Range.from_grid(grid) for verb, grid in grids.items() if grid.any()}


def _which(spot: Spot, line: Line, node: Node, chart: Chart) -> str:
    names = positions(spot.setup)
    title = heading(
        names[spot.seat], node.situation, node.all_in, "" if line.leader is None else names[line.leader]
    )
    source = "" if chart.bundled else f", from {PurePath(chart.file).name}, line {chart.line}"
    depth = words.big_blinds(spot, node.depth * line.blind)
    return f"With {depth} effective, the chart is {title} ({chart.terms}{source})."


def _shares(ranges: dict[str, Range]) -> str:
    parts = [f"{verb} with {words.summary(hands)}" for verb, hands in ranges.items()]
    return f"It {' and '.join(parts)}." if parts else "It folds every hand."


def _standing(spot: Spot, options: tuple[Option, ...]) -> str:
    taken = sorted(
        (option for option in options if option.probability), key=lambda option: -option.probability
    )
    hand, kinds = spot.hole.name, [option.action.kind for option in taken]
    if kinds == ["fold"]:
        return f"{hand} is outside the range that plays, so it folds."
    if len(taken) == 1:
        return f"{hand} always {kinds[0]}s."
    mix = words.listed([f"{option.action.kind}s {option.probability:.0%}" for option in taken])
    place = "on the edge of the range" if "fold" in kinds else "played both ways"
    return f"{hand} is {place}: it {mix} of the time."


def _earlier(spot: Spot, charts: Charts) -> tuple[str, ...]:
    """A warning where the hand should not have come this far."""
    own = charts.range_of(spot.setup, spot.moves, spot.seat)
    if own.on_chart and spot.hole not in own.hands:
        return (f"The charts would not have played {spot.hole.name} this way so far: {own.story}.",)
    return ()


def _assumptions(spot: Spot, line: Line, node: Node, chart: Chart) -> tuple[str, ...]:
    other_size = not node.all_in and is_other_price(line.size)
    notes = {
        "The bundled charts come from hand rankings and stated widths, not from a solver.": chart.bundled,
        "Opponents play sound ranges with usual sizes, and there is no rake.": chart.bundled,
        "A raise of any size counts as the chart's raise.": not _is_in_or_out(spot, node),
        "Calling and raising count alike: the stack is as good as in.": node.all_in and spot.max_to > 0,
        "The raise is larger than the chart assumes: play fewer hands.": other_size and line.size > 1,
        "The raise is smaller than the chart assumes: play more hands.": other_size and line.size < 1,
        "The chart does not tell one limper or caller from several.": len(line.callers) > 1,
        "Prizes are ignored: the charts count chips.": bool(spot.payouts),
    }
    return tuple(note for note, holds in notes.items() if holds)
