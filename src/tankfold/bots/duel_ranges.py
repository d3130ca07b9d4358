"""What the two players of a duel hold: from the charts or a model at first, then narrowed by the solution."""

import numpy as np

from tankfold.bots.duel import Duel
from tankfold.bots.reads import NARROWING, distrust, learned_range, narrow
from tankfold.cards.card import Cards
from tankfold.cards.combos import CLASS_NAMES, CLASS_OF, COMBOS
from tankfold.cards.ranges import Range
from tankfold.game.spot import BOARD_SIZES
from tankfold.learn.ranges.model import RangeModel
from tankfold.solve.charts import Charts
from tankfold.solve.postflop.engine import Engine
from tankfold.solve.postflop.lines import Position
from tankfold.solve.postflop.view import View

# People stray from any solution. So every hand takes an action that was played at least this often, which
# also gives the solver a range to answer where it would never have played that way itself.
TREMBLE = 0.02

_LEAST = 0.004  # of the heaviest hand; lighter ones are dropped to save time
_TRACE = 0.001  # the weight of the player's own hand outside the range: priced, but no part of the picture

Ranges = tuple[Range, Range]


def with_model(duel: Duel, model: RangeModel | None) -> Duel:
    unused = distrust(model, duel.spot, duel.seats, duel.legs[0].street)
    return duel._replace(model=None if unused else model, unused_model=unused)


def starting_ranges(duel: Duel, charts: Charts) -> Ranges:
    """The model's ranges; or else the charts', which streets before the duel narrow by rule of thumb."""
    spot, ranges = duel.spot, []
    if duel.model:
        first, second = (learned_range(duel.model, spot, seat, duel.legs[0].street) for seat in duel.seats)
        return first, second
    for seat in duel.seats:
        weights = charts.range_of(spot.setup, spot.moves, seat).hands.weights
        for move in spot.moves:
            if move.seat == seat and 0 < move.street < duel.legs[0].street and move.action.kind in NARROWING:
                board = Cards(spot.board[: BOARD_SIZES[move.street]])
                weights = narrow(Range(weights).without(board).weights, board, *NARROWING[move.action.kind])
        ranges.append(Range(weights))
    return ranges[0], ranges[1]


def for_solving(duel: Duel, ranges: Ranges, board: Cards) -> Ranges:
    """Scaled, without the lightest hands, and with the player's own. All its suits go in, for symmetry."""
    weights = np.array([hands.without(board).weights for hands in ranges])
    opponent = weights[1 - duel.hero]
    if not Range(opponent).without(duel.spot.hole).weight:
        opponent[:] = Range(np.ones(len(COMBOS))).without(board).weights
    weights /= weights.max(1, keepdims=True).clip(1e-300)
    if not Range(np.where(opponent < _LEAST, 0, opponent)).without(duel.spot.hole).weight:
        opponent[opponent > 0] += _LEAST
    weights[weights < _LEAST] = 0
    held = CLASS_NAMES.index(duel.spot.hole.name) == CLASS_OF
    weights[duel.hero, held] = weights[duel.hero, held].clip(_TRACE)
    return Range(weights[0].clip(0, 1)), Range(weights[1].clip(0, 1))


def ranges_after(engine: Engine, path: list[Position]) -> Ranges:
    """The ranges at the end of a path on the engine's first street."""
    weights = np.zeros((2, len(COMBOS)))
    for player, combos in enumerate(engine.runouts.combos):
        weights[player, combos] = engine.runouts.weights[player]
    for step in range(1, len(path)):
        view = View(engine, path[:step])
        shares = view.strategy[path[step].node - view.node.first]
        weights[view.node.player, engine.runouts.combos[view.node.player]] *= shares.clip(TREMBLE, 1)
    weights /= weights.max(1, keepdims=True)
    return Range(weights[0]), Range(weights[1])
