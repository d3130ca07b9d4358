"""Types of players."""

import random
import subprocess
import sys
from collections import Counter

import pytest
from made_hands import made_hand

import tankfold as tf
from tankfold.learn.players.clusters import LABELS, SURE, Habits, fit

CENTRES = dict(zip(LABELS, [(0.17, 0.35), (0.21, 0.7), (0.5, 0.3), (0.42, 0.72)], strict=True))


def sampled(rng, label, hands):
    """A player near the centre, with true rates, and what so many hands show of them."""
    vpip, aggression = (rng.gauss(rate, 0.03) for rate in CENTRES[label])
    entered = sum(rng.random() < vpip for _ in range(hands))
    raised = sum(rng.random() < aggression for _ in range(entered))
    return vpip, Habits().plus(6, hands, entered, raised, 0, 0)


@pytest.fixture(scope="module")
def pool():
    rng = random.Random(1)
    return [(label, *sampled(rng, label, hands)) for label in LABELS for hands in (10, 30, 600) * 30]


def test_clusters_are_found_and_their_probabilities_are_honest(pool):
    clusters, right, expected = fit([habits for _, _, habits in pool]), Counter(), Counter()
    for label, _, habits in pool:
        found = clusters.type_of(habits)
        right[habits.chances] += found.label == label
        expected[habits.chances] += found.probability
    assert (right[10], right[600] >= 117) == (0, True)
    assert right[30] == pytest.approx(expected[30], abs=12)


def test_small_samples_are_shrunk_towards_the_truth(pool):
    clusters = fit([habits for _, _, habits in pool])
    few = [(vpip, habits) for _, vpip, habits in pool if habits.chances == 10]
    raw = sum((habits.entered / 10 - vpip) ** 2 for vpip, habits in few)
    assert sum((clusters.type_of(habits).vpip - vpip) ** 2 for vpip, habits in few) < 0.6 * raw


def test_a_label_stays_true_in_a_pool_of_one_kind():
    rng = random.Random(2)
    players = [sampled(rng, "loose-passive", 300)[1] for _ in range(60)]
    assert {fit(players).type_of(habits).label for habits in players[:5]} == {"loose-passive"}


def test_looseness_depends_on_the_size_of_the_table():
    types = [fit([]).type_of(Habits().plus(players, 1000, 450, 400, 0, 0)) for players in (2, 9, 23)]
    assert [found.label for found in types] == ["tight-aggressive", *["loose-aggressive"] * 2]


def test_one_who_never_enters_is_tight_but_of_doubtful_aggression():
    found = fit([]).type_of(Habits().plus(6, 200, 0, 0, 0, 0))
    assert (found.label[:5], found.probability < SURE) == ("tight", True)


def test_stats_shows_the_types_without_numpy_or_extras(cli, tmp_path):
    names = ("Rock", "Station", "Maniac")
    hands = [made_hand("fold, call, raise 8, fold", (200,) * 3, names=names, id=str(n)) for n in range(60)]
    hands.append(made_hand("fold", (200, 200), names=("New", "Idle"), id="last"))
    tf.write_hands(hands, tmp_path / "hands.phhs", to="phh")
    tf.import_hands(tmp_path / "hands.phhs", db=(db := tmp_path / "store.sqlite"))
    types = {one["name"]: one["type"] for one in cli.json("stats", "--db", db)["players"]}
    assert [types[name]["label"] for name in ("Station", "Maniac", "New", "Idle")] == [
        *LABELS[2:],
        None,
        None,
    ]
    assert cli.json("stats", "Maniac", "--db", db)["players"][0]["type"] == types["Maniac"]
    assert "Type: loose-passive, 99% likely" in cli.text("stats", "Station", "--db", db)
    code = (
        "import sys, tankfold.cli.app as a; "
        "sys.modules.update(dict.fromkeys(['numpy', 'numba', 'sklearn', 'duckdb'])); a.main()"
    )
    text = subprocess.check_output([sys.executable, "-c", code, "stats", "--db", db], text=True)
    assert ["Maniac", "phh", "LA", "60"] in [line.split()[:4] for line in text.splitlines()]
