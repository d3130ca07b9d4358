"""A whole game as arrays."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.cfr.infosets import InfoSet

Indices = NDArray[np.uint32]  # unsigned, which spares kernels the test for wrap-around


class Arrays(NamedTuple):
    """A node comes after all its children, so the root is last. The ends are numbered on from there.

    A slot is one action of one information set. In a strategy, the chances follow the last slot.
    """

    owner: NDArray[np.int8]  # of each node; -1 is chance
    first: Indices  # each node's first edge, and then the number of edges
    slot: Indices  # each node's first probability
    child: Indices  # of each edge
    payoffs: NDArray[np.float64]  # by player and end
    set_first: Indices  # each set's first slot, and then the number of slots
    set_owner: NDArray[np.int8]
    set_parent: NDArray[np.int32]  # the owner's slot before it, which is in an earlier set; or -1


@dataclass(frozen=True)
class Tree:
    arrays: Arrays
    chances: NDArray[np.float64]
    merges: bool  # a node can have several parents, and is an information set of its own
    depth: int  # the most moves in a play
    describe: Callable[[int], InfoSet]

    @property
    def players(self) -> int:
        return len(self.arrays.payoffs)

    @property
    def infosets(self) -> int:
        return len(self.arrays.set_owner)

    @property
    def slots(self) -> int:
        return int(self.arrays.set_first[-1])

    @property
    def size(self) -> int:
        """Nodes and ends."""
        return len(self.arrays.owner) + len(self.arrays.payoffs[0])

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256()
        for array in (*self.arrays, self.chances):
            digest.update(np.ascontiguousarray(array, array.dtype.newbyteorder("<")).data)
        return digest.hexdigest()
