"""Each main job at its usual size and at ten times that, to show a cost that grows faster than the work.

python benchmarks/scaling.py [JOB ...] [--screenshots FOLDER] [--shrink N]

Every run is a process of its own with an empty data folder, after a small one that compiles. Seconds are the
command's own `seconds`, or where it gives none (*) its whole time. Memory is the peak of its largest process.
`scan` needs a folder of screenshots of one client. `--shrink` divides all sizes, for a quick trial.
"""

import argparse
import json
import os
import subprocess
import tempfile
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path

from simulated import cash_texts, tournament_texts
from store import SESSION, TANKFOLD, write_hands
from timing import heading, machine, row, run_measured

from tankfold.vision.listing import listed

FACTOR, MOST_PLAYS = 10, 1000
BOTS = ("simple", "simple-tight", "random") * 2
RANGES = ("22+,A2s+,KTs+,ATo+", "30%", "random", "random")

# The usual size, its unit, and the command for a size.
JOBS = {
    "read": (4000, "hands", lambda files, size: ["read", files.hands(size)]),
    "import": (4000, "hands", lambda files, size: ["import", files.hands(size), "--db", files.db(size)]),
    "stats": (4000, "hands", lambda files, size: ["stats", "--db", files.filled_db(size)]),
    "review": (100, "Sit&Go hands", lambda files, size: ["review", files.tournaments(size), *files.report]),
    "export": (1000, "hands", lambda files, size: ["export", files.hands(size), *files.export]),
    "match": (200_000, "hands", lambda _, size: ["match", *BOTS, "--hands", size]),
    "sng": (2000, "tournaments", lambda _, size: ["sng", *BOTS, "--games", size]),
    "equity": (20_000_000, "trials", lambda _, size: ["equity", *RANGES, "--trials", size]),
    "scan": (15, "screenshots", lambda files, size: ["scan", *files.screenshots(size)]),
    "cases learn": (1000, "hands", lambda files, size: ["cases", "learn", files.hands(size)]),
    "cfr": (5000, "iterations", lambda _, size: ["cfr", "leduc", "--iterations", size]),
}


class Files:
    def __init__(self, folder, screenshots, shrink):
        self.folder, self._screenshots, self._play_count = folder, screenshots, max(1, MOST_PLAYS // shrink)
        self.report = ["--html", folder / "review.html"]
        self.export = ["--to", "phh", "--out", folder / "export.phhs", "--force"]

    @cached_property
    def _plays(self):
        """Cash and Sit&Go hands take turns by the session, so that every size has the same mix."""
        kinds = cash_texts(self._play_count), tournament_texts(self._play_count)
        starts = range(0, self._play_count, SESSION)
        return [text for at in starts for kind in kinds for text in kind[at : at + SESSION]]

    def hands(self, size):
        if not (path := self.folder / f"hands-{size}.txt").exists():
            write_hands(path, size, self._plays)
        return path

    def tournaments(self, size):
        """No play is repeated, since a review would remember its solution."""
        (path := self.folder / "tournaments.txt").write_text("".join(tournament_texts(size)), "utf-8")
        return path

    def db(self, size):
        return self.folder / f"{size}.sqlite"

    def filled_db(self, size):
        if not self.db(size).exists():
            command = [*TANKFOLD, "import", self.hands(size), "--db", self.db(size)]
            subprocess.run(command, capture_output=True, check=True)
        return self.db(size)

    def screenshots(self, size):
        return islice(cycle(listed([self._screenshots])), size)


def measure(files, arguments):
    """The seconds, whether they include the start, and the peak megabytes."""
    home = os.environ | {"TANKFOLD_HOME": tempfile.mkdtemp(dir=files.folder)}
    took, megabytes, output = run_measured([*TANKFOLD, *map(str, arguments), "--seed", "1", "--json"], home)
    own = json.loads(output).get("seconds")
    return own or took, own is None, megabytes


def compare(files, name, shrink):
    usual, unit, command = JOBS[name]
    usual = max(2, usual // shrink)
    sizes = (usual // FACTOR or 1, usual, FACTOR * usual)
    _, (short, is_whole, small), (long, _, large) = (measure(files, command(files, size)) for size in sizes)
    times = f"{short:.2f}", f"{long:.2f}", f"{long / short:.1f}x"
    memory = f"{small:.0f}", f"{large:.0f}", f"{large / small:.2f}x"
    row(f"`{name}`{' *' * is_whole}", f"{usual:,} {unit}", *times, *memory)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("jobs", nargs="*")
    parser.add_argument("--screenshots", type=Path)
    parser.add_argument("--shrink", type=int, default=1)
    options = parser.parse_args()
    possible = [name for name in JOBS if name != "scan" or options.screenshots]
    if set(options.jobs) - set(possible):
        parser.error(f"the jobs are {', '.join(JOBS)}; scan needs --screenshots")
    machine()
    heading("Job", "Usual size", "Seconds", "At ten times", "Ratio", "Peak MB", "At ten times", "Ratio")
    with tempfile.TemporaryDirectory() as scratch:
        files = Files(Path(scratch), options.screenshots, options.shrink)
        for name in options.jobs or possible:
            compare(files, name, options.shrink)


if __name__ == "__main__":
    main()
