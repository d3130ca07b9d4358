"""Bots in Debian's PokerTH, with every turn checked against PokerTH's own log.

    python benchmarks/pokerth.py [--hands 50] [--bot shark] [--doubts FOLDER]

The games take turns through table sizes, window sizes, decks and table styles. PokerTH deals as it likes, so
no two runs are alike. It exits with 1 if a card, a spot or an action was wrong.
"""

import argparse
import sys
from itertools import cycle
from pathlib import Path

from timing import heading, machine, row

from tankfold.arena.confidence import Sample, interval
from tankfold.net.pokerth.player import join

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
from pokerth_sandbox import Game, desktop, isolate, pokerth

NAMES = ("Hero", "Ann", "Bob", "Cleo", "Dan", "Eve", "Finn", "Gia", "Hal", "Ida")
GAMES = (
    Game(names=NAMES[:6]),
    Game(names=NAMES[:2], cash=3000, size=(1280, 720), deck="old4c"),
    Game(names=NAMES, cash=20_000, small_blind=75, table="danuxi1"),
    Game(names=NAMES[:4], cash=1500, small_blind=15, hands_a_level=5, size=(1920, 1080), deck="old"),
    Game(names=NAMES[:9], cash=400_000, small_blind=2500, size=(1366, 741)),
    Game(names=NAMES[:3], cash=8000, small_blind=35, table="danuxi1", deck="old"),
)
HANDS_A_GAME = 40
COUNTS = ("turns", "cards", "wrong_cards", "wrong_spots", "wrong_actions", "unreadable_hands")


def play(options):
    left = options.hands
    with desktop():
        for seed, game in enumerate(cycle(GAMES)):
            with pokerth(game):
                hands = min(left, HANDS_A_GAME)
                played = join(options.bot, hands=hands, timeout=60, doubts=options.doubts, seed=seed)
            yield game, played
            if (left := left - played.hands) <= 0 or played.ending in ("interrupted", "focus"):
                return


def figures(games):
    counts = [sum(getattr(played.audit, name) for played in games) for name in COUNTS]
    return sum(played.hands for played in games), *counts, sum(len(played.doubts) for played in games)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hands", type=int, default=50)
    parser.add_argument("--bot", default="shark")
    parser.add_argument("--doubts", type=Path)
    options = parser.parse_args()
    isolate()
    machine()
    heading("game", "ending", "hands", *(name.replace("_", " ") for name in COUNTS), "doubtful turns")
    games = []
    for game, played in play(options):
        games.append(played)
        name = f"{len(game.names)} players, {game.size[0]}x{game.size[1]}, {game.table}, {game.deck} deck"
        row(name, played.ending, *figures([played]))
    row("all", "", *figures(games))
    results = [won for played in games for won in played.big_blinds]
    sample = Sample(len(results), sum(results), sum(won**2 for won in results), -1e9, 1e9)
    low, high = interval(sample)
    print(f"\n{options.bot}: {100 * sample.mean:+.0f} bb/100 (95%: {100 * low:+.0f} to {100 * high:+.0f})")
    print(f"{60 * len(results) / sum(played.seconds for played in games):.0f} hands a minute")
    if notes := [note for played in games for note in played.audit.notes]:
        sys.exit("\n".join(notes))


if __name__ == "__main__":
    main()
