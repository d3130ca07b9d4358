"""The public face of the solver: a spot, and the strategies found for it so far."""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any, Self

from tankfold.base.blocks import thread_count
from tankfold.base.errors import InputError
from tankfold.base.interrupts import holding_interrupts
from tankfold.solve.postflop import archive
from tankfold.solve.postflop.convergence import Progress, converge
from tankfold.solve.postflop.document import Document, parse_spec, read_spot
from tankfold.solve.postflop.engine import Engine
from tankfold.solve.postflop.node import SolvedNode, solved_node

USUAL_TARGET, USUAL_ITERATIONS = 0.3, 10_000

Source = str | Path | Mapping[str, Any]


class Solution:
    """A heads-up spot and its strategies. A new one is unsolved: `postflop` makes one and solves it.

    `spot` is a spot file or its fields as a dict; `fields` add to those or replace them. A tree that needs
    more than `memory` bytes, or than is free, is refused.
    """

    def __init__(
        self,
        spot: Source | None = None,
        *,
        bits: int = 32,
        memory: int | None = None,
        threads: int | None = None,
        **fields: Any,
    ) -> None:
        self._threads = thread_count(threads)
        self._spot = read_spot(spot, fields)
        self._engine = Engine(parse_spec(self._spot), bits=bits, memory=memory)
        self._ev: tuple[float, float] | None = None
        self._exploitability: float | None = None

    @classmethod
    def load(cls, path: str | Path, *, memory: int | None = None, threads: int | None = None) -> Self:
        thread_count(threads)  # so that its complaint is not put down to the file
        with archive.opened(Path(path)) as saved:
            solution = cls(saved.spot, bits=saved.bits, memory=memory, threads=threads)
            saved.restore(solution._engine)
        return solution

    def save(self, path: str | Path) -> None:
        """A file already there is replaced, once the new one is complete."""
        archive.write(Path(path), self._spot, self._engine)

    def solve(
        self,
        *,
        target: float = USUAL_TARGET,
        max_iterations: int = USUAL_ITERATIONS,
        progress: Progress | None = None,
    ) -> Self:
        """Go on until `exploitability` is at most `target`, or `iterations` has reached `max_iterations`.

        Ctrl-C is raised between two iterations, so the solution stays usable. `progress` is called with the
        iterations done, how many it will probably take, and the latest exploitability or None.
        """
        check_goal(target, max_iterations)
        self._ev = self._exploitability = None
        self._engine.iterate(0, self._threads)  # any compiling happens here, where Ctrl-C is prompt
        with holding_interrupts() as let_through:

            def report(done: int, expected: int, gap: float | None) -> None:
                self._ev = self._exploitability = None  # the caller's function may have asked for them
                let_through()
                if progress:
                    progress(done, expected, gap)

            self._exploitability = converge(
                self._engine, target, max_iterations=max_iterations, threads=self._threads, progress=report
            )
        return self

    def at(self, line: str = "") -> SolvedNode:
        """Where a line such as `check, bet 50, call, 7h` leads. Solving on does not change the answer."""
        return solved_node(self._engine, line, self._threads)

    @property
    def spot(self) -> Document:
        """The fields of the spot file."""
        return deepcopy(self._spot)

    @property
    def ev(self) -> tuple[float, float]:
        """For OOP and IP: chips collected, less chips added after the root."""
        if self._ev is None:
            oop, ip = self._engine.values(self._threads).tolist()
            self._ev = oop, ip
        return self._ev

    @property
    def exploitability(self) -> float:
        """The mean of what the two best replies gain, in percent of the pot."""
        if self._exploitability is None:
            self._exploitability = self._engine.exploitability(self._threads)
        return self._exploitability

    @property
    def bits(self) -> int:
        return self._engine.bits

    @property
    def iterations(self) -> int:
        return self._engine.iterations

    @property
    def decision_nodes(self) -> tuple[int, ...]:
        """On the flop, turn and river, over all betting lines of one run-out."""
        return tuple(self._engine.tree.decision_nodes)

    @property
    def nbytes(self) -> int:
        """The memory that the solver's arrays take."""
        return self._engine.layout.size

    def __repr__(self) -> str:
        return f"<Solution {self._engine.spec.board} after {self.iterations} iterations>"


def postflop(
    spot: Source | None = None,
    *,
    target: float = USUAL_TARGET,
    max_iterations: int = USUAL_ITERATIONS,
    bits: int = 32,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    **fields: Any,
) -> Solution:
    """Solve a heads-up flop, turn or river to `target` percent of the pot. See `Solution` for the rest."""
    solution = Solution(spot, bits=bits, memory=memory, threads=threads, **fields)
    return solution.solve(target=target, max_iterations=max_iterations, progress=progress)


def check_goal(target: float, max_iterations: int) -> None:
    if not 0 <= target <= 100:
        raise InputError(f"the target is a percentage of the pot from 0 to 100, not {target}")
    if not isinstance(max_iterations, int) or not 1 <= max_iterations <= archive.MAX_ITERATIONS:
        raise InputError(
            f"the most iterations must be a whole number from 1 to {archive.MAX_ITERATIONS:,}, "
            f"not {max_iterations}"
        )
