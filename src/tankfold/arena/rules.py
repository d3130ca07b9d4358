"""What is played: the stacks, the blinds as they rise, and the prizes."""

import re
from collections.abc import Iterable, Sequence, Sized
from decimal import Decimal
from typing import NamedTuple

from tankfold.arena.dealer import MAX_LEVELS, MAX_PLAYERS
from tankfold.base.amounts import Amount, parse_amount, parse_amounts, scale_for, to_chips
from tankfold.base.errors import InputError, quote
from tankfold.game.icm import parse_payouts

Blinds = str | Sequence[Amount]
Level = tuple[int, int, int]  # the small blind, the big blind and the ante

MAX_STACK = 10**12  # in chips
MAX_HANDS_PER_LEVEL = 10_000
_MOST_GIVEN_LEVELS = 64  # the rest are enough for doubling beyond any stack
_CASH_BIG_BLIND = 100
_MOST_BIG_BLINDS = 100_000


class Rules(NamedTuple):
    """In whole chips. A tournament has prizes."""

    stack: int
    levels: tuple[Level, ...]
    hands_per_level: int = 1
    prizes: tuple[float, ...] = ()
    scale: int = 1


def check_players(bots: Sized, what: str = "a table seats", most: int = MAX_PLAYERS) -> None:
    if isinstance(bots, str) or not isinstance(bots, Sized):
        raise InputError('give the bots as a list, like ["shark", "simple"]')
    if not 2 <= len(bots) <= most:
        raise InputError(f"{what} 2 to {most} bots, not {len(bots)}")


def checked_count(count: float, what: str, most: int, unit: str) -> int:
    """`1e6` is as good as `1_000_000`."""
    if not 1 <= count <= most or count % 1:
        raise InputError(f"{what} 1 to {most:,} {unit}, not {count:,}")
    return int(count)


def cash_rules(stack: Amount, ante: Amount = 0) -> Rules:
    """Blinds of 50/100. The stack and the ante are given in big blinds."""
    depth, fee = parse_amount(stack, "the stack"), parse_amount(ante, "the ante")
    if not 1 <= depth <= _MOST_BIG_BLINDS or fee > depth:
        raise InputError(f"a stack is 1 to {_MOST_BIG_BLINDS:,} big blinds, and no less than the ante")
    level = (_CASH_BIG_BLIND // 2, _CASH_BIG_BLIND, to_chips(fee, _CASH_BIG_BLIND))
    return Rules(to_chips(depth, _CASH_BIG_BLIND), (level,) * MAX_LEVELS)


def tournament_rules(
    players: int,
    stack: Amount,
    blinds: Blinds,
    ante: Amount,
    every: int,
    payouts: str | Iterable[Amount] | None,
) -> Rules:
    """`blinds` is one level or several, like `10/20, 15/30, 25/50/5`. After the last they double."""
    every = checked_count(every, "a level lasts", MAX_HANDS_PER_LEVEL, "hands")
    given, start = _levels(blinds, parse_amount(ante, "the ante")), parse_amount(stack, "the stack")
    scale = scale_for([start, *(amount for level in given for amount in level)])
    chips = to_chips(start, scale)
    if not 0 < chips <= MAX_STACK:
        raise InputError(f"the stack must be above 0 and at most {MAX_STACK // scale:,}")
    levels = [
        (to_chips(small, scale), to_chips(big, scale), to_chips(fee, scale)) for small, big, fee in given
    ]
    if any(not 0 < big <= MAX_STACK or small > big or fee > MAX_STACK for small, big, fee in levels):
        raise InputError(
            "each big blind must be above 0, no smaller than its small blind, and within the limit"
        )
    while len(levels) < MAX_LEVELS:
        small, big, fee = last = levels[-1]
        # Once both blinds are beyond all the chips in play, every hand is an all-in.
        levels.append(
            last if small > players * chips else (max(2 * small, big), 2 * big, min(2 * fee, MAX_STACK))
        )
    return Rules(chips, tuple(levels), every, _prizes(players, payouts), scale)


def _levels(blinds: Blinds, ante: Decimal) -> list[list[Decimal]]:
    text = blinds if isinstance(blinds, str) else "/".join(map(str, blinds))
    parts = re.split(r"[,;\s]+", re.sub(r"\s*/\s*", "/", text.strip(" ,;\n"))) if "/" in text else [text]
    if len(parts) > _MOST_GIVEN_LEVELS:
        raise InputError(f"{len(parts):,} levels are more than the limit of {_MOST_GIVEN_LEVELS}")
    levels = [parse_amounts(part, "blinds") for part in parts]
    for part, level in zip(parts, levels, strict=True):
        if len(level) not in (2, 3):
            raise InputError(f"blinds: {quote(part)} is not a level like 10/20, or 10/20/2 with an ante")
    return [[*level, ante][:3] for level in levels]


def _prizes(players: int, payouts: str | Iterable[Amount] | None) -> tuple[float, ...]:
    if payouts is None:
        return (50.0, 30.0, 20.0) if players > 6 else (65.0, 35.0) if players > 4 else (100.0,)
    prizes = parse_payouts(payouts)
    if any(prizes[players:]):
        raise InputError(f"{len(prizes)} places are paid, but only {players} bots play")
    return prizes[:players]
