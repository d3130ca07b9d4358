"""Build the tables in src/tankfold/cards/tables. It takes about ten minutes on one core, and 4 GB.

python scripts/build_tables.py [two_way] [starting_hands] [three_way]

`docs/pushfold.md` describes the tables, and `benchmarks/accuracy.py` measures their error.
"""

import sys
from itertools import combinations_with_replacement, permutations
from pathlib import Path

import numba
import numpy as np

from tankfold.base.splitmix import advance, below
from tankfold.cards.combos import CLASS_NAMES, CLASS_OF, CLASS_SIZES
from tankfold.cards.deals import COMBO_KEY, COMBO_MASK, card_sets
from tankfold.cards.equity import equity
from tankfold.cards.evaluator import strength
from tankfold.cards.preflop import MAX_OPPONENTS, TABLES_VERSION, load_tables
from tankfold.solve.pushfold_tree import ORDERS

FOLDER = Path(__file__).parents[1] / "src" / "tankfold" / "cards" / "tables"
HANDS = len(CLASS_NAMES)
RANKING_TRIALS = 4_000_000
BOARDS, DEALS, WINDOW = 800_000, 160, 384  # each triple of starting hands plays DEALS * WINDOW boards
RANGE_BASIS, HAND_BASIS = 32, 72
TRAINING_RANGES, TRAINING_PAIRS = 4000, 300
RIDGE = 0.005  # how much ranges of any shape count beside plausible ones

APART = (COMBO_MASK[:, None] & COMBO_MASK == 0).astype(float)
MEAN_OVER_CLASS = (np.arange(HANDS)[:, None] == CLASS_OF) / CLASS_SIZES[:, None]


def two_way():
    """For a combination of each of two starting hands: the chance they share no card, and then to win."""
    apart = MEAN_OVER_CLASS @ APART @ MEAN_OVER_CLASS.T
    win = np.zeros((HANDS, HANDS))
    for first, second in combinations_with_replacement(range(HANDS), 2):
        result = equity(CLASS_NAMES[first], CLASS_NAMES[second], exact=True, threads=1)
        win[first, second], win[second, first] = result.win
    return {"apart": apart.astype(np.float32), "win": win.astype(np.float32)}


def starting_hands():
    """Equity by number of random opponents and starting hand: exact against one, sampled against more."""
    tables = load_tables("two_way")
    faced = tables["apart"] * CLASS_SIZES
    rows = [(faced * (1 + tables["win"] - tables["win"].T) / 2).sum(1) / faced.sum(1)]
    for opponents in range(2, MAX_OPPONENTS + 1):
        field = ["random"] * opponents
        results = [equity(name, *field, trials=RANKING_TRIALS, seed=1, threads=1) for name in CLASS_NAMES]
        rows.append([result.equity[0] for result in results])
    return {"equity": np.array(rows, np.float32)}


def three_way():
    """The chances of each finishing order of three starting hands, compressed."""
    return compress(three_way_chances())


def three_way_chances():
    """By order (as in ORDERS) and three starting hands: the chance that they share no card and end so."""
    keys, masks = card_sets(5)
    boards = np.random.default_rng(1).choice(len(keys), BOARDS, replace=False)
    triples = np.array(list(combinations_with_replacement(range(HANDS), 3)))
    members = np.array([np.resize(np.flatnonzero(hand == CLASS_OF), 12) for hand in range(HANDS)])
    counts = play_triples(board_strengths(keys[boards], masks[boards]), triples, members)
    shares = counts / np.maximum(1, counts.sum(1, keepdims=True))
    chances = np.zeros((len(ORDERS[3]), HANDS, HANDS, HANDS), np.float32)
    for order, levels in enumerate(ORDERS[3]):
        for seats in permutations(range(3)):
            code = outcome_code(*(levels[seats.index(seat)] for seat in range(3)))
            chances[order][tuple(triples[:, seat] for seat in seats)] = shares[:, code]
    for first in range(HANDS):
        free = APART[members[first, 0]]  # by symmetry, one combination stands for the first hand
        chances[:, first] *= (MEAN_OVER_CLASS * free) @ APART @ (MEAN_OVER_CLASS * free).T
    return chances


@numba.njit
def outcome_code(a, b, c):
    return 9 * (int(a > b) + int(a >= b)) + 3 * (int(a > c) + int(a >= c)) + int(b > c) + int(b >= c)


@numba.njit
def board_strengths(keys, masks):
    """By combination and board, or 0 where they share a card."""
    strengths = np.zeros((len(COMBO_KEY), len(keys)), np.int16)
    for combo in range(len(COMBO_KEY)):
        for board in range(len(keys)):
            if not masks[board] & COMBO_MASK[combo]:
                key, mask = keys[board] + COMBO_KEY[combo], masks[board] | COMBO_MASK[combo]
                strengths[combo, board] = strength(key, mask)
    return strengths


@numba.njit
def play_triples(strengths, triples, members):
    counts = np.zeros((len(triples), 28), np.int64)
    codes = np.zeros(WINDOW, np.uint8)
    state = np.uint64(1)
    for row in range(len(triples)):
        played = 0
        for _ in range(100 * DEALS):  # some triples cannot be dealt at all
            state, bits = advance(state)
            pick = np.int64(below(bits, 12**3))
            first, second = members[triples[row, 0], pick % 12], members[triples[row, 1], pick // 12 % 12]
            third = members[triples[row, 2], pick // 144]
            if (
                COMBO_MASK[first] & COMBO_MASK[second]
                or (COMBO_MASK[first] | COMBO_MASK[second]) & COMBO_MASK[third]
            ):
                continue
            state, bits = advance(state)
            start = np.int64(below(bits, BOARDS - WINDOW))
            a, b, c = strengths[first, start:], strengths[second, start:], strengths[third, start:]
            for at in range(WINDOW):
                codes[at] = outcome_code(a[at], b[at], c[at]) if min(a[at], b[at], c[at]) else 27
            for at in range(WINDOW):
                counts[row, codes[at]] += 1
            played += 1
            if played == DEALS:
                break
    return counts[:, :27]


def plausible_ranges(rng):
    """Ranges of every width that hold the hands which do best against another such range, with some noise."""
    tables = load_tables("two_way")
    apart, shares = tables["apart"], (1 + tables["win"] - tables["win"].T) / 2

    def best_against(opposing):
        order = np.argsort(rng.normal(0, 0.01, HANDS) - (apart * shares) @ opposing / (apart @ opposing))
        combos = CLASS_SIZES.sum() * np.exp(rng.uniform(np.log(0.005), 0))
        held = np.zeros(HANDS, np.float32)
        held[order] = np.clip(
            combos - np.cumsum(CLASS_SIZES[order]) + CLASS_SIZES[order], 0, CLASS_SIZES[order]
        )
        return held / held.sum()

    return np.array([best_against(best_against(CLASS_SIZES)) for _ in range(TRAINING_RANGES)])


def compress(chances):
    """A Tucker decomposition, fitted to where it is used: one hand against two plausible ranges."""
    ranges = plausible_ranges(np.random.default_rng(1))
    spread, axes = np.linalg.eigh(
        ranges.T @ ranges / len(ranges) + RIDGE * np.diag(CLASS_SIZES / CLASS_SIZES.sum())
    )
    root = axes * np.sqrt(spread)  # turns white noise into vectors that vary as the ranges do
    effects = root.T @ np.moveaxis(chances @ root.astype(np.float32), 2, 0).reshape(HANDS, -1)
    kept = np.linalg.eigh(effects @ effects.T)[1][:, : -RANGE_BASIS - 1 : -1]
    encode, decode = np.linalg.solve(root.T, kept), (root @ kept).astype(np.float32)

    pairs = ranges[: 2 * TRAINING_PAIRS].reshape(-1, 2, HANDS)
    answers = np.array([chances @ third @ second for second, third in pairs]).reshape(-1, HANDS)
    hands = np.linalg.svd(answers, full_matrices=False)[2][:HAND_BASIS]
    core = np.einsum("oabc,ha,bi,cj->ijoh", chances, hands, decode, decode, optimize=True)
    scales = np.abs(core).max((2, 3), keepdims=True)
    return {
        "ranges": encode.astype(np.float32),
        "core": (core / scales).astype(np.float16),
        "scales": scales,
        "hands": hands,
    }


if __name__ == "__main__":
    builders = {builder.__name__: builder for builder in (two_way, starting_hands, three_way)}
    for name in sys.argv[1:] or builders:
        np.savez_compressed(FOLDER / f"{name}.npz", version=TABLES_VERSION, **builders[name]())
        print(f"built {name}")
