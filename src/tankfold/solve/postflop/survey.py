"""One spot solved on many flops."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from functools import partial
from itertools import combinations, permutations
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tankfold.base.blocks import SameCode, result_of
from tankfold.base.errors import InputError, quote
from tankfold.base.interrupts import WAKE_SECONDS
from tankfold.base.memory import free_bytes
from tankfold.cards.card import Cards
from tankfold.cards.combos import COMBOS
from tankfold.solve.postflop.document import Document, parse_spec, read_spot
from tankfold.solve.postflop.engine import check_bits
from tankfold.solve.postflop.estimate import estimate
from tankfold.solve.postflop.lines import Lines
from tankfold.solve.postflop.locks import distinctions, node_locks
from tankfold.solve.postflop.runouts import harmless_swaps, recolour
from tankfold.solve.postflop.solution import USUAL_ITERATIONS, USUAL_TARGET, Source, check_goal, postflop
from tankfold.solve.postflop.spec import IP, OOP, Spec
from tankfold.solve.postflop.tree import Tree

FLOPS = 22_100

_SWAPS = list(permutations(range(4)))
_STAND_IN = "2c2d2h"  # for reading what does not depend on the flop


class FlopResult(NamedTuple):
    """`ev`, `equity` and `exploitability` are of the root, and the last four of the line's end."""

    flop: str
    weight: float  # the flops' weights add up to 1, and allow for the cards that the ranges hold
    ev: tuple[float, float]
    equity: tuple[float | None, float | None]
    exploitability: float
    iterations: int
    player: int
    strategy: dict[str, float]
    reach: float
    warning: str


_Work = Callable[[Cards, float], FlopResult]


def solve_flops(
    spot: Source | None = None,
    *,
    flops: int | str | Iterable[str | Cards],
    line: str = "",
    seed: int = 0,
    executor: Executor | None = None,
    target: float = USUAL_TARGET,
    max_iterations: int = USUAL_ITERATIONS,
    bits: int = 32,
    memory: int | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    **fields: Any,
) -> Generator[FlopResult, None, None]:
    """Yield a result for each flop, in order. `flops` is a list, a number to draw at random, or `"all"`.

    On an executor each solve has one thread unless told, and no more are under way than fit in `memory`
    together. `progress` is called with the flops done and their number.
    """
    check_goal(target, max_iterations)
    check_bits(bits)
    document = read_spot(spot, fields | {"board": _STAND_IN})
    spec = parse_spec(document)
    lines = Lines(spec, Tree(spec).streets())
    end = lines.follow(line)[-1]
    if end.depth or not lines.node_at(end).actions:
        raise InputError(f"the line {quote(line)} must end at a decision on the flop")
    weights = _choose(flops, lines, seed)
    options = {"target": target, "max_iterations": max_iterations, "bits": bits, "memory": memory}
    work = partial(_solve, document, line, options | {"threads": threads or (1 if executor else None)})
    if executor is None:
        results: Iterator[FlopResult] = (work(*job) for job in weights.items())
    else:
        room = free_bytes() if memory is None else memory
        results = _on_executor(executor, SameCode(work), weights, partial(_need, document, bits), room)
    return _counted(results, len(weights), progress or (lambda done, total: None))


def _counted(
    results: Iterator[FlopResult], total: int, progress: Callable[[int, int], None]
) -> Generator[FlopResult, None, None]:
    progress(0, total)
    for done, result in enumerate(results, 1):
        yield result
        progress(done, total)


def _choose(flops: int | str | Iterable[str | Cards], lines: Lines, seed: int) -> dict[Cards, float]:
    """The flops and their weights."""
    if isinstance(flops, int):
        if not 1 <= flops <= FLOPS:
            raise InputError(f"a sample has 1 to {FLOPS:,} flops, not {flops:,}")
        possible = (flop for flop in Random(seed).sample(_every_flop(), FLOPS) if _deals(lines.spec, flop))
        counts = Counter(
            sorted((flop for _, flop in zip(range(flops), possible, strict=False)), reverse=True)
        )
    elif isinstance(flops, str) and flops.lower() == "all":
        counts = _distinct_flops(lines)
    else:
        counts = _listed([flops] if isinstance(flops, str) else flops, lines.spec)
    deals = {flop: count * _deals(lines.spec, flop) for flop, count in counts.items()}
    if not (whole := sum(deals.values())):
        raise InputError("there is no flop to solve: none was given, or the ranges allow none")
    return {flop: weight / whole for flop, weight in deals.items() if weight}


def _every_flop() -> list[Cards]:
    return [Cards(flop) for flop in combinations(range(51, -1, -1), 3)]


def _distinct_flops(lines: Lines) -> Counter[Cards]:
    """One flop for all that differ only by suits which ranges and locks treat alike: usually 1,755."""
    shares, named = distinctions(node_locks(lines))
    swaps = harmless_swaps(_SWAPS, [*(hands.weights for hands in lines.spec.ranges), *shares], named)
    return Counter(
        Cards(max(sorted((recolour(card, suits) for card in flop), reverse=True) for suits in swaps))
        for flop in _every_flop()
    )


def _listed(flops: Iterable[str | Cards], spec: Spec) -> Counter[Cards]:
    counts: Counter[Cards] = Counter()
    for text in flops:
        flop = Cards(sorted(Cards.parse(text), reverse=True))
        if len(flop) != 3:
            raise InputError(f"a flop has 3 cards, not {len(flop)}: {quote(str(text))}")
        if not _deals(spec, flop):
            raise InputError(f"the ranges leave no pair of hands on the flop {flop}")
        counts[flop] += 1
    return counts


def _deals(spec: Spec, flop: Cards) -> float:
    """The pairs of hands that can see this flop, each counted by its weights."""
    oop, ip = (hands.without(flop).weights for hands in spec.ranges)
    by_card = np.bincount(COMBOS.ravel(), ip.repeat(2), 52)
    deals = float(oop @ (ip.sum() - by_card[COMBOS].sum(1) + ip))
    return deals if deals > 1e-9 * oop.sum() * ip.sum() else 0


@contextmanager
def _naming(flop: Cards) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"on the flop {flop}: {error}") from None


def _need(document: Document, bits: int, flop: Cards) -> int:
    with _naming(flop):
        return estimate(parse_spec(document | {"board": str(flop)})).memory[bits]


def _solve(document: Document, line: str, options: dict[str, Any], flop: Cards, weight: float) -> FlopResult:
    """Only this small result leaves a worker, and the solution's memory is given back."""
    with _naming(flop):
        solution = postflop(document, board=flop, **options)
    root = solution.at()
    end = solution.at(line) if line else root
    return FlopResult(
        flop=str(flop),
        weight=weight,
        ev=solution.ev,
        equity=(root.total(OOP).equity, root.total(IP).equity),
        exploitability=solution.exploitability,
        iterations=solution.iterations,
        player=IP if end.player == IP else OOP,
        strategy=end.total().strategy,
        reach=end.reach,
        warning=end.warning,
    )


def _on_executor(
    executor: Executor, work: _Work, weights: dict[Cards, float], need: Callable[[Cards], int], room: int
) -> Iterator[FlopResult]:
    """A flop is handed over only when it fits beside those that are unfinished, or when it is alone."""
    pending: deque[tuple[Future[FlopResult], int]] = deque()
    try:
        for flop, weight in weights.items():
            size = need(flop)
            while True:
                while pending and pending[0][0].done():
                    yield pending.popleft()[0].result()
                unfinished = {future: taken for future, taken in pending if not future.done()}
                if not unfinished or size + sum(unfinished.values()) <= room:
                    break
                wait(unfinished, WAKE_SECONDS, return_when=FIRST_COMPLETED)
            pending.append((executor.submit(work, flop, weight), size))
        while pending:
            yield result_of(pending.popleft()[0])
    finally:
        for future, _ in pending:
            future.cancel()
