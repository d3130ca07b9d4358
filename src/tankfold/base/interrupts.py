"""Stopping work cleanly: by Ctrl-C, or by a watcher on a thread that Ctrl-C cannot reach."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

WAKE_SECONDS = 0.2  # on Windows, Ctrl-C does not end a wait for a lock or a socket, so long ones are cut up

Watcher = Callable[[int, int | None], None]  # the steps done in a loop, and how many it has if that is known
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Hear of this thread's checkpoints. To stop the work, `watcher` raises a BaseException."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def checkpoint(done: int = 0, total: int | None = None) -> None:
    """A long loop calls this between its steps."""
    if watcher := _watcher.get():
        watcher(done, total)


@contextmanager
def holding_interrupts() -> Iterator[Callable[[], None]]:
    """Ctrl-C is raised by the function that this yields, or else at the end of the block.

    A host program's own handler is left alone.
    """
    pressed: list[int] = []

    def let_through() -> None:
        if pressed:
            raise KeyboardInterrupt

    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield let_through
        return
    signal.signal(signal.SIGINT, lambda number, _frame: pressed.append(number))
    try:
        yield let_through
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    let_through()
