"""Ordering starting hands: by equity against a range, plus terms for how well they play after the flop."""

from functools import cache
from typing import NamedTuple

import numpy as np

from tankfold.cards.combos import CLASS_NAMES, CLASS_SIZES
from tankfold.cards.preflop import load_tables
from tankfold.solve.charts.chart import Grid

EVERY_HAND = np.ones(len(CLASS_NAMES))

_ROW, _COLUMN = np.divmod(np.arange(len(CLASS_NAMES)), 13)
HIGH, LOW = 14 - np.minimum(_ROW, _COLUMN), 14 - np.maximum(_ROW, _COLUMN)  # an ace is 14
PAIR, SUITED = _ROW == _COLUMN, _ROW < _COLUMN
_RUNS = [{14 if rank == 1 else rank for rank in range(low, low + 5)} for low in range(1, 11)]
STRAIGHTS = ~PAIR * np.array([sum({a, b} <= run for run in _RUNS) for a, b in zip(HIGH, LOW, strict=True)])
BROADWAY = ~PAIR & (LOW >= 10)
OFFSUIT_ACE = (HIGH == 14) & (LOW < 10) & ~SUITED
WHEEL_ACE = (HIGH == 14) & np.isin(LOW, (4, 5)) & SUITED

_WHEEL = 0.015  # A5s and A4s block the best hands and can make the nuts in two ways


class Style(NamedTuple):
    """What a hand's features add to its equity. Fitted to half of the Pluribus hands, then rounded."""

    focus: float  # the part of the equity that is against the opposing range, and not a random hand
    pair: float
    suited: float
    straight: float  # for each straight that uses both cards
    suited_straight: float  # the same again, if suited
    broadway: float
    offsuit_ace: float  # with a kicker below a ten


OPENING = Style(0.3, 0.10, 0.07, 0.014, 0.014, 0.025, 0)
CONTINUING = Style(0.6, 0.09, 0.065, 0.009, 0.02, 0.04, -0.06)
DEFENDING = Style(0.25, 0.16, 0.13, 0.03, 0, 0, 0)


def score(style: Style, opposing: Grid, room: float = 1) -> Grid:
    """`room` is how much play after the flop counts: 1 with deep stacks and 0 when all-in."""
    equity = style.focus * equity_against(opposing) + (1 - style.focus) * equity_against(EVERY_HAND)
    draws = style.suited * SUITED + STRAIGHTS * (style.straight + style.suited_straight * SUITED)
    cards = style.broadway * BROADWAY + style.offsuit_ace * OFFSUIT_ACE + _WHEEL * WHEEL_ACE
    return np.asarray(equity + style.pair * PAIR * (1 + room) / 2 + room * (draws + cards))


@cache
def strongest(width: float) -> Grid:
    """This percentage of hands, by all-in equity against a range three times as wide."""
    wider = top(places(equity_against(EVERY_HAND)), 3 * width)
    return top(places(equity_against(wider)), width)


@cache
def playable_places() -> Grid:
    """The order in which a deep stack opens hands."""
    return places(score(OPENING, strongest(25)))


def equity_against(hands: Grid) -> Grid:
    """Each starting hand's all-in equity against a range."""
    dealt, won = _match_ups()
    return np.asarray(won @ hands / (dealt @ hands))


@cache
def _match_ups() -> tuple[Grid, Grid]:
    """By own and opposing starting hand: the combinations to be met, and the pots won from them."""
    tables = load_tables("two_way")
    win, dealt = tables["win"].astype(float), tables["apart"] * CLASS_SIZES
    return dealt, dealt * (1 + win - win.T) / 2


def places(scores: Grid, among: Grid = EVERY_HAND) -> Grid:
    """Where each hand stands in a range, in percent: 0 is its best hand and 100 its worst."""
    order = np.argsort(-scores.round(7), kind="stable")
    combos = (CLASS_SIZES * among)[order]
    result = np.empty(len(order))
    result[order] = 100 * (np.cumsum(combos) - combos / 2) / combos.sum()
    return result


def top(ranked: Grid, width: float) -> Grid:
    """The hands with places up to `width`."""
    return (ranked <= width).astype(np.float64)


def percent(hands: Grid) -> float:
    return float(100 * CLASS_SIZES @ hands / CLASS_SIZES.sum())
