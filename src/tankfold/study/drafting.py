"""A spot that is still being set up: its table shows before its cards are all there."""

from typing import NamedTuple

from tankfold.base.errors import InputError
from tankfold.cards.card import Cards, Hole
from tankfold.game import spot_text
from tankfold.game.action import STREETS
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.table import Table

_ANY_HAND = "AsKs"


class Draft(NamedTuple):
    table: Table | None = None
    hole: Hole | None = None
    board: Cards = Cards()
    spot: Spot | None = None
    problem: str | None = None  # why there is no spot


def draft(text: str) -> Draft:
    """Board cards of later streets are left out, so that a step back in the betting need not lose them."""
    cards, *fields = text.split("|")
    try:
        table = spot_text.read("|".join([_ANY_HAND, *fields]), {"board": ""}, None).table
    except InputError as error:
        return Draft(problem=str(error))
    known = Draft(table)
    try:
        if not cards.strip():
            raise InputError("choose the two cards of the player to act")
        known = known._replace(hole=Hole.parse(cards))
        parts, size = spot_text.read(text, {}, None), BOARD_SIZES[table.street]
        known = known._replace(board=Cards(parts.board[:size]))
        if table.actor is not None and len(parts.board) < size:
            raise InputError(f"deal the {STREETS[table.street]}: the board needs {size} cards")
        spot = Spot.at(table, parts.hole, known.board, payouts=parts.payouts, labels=parts.labels)
    except InputError as error:
        return known._replace(problem=str(error))
    return known._replace(spot=spot)
