"""`join pokerth` in a real game, inside the sandbox. It prints what happened as JSON."""

import json
import os
import signal
import sys
from pathlib import Path

from typer.testing import CliRunner
from Xlib import X
from Xlib.display import Display

from tankfold.cli.app import app
from tankfold.game.spot import Spot
from tankfold.net.pokerth.player import join

sys.path.append(str(Path(__file__).parents[2] / "scripts"))
from pokerth_sandbox import Game, desktop, isolate, pokerth, wait_for, xdotool

THEFTS = {
    "focus": lambda window: window.set_input_focus(X.RevertToParent, X.CurrentTime),
    "grab": lambda window: window.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime),
}


class Careful:
    """Raises an odd amount, calls and folds in turn, and never risks the game."""

    def __init__(self):
        self.meant, self.finished = [], []

    def __call__(self, spot: Spot, _rng):
        choices = (spot.raise_to(2 * max(spot.bets) + 27), *[spot.check_or_call()] * 3, spot.fold())
        self.meant.append(spot.fold() if spot.to_call > 500 else choices[len(self.meant) % 5])
        return self.meant[-1]

    def after_hand(self, hand):
        self.finished.append(hand)


def heros_actions(hands):
    return [move.action for hand in hands for move in hand.moves if move.seat == hand.hero]


def lose_keys(client, take):
    """Another window takes the keyboard while the bot thinks. How many keys does it get?"""
    display = Display()
    other = display.screen().root.create_window(
        0, 0, 9, 9, 0, X.CopyFromParent, override_redirect=True, event_mask=X.KeyPressMask
    )
    other.map()

    def thief(spot, _rng):
        take(other)
        display.sync()
        return spot.fold()

    ending = join(thief, timeout=60).ending
    xdotool("key", "x")  # shows that the window would notice a key
    wait_for("the key", lambda: display.sync() or display.pending_events())
    keys = sum(display.next_event().type == X.KeyPress for _ in range(display.pending_events()))
    display.close()
    xdotool("windowfocus", "--sync", client.window)
    return {"ending": ending, "keys": keys - 1}


def give_up(spot, _rng):
    return spot.fold()


def interrupt(spot, _rng):
    os.kill(os.getpid(), signal.SIGINT)
    return spot.fold()


def main():
    isolate()
    settings = (("AccidentallyCallBlocker", 1), ("AlternateFKeysUserActionMode", 1))
    game = Game(names=("Hero", "Ann", "Bob", "Cleo"), cash=50_000, settings=settings)
    with desktop((1100, 700)), pokerth(game) as client:
        seen = {name: lose_keys(client, take) for name, take in THEFTS.items()}
        seen["interrupt"] = join(interrupt, timeout=60).ending
        bot = Careful()
        played = join(bot, hands=3, timeout=60)
        seen |= {"meant": bot.meant, "logged": heros_actions(client.hands().values())}
        seen |= {"told": heros_actions(bot.finished), "problems": played.doubts + played.audit.notes}
        result = CliRunner().invoke(
            app, ["join", "pokerth", f"{__file__}:give_up", "--hands", "1", "--timeout", "60", "--json"]
        )
        seen["command"] = json.loads(result.stdout) if result.exit_code == 0 else result.stderr
    print(json.dumps(seen))


if __name__ == "__main__":
    main()
