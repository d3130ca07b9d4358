"""One long session at one table, in which a bot that learns keeps all that it has learnt."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.arena.faults import Faults
from tankfold.arena.rules import cash_rules, check_players
from tankfold.arena.session import Session
from tankfold.base.amounts import Amount
from tankfold.base.errors import InputError
from tankfold.bots.cases import CasesBot
from tankfold.bots.players import Entrant, entrant
from tankfold.cases.case import CASE, Cases
from tankfold.cases.recall import CaseBase
from tankfold.game.hand import Hand
from tankfold.game.table import Table

MAX_HANDS = 1_000_000
_WINDOWS = 20


class Curve(NamedTuple):
    """Each list has an entry for each stretch of hands."""

    bot: str
    hands: list[int]  # played by its end
    folded: list[float | None]  # of the decisions with something to call
    won: list[float]  # big blinds since the start


def practise(
    entrants: Sequence[Entrant], hands: int, stack: Amount, seed: int, on_hand: Callable[[Hand], None]
) -> NDArray[np.float64]:
    """The first entrant's big blinds in each hand, with all-ins at their equity. The hands call it `A`."""
    check_players(len(entrants))
    if not 1 <= hands <= MAX_HANDS:
        raise InputError(f"a session has 1 to {MAX_HANDS:,} hands, not {hands:,}")
    rules, results = cash_rules(stack, 0), np.zeros((hands, len(entrants)))
    session = Session(entrants, rules, Faults(True), on_hand)
    session["deals"], session["averages_all_ins"] = hands, True
    cards, noise = np.random.SeedSequence(seed).generate_state(2, np.uint64).astype(np.uint64)
    session.run(cards, noise, results, str)
    return np.asarray(results[:, 0] / rules.levels[0][1])


def own_play(
    base: CaseBase,
    others: Sequence[Entrant],
    hands: int,
    stack: Amount,
    seed: int,
    progress: Callable[[int], None],
) -> tuple[Cases, float]:
    """The cases that the `cases` bot makes, and the big blinds that it wins."""
    bot, records = CasesBot(base), bytearray()

    def keep(hand: Hand) -> None:
        records.extend(bot.newest.tobytes())
        progress(int(hand.id))

    won = practise([entrant(bot), *others], hands, stack, seed, keep).sum()
    cases = np.frombuffer(records, CASE)
    cases["player"] = bot.name
    return cases, float(won)


def own_seat(hand: Hand) -> int:
    return [player.name for player in hand.players].index("A")


def learning_curve(
    entrants: Sequence[Entrant], hands: int, stack: Amount, seed: int, progress: Callable[[int], None]
) -> Curve:
    """How often the first entrant folds, and what it wins, as the session goes on."""
    counts: list[tuple[int, int]] = []

    def count(hand: Hand) -> None:
        table, seat, faced, folded = Table(hand.setup), own_seat(hand), 0, 0
        for move in hand.moves:
            if move.seat == seat and table.to_call:
                faced, folded = faced + 1, folded + (move.action.kind == "fold")
            table.replay(move)
        counts.append((faced, folded))
        progress(len(counts))

    won = practise(entrants, hands, stack, seed, count).cumsum()
    edges = np.unique(np.arange(_WINDOWS + 1) * hands // _WINDOWS)
    sums = np.add.reduceat(np.array(counts), edges[:-1]).tolist()
    shares = [folded / faced if faced else None for faced, folded in sums]
    return Curve(entrants[0].name, edges[1:].tolist(), shares, won[edges[1:] - 1].tolist())
