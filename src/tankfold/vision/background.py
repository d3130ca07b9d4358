"""OCR on spare cores, while the caller goes on with the rest of the table."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

import cv2

from tankfold.base.blocks import thread_count
from tankfold.vision.network import Guess


def use_threads(count: int | None) -> None:
    """Caps OCR and OpenCV alike. None leaves them all the cores."""
    if count:
        cv2.setNumThreads(thread_count(count))


class Job:
    """Starts when a spare thread is free. If none was by the time that its result is wanted, it runs then."""

    def __init__(self, work: Callable[[], Guess]) -> None:
        spare = cv2.getNumThreads() - 1
        self._work = work
        self._future: Future[Guess] = _pool(spare).submit(work) if spare > 0 else Future()

    def take_over(self) -> None:
        """Does it here, unless a thread has begun it."""
        if self._future.cancel():
            self._future = Future()
            self._future.set_result(self._work())

    def result(self) -> Guess:
        self.take_over()
        return self._future.result()


@cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, "ocr")
