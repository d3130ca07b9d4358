import json
import random

import numpy as np
import pytest
from real_cards import Game

import tankfold as tf

DEALS = 2_000_000


@pytest.mark.parametrize("stack", ["5", "10", "20"])
def test_heads_up_matches_the_linear_programme(data, stack):
    expected = json.loads((data / "reference/pushfold-heads-up.json").read_text("utf-8"))[stack]
    solution = tf.pushfold([stack, stack], "0.5/1")
    assert solution.ev[0] - int(stack) == pytest.approx(expected["sb_value_bb"], abs=1e-4)
    assert solution.range_for(0).percent == pytest.approx(expected["push_pct"], abs=0.6)
    assert solution.range_for(1, [0]).percent == pytest.approx(expected["call_pct"], abs=0.6)
    assert (solution.unit, len(solution.ranges)) == ("chips", 2)
    assert solution.gap <= 1e-5


@pytest.mark.parametrize(
    ("stacks", "ante", "payouts"),
    [
        pytest.param((750, 1500, 2250), 0, (50, 30, 20), marks=pytest.mark.slow),
        ((1000, 300, 2000, 1200), 10, (50, 30, 20)),
        pytest.param((400, 400, 400, 400), 25, (50, 50), marks=pytest.mark.slow),
    ],
)
def test_a_best_response_with_real_cards_gains_little(stacks, ante, payouts):
    solution = tf.pushfold(stacks, (50, 100), ante=ante, payouts=payouts)
    game = Game(stacks, (50, 100), ante, payouts)
    ev, gains = game.measure(solution, DEALS)
    assert game.best_response_gains(solution, gains, DEALS).max() < 0.0002 * sum(payouts)
    assert solution.ev == pytest.approx(ev, abs=0.03)


def test_the_real_card_check_catches_a_solution_that_ignores_the_prizes():
    stacks = (1000, 300, 2000, 1200)
    in_chips, game = tf.pushfold(stacks, (50, 100)), Game(stacks, (50, 100), 0, (50, 30, 20))
    assert game.best_response_gains(in_chips, game.measure(in_chips, 400_000)[1], 400_000).max() > 0.1


def test_nine_handed():
    solution = tf.pushfold([15, 8, 9, 20, 4, 12, 10, 7, 19], "0.5/1", ante=0.1, payouts=[50, 30, 20])
    assert solution.gap < 0.001
    assert sum(solution.ev) == pytest.approx(100, abs=1e-4)
    assert len(solution.ranges) == 8 + 36 + 84
    assert solution.range_for(8, [6, 7]).percent < solution.range_for(8, [7]).percent


@pytest.mark.parametrize("seed", range(30))
def test_awkward_tables_conserve_the_pool_and_converge(seed):
    rng = random.Random(seed)
    seats = rng.randint(2, 6)
    stacks = [rng.choice([rng.randint(11, 120), rng.randint(100, 4000)]) for _ in range(seats)]
    payouts = rng.choice([None, (50, 30, 20), (1,) * (seats - 1)])
    antes = rng.choice([{}, {"ante": 10}, {"big_blind_ante": 100}])
    solution = tf.pushfold(stacks, (50, 100), payouts=payouts, **antes)
    pool = sum(payouts[:seats] if payouts else stacks)
    assert sum(solution.ev) == pytest.approx(pool, rel=1e-6)
    assert 0 <= solution.gap < 1e-4 * pool


@pytest.mark.parametrize(
    ("stacks", "payouts"),
    [
        ((727, 837, 85, 894), (65, 35)),
        ((1219, 2044, 17, 3903), (65, 35)),
        ((596, 3808, 1939, 3507, 3304, 21), (50, 30, 20)),
    ],
)
def test_the_search_converges_where_three_way_pots_are_common(stacks, payouts):
    big_blind = 200 / sum(stacks) * sum(payouts)
    assert tf.pushfold(stacks, (100, 200), payouts=payouts).gap <= 1e-4 * big_blind


def test_aces_are_folded_on_a_satellite_bubble():
    solution = tf.pushfold([1, 20, 20, 20], (0.25, 0.5), payouts=[1, 1, 1])
    assert solution.range_for(2).percent > 95
    assert solution.range_for(3, [2]).hands["AA"] == 0


def test_a_blind_that_is_all_in_from_posting_has_no_choice():
    solution = tf.pushfold([10, 0.4], (0.5, 1))
    assert all(found.forced for found in solution.ranges)
    assert solution.ev == pytest.approx([10, 0.4], abs=1e-5)


def test_a_small_blind_as_large_as_the_big_one_still_chooses():
    # Blinds of 1/1 differ from 0.9999/1 by a ten-thousandth of a chip.
    equal, near = (tf.pushfold([20, 20], (small, 1)) for small in (1, 0.9999))
    assert not equal.range_for(0).forced
    assert equal.ev == pytest.approx(near.ev, abs=2e-4)


def test_the_best_reply_to_a_fixed_range_follows_from_equity():
    call = tf.pushfold([10, 10], (0.5, 1), fixed={0: "22+,Ax"}).range_for(1, [0])
    for hand in ("KQs", "A5o", "72o"):
        assert call.push_ev[hand] == pytest.approx(20 * tf.equity(hand, "22+,Ax").equity[0], abs=1e-4)
        assert call.hands[hand] == (call.push_ev[hand] > 9)


def test_a_range_for_one_decision_takes_the_place_of_the_seats():
    solution = tf.pushfold([10, 10, 10], (0.5, 1), fixed={(2, (0,)): "AA", 2: "random"})
    assert [solution.range_for(2, seats).percent for seats in ([1], [0, 1])] == [100, 100]
    assert solution.range_for(2, [0]).range == tf.Range.parse("AA")


def test_ranges_can_be_looked_up_in_lists_and_sets():
    ranges = tf.pushfold([10, 10], (0.5, 1)).ranges
    assert len(set(ranges)) == 2
    assert ranges[0] not in tf.pushfold([10, 10], (0.5, 1), ante=0.1).ranges


def test_the_reported_gap_is_what_a_best_response_gains():
    rough = tf.pushfold([10, 10], (0.5, 1), target=1)
    replies = [
        tf.pushfold([10, 10], (0.5, 1), fixed={found.seat: found.range}, target=1e-7)
        for found in rough.ranges
    ]
    gains = [replies[0].ev[1] - rough.ev[1], replies[1].ev[0] - rough.ev[0]]
    assert rough.gap > 1e-3
    assert rough.gap == pytest.approx(max(gains), rel=0.01)


@pytest.mark.parametrize(
    ("stacks", "options", "message"),
    [
        ([10] * 11, {}, "2 to 10 players"),
        ([10, 10], {"fixed": {5: "AA"}}, "seat 5 has no decision"),
        ([10, 10], {"fixed": {"SB": "AA"}}, "seats are numbers"),
        ([10, 0.1, 0.1, 0.1], {"ante": 0.1}, "3 players are all-in from posting"),
        ([10, 10], {"target": np.nan}, "target"),
    ],
)
def test_refusals(stacks, options, message):
    with pytest.raises(tf.InputError, match=message):
        tf.pushfold(stacks, (0.5, 1), **options)
