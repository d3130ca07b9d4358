"""The keys, at a stand-in for the window; test_pokerth_window.py has the real one."""

from types import SimpleNamespace

import numpy as np
import pytest

from tankfold.base.errors import InputError
from tankfold.net.pokerth import controls

BEFORE = np.zeros((600, 8, 3), np.uint8)


class Table:
    """It ignores keys. The user may be holding a button, which plays the turn when let go."""

    pid = 0

    def __init__(self, *, held):
        self.held, self.shown, self.keys = held, BEFORE, []
        self.press = self.keys.append

    def wait_for_user(self):
        self.shown = BEFORE + self.held

    def picture(self):
        return self.shown


def controls_of(table, monkeypatch, *, idle):
    clock = [0.0]
    fake = SimpleNamespace(sleep=clock.append, monotonic=lambda: sum(clock))
    monkeypatch.setattr(controls, "time", fake)
    monkeypatch.setattr(controls, "settings", lambda _pid: {})
    monkeypatch.setattr(controls, "is_idle", lambda _pid: idle)
    return controls.Controls(table, None, 10)


def test_no_key_follows_a_turn_that_the_user_played_by_letting_go(monkeypatch):
    assert not controls_of(Table(held=True), monkeypatch, idle=True).is_ready(BEFORE)
    controls_of(table := Table(held=True), monkeypatch, idle=True).press("all-in", BEFORE)
    assert table.keys == ["f4"]


@pytest.mark.parametrize(
    ("idle", "keys", "message"),
    [(True, 3, "did not react to its call key"), (False, 1, "suspended for 10 s")],
)
def test_a_table_that_ignores_a_key_is_given_up(monkeypatch, idle, keys, message):
    with pytest.raises(InputError, match=message):
        controls_of(table := Table(held=False), monkeypatch, idle=idle).press("call", BEFORE)
    assert table.keys == ["f2"] * keys
