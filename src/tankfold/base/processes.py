"""Processes, for work in Python that threads cannot share out."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from tankfold.base.blocks import in_order
from tankfold.base.errors import InputError

_Block = TypeVar("_Block")
_Result = TypeVar("_Result")

MAX_PROCESSES = 61 if sys.platform == "win32" else sys.maxsize  # a pool refuses more


class _Pool(ProcessPoolExecutor):
    def submit(self, *arguments: Any, **keywords: Any) -> Any:
        """A process that starts here inherits a held Ctrl-C, so that it cannot be hit while it imports."""
        if sys.platform == "win32":
            return super().submit(*arguments, **keywords)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(*arguments, **keywords)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def in_processes(
    work: Callable[[_Block], _Result], blocks: Iterable[_Block], count: int
) -> Iterator[_Result]:
    """Yield `work(block)` in order. Each process takes two seconds to start, and imports `__main__`."""
    pool = _Pool(min(count, MAX_PROCESSES), multiprocessing.get_context("spawn"), serve_parent)
    try:
        yield from in_order(pool, work, blocks, count)
    except BrokenProcessPool:
        raise InputError("a worker process was stopped; try again with --threads 1") from None
    except BaseException:
        for process in (pool._processes or {}).values():  # or the shutdown waits for their blocks
            process.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def serve_parent() -> None:
    """Leave Ctrl-C and stdout to the parent, and do not outlive it if it is killed."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    threading.Thread(target=follow, daemon=True).start()
