"""Random push/fold spots."""

import re
from dataclasses import dataclass
from random import Random
from typing import Self

from tankfold.base.errors import InputError, quote
from tankfold.bots import pushfold
from tankfold.cards.card import Cards, Hole
from tankfold.game.action import Action
from tankfold.game.setup import Setup
from tankfold.game.spot import Spot
from tankfold.game.table import Table
from tankfold.study.drills import Prizes
from tankfold.study.drills.exercise import Exercise
from tankfold.study.drills.hands import near_push_edge

PLAYERS, DEPTHS = (2, 9), (3, pushfold.MAX_BIG_BLINDS)

_USUAL_PLAYERS, _USUAL_DEPTHS = (2, 6), (4, 15)
_BLIND, _STEP = 200, 50
_ANTES = ((0, 0), (25, 0), (0, _BLIND))  # from everybody, and from the big blind
_FACING = 0.35  # how often somebody has gone in already, where somebody could have
_TRIES = 20


@dataclass(frozen=True, slots=True)
class Tables:
    """Which spots to deal. The depth is the player's own stack, in big blinds."""

    players: tuple[int, int] = _USUAL_PLAYERS
    depth: tuple[int, int] = _USUAL_DEPTHS
    prizes: Prizes = "mixed"

    @classmethod
    def parse(cls, players: str | None, depth: str | None, prizes: Prizes | None) -> Self:
        least, most = _span(players, "players", PLAYERS) if players else _USUAL_PLAYERS
        if prizes == "icm" and most == 2:
            raise InputError("between two players prize money follows the chips; ICM needs three or more")
        return cls(
            (max(least, 3) if prizes == "icm" else least, most),
            _span(depth, "big blinds", DEPTHS) if depth else _USUAL_DEPTHS,
            prizes or "mixed",
        )

    def take(self, spot: Spot) -> bool:
        depth = spot.setup.stacks[spot.seat] / spot.setup.big_blind
        return (
            self.players[0] <= len(spot.stacks) <= self.players[1]
            and self.depth[0] <= depth <= self.depth[1]
            and self.prizes in ("mixed", "icm" if spot.payouts else "chips")
        )


def deal(tables: Tables, rng: Random) -> Exercise:
    for _ in range(_TRIES):
        if spot := near_push_edge(_situation(tables, rng), rng):
            currency = "USD" if spot.payouts else ""
            exercise = Exercise(spot=spot, advice=pushfold.advise(spot, None), currency=currency)
            if exercise.can_be_missed:
                return exercise
    raise InputError("no such spot has a clear answer; choose other tables")


def _situation(tables: Tables, rng: Random) -> Spot:
    """Its cards are still to be chosen. No stack is so deep that the advisor would have to cap it."""
    players = rng.randint(*tables.players)
    seat = rng.randrange(players)
    own = rng.randrange(tables.depth[0] * _BLIND, tables.depth[1] * _BLIND + 1, _STEP)
    least, most = max(DEPTHS[0] * _BLIND, own // (2 * _STEP) * _STEP), min(DEPTHS[1] * _BLIND, 2 * own)
    stacks = [own if at == seat else rng.randrange(least, most + 1, _STEP) for at in range(players)]
    ante, table_ante = rng.choice(_ANTES[: 2 if players == 2 else None])
    table = Table(Setup.standard(stacks, (_BLIND // 2, _BLIND), ante=ante, big_blind_ante=table_ante))
    is_facing = seat == players - 1 or (seat > 0 and rng.random() < _FACING)
    shover = rng.randrange(seat) if is_facing else None
    for earlier in range(seat):
        table.act(table.all_in() if earlier == shover else Action("fold"))
    return Spot.at(table, Hole.parse("AsAh"), Cards(), payouts=_payouts(tables.prizes, players, rng))


def _payouts(prizes: Prizes, players: int, rng: Random) -> tuple[float, ...]:
    """Those of a Sit&Go for six or for nine, with a pool of 100."""
    if players == 2 or prizes == "chips" or (prizes == "mixed" and rng.random() < 0.5):
        return ()
    return (65.0, 35.0) if players <= 6 and rng.random() < 0.4 else (50.0, 30.0, 20.0)


def _span(text: str, what: str, limits: tuple[int, int]) -> tuple[int, int]:
    found = re.fullmatch(r" *([0-9]{1,3}) *(?:[-\u2013] *([0-9]{1,3}) *)?", text)
    least, most = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not limits[0] <= least <= most <= limits[1]:
        raise InputError(
            f"push/fold spots have {limits[0]} to {limits[1]} {what}; "
            f"give a number or a span like 4-6, not {quote(text)}"
        )
    return least, most
