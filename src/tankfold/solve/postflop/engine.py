"""Discounted CFR (Brown and Sandholm, 2019) on one game, and how far it is from equilibrium."""

import numpy as np

from tankfold.base.blocks import thread_count
from tankfold.base.errors import InputError
from tankfold.base.interrupts import holding_interrupts
from tankfold.base.jit import Floats, Singles
from tankfold.base.memory import free_bytes, show_bytes
from tankfold.solve.postflop.layout import Layout, estimate_bytes, scratch_sizes
from tankfold.solve.postflop.lines import Lines
from tankfold.solve.postflop.locks import NodeLock, distinctions, node_locks
from tankfold.solve.postflop.passes import run_passes
from tankfold.solve.postflop.program import Program
from tankfold.solve.postflop.records import AVERAGE, BEST_REPLY, LEARN, PASS, RIVERS, Numbers
from tankfold.solve.postflop.runouts import Runouts
from tankfold.solve.postflop.spec import Spec
from tankfold.solve.postflop.tree import SHRINK, TooManyNodesError, Tree

# Of the discounts tried, these needed the fewest iterations: old gains shrink by t^1.9 / (t^1.9 + 1.5), old
# losses by t / (t + 70), and iteration t counts t^3.5 in the average.
_GAINS_POWER, _GAINS_LAG, _LOSSES_LAG, _WEIGHT_POWER = 1.9, 1.5, 70, 3.5
_EVENING_HALVES = 100  # iterations; see `decisions`
_GOLDEN = 40503  # 2**16 over the golden ratio: its multiples spread evenly


def check_bits(bits: int) -> None:
    if bits not in (16, 32):
        raise InputError(f"storage has 16 or 32 bits, not {bits}")


class Engine:
    """Making it refuses a game that does not fit in `memory` bytes, before any storage is taken."""

    def __init__(self, spec: Spec, *, bits: int = 32, memory: int | None = None) -> None:
        check_bits(bits)
        self.spec, self.bits, self.iterations = spec, bits, 0
        self.runouts = Runouts(spec)
        try:
            self.tree = Tree(spec)
        except TooManyNodesError as error:
            least = (
                error.nodes * len(self.runouts.boards[-1]) * sum(map(len, self.runouts.combos)) * bits // 8
            )
            raise InputError(f"it would need over {show_bytes(least)}, as {error}") from None
        self._require_room([], memory)
        self.lines = Lines(spec, self.tree.streets())
        self.locks = node_locks(self.lines)
        if spec.locks:
            self.runouts = Runouts(spec, *distinctions(self.locks))
        self.program = Program(spec, self.lines.streets)
        scratch = 4 * sum(scratch_sizes(self.program, self.runouts))
        self._most_threads = 1 + self._require_room(self.locks, memory, scratch) // scratch
        self.layout = Layout(self.program, self.runouts, self.locks, bits)
        self._scratches: list[tuple[Singles, Numbers]] = []
        self._best_replies: Floats | None = None  # kept while the layout holds their values

    def _require_room(self, locks: list[NodeLock], memory: int | None, scratch: int = 0) -> int:
        """Returns the bytes to spare."""
        need, half = (
            estimate_bytes(self.tree, self.runouts, locks, bits) + scratch for bits in (self.bits, 16)
        )
        room = free_bytes() if memory is None else memory
        if need > room:
            halving = f"16-bit storage would need {show_bytes(half)}. " if half < 0.75 * need else ""
            raise InputError(
                f"the tree needs about {show_bytes(need)} of memory, and {show_bytes(room)} is "
                f"{'free' if memory is None else 'allowed'}. {halving}"
                f"To shrink it, narrow the ranges, {SHRINK}"
            )
        return room - need

    def iterate(self, count: int, threads: int | None) -> None:
        passes: list[tuple[float, ...]] = []
        for t in range(self.iterations + 1, self.iterations + count + 1):
            gains = (t - 1) ** _GAINS_POWER
            keep = gains / (gains + _GAINS_LAG), t / (t + _LOSSES_LAG)
            step = t * _GOLDEN % 2**16, *keep, t**_WEIGHT_POWER, 1 / (1 + (t / _EVENING_HALVES) ** 2)
            passes += [(player, LEARN, *step) for player in range(2)]
        self._run(passes, threads, iterations=len(passes) // 2)

    def values(self, threads: int | None) -> Floats:
        """Each player's value when both play their average strategy, in the unit of the payoffs."""
        if not self.spec.is_constant_sum:
            return self._evaluate(AVERAGE, (0, 1), threads)
        (first,) = self._evaluate(AVERAGE, (0,), threads)
        return np.array([first, self.spec.pot_worth - first])

    def best_replies(self, threads: int | None) -> Floats:
        """The most that each player could get against the other's average strategy, within any locks."""
        if self._best_replies is None:
            self._best_replies = self._evaluate(BEST_REPLY, (0, 1), threads)
        return self._best_replies

    def exploitability(self, threads: int | None) -> float:
        """The mean of what the two best replies gain, in percent of the pot."""
        both = self.spec.pot_worth if self.spec.is_constant_sum else self.values(threads).sum()
        return max(0.0, float(self.best_replies(threads).sum() - both) / 2 / self.spec.pot_worth * 100)

    def _evaluate(self, mode: int, players: tuple[int, ...], threads: int | None) -> Floats:
        self._run([(player, mode, 0, 0, 0, 0, 0) for player in players], threads)
        means = [self.layout.root_values(p) @ self.runouts.weights[p] / self.runouts.deals for p in players]
        centres = [self.program.centre(player) for player in players]
        return np.asarray(np.array(means) * self.spec.pot_worth + centres)

    def _run(self, passes: list[tuple[float, ...]], threads: int | None, iterations: int = 0) -> None:
        self._best_replies, layout = None, self.layout
        tables = layout.game, layout.saved, layout.tasks
        if not self._scratches:  # compile here, where an interrupt need not wait
            first = [layout.new_scratch()]
            run_passes(*tables, np.zeros(0, PASS), first)
            self._scratches = first
        useful = max(1, int((layout.tasks["kind"] == RIVERS).sum())) if passes else 1
        count = min(thread_count(threads), useful, self._most_threads)
        self._scratches += [layout.new_scratch() for _ in range(count - len(self._scratches))]
        with holding_interrupts():  # so that no pass is left half done, and no thread at work
            run_passes(*tables, np.array(passes, PASS), self._scratches[:count])
            self.iterations += iterations
