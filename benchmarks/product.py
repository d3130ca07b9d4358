"""What a user waits for: start-up, a first run, a nine-handed solve and a long review.

python benchmarks/product.py

Start-up is shown beside that of Python itself. The commands run in processes of their own.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

from timing import best_seconds, heading, machine, row, run_measured, seconds

import tankfold as tf

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))
from make_example import as_text, simulate

TANKFOLD = [sys.executable, "-m", "tankfold"]
TABLES, HANDS = 30, 1000


def start_up(folder):
    heading("Start-up", "Seconds", "Times `python -c pass`")
    empty = {**os.environ, "TANKFOLD_CACHE": str(folder / "cache"), "TANKFOLD_HOME": str(folder / "home")}

    def run(*command):
        return lambda: subprocess.run(command, capture_output=True, check=True, env=empty)

    bare = best_seconds(run(sys.executable, "-c", "pass"))
    times = {
        "`--help`": best_seconds(run(*TANKFOLD, "--help")),
        "`review --example`, compiling included": seconds(run(*TANKFOLD, "review", "--example")),
        "`review --example` again": best_seconds(run(*TANKFOLD, "review", "--example"), 2),
    }
    for name, took in times.items():
        row(name, f"{took:.2f}", f"{took / bare:.0f}x")


def nine_handed():
    heading(f"{TABLES} nine-handed ICM solves, 2 to 25 big blinds", "Median", "Slowest", "Largest gap")
    rng = random.Random(1)
    tables = [[rng.randint(200, 2500) for _ in range(9)] for _ in range(TABLES)]
    for name, target in (("To 0.02% of the pool", 0.02), ("To the default gap", None)):

        def solve(stacks, target=target):
            return tf.pushfold(stacks, (50, 100), ante=10, payouts=(50, 30, 20), target=target)

        gap = max(solve(stacks).gap for stacks in tables)
        times = [seconds(lambda stacks=stacks: solve(stacks)) for stacks in tables]
        row(name, f"{statistics.median(times):.3f} s", f"{max(times):.3f} s", f"{gap:.2g}% of the pool")


def long_reviews(folder):
    heading(f"Review of {HANDS:,} simulated Sit&Go hands", "Seconds", "Peak MB")
    cases = {
        "Whole tournaments": (1500, lambda hand: True),
        "Only nine-handed, 10 big blinds": (500, lambda hand: len(hand.players) == 9),
    }
    for name, (stack, keep) in cases.items():
        hands = []
        for number in count(1):
            hands += filter(keep, simulate(number, number, stack)[0])
            if len(hands) >= HANDS:
                break
        (folder / "hands.txt").write_text(as_text(hands[:HANDS]), "utf-8")
        home = {**os.environ, "TANKFOLD_HOME": tempfile.mkdtemp(dir=folder)}
        command = [*TANKFOLD, "review", folder / "hands.txt", "--html", folder / "review.html"]
        took, megabytes, _ = run_measured(command, env=home)
        row(name, f"{took:.1f}", f"{megabytes:.0f}")


if __name__ == "__main__":
    machine()
    subprocess.run([*TANKFOLD, "review", "--example"], capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        start_up(Path(scratch))
        long_reviews(Path(scratch))
    nine_handed()
