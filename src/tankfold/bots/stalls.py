"""Saying which bot a run is waiting for, when a user's code does not return.

Nothing is stopped: a time limit would make results depend on the computer. A thread looks at the playing
thread's stack now and then, so a decision costs nothing more.
"""

import logging
import site
import sys
import sysconfig
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from traceback import walk_stack
from types import FrameType

from tankfold.base.clock import PAUSES, Stopwatch
from tankfold.game.spot import Spot

STALL_SECONDS = 10.0
_LOOKS = 10  # in that time
_log = logging.getLogger(__name__)


@contextmanager
def reporting_stalls() -> Iterator[None]:
    """Warn, once, if a single call from this block into a user's code lasts `STALL_SECONDS`."""
    thread, is_over = threading.get_ident(), threading.Event()
    callers = len(_users_frames(thread))
    threading.Thread(target=_watch, args=(thread, callers, is_over), name="stalls", daemon=True).start()
    try:
        yield
    finally:
        is_over.set()


def _watch(thread: int, callers: int, is_over: threading.Event) -> None:
    call, watch = None, Stopwatch()
    while not is_over.wait(STALL_SECONDS / _LOOKS):
        frames = _users_frames(thread)[callers:]
        if not frames or frames[0] is not call:
            call, watch = next(iter(frames), None), Stopwatch()
        elif watch.seconds >= STALL_SECONDS and not PAUSES.current:
            _log.warning("%s", _report(frames[0], frames[-1]))
            return


def _report(call: FrameType, latest: FrameType) -> str:
    spot = next((value for value in list(call.f_locals.values()) if isinstance(value, Spot)), None)
    name = f"{Path(call.f_code.co_filename).name}:{call.f_code.co_qualname}"
    place = f"{Path(latest.f_code.co_filename).name}, line {latest.f_lineno}"
    words = f"{name} has not returned in {STALL_SECONDS:g} s ({place}). Ctrl-C stops the run."
    return f"{words}\n  at: {spot}" if spot else words


def _users_frames(thread: int) -> list[FrameType]:
    """Outermost first."""
    latest = sys._current_frames().get(thread)
    stack = [frame for frame, _ in walk_stack(latest)] if latest else []
    return [frame for frame in reversed(stack) if not frame.f_code.co_filename.startswith(_libraries())]


@cache
def _libraries() -> tuple[str, ...]:
    # On Windows the list of site folders also holds the environment's root, which may be the user's project.
    installed = [folder for folder in site.getsitepackages() if folder != sys.prefix]
    own = Path(__file__).parents[1] / "_"  # with its separator, so that `tankfold-bots` is not inside it
    return (str(own)[:-1], sysconfig.get_path("stdlib"), site.getusersitepackages(), *installed, "<frozen ")
