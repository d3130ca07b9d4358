"""Running a report over many flops from the command line."""

import multiprocessing
import os
import re
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from tankfold.base.blocks import thread_count
from tankfold.base.errors import InputError, quote
from tankfold.base.plural import counted
from tankfold.base.processes import MAX_PROCESSES, serve_parent
from tankfold.cards.card import Cards
from tankfold.cli.output import warn
from tankfold.cli.solve_run import INTERRUPTED
from tankfold.formats.text import read_text
from tankfold.solve.postflop.survey import FlopResult

_MAX_BYTES = 1_000_000


def parse_flops(text: str) -> int | str | list[Cards]:
    if re.fullmatch("[0-9]{1,9}", text):
        return int(text)
    if text.lower() == "all":
        return text
    if not os.path.isfile(text):  # noqa: PTH113 - Path raises for a list that is too long to be a name
        return _flops(text, "--flops is no file, and no list of flops")
    lines = enumerate(read_text(Path(text), _MAX_BYTES).split("\n"), 1)
    return [flop for at, line in lines for flop in _flops(line.partition("#")[0], f"{text}, line {at}")]


def _flops(text: str, where: str) -> list[Cards]:
    """Cards are taken in threes, whatever parts them, as long as no written group is split."""
    flops: list[Cards] = []
    cards: list[int] = []
    try:
        for word in re.findall(r"[^\s,;/]+", text):
            cards += Cards.parse(word)
            if len(cards) == 3:
                flops.append(Cards.parse(cards))
                cards = []
            elif len(cards) > 3:
                break
        if cards:
            raise InputError(f"a flop has 3 cards, not {len(cards)}: {quote(str(Cards(cards)))}")
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return flops


@contextmanager
def pool(workers: int | None, threads: int | None) -> Iterator[Executor | None]:
    """The workers ignore Ctrl-C and are stopped from here, so none prints a traceback or solves on."""
    if workers is None:
        yield None
        return
    count = min(workers, thread_count(threads), MAX_PROCESSES)
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), serve_parent) as executor:
        try:
            yield executor
        finally:
            # First, because Python 3.11 prints a traceback if a worker ends while cancelled jobs are queued.
            executor.shutdown(wait=False, cancel_futures=True)
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()


def collect(coming: Iterator[FlopResult], target: float) -> tuple[list[FlopResult], int]:
    """The results and the exit status. Finished flops are kept, whatever stops the rest."""
    results: list[FlopResult] = []
    status = 0
    try:
        for result in coming:
            results.append(result)
    except KeyboardInterrupt:
        if not results:
            raise
        warn(f"Interrupted: the report has only the first {counted(len(results), 'flop')}.")
        status = INTERRUPTED
    except (InputError, BrokenExecutor) as error:
        cause = (
            str(error) if isinstance(error, InputError) else "a worker was ended, perhaps for lack of memory"
        )
        if not results:
            raise InputError(cause) from None
        warn(f"Error: {cause}. The report has only the first {counted(len(results), 'flop')}.")
        status = 2
    if short := sum(result.exploitability > target for result in results):
        warn(f"The limit of iterations stopped {counted(short, 'flop')} above the target of {target:g}%.")
    return results, status
