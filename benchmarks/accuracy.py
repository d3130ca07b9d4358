"""The errors of push/fold solutions, the three-way table, the flop table and the error bars of equity.

python benchmarks/accuracy.py [--deals N] [--only pushfold|equity]
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from timing import heading, row

import tankfold as tf
from tankfold.cards.combos import CLASS_NAMES, CLASS_SIZES
from tankfold.solve.pushfold_threeway import LEAST_CHANCE, order_chances
from tankfold.solve.pushfold_tree import ORDERS
from tankfold.solve.pushfold_values import HANDS, padded

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from real_cards import Game

BLINDS = (50, 100)
TABLES = [
    ((750, 1500, 2250), 0, (50, 30, 20)),
    ((1000, 300, 2000, 1200), 10, (50, 30, 20)),
    ((1000, 1000, 1000, 1000), 0, (50, 30, 20)),
    ((1500, 800, 900, 2000, 400, 1200), 10, (65, 35)),
    ((1500, 800, 900, 2000, 400, 1200, 1000, 700, 1900), 10, (50, 30, 20)),
]
RANGE_PAIRS = [("QQ+,AK", "KK+"), ("15%", "TT+,AK"), ("60%", "25%"), ("22+", "A2s+"), ("JTs", "72o")]
EQUAL_RANGES = [("15%", 3), ("random", 9), ("QQ+,AK", 6), ("10%", 9), ("TT+,AQ+", 8), ("TT+,AQ+", 9)]


def solutions(deals):
    heading("Seats", "Deals", "Gap", "Best response", "Seat's EV", "Going in first", "Calling one")
    for stacks, ante, payouts in TABLES:
        solution, game = (
            tf.pushfold(stacks, BLINDS, ante=ante, payouts=payouts),
            Game(stacks, BLINDS, ante, payouts),
        )
        count = deals if len(stacks) < 9 else deals // 2
        ev, gains = game.measure(solution, count)
        blind = sum(payouts) * BLINDS[1] / sum(stacks)
        shares = (
            solution.gap,
            game.best_response_gains(solution, gains, count).max(),
            abs(ev - solution.ev).max(),
        )
        errors = [edge_error(solution, gains, all_in) / blind for all_in in (0, 1)]
        row(
            len(stacks),
            f"{count:,}",
            *(f"{s / sum(payouts):.4%}" for s in shares),
            *(f"{e:.3f} bb" for e in errors),
        )


def edge_error(solution, gains, all_in):
    """The root mean square error of (push EV - fold EV) over hands and decisions, less the sampling noise."""
    squares = weights = 0
    for found in solution.ranges:
        if len(found.all_in) == all_in:
            reach, gain, gain_squared = gains[found.seat, found.all_in]
            edge = np.array([found.push_ev[name] - found.fold_ev[name] for name in CLASS_NAMES])
            noise = (gain_squared - gain**2 / reach) / reach**2
            squares += reach @ ((gain / reach - edge) ** 2 - noise)
            weights += reach.sum()
    return np.sqrt(max(0, squares / weights))


def three_way():
    heading("Each starting hand against", "Root mean square error", "Largest error")
    shares = np.array([(levels[0] == max(levels)) / levels.count(max(levels)) for levels in ORDERS[3]])
    for pair in RANGE_PAIRS:
        held = [tf.Range.parse(text).grid() * CLASS_SIZES for text in ("random", *pair)]
        ranges = padded(np.array([[hands / hands.sum() for hands in held]]))
        chances = order_chances(ranges)[0, 0, :, :HANDS].clip(LEAST_CHANCE)
        truth = [tf.equity(name, *pair, trials=2_000_000, seed=1).equity[0] for name in CLASS_NAMES]
        errors = shares @ chances / chances.sum(0) - truth
        row(" and ".join(pair), f"{np.sqrt((errors**2).mean()):.2%}", f"{abs(errors).max():.2%}")


def flop_table():
    heading("Opponents", "Mean error", "Lowest", "Highest")
    rng = np.random.default_rng(1)
    deals = [rng.choice(52, 5, replace=False).tolist() for _ in range(150)]
    for count in (2, 3, 5, 9):
        errors = [flop_error(tf.Hole(cards[:2]), cards[2:], count, seed) for seed, cards in enumerate(deals)]
        row(count, *(f"{100 * summary(errors):+.1f}" for summary in (np.mean, min, max)))


def flop_error(hole, flop, opponents, seed):
    truth = tf.equity(hole, *["random"] * opponents, board=flop, trials=500_000, seed=seed).equity[0]
    return tf.flop_odds(hole, flop, opponents=opponents) - truth


def error_bars():
    """How often a bar covers the truth, which for equal ranges is an equal share."""
    sizes = (1000, 5000, 50_000)
    heading("Ranges", *(f"{trials:,} trials" for trials in sizes))
    for hands, players in EQUAL_RANGES:
        row(f"{players} of `{hands}`", *(f"{coverage([hands] * players, trials):.0%}" for trials in sizes))


def coverage(ranges, trials):
    results = [tf.equity(*ranges, trials=trials, seed=seed) for seed in range(200)]
    return np.mean([abs(np.array(result.equity) - 1 / len(ranges)) <= result.error for result in results])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deals", type=int, default=20_000_000)
    parser.add_argument("--only", choices=("pushfold", "equity"))
    options = parser.parse_args()
    if options.only != "equity":
        solutions(options.deals)
        three_way()
    if options.only != "pushfold":
        flop_table()
        error_bars()
