"""Card reading beside a count table, and the outcome predictor beside the base rate.

python benchmarks/learning.py [HANDS]; TANKFOLD_CORPUS names the folder with the Pluribus hands.
"""

import os
import sys
import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from timing import heading, machine, row

from tankfold.cards.combos import CLASS_OF, CLASS_SIZES, COMBOS, combo_index
from tankfold.formats.reading import scan
from tankfold.learn.outcomes.calibration import calibrate
from tankfold.learn.outcomes.matches import matches_in, simulate
from tankfold.learn.ranges.scoring import score
from tankfold.learn.ranges.training import train

RANDOM = CLASS_SIZES / len(COMBOS)
PRIOR_HANDS = 20


def entries(hands):
    """For each player who entered the pot: seat, raises faced and first action, and the starting hand."""
    for hand in hands:
        acted, raises = set(), 0
        for seat, street, action, _ in hand.moves:
            if not street and seat not in acted and action.kind in ("call", "raise"):
                yield (seat, min(raises, 2), action.kind), CLASS_OF[combo_index(*hand.players[seat].hole)]
            acted.add(seat)
            raises += action.is_aggressive


def count_table(seen, unseen):
    counts = defaultdict(lambda: PRIOR_HANDS * RANDOM)
    for key, held in entries(seen):
        counts[key][held] += 1
    return np.mean(
        [np.log2(counts[key][held] / counts[key].sum() / RANDOM[held]) for key, held in entries(unseen)]
    )


def shown_only(hand):
    return replace(
        hand, players=tuple(one if one.showed else one._replace(hole=None) for one in hand.players)
    )


def reading(seen, unseen):
    heading("Trained on", "First action", "With checks", "Preflop", "Flop", "Turn", "River", "Training")
    row("Count table", f"{count_table(seen, unseen):.3f}", *"-" * 6)
    train(seen[:20])
    for name, hands in (("All cards", seen), ("Showdowns only", list(map(shown_only, seen)))):
        start = time.process_time()
        model = train(hands)
        seconds, result = time.process_time() - start, score(model, unseen)
        gains = (result.first, result.with_checks, *result.streets.values())
        row(name, *(f"{gain.bits:.3f} +/- {gain.error:.2f}" for gain in gains), f"{seconds:.1f} s")


def courses(hands):
    return Counter(match.course for hand in hands for match in matches_in(hand))


def predicting(seen, unseen):
    heading("Tested on", "Matches", "Brier score", "Base rate's", "Paper's", "Calibration error")
    for name, own, test in (
        ("New random deals", {}, simulate(20 * len(seen), 1)),
        ("Pluribus, before learning", {}, courses(unseen)),
        ("Pluribus, after learning", courses(seen), courses(unseen)),
    ):
        result = calibrate(own, test)
        scores = (f"{result.mean(figure):.4f}" for figure in ("brier", "base_brier", "paper_brier"))
        row(name, f"{result.matches:,}", *scores, f"{result.mean('calibration_error'):.1%}")


def main():
    machine()
    archive = Path(os.environ["TANKFOLD_CORPUS"], "hands/phh/pluribus.tar.gz")
    hands = list(islice(scan([archive]), int(sys.argv[1]) if sys.argv[1:] else None))
    cut = len(hands) * 4 // 5
    print(f"Learning from the first {cut:,} of {len(hands):,} hands")
    reading(hands[:cut], hands[cut:])
    predicting(hands[:cut], hands[cut:])


if __name__ == "__main__":
    main()
