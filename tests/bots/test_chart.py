import random
import runpy
from pathlib import Path

import pytest
from random_hands import random_action, random_setup

from tankfold.bots.chart import advise
from tankfold.cards.card import Cards, Hole
from tankfold.formats.reading import read_hands
from tankfold.game.action import Action
from tankfold.game.setup import Setup
from tankfold.game.spot import Spot
from tankfold.game.table import Table
from tankfold.solve.charts import load_charts

TO_BUTTON = "fold, fold, fold"


def ask(cards, actions="", *, depth=100, seats=6, charts=None, **terms):
    terms = {"stacks": [100 * depth] * seats, "blinds": "50/100"} | terms
    return advise(Spot.parse(cards, actions=actions or None, **terms), load_charts(charts))


def chances(advice):
    return {option.action.kind: option.probability for option in advice.options}


def test_an_open():
    advice = ask("AhKd")
    assert chances(advice) == {"fold": 0, "call": 0, "raise": 1}
    assert advice.best.action == Action("raise", 230)
    assert all(option.ev is None for option in advice.options)
    assert advice.option_for(Action("raise", 200)) is advice.option_for(Action("raise", 900)) is advice.best
    assert advice.option_for(Action("call", 100)).probability == 0
    assert "UTG unopened (100 bb)" in advice.reasons[0]
    assert advice.ranges[0].range["AhKd"] == 1
    assert chances(ask("7h2d"))["fold"] == 1


def test_position_and_the_edge_of_a_range():
    assert chances(ask("Kh9d"))["fold"] == 1
    assert ask("Kh9d", TO_BUTTON).best.action.kind == "raise"
    edge = ask("Ah9d", "fold")
    assert min(chances(edge)["fold"], chances(edge)["raise"]) >= 0.1
    assert "on the edge" in edge.reasons[2]


def test_a_free_check_is_never_a_fold():
    advice = ask("7h2d", "call, fold, fold, fold, fold")
    assert chances(advice) == {"check": 1, "raise": 0}


def test_raise_sizes():
    assert ask("AhAd", "raise 250").best.action == Action("raise", 800)
    assert ask("AhAd", "raise 250, call, fold, fold").best.action == Action("raise", 1300)
    assert ask("AhKd", "raise 200", depth=15).best.action == Action("raise", 1500)
    assert ask("AhAd", stacks=[10] * 6, blinds="0.05/0.10").best.action.text(100) == "raise 0.23"


def test_against_an_all_in_calling_and_raising_are_one_answer():
    advice = ask("QhQd", "all-in", stacks=[1500] + [2000] * 5)
    assert chances(advice) == {"fold": 0, "call": 1}
    assert advice.option_for(Action("raise", 2000)) is advice.best


@pytest.mark.parametrize(
    ("actions", "terms", "reason"),
    [
        ("call, check", {"seats": 2, "board": "2c7d9h"}, "before the flop"),
        ("", {"limit": "pot-limit"}, "no-limit"),
        ("", {"blinds": "50/100/200"}, "straddle"),
        ("", {"ante": 100}, "antes are far larger"),
        ("", {"depth": 11}, "too short"),
        ("", {"seats": 12}, "more players"),
        ("all-in", {}, "an all-in of this size"),
        ("raise 700", {}, "far from the size"),
        ("all-in", {"stacks": [300] + [10000] * 5}, "too short"),
        ("all-in", {"stacks": [120] + [10000] * 5}, "less than a call or a full raise"),
        ("all-in, call", {"depth": 15}, "has been called"),
        ("call, raise 400, fold, fold, fold, fold, raise 1300", {}, "limp and re-raise"),
        ("seat 4 fold", {}, "out of turn"),
    ],
)
def test_it_abstains_where_the_charts_do_not_hold(actions, terms, reason):
    advice = ask("AhQd", actions, **terms)
    assert advice.abstained
    assert reason in advice.reasons[0]


def test_a_large_raise_puts_only_marginal_hands_in_doubt():
    assert not ask("Jh7d", f"{TO_BUTTON}, raise 230, fold").doubt
    large = f"{TO_BUTTON}, raise 400, fold"
    assert "size of the raise" in ask("Jh8d", large).doubt
    assert not ask("AhQd", large).doubt
    assert not ask("7h2d", large).doubt


def test_prizes_are_ignored_and_doubted_when_much_is_at_risk():
    small, large = (ask("AhQd", actions, depth=15, payouts="50,30,20") for actions in ("", "all-in"))
    assert any("Prizes are ignored" in note for note in small.assumptions)
    assert (bool(small.doubt), "prizes" in large.doubt) == (False, True)
    assert not ask("AhQd", "all-in", depth=15, payouts="100").doubt
    assert not ask("AhAd", "all-in", depth=15, payouts="50,30,20").doubt
    assert ask("AhAd", "all-in", depth=15, payouts="1,1,1,1,1").doubt


def test_a_users_chart_is_followed_and_named(data):
    advice = ask("JhJd", "raise 230, fold", charts=data / "charts" / "mine-v1.txt")
    assert chances(advice) == {"fold": 0, "call": 0.75, "raise": 0.25}
    assert "mine-v1.txt, line 9" in advice.reasons[0]


def test_any_advice_is_legal_and_sums_to_one():
    rng, answered = random.Random(2), 0
    for _ in range(1000):
        seats = rng.choice([2, 3, 6, 9, rng.randint(2, 23)])
        deep = Setup.standard([rng.randint(100, rng.choice([400, 2000])) for _ in range(seats)], (5, 10))
        table = Table(rng.choice([deep, random_setup(rng, seats)]))
        while table.actor is not None and not table.street:
            advice = advise(Spot.at(table, Hole(rng.sample(range(52), 2)), Cards()), load_charts())
            if not advice.abstained:
                answered += 1
                assert sum(option.probability for option in advice.options) == pytest.approx(1)
                assert all(
                    table.copy().act(option.action).action == option.action for option in advice.options
                )
                assert ("fold" in chances(advice)) == (table.to_call > 0)
                assert advice.option_for(table.check_or_call())
                assert advice.option_for(table.all_in())
            table.act(random_action(rng, table))
    assert answered > 1000


@pytest.mark.slow
def test_agreement_with_the_pluribus_hands_that_calibrated_nothing(corpus):
    measure = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "charts.py"))["measure"]
    hands = read_hands(corpus / "hands" / "phh" / "pluribus.tar.gz").hands
    decisions, shares = measure(hands[1::6], load_charts())
    assert decisions > 6_500
    assert shares["agreement"] >= 0.88
    assert shares["abstained"] < 0.02
    assert shares["under_a_tenth"] < 0.03
