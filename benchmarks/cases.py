"""Recall among a million cases, beside scikit-learn: python benchmarks/cases.py [CASES]

Each case joins the betting of one starter case to the cards of another in the same context. That spreads
them more than real play does, which is harder on a tree. Queries are made alike, and come one at a time.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from timing import heading, machine, row, run_measured, seconds

from tankfold.cases import library
from tankfold.cases.case import TAUGHT
from tankfold.cases.recall import RECALLED
from tankfold.cases.similarity import placed, weights
from tankfold.cases.situation import CONTEXTS, POSTFLOP_TRAITS, Situation
from tankfold.cases.starter import starter

FIRST_OF_CARDS = POSTFLOP_TRAITS.index("strength")
QUERIES, PEER_QUERIES = 4000, 200


def spliced(count, seed):
    rng, known = np.random.default_rng(seed), starter().cases
    cases = known.take(rng.integers(len(known), size=count))
    for context in range(CONTEXTS):
        rows, others = (
            np.flatnonzero(cases["context"] == context),
            known["traits"][known["context"] == context],
        )
        cases["traits"][rows, FIRST_OF_CARDS:] = rng.choice(others, len(rows))[:, FIRST_OF_CARDS:]
    cases["key"] = rng.integers(2**63, size=count)
    return cases


def situations(count):
    return [Situation(int(case["context"]), case["traits"]) for case in spliced(count, 2)]


def timed(work, queries):
    """Milliseconds for each, and the answers."""
    times, answers = [], []
    for query in queries:
        start = time.perf_counter()
        answers.append(work(query))
        times.append(1000 * (time.perf_counter() - start))
    return np.array(times), answers


def report(name, build, times):
    row(
        name,
        f"{build:.1f} s",
        *(f"{value:.3f} ms" for value in (times.mean(), *np.percentile(times, [50, 99]))),
    )


def compare(db):
    from sklearn.neighbors import NearestNeighbors

    queries = situations(QUERIES)
    starter().recall(queries[0], TAUGHT)
    start, base = time.perf_counter(), library.load(db).base
    print(f"Reading {len(base.cases):,} cases from SQLite: {time.perf_counter() - start:.1f} s")
    firsts = {query.context: query for query in queries}.values()
    build = seconds(lambda: [base.recall(query, TAUGHT) for query in firsts])
    times, ours = timed(lambda query: base.recall(query, TAUGHT).distances, queries)
    heading(f"The {RECALLED} nearest", "Indexing", "Mean", "Median", "99th percentile")
    report("Tankfold", build, times)
    report("Tankfold, after the flop", build, times[[query.context > 1 for query in queries]])
    points = [
        placed(base.cases["traits"][base.cases["context"] == at], weights(at)) for at in range(CONTEXTS)
    ]
    for algorithm in "kd_tree", "brute":
        start = time.perf_counter()
        peers = [
            NearestNeighbors(n_neighbors=RECALLED, algorithm=algorithm, metric="manhattan").fit(
                part.astype(float)
            )
            for part in points
        ]
        build = time.perf_counter() - start

        def ask(query, peers=peers):
            return peers[query.context].kneighbors(placed(query.traits, weights(query.context))[None] * 1.0)[
                0
            ][0]

        peer_times, theirs = timed(ask, queries[:PEER_QUERIES])
        if not np.array_equal(theirs, ours[:PEER_QUERIES]):
            raise SystemExit(f"{algorithm} found other distances")
        report(
            f"scikit-learn {algorithm} ({peer_times.mean() / times.mean():.0f} times as long)",
            build,
            peer_times,
        )


def main(count):
    machine()
    with tempfile.TemporaryDirectory() as folder:
        db = str(Path(folder, "cases.sqlite"))
        run_measured([sys.executable, __file__, "write", db, str(count)])
        _, megabytes, _ = run_measured([sys.executable, __file__, "recall", db])
        print(f"Peak memory of a process that reads, indexes and recalls: {megabytes:.0f} MB")
        compare(db)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["write", db, count]:
            library.save(db, spliced(int(count), 1), int(count))
            starter().recall(situations(1)[0], TAUGHT)  # so that the measured process compiles nothing
        case ["recall", db]:
            base = library.load(db).base
            for query in situations(QUERIES):
                base.recall(query, TAUGHT)
        case arguments:
            main(int(arguments[0]) if arguments else 1_000_000)
