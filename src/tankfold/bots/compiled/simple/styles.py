"""The bot's standards, which depend on how many players are left. The paper gives none of these numbers."""

from typing import NamedTuple

import numpy as np

from tankfold.base.jit import inner
from tankfold.bots.compiled.simple.hands import LOW_PAIR, STRAIGHT_OR_BETTER, TOP_PAIR, TWO_PAIR_OR_TRIPS
from tankfold.bots.compiled.view import Records, record_type

END_GAME_PLAYERS = 6


class Style(NamedTuple):
    # Before the flop, the worst class of hand that:
    opens: int  # raises a pot that nobody has entered
    raises_callers: int
    limps: int
    reraises: int
    calls: int  # a small raise
    calls_large: int
    calls_short_stack: int
    pushes: int  # with a low M, where nobody has raised
    pushes_over: int  # with a low M, after a raise
    # After it, the least made hand that:
    bets: int
    raises: int
    stays: int  # against a large bet; one step less will do against a small one

    open_size: float  # the least, in big blinds
    bet_size: float  # the least, as a share of the pot
    any_hand_price: float  # up to this, any two cards call one player's all-in


_CAUTIOUS = (TWO_PAIR_OR_TRIPS, STRAIGHT_OR_BETTER, TWO_PAIR_OR_TRIPS)

TIGHT, FULL_TABLE, SHORT_HANDED, HEADS_UP = range(4)
TABLE = (
    Style(5, 3, 9, 2, 7, 2, 9, 3, 2, *_CAUTIOUS, 2.0, 0.0, 0.0),
    Style(9, 5, 12, 3, 9, 6, 14, 12, 7, *_CAUTIOUS, 2.5, 0.5, 0.25),
    Style(16, 9, 24, 5, 22, 9, 24, 22, 17, TOP_PAIR, TWO_PAIR_OR_TRIPS, TOP_PAIR, 3.0, 0.6, 0.25),
    Style(24, 21, 26, 9, 25, 14, 25, 25, 23, LOW_PAIR, TWO_PAIR_OR_TRIPS, TOP_PAIR, 3.0, 0.6, 0.25),
)
_RECORDS: Records[Style] = np.array(list(map(tuple, TABLE)), record_type(Style, {}))


@inner
def style_for(players: int, plays_end_game: bool) -> int:
    if not plays_end_game:
        return TIGHT
    if players > END_GAME_PLAYERS:
        return FULL_TABLE
    return SHORT_HANDED if players > 2 else HEADS_UP


@inner
def standards(style: int) -> Style:
    return _RECORDS[style]
