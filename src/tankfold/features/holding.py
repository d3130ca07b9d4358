"""A hand after the flop as players name it: what it has made with its own cards, and what it draws to."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from operator import gt
from typing import NamedTuple

from tankfold.cards.evaluator import category, key_of, mask_of, strength
from tankfold.cards.lookup import FLUSH_MADE, QUADS, STRAIGHT

# From the weakest. What the board gives everybody does not count: AK on 772 has made nothing.
MADE = (
    "nothing",
    "weak pair",
    "middle pair",
    "top pair",
    "overpair",
    "two pair",
    "trips",
    "set",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
_ABOVE_TRIPS = MADE.index("straight") - STRAIGHT
_RUNS = [0b11111 << low for low in range(9, -1, -1)]  # bit 0 is the ace, played low
_EACH_RANK = [2 << rank | (rank == 12) for rank in range(13)]


class Holding(NamedTuple):
    made: int  # the index in MADE
    kicker: int  # the rank of the other card, where one hole card pairs the board; or else -1
    flush_draw: bool
    nut_flush_draw: bool
    straight_ranks: int  # how many ranks would make a straight: 1 is a gutshot, 2 a two-way draw
    overcards: int  # unpaired hole cards above the board


def holding(hole: Sequence[int], board: Sequence[int]) -> Holding:
    """For distinct cards and a board of 3 to 5. There are no draws on the river, or to a weaker hand."""
    own, shown = sorted(card >> 2 for card in hole), [card >> 2 for card in board]
    made, suit, straight_ranks = made_and_draws(hole, board)
    unpaired = [rank for rank in own if rank not in shown]
    return Holding(
        made=made,
        kicker=unpaired[0] if len(unpaired) == 1 else -1,
        flush_draw=suit >= 0,
        nut_flush_draw=suit >= 0 and max(set(range(suit, 52, 4)) - set(board)) in hole,
        straight_ranks=straight_ranks,
        overcards=0 if own[0] == own[1] else sum(rank > max(shown) for rank in own),
    )


def made_and_draws(hole: Sequence[int], board: Sequence[int]) -> tuple[int, int, int]:
    """The chief part of a `Holding`: `made`, the suit of a flush draw or -1, and `straight_ranks`."""
    own, shown = sorted((hole[0] >> 2, hole[1] >> 2)), [card >> 2 for card in board]
    kind, beats_board = _category(hole, board)
    made = (kind + _ABOVE_TRIPS) * beats_board if kind >= STRAIGHT else MADE.index(_pairs(own, shown))
    if len(board) == 5 or kind >= FLUSH_MADE:
        return made, -1, 0
    return made, _flush_suit(hole, board), _straight_ranks(own, shown) if kind < STRAIGHT else 0


def rank_bits(ranks: Sequence[int]) -> int:
    """Bit 1 for a two up to bit 13 for an ace, which also sets bit 0."""
    bits = 0
    for rank in ranks:
        bits |= 2 << rank
    return bits | bits >> 13


def _category(hole: Sequence[int], board: Sequence[int]) -> tuple[int, bool]:
    """The category of the best five cards, and from a straight up, whether it beats the board's."""
    cards = (*hole, *board)
    value = strength(key_of(cards), mask_of(cards))
    kind = category(value)
    if kind == QUADS and max(Counter(card >> 2 for card in board).values()) == 4:
        return kind, False
    if len(board) == 5 and kind >= STRAIGHT:
        return kind, value > strength(key_of(board), mask_of(board))
    return kind, True


def _pairs(own: list[int], shown: list[int]) -> str:
    if own[0] != own[1] and own[0] not in shown and own[1] not in shown:
        return "nothing"
    ranks = sorted(set(shown), reverse=True)
    hits = [rank for rank in own if rank in shown]
    if own[0] == own[1] and hits:
        return "set"
    if 2 in map(shown.count, hits):
        return "trips"
    board_pairs = [rank for rank in ranks if shown.count(rank) > 1] if len(ranks) < len(shown) else []
    if len(hits) == 2 and all(rank < hits[0] for rank in board_pairs):
        return "two pair"
    pair = hits[-1] if hits else own[0]
    if len(board_pairs) > 1 and pair < board_pairs[1]:
        return "nothing"
    above = sum(rank > pair for rank in ranks)
    if not above:
        return "top pair" if hits else "overpair"
    return "middle pair" if above == 1 else "weak pair"


def _flush_suit(hole: Sequence[int], board: Sequence[int]) -> int:
    suits = [card & 3 for card in (*hole, *board)]
    return suits[0] if suits.count(suits[0]) == 4 else suits[1] if suits.count(suits[1]) == 4 else -1


def _straight_ranks(own: list[int], shown: list[int]) -> int:
    return sum(map(gt, _runs_with(rank_bits(own + shown)), _runs_with(rank_bits(shown))))


@cache
def _runs_with(bits: int) -> list[int]:
    """The best straight that each further rank would give, or 0."""
    return [_best_run(bits | further) for further in _EACH_RANK]


@cache
def _best_run(bits: int) -> int:
    return next((run for run in _RUNS if bits & run == run), 0)
