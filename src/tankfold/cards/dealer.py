"""A matchup laid out for drawing random deals."""

from typing import NamedTuple

import numpy as np

from tankfold.base.jit import Floats, Ints
from tankfold.cards.deals import COMBO_MASK, Matchup, card_sets

COIN = 1 << 32


class Dealer(NamedTuple):
    """Players are in dealing order: `drawn` with a range, `random` with any two cards, then known hands."""

    seats: Ints  # the caller's number for each player
    sizes: Ints
    combos: Ints  # by player and entry
    weights: Floats
    keep: Ints  # Walker's alias method: keep the entry if a 32-bit coin is below this, else take the alias
    alias: Ints
    drawn: int
    random: int
    any_two: Ints  # (key, mask) of every two cards that can come
    run_out: Ints  # the same for three, if the whole board is to come; else one empty set
    last_cards: Ints  # and for the rest of the board
    board_key: int
    board_mask: int
    in_turn: bool = False  # draw hands in turn and weight the deal


def lay_out(matchup: Matchup) -> Dealer:
    sizes, known = np.array(matchup.sizes, np.int64), matchup.known
    is_random = (matchup.weights == (COMBO_MASK & known == 0)).all(1) & (sizes > 1)
    seats = np.lexsort((sizes, is_random, sizes == 1)).astype(np.int64)
    combos = np.argsort(matchup.weights[seats] == 0, axis=1, kind="stable").astype(np.int64)
    weights = np.take_along_axis(matchup.weights[seats], combos, 1)
    aliases = [_alias_table(row, size) for row, size in zip(weights, sizes[seats], strict=True)]

    def free_sets(size: int) -> Ints:
        keys, masks = card_sets(size)
        return np.stack([keys, masks], 1).compress(masks & known == 0, axis=0)

    first = 3 if matchup.to_come == 5 else 0
    return Dealer(
        seats,
        sizes[seats],
        combos,
        weights,
        np.array([keep for keep, _ in aliases]),
        np.take_along_axis(combos, np.array([alias for _, alias in aliases]), 1),
        int((~is_random & (sizes > 1)).sum()),
        int(is_random.sum()),
        free_sets(2),
        free_sets(first),
        free_sets(matchup.to_come - first),
        *matchup.board_cards,
    )


def _alias_table(weights: Floats, size: int) -> tuple[Ints, Ints]:
    keep, alias = np.full(len(weights), COIN, np.int64), np.arange(len(weights), dtype=np.int64)
    heights = (weights[:size] * size / weights.sum()).tolist()
    short = [entry for entry, height in enumerate(heights) if height < 1]
    tall = [entry for entry, height in enumerate(heights) if height >= 1]
    while short and tall:
        entry, donor = short.pop(), tall[-1]
        keep[entry], alias[entry] = round(heights[entry] * COIN), donor
        heights[donor] -= 1 - heights[entry]
        if heights[donor] < 1:
            short.append(tall.pop())
    return keep, alias
