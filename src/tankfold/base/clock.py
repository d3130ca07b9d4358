"""Wall time of work, leaving out the time spent compiling or loading compiled code."""

import threading
import time


class _Pauses:
    """The total time during which at least one thread was paused."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._depth = 0
        self._since = 0.0
        self.seconds = 0.0

    def begin(self) -> None:
        with self._lock:
            if self._depth == 0:
                self._since = time.perf_counter()
            self._depth += 1

    @property
    def current(self) -> float:
        """How long the present pause has lasted, or 0."""
        return time.perf_counter() - self._since if self._depth else 0.0

    def end(self) -> None:
        with self._lock:
            if self._depth == 1:
                self.seconds += time.perf_counter() - self._since
            self._depth = max(0, self._depth - 1)


PAUSES = _Pauses()


class Stopwatch:
    """Starts when made."""

    def __init__(self) -> None:
        self._start = time.perf_counter() - PAUSES.seconds

    @property
    def seconds(self) -> float:
        return max(0.0, time.perf_counter() - PAUSES.seconds - self._start)
