"""From an action to PokerTH's keys and bet box, with a look at whether they took effect."""

import time
from collections.abc import Iterator

import numpy as np

from tankfold.base.errors import InputError
from tankfold.game.action import Action
from tankfold.game.spot import Spot
from tankfold.net.pokerth.process import is_idle, settings
from tankfold.net.pokerth.seeing import Eyes
from tankfold.net.pokerth.window import Window
from tankfold.vision.network import Pixels

POLL = 0.04
_TRIES = 3
_KEY_SECONDS, _TYPING_SECONDS = 3.0, 1.0
_BUTTONS = ("fold", "call", "raise", "all-in")  # F1 to F4
_TOOLBOXES = 230  # high; a cursor and a button blink there


def is_same_table(one: Pixels, other: Pixels) -> bool:
    return np.array_equal(one[:-_TOOLBOXES], other[:-_TOOLBOXES])


class Controls:
    def __init__(self, window: Window, eyes: Eyes, timeout: float) -> None:
        self._window, self._eyes, self._timeout = window, eyes, timeout
        self._is_reversed = settings(window.pid).get("AlternateFKeysUserActionMode") == "1"

    def prepare(self, action: Action, spot: Spot) -> str | None:
        """The button for this action, once any amount is on it. None if the amount would not show."""
        if not action.is_aggressive:
            return "fold" if action.kind == "fold" else "call"
        added, stack = action.to - spot.bets[spot.seat], spot.stacks[spot.seat]
        if added == stack:
            return "all-in"
        if self._enter(added):
            return "raise"
        self._enter(stack)  # the button follows the box only when its number changes
        return "raise" if self._enter(added) else None

    def _enter(self, chips: int) -> bool:
        if not (place := self._eyes.bet_box(self._window.picture())):
            return False
        self._window.fill(place, str(chips))
        pictures = self._pictures(_TYPING_SECONDS, pause=2 * POLL)
        return any(self._eyes.read(picture).to_raise == chips for picture in pictures)

    def is_ready(self, before: Pixels) -> bool:
        """Whether the table is still as it was, once the user has let go of the keys and the mouse.

        Letting go of a button may have played the turn, and a key would then be armed for the next.
        """
        self._window.wait_for_user()
        return is_same_table(self._window.picture(), before)

    def press(self, button: str, before: Pixels) -> None:
        """Returns once the table has changed. A key is sent again only if PokerTH sat idle meanwhile."""
        number = _BUTTONS.index(button)
        for _ in range(_TRIES):
            self._window.press(f"f{4 - number if self._is_reversed else 1 + number}")
            pictures = self._pictures(_KEY_SECONDS, pause=POLL)
            if not (all(is_same_table(picture, before) for picture in pictures) and self.is_ready(before)):
                return
        raise InputError(f"PokerTH did not react to its {button} key, pressed {_TRIES} times")

    def _pictures(self, seconds: float, *, pause: float) -> Iterator[Pixels]:
        """Until PokerTH has sat idle for this long."""
        deadline, idle = time.monotonic() + seconds + self._timeout, 0.0
        while idle < seconds:
            time.sleep(pause)
            yield self._window.picture()
            idle += pause * is_idle(self._window.pid)
            if time.monotonic() > deadline:
                raise InputError(f"PokerTH has been busy or suspended for {self._timeout:g} s")
