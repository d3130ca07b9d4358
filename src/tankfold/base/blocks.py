"""Running blocks of work on threads, with results that do not depend on how many there are."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing
from itertools import chain, islice
from typing import Generic, TypeVar

from tankfold.base.errors import InputError
from tankfold.base.home import code_digest
from tankfold.base.interrupts import WAKE_SECONDS, checkpoint

_Block = TypeVar("_Block")
_Result = TypeVar("_Result")


def thread_count(cap: int | None) -> int:
    """The cores this process may use, or `cap` if that is fewer."""
    if cap is not None and cap < 1:
        raise InputError(f"threads must be at least 1, not {cap}")
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    return min(cores, cap or cores)


def share_the_interpreter() -> None:
    """For a server. After each read or write, a thread waits for one that is busy: by default 5 ms."""
    sys.setswitchinterval(0.0002)


def run_blocks(
    work: Callable[[_Block], _Result], blocks: Iterable[_Block], threads: int | None
) -> Iterator[_Result]:
    """Yield `work(block)` in order. Few blocks are under way at once, so Ctrl-C is prompt and memory flat."""
    total = len(blocks) if isinstance(blocks, Sized) else None
    with closing(_results(work, blocks, threads)) as results:
        for done, result in enumerate(results, 1):
            checkpoint(done, total)
            yield result


def _results(
    work: Callable[[_Block], _Result], blocks: Iterable[_Block], threads: int | None
) -> Generator[_Result]:
    count = thread_count(threads)
    blocks = iter(blocks)
    first = list(islice(blocks, 2))
    if count == 1 or len(first) < 2:
        yield from map(work, chain(first, blocks))
        return
    pool = ThreadPoolExecutor(count)
    try:
        yield from in_order(pool, work, chain(first, blocks), 8 * count)
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(
    executor: Executor, work: Callable[[_Block], _Result], blocks: Iterable[_Block], ahead: int
) -> Iterator[_Result]:
    """Yield `work(block)`, with up to `ahead` later blocks under way."""
    pending: deque[Future[_Result]] = deque()
    try:
        for block in blocks:
            pending.append(executor.submit(work, block))
            if len(pending) > ahead:
                yield result_of(pending.popleft())
        while pending:
            yield result_of(pending.popleft())
    finally:
        for future in pending:
            future.cancel()


def result_of(future: Future[_Result]) -> _Result:
    while not future.done():
        wait([future], WAKE_SECONDS)
    return future.result()


class SameCode(Generic[_Result]):
    """Work for a caller's executor. Dask sends only a function's name, and a worker runs its own copy."""

    def __init__(self, work: Callable[..., _Result]) -> None:
        self._work, self._digest = work, code_digest()
        self.__name__ = getattr(work, "__name__", "tankfold")  # Dask names its tasks after this

    def __call__(self, *arguments: object) -> _Result:
        if self._digest != code_digest():
            raise InputError("a worker has another version of Tankfold, which could give other results")
        return self._work(*arguments)
