"""The hands in play, and the boards to come. Of boards that differ only by interchangeable suits, one stands
for all."""

from collections.abc import Iterable
from functools import cache, cached_property
from itertools import groupby, permutations
from typing import NamedTuple

import numpy as np

from tankfold.base.errors import InputError
from tankfold.base.jit import Floats, Ints
from tankfold.cards.card import NAMES, Cards
from tankfold.cards.combos import COMBOS
from tankfold.cards.deals import COMBO_MASK, match_up, undealable
from tankfold.cards.evaluator import mask_of
from tankfold.solve.postflop.spec import PLAYERS, RIVER, Spec

Suits = tuple[int, ...]  # what each suit becomes

_NO_SWAP: Suits = (0, 1, 2, 3)
_LEAST_WEIGHT = 1e-9  # of the heaviest hand; 32-bit sums cannot tell anything lighter from nothing
_LEAST_DEALT = 1e-4  # of all pairs of hands; where more clash, taking them out of a sum drowns the rest
MAX_RIVER_STEP = 21  # every turn has more rivers than this that differ


class Board(NamedTuple):
    cards: tuple[int, ...]
    parent: int  # among the boards of the street before
    twins: float  # how many of the parent's next cards it stands for
    symmetry: tuple[Suits, ...]  # the swaps that change nothing here


def recolour(card: int, suits: Suits) -> int:
    return card & ~3 | suits[card & 3]


@cache
def swapped_combos(suits: Suits) -> Ints:
    """The combination that each one becomes."""
    low, high = np.sort(COMBOS & ~3 | np.array(suits)[COMBOS & 3]).T
    return np.asarray(high * (high - 1) // 2 + low)


def harmless_swaps(swaps: Iterable[Suits], weights: Iterable[Floats], named: Iterable[int]) -> list[Suits]:
    """Those that leave these weights of the combinations, and these cards, as they are."""
    rows, fixed = np.array([*weights]), {card & 3 for card in named}
    return [
        suits
        for suits in swaps
        if all(suits[suit] == suit for suit in fixed) and np.array_equal(rows[:, swapped_combos(suits)], rows)
    ]


class Runouts:
    """`kept` are further weights, and `named` further cards, that a swap of suits must leave as they are."""

    def __init__(self, spec: Spec, kept: Iterable[Floats] = (), named: Iterable[int] = ()) -> None:
        weights = np.array([hands.without(spec.board).weights for hands in spec.ranges])
        for player, name in enumerate(PLAYERS):
            if not weights[player].any():
                raise InputError(f"the board {spec.board} leaves no hand in the {name} range")
        match_up(spec.ranges, spec.board, Cards())
        self.heaviest: Floats = weights.max(1)
        weights /= self.heaviest[:, None]
        weights[weights < _LEAST_WEIGHT] = 0
        self.combos = [np.flatnonzero(row) for row in weights]  # by player
        self.weights = [row[combos] for row, combos in zip(weights, self.combos, strict=True)]
        self.places = np.full((2, len(COMBOS)), -1)  # of each combination among a player's hands
        for player, combos in enumerate(self.combos):
            self.places[player, combos] = np.arange(len(combos))
        self.deals = float(self.weights[0] @ self.facing(0, self.weights[1]))
        if self.deals < _LEAST_DEALT * self.weights[0].sum() * self.weights[1].sum():
            raise undealable(spec.ranges)

        # A river has no boards to spare, and its showdowns do not give mirrored hands the very same bits.
        swaps = [_NO_SWAP] if spec.street == RIVER else permutations(range(4))
        of_board = (s for s in swaps if {recolour(card, s) for card in spec.board} == set(spec.board))
        symmetry = tuple(harmless_swaps(of_board, [*weights, *kept], named))
        self.boards = [[Board(tuple(spec.board), 0, 1, symmetry)]]  # by street from the root
        for _ in range(5 - len(spec.board)):
            self.boards.append([new for at, board in enumerate(self.boards[-1]) for new in _deal(board, at)])
        if spec.street == 0 and spec.river_step > 1:
            self.boards[-1] = _sample(self.boards[-1], spec.river_step)

    def facing(self, player: int, reach: Floats) -> Floats:
        """For each of a player's hands, the sum of the opponent's `reach` over the hands that it allows."""
        own, other = self.combos[player], self.combos[1 - player]
        by_card = np.bincount(COMBOS[other].ravel(), reach.repeat(2), 52)
        same = np.append(reach, 0)[self.places[1 - player, own]]
        return np.asarray(reach.sum() - by_card[COMBOS[own]].sum(1) + same)

    def live(self, player: int, cards: Iterable[int]) -> Floats:
        """1 for each hand that holds none of these cards."""
        return np.asarray(COMBO_MASK[self.combos[player]] & mask_of(cards) == 0, np.float64)

    def swapped(self, player: int, suits: Suits) -> Ints:
        """The hand that each of a player's hands becomes."""
        return np.asarray(self.places[player, swapped_combos(suits)[self.combos[player]]])

    def locate(self, dealt: Iterable[int]) -> tuple[int, Suits]:
        """The board that stands for the root and these cards, and the swap that leads to it."""
        place, swap, street = 0, _NO_SWAP, 0
        for card in dealt:
            board, street = self.boards[street][place], street + 1
            twin, further = min((recolour(recolour(card, swap), suits), suits) for suits in board.symmetry)
            swap = tuple(further[suit] for suit in swap)
            place = self._places_of_boards.get((*board.cards, twin), -1)
            if place < 0:
                raise InputError(f"the solve dealt only some rivers, and {NAMES[card]} is not among them")
        return place, swap

    @cached_property
    def _places_of_boards(self) -> dict[tuple[int, ...], int]:
        return {board.cards: place for boards in self.boards for place, board in enumerate(boards)}


def _deal(board: Board, place: int) -> list[Board]:
    orbits = [{suits[suit] for suits in board.symmetry} for suit in range(4)]
    left = [tuple(suits for suits in board.symmetry if suits[suit] == suit) for suit in range(4)]
    return [
        Board((*board.cards, card), place, len(orbits[card & 3]), left[card & 3])
        for card in range(52)
        if card not in board.cards and card & 3 == min(orbits[card & 3])
    ]


def _sample(rivers: list[Board], step: int) -> list[Board]:
    """Some of each turn's rivers, weighted to stand for all. They shift with the turn, so all get a share."""
    if step > MAX_RIVER_STEP:
        raise InputError(f"the step between rivers is at most {MAX_RIVER_STEP}, not {step}")
    sample = []
    for turn, same_turn in groupby(rivers, key=lambda board: board.parent):
        boards = list(same_turn)
        kept = boards[(turn + step // 2) % step :: step]
        factor = sum(board.twins for board in boards) / sum(board.twins for board in kept)
        sample += [board._replace(twins=board.twins * factor) for board in kept]
    return sample
