"""Running passes over the whole game on several threads.

A pass is a list of tasks, which threads take in order. Each task writes to places of its own, so the result
does not depend on the number of threads. One thread can finish the list alone.
"""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tankfold.base.atomic import bump, claim, peek
from tankfold.base.jit import Ints, Singles, kernel
from tankfold.base.vector import Packed
from tankfold.solve.postflop.records import ASCEND, DESCEND, Game, Numbers, Records
from tankfold.solve.postflop.rivers.task import play_rivers
from tankfold.solve.postflop.streets import ascend_board, descend_board

_TAKEN, _DONE = 0, 16  # on cache lines of their own
_PATIENCE = 2_000_000  # looks at the counter, after which a waiting thread gives up its core for a moment


def run_passes(
    game: Game, saved: Packed, tasks: Records, passes: Records, scratches: list[tuple[Singles, Numbers]]
) -> None:
    """One thread for each scratch."""
    counters = np.zeros(2 * _DONE, np.int64)

    def work(scratch: tuple[Singles, Numbers]) -> None:
        try:
            while not _take_tasks(game, saved, tasks, passes, counters, *scratch):
                time.sleep(1e-4)
        finally:  # after a failure, the others would wait for its task for ever
            counters[_TAKEN] = len(passes) * len(tasks)

    if len(scratches) == 1:
        work(scratches[0])
        return
    with ThreadPoolExecutor(len(scratches) - 1) as pool:
        helpers = [pool.submit(work, scratch) for scratch in scratches[1:]]
        work(scratches[0])
    for helper in helpers:
        helper.result()


@kernel
def _take_tasks(
    game: Game,
    saved: Packed,
    tasks: Records,
    passes: Records,
    counters: Ints,
    scratch: Singles,
    lists: Numbers,
) -> bool:
    """Returns False if it tired of waiting for another thread."""
    waited = 0
    while True:
        ticket = peek(counters, _TAKEN)
        if ticket >= len(passes) * len(tasks):
            return True
        now, task = passes[ticket // len(tasks)], tasks[ticket % len(tasks)]
        if peek(counters, _DONE) < ticket - ticket % len(tasks) + task["after"]:
            waited += 1
            if waited > _PATIENCE:
                return False
        elif claim(counters, _TAKEN, ticket):
            gains, losses = now["keep_gains"], now["keep_losses"]
            step = now["mode"], now["dither"], gains, losses, now["weight"], now["evening"]
            if task["kind"] == DESCEND:
                descend_board(game, task["place"], 1 - now["player"], step)
            elif task["kind"] == ASCEND:
                ascend_board(game, scratch, task["place"], now["player"], step)
            else:
                job = task["place"], task["part"], now["player"]
                play_rivers(game, saved, scratch, lists, job, step)
            bump(counters, _DONE)
            waited = 0
