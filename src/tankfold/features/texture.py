"""The texture of a board."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tankfold.features.holding import rank_bits


class Texture(NamedTuple):
    top: int  # the highest rank, from 0 for a two
    of_a_rank: int  # the most cards of one rank: 2 on a paired board
    of_a_suit: int  # the most cards of one suit: a flush is possible from 3
    in_a_run: int  # the most ranks within one straight: a straight is possible from 3
    wet: bool  # a flush or straight is possible; or before the river, draws to both are


def texture(board: Sequence[int]) -> Texture:
    """For a board of 3 to 5 cards."""
    ranks = [card >> 2 for card in board]
    bits = rank_bits(ranks)
    of_a_suit = max(Counter(card & 3 for card in board).values())
    in_a_run = max((bits >> low & 0b11111).bit_count() for low in range(10))
    # Two ranks within one of the runs 2345 to TJQK allow an open-ended draw.
    open_ended = any((bits >> low & 0b1111).bit_count() >= 2 for low in range(1, 10))
    wet = of_a_suit >= 3 or in_a_run >= 3 or (len(board) < 5 and of_a_suit == 2 and open_ended)
    return Texture(max(ranks), max(Counter(ranks).values()), of_a_suit, in_a_run, wet)
