"""Letting Ctrl-C take effect only where the work can stop cleanly."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

WAKE_SECONDS = 0.2  # on Windows, Ctrl-C does not end a wait for a lock or a socket, so long ones are cut up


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
