"""How finely the solver advisor models a street: the levels between which a time budget chooses."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from tankfold.bots.duel import Duel, Leg
from tankfold.bots.duel_ranges import TREMBLE, Ranges
from tankfold.solve.postflop.spec import RIVER, Size, Sizing, Spec

# In percent of the pot: every raise; the largest all-in on offer; the least that a bet leaves behind.
_RAISE, _ALL_IN_UP_TO, _ALL_IN_LEAVING = 60, 150, 20


class Menu(NamedTuple):
    """The choices on one street."""

    bets: tuple[int, ...]  # in percent of the pot
    raises: int  # how many, by both players together


class Game(NamedTuple):
    """How one street is solved."""

    menus: tuple[Menu, ...]  # for it and for those after it
    target: float  # the exploitability to reach, in percent of the pot
    iterations: int  # about how many that takes
    error: float  # how much of the pot, in percent, a fine play may seem to lose; see benchmarks/levels.py
    river_step: int = 1


class Level(NamedTuple):
    name: str
    games: tuple[Game, Game, Game]  # on the flop, turn and river


_BET, _BET_RAISE = Menu((70,), 0), Menu((70,), 1)
_ONE, _TWO = Menu((50,), 1), Menu((33, 75), 1)
_TURN = Game((_TWO, _BET_RAISE), 0.6, 52, 2)


def _river(error: float) -> Game:
    """It is cheap, so the same at every level. Its error comes with the ranges that earlier streets left."""
    return Game((Menu((33, 75, 150), 2),), 0.2, 85, error)


LEVELS = (
    Level("rough", (Game((_ONE, _BET, _BET), 2, 26, 12, 15), Game((_BET_RAISE, _BET), 1, 30, 5), _river(7))),
    Level("quick", (Game((_ONE, _BET_RAISE, _BET), 1.2, 36, 6, 7), _TURN, _river(3))),
    Level("standard", (Game((_ONE, _BET_RAISE, _BET), 0.7, 47, 3, 3), _TURN, _river(3))),
    Level("detailed", (Game((_TWO, _BET_RAISE, _BET_RAISE), 0.6, 57, 2, 3), _TURN, _river(3))),
    Level(
        "fine",
        (
            Game((_TWO, _BET_RAISE, _BET_RAISE), 0.4, 66, 1),
            Game((_TWO, Menu((40, 100), 1)), 0.3, 90, 1),
            _river(1),
        ),
    ),
)


def spec_for(duel: Duel, leg: Leg, ranges: Ranges, level: Level) -> Spec:
    setup, street = duel.spot.setup, leg.street - 1
    line, game = leg.actions, level.games[street]
    if len(line) > 1 and not line[-1].is_aggressive:
        line = line[:-1]  # a closing call or check is in every tree
    now, *later = game.menus
    raises = sum(action.kind == "raise" for action in line)
    menus = [*[now] * street, now._replace(raises=max(now.raises, raises + 1)), *later]
    is_free = setup.limit not in ("fixed-limit", "pot-limit")
    return Spec(
        ranges=ranges,
        board=leg.board,
        pot=leg.pot,
        stack=leg.stack,
        sizings=tuple((_sizing(duel, menu, at, street),) * 2 for at, menu in enumerate(menus)),
        scale=setup.scale,
        min_bet=min(setup.bet_sizes),
        add_all_in=Fraction(_ALL_IN_UP_TO * (is_free and street > 0)),
        force_all_in=Fraction(_ALL_IN_LEAVING * is_free),
        played=line,
        tremble=TREMBLE,
        worth=partial(duel.prizes, leg) if duel.spot.payouts else None,
        river_step=game.river_step,
    )


def _sizing(duel: Duel, menu: Menu, street: int, solved: int) -> Sizing:
    setup = duel.spot.setup
    raises = min(menu.raises, setup.max_bets - 1) if setup.max_bets else menu.raises
    if setup.limit == "fixed-limit":
        fixed = (Size("chips", Fraction(setup.bet_sizes[street > 0])),)
        return Sizing(fixed, fixed, None, raises)
    percents = {min(bet, 100) if setup.limit == "pot-limit" else bet for bet in menu.bets}
    bets = tuple(Size("percent", Fraction(bet)) for bet in sorted(percents))
    donks = None if street == solved or (street, solved) == (RIVER, RIVER - 1) else ()
    return Sizing(bets, (Size("percent", Fraction(_RAISE)),), donks, raises)
