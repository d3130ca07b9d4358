"""A match: one player's seven cards, played to a showdown that was won or lost."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.base.jit import Ints
from tankfold.cards.batch import evaluate_many
from tankfold.cards.card import Cards
from tankfold.cards.evaluator import BEST, CATEGORIES, category, evaluate
from tankfold.cards.lookup import SCORES
from tankfold.cards.preflop import MAX_OPPONENTS
from tankfold.game.hand import Hand
from tankfold.store.schema import identify

RANKS = (*CATEGORIES, "royal flush")
CARDS_BY_ROUND = (2, 5, 6, 7)
ROUNDS = len(CARDS_BY_ROUND)

_AT_ONCE = 50_000  # deals


class Course(NamedTuple):
    """All that the predictor counts of a match."""

    opponents: int  # at the showdown
    ranks: str  # for each round, the digit of its place in RANKS
    won: bool


class Match(NamedTuple):
    id: int
    cards: Cards  # the hand, then the board
    opponents: int
    won: bool

    @property
    def course(self) -> Course:
        ranks = "".join(str(rank_of(self.cards[:count])) for count in CARDS_BY_ROUND)
        return Course(self.opponents, ranks, self.won)


def rank_of(cards: Sequence[int]) -> int:
    """The place in RANKS of two cards, or of 5 to 7."""
    if len(cards) == 2:
        return int(cards[0] >> 2 == cards[1] >> 2)
    value = evaluate(cards)
    return category(value) + (value == BEST)


def next_ranks(cards: Cards) -> dict[int, float]:
    """For 2, 5 or 6 cards, the exact chance of each rank that they can have in the next round."""
    dealt = np.delete(np.arange(52), list(cards))[_next_deals(len(cards))]
    rows = np.hstack([np.tile(cards, (len(dealt), 1)), dealt])
    counts = np.bincount(_ranks(evaluate_many(rows, threads=1)))
    return {rank: count / len(rows) for rank, count in enumerate(counts.tolist()) if count}


@cache
def _next_deals(known: int) -> Ints:
    """Each as places among the cards that are left."""
    return np.array(list(combinations(range(52 - known), max(1, 5 - known))))


def _ranks(values: NDArray[np.uint16]) -> Ints:
    return np.asarray((SCORES[values] >> 26) + (values == BEST), np.int64)


def matches_in(hand: Hand) -> Iterator[Match]:
    """Draws are ignored. Where a hand was mucked only the log's owner counts, or losers would be missed."""
    folded = {move.seat for move in hand.moves if move.action.kind == "fold"}
    live = {seat: player.hole for seat, player in enumerate(hand.players) if seat not in folded}
    if len(hand.board) < 5 or not 1 <= len(live) - 1 <= MAX_OPPONENTS:
        return
    known = {
        seat: Cards(sorted(hole, reverse=True) + list(hand.board)) for seat, hole in live.items() if hole
    }
    values = {seat: evaluate(cards) for seat, cards in known.items()}
    for seat, cards in known.items():
        best_other = max((value for other, value in values.items() if other != seat), default=0)
        won = values[seat] > best_other
        if values[seat] == best_other:
            continue
        # A hand that was not shown has lost, unless the log gives it the pot all the same.
        if len(known) == len(live) or (seat == hand.hero and (hand.net[seat] > 0 or not won)):
            yield Match(identify("match", hand.id, str(cards)), cards, len(live) - 1, won)


def simulate(deals: int, seed: int) -> Counter[Course]:
    """Each deal gives a match against one random hand, one against two, and so on."""
    rng, counts = np.random.default_rng(seed), Counter[Course]()
    for start in range(0, deals, _AT_ONCE):
        decks = rng.permuted(
            np.tile(np.arange(52, dtype=np.uint8), (min(_AT_ONCE, deals - start), 1)), axis=1
        )
        counts.update(_courses(decks))
    return counts


def _courses(decks: NDArray[np.uint8]) -> dict[Course, int]:
    codes = (decks[:, 0] >> 2 == decks[:, 1] >> 2).astype(np.int64)
    for count in CARDS_BY_ROUND[1:]:
        own = evaluate_many(decks[:, :count], threads=1)
        codes = 10 * codes + _ranks(own)
    counts, best = {}, np.zeros_like(own)
    for opponents in range(1, MAX_OPPONENTS + 1):
        cards = [*range(2, 7), 5 + 2 * opponents, 6 + 2 * opponents]
        best = np.maximum(best, evaluate_many(decks[:, cards], threads=1))
        for won, rows in ((True, own > best), (False, own < best)):
            for code, count in zip(*np.unique(codes[rows], return_counts=True), strict=True):
                counts[Course(opponents, f"{code:04}", won)] = int(count)
    return counts
