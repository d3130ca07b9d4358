"""The engine against its naive twin."""

from dataclasses import replace

import numpy as np
import pytest
from postflop_spots import differences, random_spec, spot
from postflop_twin import Twin

from tankfold.solve.postflop.convergence import converge
from tankfold.solve.postflop.engine import Engine
from tankfold.solve.postflop.view import View

OOP, IP = "TT+,AQs+,AKo,A5s,KQs,76s,QJo", "QQ-77,AJs+,KQs,QJs,JTs,AQo"

# In pots. On a river with two interchangeable suits, rounding sets the hands that mirror each other a little
# apart, and the street before sees their mean.
TOLERANCES = {"action values": 5e-4, "hand values": 5e-4, "worst value given": 1e-2}

SPOTS = [
    ("any", "uneven"),
    ("monotone", "rake"),
    ("paired", "locks"),
    ("two suits", "worth,thresholds"),
    ("monotone", "locks,played"),
    ("paired", "uneven,locks,rake,thresholds"),
    ("two suits", "one hand,played,worth"),
    ("monotone", "uneven,locks,worth,played"),
]


def check(engine, seed, *, iterations=200, exploitability=0.3, early=False):
    """The twin must agree, and find an equilibrium. `early` also compares after a few iterations."""
    for count in (3, iterations) if early else (iterations,):
        engine.iterate(count, 1)
        found, measured = differences(engine, seed)
        assert "action values" in found or not engine.spec.stack
        for subject, difference in found.items():
            assert difference < TOLERANCES.get(subject, 2e-5), subject
    assert measured < exploitability


@pytest.mark.parametrize("seed", range(3 * len(SPOTS)))
def test_river(seed):
    texture, features = SPOTS[seed % len(SPOTS)]
    check(Engine(random_spec(seed, 5, texture, features.split(","))), seed, early=True)


@pytest.mark.parametrize("seed", range(len(SPOTS)))
def test_turn(seed):
    texture, features = SPOTS[seed]
    check(Engine(random_spec(seed, 4, texture, features.split(","))), seed, early=True)


@pytest.mark.parametrize("seed", [2, 5])
def test_turn_in_16_bits(seed):
    texture, features = SPOTS[seed]
    check(Engine(random_spec(seed, 4, texture, features.split(",")), bits=16), seed)


@pytest.mark.parametrize(
    ("seed", "texture", "features"),
    [
        (1, "paired", "locks,rake"),
        pytest.param(2, "monotone", "sampled,worth,played", marks=pytest.mark.slow),
        pytest.param(3, "two suits", "sampled,uneven", marks=pytest.mark.slow),
    ],
)
def test_flop(seed, texture, features):
    check(Engine(random_spec(seed, 3, texture, features.split(","))), seed, iterations=100)


def test_river_with_over_a_thousand_hands():
    engine = Engine(random_spec(1, 5, "any", ["wide", "uneven"]))
    assert min(map(len, engine.runouts.combos)) > 1000
    check(engine, 1)


def test_a_hand_that_blocks_nearly_all_of_the_other_range_has_no_value():
    engine = Engine(spot("AsAh,QQ", "AsKs:0.7,AhKh,AsQs:0.3,22:0.00001", "Kd9s4h2d", stack=1000, bets=[100]))
    check(engine, 1)
    values = View(engine, engine.lines.follow("")).values(0)
    assert np.isnan(values).tolist() == [False] * 6 + [True]


def test_a_line_that_a_lock_closes_stays_closed_despite_rounding():
    shares = {"check": "random:0.7", "bet 50": "random:0.2", "bet 100": "random:0.1"}
    engine = Engine(spot(OOP, IP, "Ks9s4h2d", bets=[50, 100, 300], locks=[{"strategy": shares}]))
    view = View(engine, engine.lines.follow("bet 300"))
    assert not view.reach[0].any()
    assert np.isnan(view.values(1)).all()


def test_turn_with_every_hand():
    spec = spot("random", "22+,AK", "Ks9s4h2h", stack=50)
    check(Engine(spec), 1)
    check(Engine(replace(spec, ranges=spec.ranges[::-1])), 1)


def test_a_river_round_with_more_endings_than_lanes():
    tree = {"turn": {}, "river": {"bet_pct": [30, 60, 100], "raise_pct": [50, 100], "max_raises": 2}}
    engine = Engine(spot("AA,QQ,76s", "KK,JTs", "Ks9s4s2s", stack=3000, tree=tree))
    assert engine.tree.endings[2] > 32
    check(engine, 1, exploitability=1)


@pytest.mark.parametrize("board", ["Ks9s4s2s3s", "Ks9s4h2s3h", "KsKh4s4h"])
def test_hands_that_mirror_each_other_do_not_drift_in_a_long_solve(board):
    check(
        Engine(spot(OOP, IP, board, stack=300 if len(board) > 8 else 150, bets=[50, 100], raises=[100])),
        1,
        iterations=1000,
        exploitability=0.02,
    )


@pytest.mark.parametrize(
    ("pot", "stack"), [(1, 0), (1, 1), (10**12, 1), (10**12, 10**12), (10**9, 10**12), (1, 10**12)]
)
@pytest.mark.parametrize("board", ["Ks9s4h2d3c", "Ks9s4s2s"])
def test_extreme_amounts(board, pot, stack):
    check(Engine(spot(OOP, IP, board, pot=pot, stack=stack)), 1)


@pytest.mark.parametrize(
    ("seed", "features"), [(1, ["uneven"]), (2, ["locks"]), (3, ["thresholds", "played"])]
)
def test_the_twin_solves_to_the_same_value(seed, features):
    spec = random_spec(seed, 5, "any", features)
    twin, engine = Twin(spec), Engine(spec)
    converge(engine, 0.005, max_iterations=5000, threads=1)
    oop_best, ip_best = twin.means(twin.solve(150).best)
    least, slack = spec.pot - ip_best, 1e-4 * spec.pot
    assert oop_best - least < 0.005 * spec.pot
    assert least - slack < engine.values(1)[0] < oop_best + slack
