"""Iterating to a target. A measurement costs about an iteration, so they are made where they could end it."""

from collections.abc import Callable
from math import ceil, log

from tankfold.base.clock import Stopwatch
from tankfold.solve.postflop.engine import Engine

# The iterations done, how many it will probably take, and the latest exploitability if there is one.
Progress = Callable[[int, int, float | None], None]

_FIRST_LOOK = 12
_BATCH_SECONDS = 0.2  # between reports of progress, and chances to interrupt
_USUAL_POWER, _POWERS = 1.9, (1.5, 2.4)  # exploitability falls as the iterations to the minus this
_BOLDNESS = 0.92  # of the way to where the target should be met; going past it costs more than looking twice
_MOST_GROWTH = 3


def converge(
    engine: Engine,
    target: float,
    *,
    max_iterations: int,
    threads: int | None,
    progress: Progress | None = None,
) -> float:
    """Iterate until the exploitability, in percent of the pot, is at most `target`. Returns that figure."""
    looks: list[tuple[int, float]] = []
    stop, expected, batch = engine.iterations or _FIRST_LOOK, min(100, max_iterations), 1
    while True:
        while count := max(0, min(batch, stop - engine.iterations, max_iterations - engine.iterations)):
            watch = Stopwatch()
            engine.iterate(count, threads)
            batch = max(1, int(count * _BATCH_SECONDS / max(watch.seconds, 1e-4)))
            if progress:
                progress(
                    engine.iterations,
                    min(max_iterations, max(expected, stop)),
                    looks[-1][1] if looks else None,
                )
        done, gap = engine.iterations, engine.exploitability(threads)
        if gap <= target or done >= max_iterations:
            return gap
        looks.append((done, gap))
        expected = ceil(min(max_iterations, done * (gap / max(target, 1e-9)) ** (1 / _power(looks))))
        stop = done + min((_MOST_GROWTH - 1) * done, max(2, done // 40, ceil(_BOLDNESS * (expected - done))))


def _power(looks: list[tuple[int, float]]) -> float:
    """From the latest look and one well before it, since the fall is uneven."""
    done, gap = looks[-1]
    earlier = [look for look in looks if look[0] <= 0.7 * done]
    if not earlier:
        return _USUAL_POWER
    return min(_POWERS[1], max(_POWERS[0], log(earlier[-1][1] / gap) / log(done / earlier[-1][0])))
