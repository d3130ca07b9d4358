"""A weighted set of two-card hands."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tankfold.base.errors import InputError
from tankfold.cards.card import Cards, Hole
from tankfold.cards.combos import CLASS_NAMES, CLASS_OF, CLASS_SIZES, COMBOS, class_index, combo_index
from tankfold.cards.notation import parse_weights

# The rows in which ranges are written, each from its best hand down: pairs, Axs to 32s, Axo to 32o.
_ROWS = [[class_index(rank, rank, False) for rank in range(12, -1, -1)]] + [
    [class_index(high, low, suited) for low in range(high - 1, -1, -1)]
    for suited in (True, False)
    for high in range(12, 0, -1)
]


class Range:
    """Immutable. `len()` counts its combinations, and `str()` gives text that `parse` reads back."""

    __slots__ = ("_weights",)

    def __init__(self, weights: ArrayLike) -> None:
        self._weights = np.array(weights, np.float64)
        self._weights.flags.writeable = False
        if self._weights.shape != (len(COMBOS),) or not ((self._weights >= 0) & (self._weights <= 1)).all():
            raise InputError(f"a range needs {len(COMBOS):,} weights from 0 to 1; for text, use Range.parse")

    @classmethod
    def parse(cls, hands: "str | Range | Hole") -> Self:
        """From text such as `QQ+, AKs, A5s:0.5`, or from one hand."""
        if isinstance(hands, Range):
            return cls(hands.weights)
        if not isinstance(hands, str | Cards):
            raise TypeError(f"a range is text like 'QQ+,AKs', a Range or a Hole, not {type(hands).__name__}")
        return cls(parse_weights(str(hands)))

    @classmethod
    def from_grid(cls, grid: NDArray[np.floating]) -> Self:
        """From a weight for each of the 169 starting hands."""
        return cls(grid[CLASS_OF])

    @property
    def weights(self) -> NDArray[np.float64]:
        return self._weights

    @property
    def weight(self) -> float:
        """The number of combinations, each counted by its weight."""
        return float(self._weights.sum())

    @property
    def percent(self) -> float:
        return 100 * self.weight / len(COMBOS)

    @property
    def names_suits(self) -> bool:
        """Whether the combinations of some starting hand differ in weight, so that `grid` loses something."""
        return not np.allclose(self.grid()[CLASS_OF], self._weights, rtol=1e-9, atol=0)

    def grid(self) -> NDArray[np.float64]:
        """The mean weight of each of the 169 starting hands."""
        return np.bincount(CLASS_OF, self._weights) / CLASS_SIZES

    def rounded(self) -> Self:
        """With weights to three decimals, for showing."""
        return type(self)(self._weights.round(3))

    def without(self, cards: Iterable[int]) -> Self:
        """The hands that hold none of these cards."""
        gone = np.zeros(52, bool)
        gone[list(cards)] = True
        return type(self)(np.where(gone[COMBOS[:, 0]] | gone[COMBOS[:, 1]], 0, self._weights))

    def __getitem__(self, hole: str | Hole) -> float:
        """The weight of one combination, such as `AhKh`."""
        return float(self._weights[combo_index(*Hole.parse(hole))])

    def __contains__(self, hole: str | Hole) -> bool:
        return self[hole] > 0

    def __iter__(self) -> Iterator[Hole]:
        return (Hole(cards) for cards in COMBOS[self._weights > 0][::-1].tolist())

    def __len__(self) -> int:
        return int(np.count_nonzero(self._weights))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self._weights, other._weights)

    def __hash__(self) -> int:
        return hash(self._weights.tobytes())

    def __repr__(self) -> str:
        return f"Range.parse({str(self)!r})"

    def __str__(self) -> str:
        if (self._weights == 1).all():
            return "random"
        shared = np.ones(len(CLASS_NAMES))  # the weight of a whole starting hand, or 0 if it is uneven
        np.minimum.at(shared, CLASS_OF, self._weights)
        shared[CLASS_OF[self._weights != shared[CLASS_OF]]] = 0
        tokens = [
            _weighted(_span(list(run), row), weight)
            for row in _ROWS
            for weight, run in groupby(row, key=lambda hand: float(shared[hand]))
            if weight
        ]
        for combo in np.flatnonzero(self._weights != shared[CLASS_OF])[::-1]:
            tokens.append(_weighted(str(Hole(COMBOS[combo])), float(self._weights[combo])))
        return ",".join(tokens)


def _span(run: list[int], row: list[int]) -> str:
    best, worst = CLASS_NAMES[run[0]], CLASS_NAMES[run[-1]]
    return best if len(run) == 1 else f"{worst}+" if run[0] == row[0] else f"{best}-{worst}"


def _weighted(hands: str, weight: float) -> str:
    return hands if weight == 1 else f"{hands}:{weight!r}"
