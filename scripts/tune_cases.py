"""Fit the weights of `cases/similarity.py` to hand histories in which every player's cards are known.

    python scripts/tune_cases.py PATH...

Only the first 70% of the hands are used, which leaves the rest for measuring. The method is neighbourhood
components analysis: each case's action should be likely by the vote of its neighbours from other hands.
"""

import sys
import textwrap

import numpy as np

from tankfold.cases.index import Index
from tankfold.cases.learning import cases_of, known_seats
from tankfold.cases.similarity import STEP, placed
from tankfold.cases.situation import POSTFLOP_TRAITS, PREFLOP_TRAITS, WIDTH
from tankfold.formats.reading import read_hands

GROUPS = {
    "PREFLOP": ((0, 1), PREFLOP_TRAITS),
    "UNOPENED": ((2, 4, 6), POSTFLOP_TRAITS),
    "FACING": ((3, 5, 7), POSTFLOP_TRAITS),
}
# Six players with 100 big blinds say too little about these, which matter in other games.
FLOORS = {"price": 0.3, "commitment": 0.15, "stack to pot": 0.1, "fixed limit": 0.5, "opponents": 0.05}
DEPTH = {"PREFLOP": 0.6, "UNOPENED": 0.05, "FACING": 0.05}
START, PULL = 0.1, 0.001
CANDIDATES, QUERIES, BATCH, ROUNDS, STEPS = 80, 12_000, 256, 4, 120


def neighbours(cases, hands, queries, scales):
    """For each query the nearest cases of its context."""
    found = np.zeros((len(queries), CANDIDATES), np.int64)
    points = placed(cases["traits"], scales)
    for context in np.unique(cases["context"]):
        rows = np.flatnonzero(cases["context"] == context)
        index = Index(points[rows])
        for at in np.flatnonzero(cases["context"][queries] == context):
            near = rows[index.nearest(points[queries[at]], CANDIDATES + 12)[0]]
            found[at] = np.resize(near[hands[near] != hands[queries[at]]], CANDIDATES)
    return found


def gradient(gaps, agrees, scales):
    """Of the mean log likelihood, by the logarithms of the weights."""
    distances = gaps @ scales.astype(np.float32) / STEP
    votes = np.exp(distances.min(axis=1, keepdims=True) - distances)
    votes /= votes.sum(axis=1, keepdims=True)
    right = (votes * agrees).sum(axis=1, keepdims=True)
    return np.einsum("qk,qkt->t", votes * (right - agrees) / (right + 0.02), gaps) * scales / STEP / len(gaps)


def fit(cases, hands, least, rng):
    traits, actions = cases["traits"].astype(np.float32), cases["action"]
    logs, mean, square = np.log(np.maximum(least, START)), np.zeros(WIDTH), np.zeros(WIDTH)
    for round_ in range(ROUNDS):
        queries = rng.permutation(len(cases))[:QUERIES]
        near = neighbours(cases, hands, queries, np.exp(logs))
        for _ in range(STEPS):
            batch = rng.integers(len(queries), size=BATCH)
            own, others = queries[batch, None], near[batch]
            slope = gradient(
                np.abs(traits[others] - traits[own]), actions[others] == actions[own], np.exp(logs)
            )
            slope -= PULL * (logs - np.log(START))
            mean, square = 0.9 * mean + 0.1 * slope, 0.98 * square + 0.02 * slope**2
            logs = np.clip(logs + 0.05 / (1 + round_) * mean / (np.sqrt(square) + 1e-6), np.log(least), 0)
    return np.exp(logs)


def tune(cases, hands):
    rng = np.random.default_rng(1)
    for title, (contexts, names) in GROUPS.items():
        floors, chosen = FLOORS | {"depth": DEPTH[title]}, np.isin(cases["context"], contexts)
        least = np.array([floors.get(name, 0.01) for name in names] + [0.01] * (WIDTH - len(names)))
        scales = fit(cases[chosen], hands[chosen], least, rng)
        entries = " ".join(
            f'"{name}": {scale:.2f},'.replace(" ", "~") for name, scale in zip(names, scales, strict=False)
        )
        lines = textwrap.fill(
            entries, 110, initial_indent=" " * 4, subsequent_indent=" " * 4, break_on_hyphens=False
        )
        print(f"{title} = {{\n{lines.replace('~', ' ')}\n}}")


if __name__ == "__main__":
    played = read_hands(*sys.argv[1:]).hands
    parts = [cases_of(hand, known_seats(hand)) for hand in played[: len(played) * 7 // 10]]
    tune(np.concatenate(parts), np.repeat(np.arange(len(parts)), list(map(len, parts))))
