"""From an action to PokerTH's keys and bet box, with a look at whether they took effect."""

import time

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
    def __init__(self, window: Window, eyes: Eyes) -> None:
        self._window, self._eyes = window, eyes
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
        waited = 0.0
        while waited < _TYPING_SECONDS:
            time.sleep(POLL + waited)
            if self._eyes.read(self._window.picture()).to_raise == chips:
                return True
            waited += (POLL + waited) * is_idle(self._window.pid)
        return False

    def press(self, button: str, before: Pixels) -> None:
        """Returns once the table has changed. A key is sent again only if PokerTH sat idle meanwhile."""
        number = _BUTTONS.index(button)
        for _ in range(_TRIES):
            self._window.press(f"f{4 - number if self._is_reversed else 1 + number}")
            waited = 0.0
            while waited < _KEY_SECONDS:
                time.sleep(POLL)
                if not is_same_table(self._window.picture(), before):
                    return
                waited += POLL * is_idle(self._window.pid)
        raise InputError(f"PokerTH did not react to its {button} key, pressed {_TRIES} times")
