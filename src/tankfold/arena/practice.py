"""One long session at one table, in which a bot that learns keeps all that it has learnt."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.arena.faults import Faults
from tankfold.arena.rules import cash_rules, check_players, checked_count
from tankfold.arena.session import Session
from tankfold.base.amounts import Amount
from tankfold.bots.cases import CasesBot
from tankfold.bots.players import Entrant, entrant
from tankfold.bots.stalls import reporting_stalls
from tankfold.cards.preflop import MAX_OPPONENTS, starting_hands
from tankfold.cases.case import CASE, Cases
from tankfold.cases.learning import decisions
from tankfold.cases.recall import CaseBase
from tankfold.game.hand import Hand
from tankfold.game.table import Table

MAX_HANDS = 1_000_000
_FIRST_HANDS = 15  # at least, in a curve's first stretch
_GOOD = 0.3  # of the starting hands: those that `pbot` plays before it has learnt anything


class Curve(NamedTuple):
    """Each list has an entry for each stretch of hands. A stretch doubles the hands played."""

    bot: str
    hands: list[int]  # played by its end
    folded: list[float | None]  # of the decisions with something to call
    good_folded: list[float | None]  # of those before the flop with a good starting hand
    won: list[float]  # big blinds since the start


def practise(
    entrants: Sequence[Entrant], hands: int, stack: Amount, seed: int, on_hand: Callable[[Hand], None]
) -> NDArray[np.float64]:
    """The first entrant's big blinds in each hand, with all-ins at their equity. The hands call it `A`."""
    check_players(entrants)
    hands = checked_count(hands, "a session has", MAX_HANDS, "hands")
    rules, results = cash_rules(stack, 0), np.zeros((hands, len(entrants)))
    session = Session(entrants, rules, Faults(True), on_hand)
    session["deals"], session["averages_all_ins"] = hands, True
    cards, noise = np.random.SeedSequence(seed).generate_state(2, np.uint64).astype(np.uint64)
    with reporting_stalls():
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


def learning_curve(
    entrants: Sequence[Entrant], hands: int, stack: Amount, seed: int, progress: Callable[[int], None]
) -> Curve:
    """How often the first entrant folds, and what it wins, as the session goes on."""
    counts: list[list[int]] = []
    ranked = list(starting_hands(opponents=MAX_OPPONENTS))
    good = set(ranked[: int(_GOOD * len(ranked))])

    def count(hand: Hand) -> None:
        counts.append(_folds(hand, good))
        progress(len(counts))

    won = practise(entrants, hands, stack, seed, count).cumsum()
    ends = [hands >> halvings for halvings in range((hands // _FIRST_HANDS or 1).bit_length())][::-1]
    faced, folded, good_faced, good_folded = np.add.reduceat(np.array(counts), [0, *ends[:-1]]).T.tolist()
    totals = [float(won[end - 1]) for end in ends]
    return Curve(entrants[0].name, ends, _shares(folded, faced), _shares(good_folded, good_faced), totals)


def _folds(hand: Hand, good: set[str]) -> list[int]:
    """The first entrant's decisions with something to call, and its folds; then the same for a good hand."""
    seat = [player.name for player in hand.players].index("A")
    made = [one for one in decisions(hand, [seat], Table(hand.setup)) if one.spot.to_call]
    with_good = [one for one in made if not one.spot.street and one.spot.hole.name in good]
    return [
        count
        for some in (made, with_good)
        for count in (len(some), sum(one.action.kind == "fold" for one in some))
    ]


def _shares(parts: list[int], wholes: list[int]) -> list[float | None]:
    return [part / whole if whole else None for part, whole in zip(parts, wholes, strict=True)]
