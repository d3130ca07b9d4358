from random import Random

import pytest

import tankfold as tf
from tankfold.bots import pbot
from tankfold.cases.pbot.base import CaseBase
from tankfold.cases.pbot.case import Case, Situation
from tankfold.cases.pbot.reasoning import Plan, draw, reuse
from tankfold.cases.pbot.spots import action_for, situation_of

# Table 4.3 of the thesis: Delta, RelativePosition, Action, NeedToCall, Bet, Outcome, HandRank.
TABLE = [
    (0.004093, 0.333333, "k", 0, 0, 0, 31),
    (0.007249, 0.8, "c", 0.166667, 0.166667, 0, 4),
    (0.04926, 0.6, "c", 0.666667, 0.666667, 0, 28),
    (0.092554, 0.666667, "c", 0.666667, 0.666667, 1, 34),
    (0.153698, 1, "c", 0.285714, 0.285714, 0, 29),
    (0.171696, 0.166667, "c", 0.111111, 0.111111, 0, 80),
    (0.180572, 0.166667, "c", 0.428571, 0.428571, 0, 82),
    (0.216272, 0.7, "c", 0.222222, 0.222222, 0, 60),
    (0.217801, 0.333333, "k", 0, 0, 0, 81),
]


def at(rank, position=1.0, price=0.25, street=0):
    return Situation(street, 6, position, 6, 1, price, rank)


def base_of(*rows):
    base = CaseBase()
    base.add(Case(number, *row) for number, row in enumerate(rows, 1))
    return base


def thesis_base():
    rows = [
        (at(rank, position, price), action, bet, won) for _, position, action, price, bet, won, rank in TABLE
    ]
    rows += [(at(120), "f", 0, 0), (at(31, 0.333333, street=1), "c", 1, 1)]  # too far, and on another street
    Random(1).shuffle(rows)
    return base_of(*rows)


def test_recall_reproduces_table_4_3():
    recalled = [
        (round(delta, 6), s.position, action, s.need_to_call, bet, outcome, s.hand_rank)
        for delta, (_, s, action, bet, outcome) in thesis_base().recall(0, 0.225)
    ]
    assert recalled == TABLE


def test_reuse_of_table_4_3_follows_figure_4_9():
    plan = reuse(at(30), thesis_base().recall(0, 0.225))
    lost = sum(1 - row[0] for row in TABLE if not row[5])
    assert plan == pytest.approx(((lost + 0.092554) / 9, 0.666667), abs=1e-6)


def test_recall_equals_a_search_of_every_case_with_the_newest_first():
    rng = Random(2)
    rows = [
        (at(rng.randint(1, 12) ** 2, rng.choice([0.5, 1]), street=rng.randint(0, 1)), "c", 0.5, 1)
        for _ in range(500)
    ]
    base = base_of(*rows)
    for cind in [*(rng.random() for _ in range(200)), *(row[0].cind for row in rows[:50])]:
        every = [
            (abs(row[0].cind - cind), -number) for number, row in enumerate(rows, 1) if not row[0].street
        ]
        expected = sorted(pair for pair in every if pair[0] <= 0.25)[:10]
        assert [(delta, -case.number) for delta, case in base.recall(0, cind)] == expected


def test_without_cases_it_calls_with_the_best_30_percent():
    assert [reuse(at(rank), []) for rank in (1, 50, 51, 169)] == [(0, 0.25), (0, 0.25), (1, 0.25), (1, 0.25)]


def test_a_fold_is_evidence_for_folding_whatever_its_outcome():
    base = base_of((at(1), "f", 0, 1))
    assert reuse(at(1), base.recall(0, at(1).cind)) == (1, 0.25)


def test_a_draw_checks_when_that_is_free_and_raises_above_the_price():
    rng = Random(0)
    plans = [
        (0.25, Plan(1, 0.25)),
        (0, Plan(1, 0)),
        (0, Plan(0, 0)),
        (0.25, Plan(0, 0.25)),
        (0.25, Plan(0, 2)),
    ]
    drawn = [draw(at(1, price=price), plan, rng)[1:] for price, plan in plans]
    assert drawn == [("f", 0), ("k", 0), ("k", 0), ("c", 0.25), ("r", 2)]


def test_the_fields_of_a_spot():
    table = {"stacks": [200] * 6, "blinds": "1/2"}
    before = tf.Spot.parse("AhAd", **table, actions="fold, call, raise 8, fold")
    assert situation_of(before) == (0, 6, 1 / 6, 4, 2, 7 / 13, 1)
    assert situation_of(tf.Spot.parse("7h2d", **table, actions="f, f, f"))[2::4] == (1, 169)
    actions = "fold, call, call, fold, fold, check, check, bet 5"
    flop = tf.Spot.parse("KhKd", **table, actions=actions, board="Ks8d2c")
    assert situation_of(flop) == (1, 3, 5 / 6, 3, 1, 5 / 12, 1)
    second = tf.Spot.parse("8h8s", **table, actions=actions, board="Ks8d2c")
    assert situation_of(second).hand_rank == pytest.approx(1 + 168 * 3 / 1081)
    assert [action_for(flop, bet).text() for bet in (5 / 12, 0.7, 1, 99)] == [
        "call",
        "call",
        "raise 12",
        "raise 198",
    ]


def test_it_retains_one_case_a_street_with_the_hands_outcome():
    class Watched(pbot.PBot):
        def __call__(self, spot, rng):
            situations[spot.street] = situation_of(spot)
            return super().__call__(spot, rng)

        def after_hand(self, hand):
            before = self.base.last
            super().after_hand(hand)
            assert self.base.last - before == len(situations)
            for street, situation in situations.items():
                _, case = self.base.recall(street, situation.cind)[0]
                assert (case.situation, case.outcome) == (situation, hand.net[hand.hero] > 0)
                outcomes.add(case.outcome)
            situations.clear()

    situations, outcomes = {}, set()
    tf.match([Watched, "raise"], hands=60, seed=1, strict=True)
    assert outcomes == {0, 1}


def test_a_match_is_repeatable_and_leaves_the_store_alone(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("TANKFOLD_HOME", str(tmp_path))
    first, second = (
        cli.json("match", "pbot", "random", "--hands", 60, "--seed", 3, "--strict") for _ in "12"
    )
    assert first["results"] == second["results"]
    assert not list(tmp_path.glob("*.sqlite*"))


def test_advice_lists_the_cases():
    spot = tf.Spot.parse("AhKh", stacks=[100] * 3, blinds="1/2")
    advice = pbot.advise(spot, base_of((situation_of(spot), "r", 2, 1), (situation_of(spot), "f", 0, 0)))
    mix = [(option.action.text(), option.probability) for option in advice.options]
    assert mix == [("fold", 0.5), ("call", 0), ("raise 6", 0.5)]
    assert (
        "Case 1, 0.000 away: rank 4 in position 1.00 bet or raised 200% of the pot and won." in advice.reasons
    )
