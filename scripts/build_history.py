"""Simulate the history that the outcome predictor starts from: python scripts/build_history.py"""

import json
from pathlib import Path

from tankfold.base.files import write_text
from tankfold.cards.preflop import MAX_OPPONENTS
from tankfold.learn.outcomes import history
from tankfold.learn.outcomes.matches import Course, simulate

DEALS, SEED = 5_000_000, 1_000_003


def main():
    counts, tables = simulate(DEALS, SEED), range(1, MAX_OPPONENTS + 1)
    lines = [
        f'"{ranks}": {[[counts[Course(count, ranks, won)] for won in (False, True)] for count in tables]}'
        for ranks in sorted({course.ranks for course in counts})
    ]
    head = json.dumps({"version": history.VERSION, "deals": DEALS, "seed": SEED}).removesuffix("}")
    path = Path(history.__file__).with_name(history.SIMULATED_FILE)
    write_text(path, head + ', "lost_and_won": {\n' + ",\n".join(lines) + "\n}}\n")


if __name__ == "__main__":
    main()
