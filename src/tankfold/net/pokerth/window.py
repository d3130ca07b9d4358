"""PokerTH's table on an X11 desktop: its picture, and input that can reach no other window."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

import cv2
import mss
import numpy as np

from tankfold.base.errors import InputError
from tankfold.base.interrupts import holding_interrupts
from tankfold.net.pokerth.process import is_pokerth, require_local
from tankfold.vision.network import Pixels

_LEAST_SIZE = (1000, 580)  # PokerTH's other windows are smaller than a table
_POLL = 0.1
_HELD = 0x74D  # X's bits for Shift, Ctrl, Alt, Super and three mouse buttons
_ASYNC, _NOW = 1, 0


class FocusLost(Exception):
    """The user went to another window, or closed the table."""


class Window:
    def __init__(self) -> None:
        if sys.platform != "linux" or not os.environ.get("DISPLAY"):
            raise InputError("playing in PokerTH needs Linux with an X11 desktop, named by DISPLAY")
        try:
            from pynput import keyboard, mouse
        except ImportError:  # how pynput reports a display that it cannot open
            raise InputError(f"cannot open the display {os.environ['DISPLAY']}") from None
        from Xlib.error import ConnectionClosedError, XError

        self._keys, self._left = keyboard.Key, mouse.Button.left
        self._errors = (XError, ConnectionClosedError)
        self._keyboard, self._mouse = cast(Any, keyboard.Controller()), cast(Any, mouse.Controller())
        # All on one connection, since `_alone` shuts out every other.
        self._mouse._display.close()
        self._display = self._mouse._display = self._keyboard._display
        self._root = self._display.screen().root
        self._window: Any = None
        self.pid = 0
        self._screen = mss.MSS()

    def close(self) -> None:
        self._screen.close()
        del self._keyboard._display, self._mouse._display  # or each would close it again
        with suppress(*self._errors):
            self._display.close()

    def attach(self, seconds: float) -> None:
        """Wait this long for a table to have the focus."""
        deadline, atom = time.monotonic() + seconds, self._display.intern_atom("_NET_WM_PID")
        while True:
            with suppress(*self._errors):
                for window in self._focused():
                    owner, size = window.get_full_property(atom, 0), window.get_geometry()
                    is_large = size.width >= _LEAST_SIZE[0] and size.height >= _LEAST_SIZE[1]
                    if owner and is_large and is_pokerth(pid := int(owner.value[0])):
                        self._window, self.pid = window, pid
                        return
            if time.monotonic() > deadline:
                raise InputError(
                    f"no PokerTH table had the focus within {seconds:g} s; start a local game and click on it"
                )
            time.sleep(_POLL)

    def _focused(self) -> Iterator[Any]:
        """The window that gets the keys, and those that it is part of."""
        window = self._display.get_input_focus().focus
        while not isinstance(window, int) and window != self._root:
            yield window
            window = window.query_tree().parent

    def _require_focus(self) -> None:
        with suppress(*self._errors):
            if self._window in self._focused():
                return
        raise FocusLost

    def _box(self) -> dict[str, int]:
        self._require_focus()
        try:
            corner, size = self._root.translate_coords(self._window, 0, 0), self._window.get_geometry()
        except self._errors:
            raise FocusLost from None
        return {"left": corner.x, "top": corner.y, "width": size.width, "height": size.height}

    def picture(self) -> Pixels:
        """In RGB. Raises FocusLost."""
        box = self._box()
        try:
            return np.asarray(cv2.cvtColor(np.asarray(self._screen.grab(box)), cv2.COLOR_BGRA2RGB), np.uint8)
        except mss.ScreenShotError:
            raise InputError("cannot see the table; all of it must be on an X11 screen") from None

    def wait_for_user(self) -> None:
        """Until no modifier or mouse button is held: the user's Alt would make F4 close the window."""
        while self._root.query_pointer().mask & _HELD:
            self._require_focus()
            time.sleep(_POLL)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """The X server serves no other program meanwhile, so none can take the focus after the test."""
        self.wait_for_user()
        require_local(self.pid)
        with holding_interrupts():
            self._display.grab_server()
            try:
                self._require_focus()
                # A screen lock or a window switcher takes all keys without taking the focus.
                if self._window.grab_keyboard(False, _ASYNC, _ASYNC, _NOW):
                    raise FocusLost
                self._display.ungrab_keyboard(_NOW)
                yield
            finally:
                self._display.ungrab_server()
                self._display.sync()

    def press(self, name: str) -> None:
        """A key like `f1`."""
        with self._alone():
            self._keyboard.tap(self._keys[name])

    def fill(self, place: tuple[int, int], text: str) -> None:
        """Click on the text box at this place in the window, and replace what it holds."""
        with self._alone():
            box, rest = self._box(), self._mouse.position
            self._mouse.position = (box["left"] + place[0], box["top"] + place[1])
            if self._is_under_pointer():
                self._mouse.click(self._left)
            self._mouse.position = rest
        # A window manager holds a click back for a moment, and the keys must not overtake it.
        time.sleep(_POLL)
        with self._alone():
            with self._keyboard.pressed(self._keys.ctrl):
                self._keyboard.tap("a")
            self._keyboard.type(text)

    def _is_under_pointer(self) -> bool:
        window = self._root
        while window and window != self._window:
            window = window.query_pointer().child
        return bool(window)
