"""A `Sitting` that goes on one answer at a time, for a caller that cannot wait at a prompt."""

import threading
import weakref
from collections.abc import Sequence
from queue import SimpleQueue
from typing import NamedTuple

from tankfold.arena.play import Sitting
from tankfold.arena.play_actions import typed_action
from tankfold.base.errors import InputError
from tankfold.game.action import Action
from tankfold.game.hand import Hand
from tankfold.game.spot import Spot

NEXT = "next"


class Pause(NamedTuple):
    """Where the game waits: at the person's decision, or after a hand."""

    number: int  # of the hand
    names: Sequence[str]  # by seat
    at: Spot | Hand


class Turns:
    """The dealer's loop runs on a thread, which ends with the game or with this object.

    The thread is at rest between calls, when `sitting` may be read. Callers take turns by `lock`.
    """

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.lock, self.turn = sitting, threading.Lock(), 0
        self._person = _Waiting(sitting)
        threading.Thread(target=self._person.sit, name="table", daemon=True).start()
        weakref.finalize(self, self._person.answers.put, None).atexit = False
        self._failure: BaseException | None = None
        self.pause = self._next_pause()

    @property
    def is_over(self) -> bool:
        return self._failure is not None or self.sitting.is_over

    def answer(self, text: str) -> None:
        """An action as it is typed, or `next` after a hand. Anything else changes nothing."""
        if self.is_over:
            raise InputError("this game is over")
        if isinstance(self.pause.at, Spot):
            self._person.answers.put(typed_action(self.pause.at, text))
        elif text.strip().lower() == NEXT:
            self._person.answers.put(NEXT)
        else:
            raise InputError(f"the hand is over; {NEXT} deals another")
        self.turn += 1
        self.pause = self._next_pause()

    def _next_pause(self) -> Pause:
        pause = self._person.pauses.get()
        if isinstance(pause, BaseException):
            self._failure = pause
            raise pause
        return pause


class _Waiting:
    """The person of the sitting. An answer of None leaves."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self.pauses: SimpleQueue[Pause | BaseException] = SimpleQueue()
        self.answers: SimpleQueue[Action | str | None] = SimpleQueue()

    def sit(self) -> None:
        try:
            self._sitting.play(self)
        except BaseException as error:  # the caller would wait for ever
            self.pauses.put(error)

    def decide(self, number: int, spot: Spot, names: Sequence[str]) -> Action | None:
        self.pauses.put(Pause(number, names, spot))
        answer = self.answers.get()
        return answer if isinstance(answer, Action) else None

    def watch(self, hand: Hand) -> None:
        self.pauses.put(Pause(int(hand.id), [player.name for player in hand.players], hand))
        if not self._sitting.is_over and self.answers.get() is None:
            self._sitting.leave()
