"""The loop: wait for the hero's turn, ask the bot, press the keys."""

import logging
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from tankfold.arena.faults import Faults
from tankfold.base.errors import InputError
from tankfold.base.files import replacing, unused_name
from tankfold.base.plural import counted
from tankfold.base.splitmix import run_seed
from tankfold.bots.players import BotLike, entrant
from tankfold.game.action import Action
from tankfold.game.hand import Hand
from tankfold.net.guest import Guest
from tankfold.net.lines import check_seconds
from tankfold.net.pokerth import process
from tankfold.net.pokerth.controls import POLL, Controls, is_same_table
from tankfold.net.pokerth.ledger import Audit, Log, Turn, as_seen
from tankfold.net.pokerth.rebuilding import Doubt, Progress, Sight, is_check_free, rebuild
from tankfold.net.pokerth.rules import allowed
from tankfold.net.pokerth.seeing import NO_TABLE, Eyes
from tankfold.net.pokerth.window import FocusLost, Window
from tankfold.vision.network import Pixels
from tankfold.vision.reading import Reading

# The hero's seat stays lit for up to 1 s after an action, and the table stands still for up to 3.5 s.
_LIT_SECONDS, _STILL_SECONDS = 1.5, 5.0
_LOG_SECONDS = 0.5
_MOST_DOUBTS = 10  # in a row
_logger = logging.getLogger(__name__)


@dataclass(slots=True, kw_only=True)
class Played:
    bot: str
    seed: int
    faults: Faults
    ending: str = ""  # won, lost, hands, focus or interrupted
    hands: int = 0
    net: int = 0  # chips
    big_blinds: list[float] = field(default_factory=list)  # won in each hand
    doubts: list[str] = field(default_factory=list)  # why each turn was checked or folded unasked
    audit: Audit = field(default_factory=Audit)
    seconds: float = 0.0

    @property
    def bb_per_100(self) -> float:
        return 100 * sum(self.big_blinds) / max(1, self.hands)


class _Terms(NamedTuple):
    hands: int | None
    timeout: float
    doubts: Path | None


class _Session:
    def __init__(self, window: Window, guest: Guest, played: Played, terms: _Terms) -> None:
        process.require_local(window.pid)
        process.require_playable(process.settings(window.pid))
        self._window, self._eyes = window, Eyes()
        self._controls = Controls(window, self._eyes, terms.timeout)
        self._log = Log(process.log_file(window.pid))
        self._guest, self._played, self._terms = guest, played, terms
        self._progress: Progress | None = None
        self._turns: list[Turn] = []  # of the hand in play
        self._doubts = 0  # in a row

    def play_turn(self) -> None:
        """Or return without one, if the game is over."""
        picture, reading, still = self._window.picture(), None, 0.0
        began = logged = time.monotonic()
        while not self._played.ending:
            time.sleep(POLL)
            if not is_same_table(latest := self._window.picture(), picture):
                picture, reading, still = latest, None, 0.0
            else:
                still += POLL * process.is_idle(self._window.pid)
                reading = reading or self._eyes.read(picture)
                if self._try_turn(reading, picture, still):
                    return
            if time.monotonic() > logged + _LOG_SECONDS:
                logged = time.monotonic()
                self._follow_log(is_at_rest=False)
            if time.monotonic() > began + (timeout := self._terms.timeout):
                self._save(picture)
                raise InputError(f"the bot had no turn for {timeout:g} s; {_why_idle(reading)}")

    def _try_turn(self, reading: Reading, picture: Pixels, still: float) -> bool:
        """`still` is the seconds for which PokerTH has shown this picture and done nothing."""
        is_turn = still > _STILL_SECONDS if reading.hero_to_act is None else reading.hero_to_act
        if not is_turn:
            return False
        try:
            found: Progress | Doubt = rebuild(Sight.of(reading), self._progress)
        except Doubt as doubt:
            found = doubt
        if still < _LIT_SECONDS and (isinstance(found, Doubt) or self._may_be_last_turn(found)):
            return False
        self._follow_log(is_at_rest=True)
        if self._played.ending:
            return True
        if isinstance(found, Doubt):
            self._give_way(str(found), is_check_free(reading), picture)
        else:
            self._play(found, picture)
        return True

    def _may_be_last_turn(self, found: Progress) -> bool:
        """A turn that was just played can look like the first of a hand. A key would arm the next turn."""
        if self._doubts or not (last := self._progress):
            return True
        is_same_start = (found.chairs, found.table.setup.stacks) == (last.chairs, last.table.setup.stacks)
        return is_same_start and found.table.moves[: len(last.table.moves)] != last.table.moves

    def _play(self, found: Progress, picture: Pixels) -> None:
        spot = found.spot
        action = allowed(self._guest.decide(spot, str(self._played.hands + 1)), spot)
        if not self._controls.is_ready(picture):
            return  # while the bot thought, the user acted or resized the table
        button = self._controls.prepare(action, spot)
        if not self._controls.is_ready(picture):
            return
        if button is None:
            self._note_doubt(f"the raise button does not show the amount for {action.text()}", picture)
            action, button = spot.check_or_fold(), "fold" if spot.to_call else "call"
        self._progress, self._doubts = found.after(action), 0
        self._turns.append(Turn(spot, action))
        self._controls.press(button, picture)

    def _give_way(self, reason: str, may_check: bool, picture: Pixels) -> None:
        if not self._controls.is_ready(picture):
            return
        self._note_doubt(reason, picture)
        self._doubts += 1
        if self._doubts >= _MOST_DOUBTS:
            raise InputError(f"{self._doubts} turns in a row were unreadable; in the last: {reason}")
        self._turns.append(Turn(None, Action("check" if may_check else "fold")))
        self._controls.press("call" if may_check else "fold", picture)

    def _note_doubt(self, reason: str, picture: Pixels) -> None:
        self._played.doubts.append(reason)
        _logger.warning("Checking or folding: %s.", reason)
        self._save(picture)

    def _save(self, picture: Pixels) -> None:
        if folder := self._terms.doubts:
            with replacing(unused_name(folder / "doubt.png")) as stream:
                Image.fromarray(picture).save(stream, "PNG")

    def _follow_log(self, *, is_at_rest: bool) -> None:
        """This runs before each turn, so the turns so far belong to the first new hand."""
        for hand in self._log.new_hands(is_at_rest=is_at_rest):
            turns, self._turns = self._turns, []
            if hand is None:
                self._played.audit.skip()
            else:
                self._end_hand(hand, turns)
            if self._played.ending:
                return

    def _end_hand(self, hand: Hand, turns: list[Turn]) -> None:
        played, hero = self._played, hand.hero
        if hero is None:
            played.ending = "lost"
            return
        played.audit.check(hand, turns, is_whole=played.hands > 0)
        played.hands, played.net = played.hands + 1, played.net + hand.net[hero]
        played.big_blinds.append(hand.net[hero] / hand.setup.big_blind)
        self._guest.after_hand(as_seen(hand, turns))
        endings = {0: "lost", sum(hand.setup.stacks): "won"}
        played.ending = endings.get(hand.setup.stacks[hero] + hand.net[hero], "")
        if not played.ending and played.hands == self._terms.hands:
            played.ending = "hands"


def _why_idle(reading: Reading | None) -> str:
    if reading is NO_TABLE:
        return "the table is covered, or has a style that cannot be read"
    return "the game may be over or paused"


def join(
    bot: BotLike,
    *,
    hands: int | None = None,
    timeout: float,
    doubts: Path | None = None,
    seed: int | None = None,
    strict: bool = False,
    progress: Callable[[int, int | None], None] = lambda _done, _total: None,
) -> Played:
    """Play at the table that has the focus, or gets it within `timeout` seconds, until the game ends."""
    check_seconds(timeout)
    if doubts and not doubts.is_dir():
        raise InputError(f"{doubts} is not a folder")
    player, seed = entrant(bot), run_seed(seed)
    guest = Guest(player, seed, strict=strict)
    played = Played(bot=player.name, seed=seed, faults=guest.faults)
    with closing(Window()) as window:
        _logger.info("Click on PokerTH's table to start, and on any other window to stop.")
        window.attach(timeout)
        session, started = _Session(window, guest, played, _Terms(hands, timeout, doubts)), time.monotonic()
        try:
            while not played.ending:
                session.play_turn()
                progress(played.hands, hands)
        except FocusLost:
            played.ending = "focus"
        except KeyboardInterrupt:
            played.ending = "interrupted"
        except InputError as error:
            so_far = f"\nUntil then: {counted(played.hands, 'hand')}, {played.net:+,} chips."
            raise InputError(f"{error}{so_far * bool(played.hands)}") from error
        played.seconds = time.monotonic() - started
    return played
