"""Iterating to a target. A measurement costs about an iteration, so they are made where they could end it."""

from collections.abc import Callable
from math import ceil

from tankfold.base.clock import Stopwatch
from tankfold.solve.postflop.engine import Engine

# The iterations done, how many it will probably take, and the latest exploitability if there is one.
Progress = Callable[[int, int, float | None], None]

_BATCH_SECONDS = 0.2  # between reports of progress, and chances to interrupt
# Fitted to recorded solves, for the fewest iterations and measurements together. The first look is where
# the easiest spots meet the target. The slope of one solve is too uneven to be worth estimating.
_FIRST_LOOK, _FIRST_POWER, _LATEST_FIRST_LOOK = 19, 0.4, 50  # the first is for a target of 1%
_POWER = 2.4  # exploitability seldom falls faster than the iterations to the minus this
_MOST_GROWTH = 2


def converge(
    engine: Engine,
    target: float,
    *,
    max_iterations: int,
    threads: int | None,
    progress: Progress | None = None,
) -> float:
    """Iterate until the exploitability, in percent of the pot, is at most `target`. Returns that figure."""
    aim, batch, gap = max(target, 1e-9), 1, None
    stop = engine.iterations or min(_LATEST_FIRST_LOOK, ceil(_FIRST_LOOK / aim**_FIRST_POWER))
    expected = _MOST_GROWTH * stop
    while True:
        while count := max(0, min(batch, stop - engine.iterations, max_iterations - engine.iterations)):
            watch = Stopwatch()
            engine.iterate(count, threads)
            batch = max(1, int(count * _BATCH_SECONDS / max(watch.seconds, 1e-4)))
            if progress:
                progress(engine.iterations, min(max_iterations, expected), gap)
        done, gap = engine.iterations, engine.exploitability(threads)
        if gap <= target or done >= max_iterations:
            return gap
        expected = max(done + max(2, done // 40), ceil(done * (gap / aim) ** (1 / _POWER)))
        stop = min(_MOST_GROWTH * done, expected)
