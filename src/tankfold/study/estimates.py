"""Ranges to show beside advice that lacks the player's own, or the opponents'. No price depends on them."""

from tankfold.bots.reads import USUAL, read_range
from tankfold.features.position import positions
from tankfold.game.advice import Advice, NamedRange
from tankfold.game.spot import Spot
from tankfold.solve.charts import load_charts


def estimated_ranges(spot: Spot, advice: Advice | None) -> list[NamedRange]:
    """By the charts where they advise, and else as pot odds read a player. Who has not acted has none."""
    sides = {named.own for named in advice.ranges} if advice else set()
    acted = dict.fromkeys(move.seat for move in reversed(spot.moves) if move.action.kind != "fold")
    seats = [spot.seat] * (True not in sides)
    seats += [seat for seat in acted if seat in spot.opponents and False not in sides]
    names, found = positions(spot.setup), []
    for seat in seats:
        if advice and advice.advisor == "chart":
            hands = load_charts(None).range_of(spot.setup, spot.moves, seat).hands
        else:
            hands = read_range(spot, seat, USUAL).hands
        own = seat == spot.seat
        found.append(NamedRange(f"{names[seat]}{' (you)' * own}, estimated", hands, own))
    return found
