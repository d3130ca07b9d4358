"""The postflop solver beside postflop-solver: time to 0.3% of the pot, and storage.

    python benchmarks/postflop.py FOLDER [--peer PROGRAM] [--rounds N] [--spots NAME ...]

FOLDER holds spot files and their `expected.json`, with `value_oop_bounds` and `peer_memory_mb` for each.

postflop-solver is a Rust library under the AGPL, so it needs a small program of your own around it. That
program builds the same tree, with the all-in and merging thresholds at 0, and solves it in 32 bits. Its
seconds run from building the game to meeting the target, as ours do.

    PROGRAM SPOT.json TARGET THREADS       prints: seconds iterations ev_oop memory_mb
"""

import argparse
import json
import subprocess
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from timing import heading, machine, row

import tankfold as tf
from tankfold.base.clock import Stopwatch

TARGET = 0.3
THREADS = (1, 2)


class Run(NamedTuple):
    seconds: float
    iterations: float
    ev: float
    megabytes: float


def ours(spot, threads, bits):
    watch = Stopwatch()
    solution = tf.postflop(spot, target=TARGET, threads=threads, bits=bits)
    seconds = watch.seconds
    if solution.exploitability > TARGET:
        raise SystemExit(f"{spot}: {bits}-bit storage did not reach the target")
    return Run(seconds, solution.iterations, solution.ev[0], solution.nbytes / 1e6)


def theirs(program, spot, threads):
    done = subprocess.run([program, spot, str(TARGET), str(threads)], capture_output=True, check=True)
    return Run(*map(float, done.stdout.split()))


def measure(spot, bounds, program, rounds):
    """The quickest run by (32, 16 or "peer", threads). They take turns, so that all meet the same noise."""
    runs = {}
    for _ in range(rounds):
        for threads in THREADS:
            for bits in (32, 16):
                runs.setdefault((bits, threads), []).append(ours(spot, threads, bits))
            if program:
                runs.setdefault(("peer", threads), []).append(theirs(program, spot, threads))
    # A value can be off by what the two best replies gain together.
    slack = 2 * TARGET / 100 * json.loads(spot.read_text())["pot"]
    for key, (run, *_) in runs.items():
        if not bounds[0] - slack <= run.ev <= bounds[1] + slack:
            raise SystemExit(f"{spot}: the value {run.ev} of {key} is outside {bounds}")
    return {key: min(found) for key, found in runs.items()}


def table(title, results, columns):
    """`columns` give a figure from a spot's name and runs, by their heading and format."""
    heading(title, *(name for name, _ in columns))
    figures = {spot: [figure(spot, runs) for figure in columns.values()] for spot, runs in results.items()}
    figures["Geometric mean"] = [geometric_mean(column) for column in zip(*figures.values(), strict=True)]
    for spot, cells in figures.items():
        row(spot, *(form.format(cell) for (_, form), cell in zip(columns, cells, strict=True)))


def time_columns(bits, with_peer):
    def took(key):
        return lambda _, runs: runs[key].seconds

    def ratio(slower, faster):
        return lambda _, runs: runs[slower].seconds / runs[faster].seconds

    columns = {("Iterations", "{:.0f}"): lambda _, runs: runs[bits, 1].iterations}
    for threads, name in zip(THREADS, ("one thread", "two threads"), strict=True):
        columns[name.capitalize(), "{:.2f} s"] = took((bits, threads))
        if with_peer:
            columns[f"Peer, {name}", "{:.2f} s"] = took(("peer", threads))
            columns[f"Ratio, {name}", "{:.2f}x"] = ratio(("peer", threads), (bits, threads))
    return columns | {("Second thread", "{:.2f}x"): ratio((bits, 1), (bits, 2))}


def storage_columns(expected):
    def peer(spot, runs):
        return runs["peer", 1].megabytes if ("peer", 1) in runs else expected[spot]["peer_memory_mb"]

    return {
        ("Peer", "{:.1f} MB"): peer,
        ("32 bits", "{:.1f} MB"): lambda _, runs: runs[32, 1].megabytes,
        ("Of the peer", "{:.2f}"): lambda spot, runs: runs[32, 1].megabytes / peer(spot, runs),
        ("16 bits", "{:.1f} MB"): lambda _, runs: runs[16, 1].megabytes,
        ("16 bits, of the peer", "{:.2f}"): lambda spot, runs: runs[16, 1].megabytes / peer(spot, runs),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--peer", metavar="PROGRAM")
    parser.add_argument("--rounds", type=int, default=3, metavar="N")
    parser.add_argument("--spots", nargs="+", metavar="NAME", help="by default, the turns and flops")
    given = parser.parse_args()
    expected = json.loads((given.folder / "expected.json").read_text())
    names = given.spots or [name for name in expected if not name.startswith("river")]
    spots = {name: given.folder / f"{name}.json" for name in names}
    machine()
    for bits in (32, 16):  # compiles, and loads the tables
        tf.postflop(spots[names[0]], max_iterations=1, bits=bits)
    results = {
        name: measure(spot, expected[name]["value_oop_bounds"], given.peer, given.rounds)
        for name, spot in spots.items()
    }
    for bits in (32, 16):
        table(f"To {TARGET}%, {bits} bits", results, time_columns(bits, bool(given.peer)))
    table("Storage", results, storage_columns(expected))


if __name__ == "__main__":
    main()
