"""A review of 200 cash hands with default settings, as played and with blunders planted in them.

python benchmarks/review.py pluribus.tar.gz [PLAYER [FIRST]]

A blunder is planted by changing the player's cards: to the nuts where they folded to a river bet, and to the
worst hand where they called one and lost.
"""

import json
import os
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from timing import heading, machine, row, run_measured

import tankfold as tf

HANDS = 200


def planted(hand, name):
    """The hand with a blunder, or None where there is no place for one."""
    seat = [player.name for player in hand.players].index(name)
    *_, bet, last = hand.moves
    folds = sum(move.action.kind == "fold" for move in hand.moves[:-1])
    is_faced = last.seat == seat and last.street == 3 and bet.action.is_aggressive
    if not is_faced or len(hand.players) - folds != 2 or hand.net[seat] >= 0:
        return None
    used = {*hand.board, *(card for s, p in enumerate(hand.players) if s != seat for card in p.hole or ())}
    choose = max if last.action.kind == "fold" else min
    hole = choose(combinations(set(range(52)) - used, 2), key=lambda two: tf.evaluate([*two, *hand.board]))
    players = [p._replace(hole=tf.Hole(hole)) if s == seat else p for s, p in enumerate(hand.players)]
    return replace(hand, players=tuple(players))


def review(label, hands, name, folder):
    tf.write_hands(hands, folder / "hands.phhs")
    command = [sys.executable, "-m", "tankfold", "review", folder / "hands.phhs", "--hero", name, "--json"]
    took, megabytes, output = run_measured(command, env={**os.environ, "TANKFOLD_HOME": str(folder / "home")})
    document = json.loads(output)
    graded, total = len(document["decisions"]), len(document["decisions"]) + len(document["ungraded"])
    verdicts = Counter(decision["verdict"] for decision in document["decisions"])
    row(
        label, f"{took:.0f}", f"{megabytes:.0f}", f"{graded} of {total}, {graded / total:.1%}", dict(verdicts)
    )
    return document["decisions"]


def main(path, name="Pluribus", first="0"):
    own = [hand for hand in tf.read_hands(path).hands if any(p.name == name for p in hand.players)]
    hands = [replace(hand, id=str(at)) for at, hand in enumerate(own[int(first) :][:HANDS])]
    blunders = {hand.id: changed for hand in hands if (changed := planted(hand, name))}
    heading(f"{len(hands)} hands of {name}", "Seconds", "Peak MB", "Graded", "Verdicts")
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        review("As played", hands, name, Path(one))
        review("Again", hands, name, Path(one))
        decisions = review(
            "With blunders", [blunders.get(hand.id, hand) for hand in hands], name, Path(other)
        )
    ranked = list(dict.fromkeys(decision["hand"] for decision in decisions))
    print(
        f"\nThe {len(blunders)} hands with blunders rank {sorted(ranked.index(id_) + 1 for id_ in blunders)}."
    )


if __name__ == "__main__":
    machine()
    main(*sys.argv[1:])
