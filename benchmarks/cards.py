"""Evaluation and equity beside OMPEval, phevaluator, eval7 and pokerkit.

    python benchmarks/cards.py [--ompeval PROGRAM]

OMPEval is a C++ library, so it needs a small program of your own around it. That program runs on one thread
and prints three numbers: seconds, count and a check.

    PROGRAM evaluate FILE                  FILE has 7 bytes a hand; the best of 3 passes; check = flushes
    PROGRAM equity TRIALS BOARD RANGE...   0 trials is exact; count = hands played; check = the first equity
"""

import argparse
import random
import subprocess
import tempfile
from pathlib import Path

import eval7
import numpy as np
import phevaluator
import pokerkit
from timing import best_seconds, heading, machine, row, seconds

import tankfold as tf
from tankfold.cards.card import NAMES
from tankfold.cards.lookup import FLUSH_MADE, SCORES

HANDS, TRIALS, ROUNDS = 10_000_000, 20_000_000, 5
TIGHT = "77+,A9s+,KTs+,QJs,AJo+,KQo"
WIDE = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,ATo+,KJo+,QJo"
SAMPLED = {
    "hand v range": ("", "AhKh", WIDE),
    "range v range": ("", TIGHT, WIDE),
    "range v range, flop": ("Ks9h4h", TIGHT, WIDE),
    "three ranges": ("", TIGHT, WIDE, WIDE),
    "six ranges": ("", TIGHT, *[WIDE] * 5),
    "hand v five random": ("", "AhKh", *["random"] * 5),
}
EXACT = {
    "range v range": ("", TIGHT, WIDE),
    "hand v range": ("", "AhKd", WIDE),
    "random v range": ("", "random", TIGHT),
    "three narrow ranges": ("", "QQ+,AK", "TT+,AQs+", "JJ,TT,99,88"),
}


def random_hands(count):
    rng = np.random.default_rng(1)
    deck = np.tile(np.arange(52, dtype=np.uint8), (count // 10, 1))
    return np.concatenate([rng.permuted(deck, axis=1)[:, :7] for _ in range(10)])


def compare(name, program, arguments, work, count, check):
    """Take turns with the peer, so that both meet the same noise. `count` is None for an exact answer."""
    ours, theirs = [], []
    result = work(1)
    for _ in range(ROUNDS):
        ours.append([seconds(lambda threads=threads: work(threads)) for threads in (1, 2)])
        if program:
            output = subprocess.run([program, *map(str, arguments)], capture_output=True, check=True).stdout
            took, done, answer = map(float, output.split())
            if not check(result, answer):
                raise SystemExit(f"{name}: OMPEval's answer {answer} differs from ours")
            theirs.append(took * count / done if count else took)
    one, two = np.min(ours, axis=0)

    def show(took):
        return f"{count / took / 1e6:.0f} M/s" if count else f"{took:.3f} s"

    peer = [show(min(theirs)), f"{min(theirs) / one:.2f}x"] if theirs else ["not run", ""]
    row(name, show(one), *peer, f"{one / two:.2f}x")


def beside_ompeval(program, hands):
    heading("Work", "Tankfold", "OMPEval", "Ratio", "Second thread")
    with tempfile.TemporaryDirectory() as folder:
        hands.tofile(file := Path(folder) / "hands")
        compare(
            "Evaluate 7 cards, random order",
            program,
            ["evaluate", file],
            lambda threads: tf.evaluate_many(hands, threads=threads),
            len(hands),
            lambda strengths, flushes: (SCORES[strengths] >> 26 == FLUSH_MADE).sum() == flushes,
        )
    for kind, cases, trials in (("Monte Carlo", SAMPLED, TRIALS), ("Exact preflop", EXACT, None)):
        for name, (board, *ranges) in cases.items():
            compare(
                f"{kind}, {name}",
                program,
                ["equity", trials or 0, board, *ranges],
                lambda threads, ranges=ranges, board=board, trials=trials: tf.equity(
                    *ranges, board=board, trials=trials, exact=not trials, threads=threads
                ),
                trials,
                lambda result, share: abs(result.equity[0] - share) < (1e-8 if result.exact else 3e-3),
            )


def beside_python(hands):
    """Each library is given its own kind of card, made beforehand."""
    few = hands[:100_000].tolist()
    sevens = [[eval7.Card(NAMES[card]) for card in hand] for hand in few]
    kits = [tuple(pokerkit.Card.parse("".join(NAMES[card] for card in hand))) for hand in few[:2000]]
    rates = {
        "Tankfold, batch": len(hands) / best_seconds(lambda: tf.evaluate_many(hands, threads=1)),
        "Tankfold, one call a hand": len(few) / best_seconds(lambda: [tf.evaluate(hand) for hand in few]),
        "phevaluator": len(few) / best_seconds(lambda: [phevaluator.evaluate_cards(*hand) for hand in few]),
        "eval7": len(few) / best_seconds(lambda: [eval7.evaluate(hand) for hand in sevens]),
        "pokerkit": len(kits)
        / best_seconds(lambda: [pokerkit.StandardHighHand.from_game(h) for h in kits], 2),
    }
    report("7-card evaluations", rates)

    hand, wide = [eval7.Card("Ah"), eval7.Card("Kh")], eval7.HandRange(WIDE)
    ranges = [pokerkit.parse_range("AhKh"), pokerkit.parse_range(WIDE)]
    random.seed(1)
    kit = (ranges, (), 2, 5, pokerkit.Deck.STANDARD, (pokerkit.StandardHighHand,))
    rates = {
        "Tankfold": TRIALS / best_seconds(lambda: tf.equity("AhKh", WIDE, trials=TRIALS, threads=1)),
        "eval7": 10**6 / best_seconds(lambda: eval7.py_hand_vs_range_monte_carlo(hand, wide, [], 10**6)),
        "pokerkit": 1000 / best_seconds(lambda: pokerkit.calculate_equities(*kit, sample_count=1000), 2),
    }
    report("Monte Carlo trials, hand v range", rates)


def report(title, rates):
    heading(title, "A second", "The first row is faster by")
    for name, rate in rates.items():
        row(name, f"{rate:,.0f}", f"{next(iter(rates.values())) / rate:,.0f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--ompeval", metavar="PROGRAM")
    peer_program = parser.parse_args().ompeval
    machine()
    sample = random_hands(HANDS)
    beside_ompeval(peer_program, sample)
    beside_python(sample)
