"""Running a job's blocks on threads, processes or a cluster, and adding them up in order."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tankfold.arena.checkpoint import Checkpoint, Progress
from tankfold.arena.jobs import Job, Tally
from tankfold.base.blocks import SameCode, in_order, run_blocks, thread_count
from tankfold.base.clock import Stopwatch
from tankfold.base.errors import InputError
from tankfold.base.processes import in_processes
from tankfold.base.splitmix import run_seed
from tankfold.game.hand import Hand

SAVE_SECONDS = 2.0
SERIAL_SECONDS = 6.0  # a run that will end within these starts no process

_CLUSTER_BLOCKS = 256  # under way at once
_log = logging.getLogger(__name__)


class Options(NamedTuple):
    """How a job is run. Only the seed changes its result."""

    save: str | Path | None
    seed: int | None
    threads: int | None
    executor: Executor | None
    resume: bool
    progress: Callable[[int, int], None] | None


def run(job: Job, options: Options, is_enough: Callable[[Tally], bool] = lambda _: False) -> Progress:
    job = replace(job, seed=run_seed(options.seed), saves=options.save is not None)
    thread_count(options.threads)
    checkpoint = (
        Checkpoint(job, options.seed) if options.resume and job.is_by_name and not job.saves else None
    )
    reached = [start] if checkpoint and (start := checkpoint.load()) else []
    if reached:
        job = replace(job, seed=reached[0].seed)
        _log.info("Going on with an interrupted run, after %s hands.", f"{reached[0].tally.hands:,}")

    def hands() -> Iterator[Hand]:
        due = time.monotonic() + SAVE_SECONDS
        for part in _blocks(job, reached[0].blocks if reached else 0, options):
            done, tally = (
                (reached[0].blocks + 1, reached[0].tally + part) if reached else (1, replace(part, played=[]))
            )
            yield from part.played
            if done == job.blocks or is_enough(tally):
                reached[:] = [Progress(job.seed, job.blocks, tally)]
                return
            reached[:] = [Progress(job.seed, done, tally)]
            if options.progress:
                options.progress(*job.progress(done))
            if checkpoint and time.monotonic() > due:
                checkpoint.save(reached[0])
                due = time.monotonic() + SAVE_SECONDS

    try:
        _drain(hands(), options.save)
    except KeyboardInterrupt:
        if checkpoint and reached:
            checkpoint.save(reached[0])
        raise
    if checkpoint:
        checkpoint.remove()
    return reached[0]


def _drain(hands: Iterator[Hand], path: str | Path | None) -> None:
    if path is None:
        next(hands, None)
        return
    from tankfold.formats.writing import write_hands

    write_hands(hands, path, to=format_for(path))


def format_for(path: str | Path) -> str:
    """The format that a file's name asks for."""
    from tankfold.formats.writing import TARGETS

    for name, target in TARGETS.items():
        if Path(path).suffix.lower() in (target.suffix, target.single_suffix):
            return name
    raise InputError(f"cannot save to {path}: the name must end in .phhs, .ohh or .txt (PokerStars text)")


def _blocks(job: Job, first: int, options: Options) -> Iterator[Tally]:
    numbers = iter(range(first, job.blocks))
    if options.executor:
        yield from in_order(options.executor, SameCode(job.run), numbers, _CLUSTER_BLOCKS)
    elif job.is_compiled and not job.saves:
        yield from run_blocks(job.run, numbers, options.threads)
    else:
        # A caller's own object stays in this process. So does all else, unless more cores were asked for.
        workers, watch = thread_count(options.threads or 1) if job.is_by_name else 1, Stopwatch()
        for number in numbers:
            yield job.run(number)
            left = watch.seconds / (number + 1 - first) * (job.blocks - number - 1)
            if workers > 1 and job.blocks - number > 2 and left > SERIAL_SECONDS:
                yield from in_processes(job.run, numbers, workers)
