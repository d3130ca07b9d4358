import random

import pytest

import tankfold as tf
from tankfold.bots.duel import duel_until
from tankfold.bots.effort import LEVELS
from tankfold.bots.planning import plan
from tankfold.bots.solver import solve_duel
from tankfold.game.spot import BOARD_SIZES
from tankfold.game.table import Table
from tankfold.solve.charts import load_charts

THREE_BET = "raise 250, fold, raise 900, call"
CHECKED = f"{THREE_BET}, check, check, check, check"
RIVER = "Kc7d2h9s4s"


def spot(cards, actions, board, stacks=(3000, 3000, 3000), **more):
    return tf.Spot.parse(cards, stacks=stacks, blinds="50/100", actions=actions, board=board, **more)


def advise(*args, versus=None, **more):
    return tf.advise(spot(*args, **more), advisor="solver", versus=versus, budget=0)


def values(advice):
    return {option.action.text(): option.ev for option in advice.options}


def test_the_nuts_call_and_are_worth_the_whole_pot():
    advice = advise("KhKd", f"{CHECKED}, all-in", RIVER)
    assert values(advice) == pytest.approx({"fold": 2100, "call": 6050}, abs=0.1)
    assert (advice.best.action.kind, advice.best.probability) == ("call", 1)


def test_a_hand_outside_the_range_is_priced():
    advice = advise("5c3d", f"{CHECKED}, all-in", RIVER, versus="AA,QJs")
    assert values(advice) == pytest.approx({"fold": 2100, "call": 0}, abs=0.1)
    assert any("hardly ever come here" in reason for reason in advice.reasons)


@pytest.mark.parametrize("payouts", [None, (50, 30, 20)])
@pytest.mark.parametrize(("actions", "board"), [("all-in", "Kc7d5h"), ("check, check, all-in", "Kc7d2h9s")])
def test_calling_an_all_in_is_worth_what_the_odds_say(payouts, actions, board):
    here = spot("8h6h", f"{THREE_BET}, {actions}", board, (3000, 500, 4000), payouts=payouts)
    solved, priced = (tf.advise(here, advisor=name, versus="AsAd", budget=0) for name in ("solver", "odds"))
    assert solved.unit == ("prize" if payouts else "chips")
    assert values(solved) == pytest.approx(values(priced), rel=1e-4)


def test_no_margin_excuses_folding_the_nuts_on_the_bubble():
    actions = "raise 250, fold, fold, call, check, check, check, check, all-in"
    advice = advise("AhKh", actions, "QhJhTh2c3d", (3000, 20, 3000, 3000), payouts=(1, 1, 1))
    assert values(advice)["call"] - values(advice)["fold"] > 5 * advice.margin > 0


def test_among_equal_values_the_action_in_the_mix_is_advised():
    advice = advise("AhKd", "raise 250, fold, call, check", "Kc7d2h", (10000, 10000, 300))
    assert advice.best.probability >= 0.1
    assert max(values(advice).values()) - advice.best.ev <= advice.margin


def test_the_size_played_is_in_the_tree_and_changes_the_price():
    calls = [values(advise("KhKd", f"{CHECKED}, bet {size}", RIVER))["call"] for size in (111, 777)]
    assert calls == pytest.approx([2100 + 1850 + 111, 2100 + 1850 + 777], abs=0.1)


def test_ranges_narrow_with_the_betting():
    def opposing(actions):
        return advise("AhQd", f"{THREE_BET}, {actions}", "Kc7d2h9s").ranges[0].range

    betting, checking = opposing("bet 600, call, bet 700"), opposing("check, check, check")
    strengths = [tf.equity(hands, "AhQd", board="Kc7d2h9s").equity[0] for hands in (betting, checking)]
    assert strengths[0] > strengths[1] + 0.05


def test_a_deeper_stack_bets_no_more_than_can_be_called():
    advice = advise("KhKd", f"{CHECKED}, check", RIVER, stacks=(9000, 3000, 3000))
    shove = advice.option_for(tf.Action("bet", 5000))
    assert (shove.action.to, shove.alike_from) == (8100, 2100)
    assert 8100 + 1850 - 0.1 <= min(values(advice).values()) <= max(values(advice).values()) <= 12050


def test_a_pot_that_becomes_heads_up_keeps_the_third_player_s_chips():
    actions = (
        "raise 250, call, call, check, check, check, check, check, check, bet 200, call, raise 900, fold"
    )
    advice = advise("KhKd", actions, RIVER)
    assert values(advice)["fold"] == pytest.approx(3000 - 450, abs=0.1)
    assert values(advice)["call"] == pytest.approx(3000 + 450 + 1150, abs=0.1)
    assert advice.margin > 0.1 * 2050
    assert any(note.startswith("Approximate") for note in advice.assumptions)


@pytest.mark.parametrize(
    ("actions", "board", "reason"),
    [
        ("", "", "after the flop"),
        ("raise 250, call, call", "Kc7d2h", "more than two"),
        (
            "raise 250, call, call, check, check, bet 100, raise 300, raise 700, fold",
            "Kc7d2h",
            "since folded",
        ),
    ],
)
def test_it_abstains(actions, board, reason):
    advice = advise("AhAd", actions, board)
    assert advice.abstained
    assert reason in advice.reasons[0]


def test_the_default_chain():
    chosen = [
        tf.advise(spot("AhAd", actions, board, stacks=(9000,) * 3), budget=0).advisor
        for actions, board in [
            ("raise 250", ""),
            ("all-in, fold", ""),
            (f"{CHECKED}, bet 500", RIVER),
            ("raise 250, call, call, check, check, check, check, check, check, bet 200, call", RIVER),
        ]
    ]
    assert chosen == ["chart", "odds", "solver", "odds"]


def test_a_larger_budget_buys_a_higher_level_and_the_bigger_pot_gets_it_first():
    small = duel_until(spot("AhQd", "raise 250, fold, call", "Kc7d2h", stacks=(2500,) * 3))
    big = duel_until(spot("AhQd", "raise 250, fold, call, bet 400, raise 1000", "Kc7d2h", stacks=(2500,) * 3))
    plans = [plan([big, small], load_charts(), budget) for budget in (0, 2, 5, 20, 1000)]
    assert (plans[0].levels, plans[-1].levels) == ([0, 0], [len(LEVELS) - 1] * 2)
    assert all(first >= second for first, second in (plan.levels for plan in plans))
    assert 0 < sum(costs[-1] for costs in plans[2].seconds) <= 5


def test_bad_input():
    with pytest.raises(tf.InputError, match="budget is from 0"):
        tf.advise(spot("AhAd", "", ""), budget=float("nan"))
    with pytest.raises(tf.InputError, match="leave no hand"):
        advise("AhAd", f"{CHECKED}, check", RIVER, versus="AhKh,AdQd")


def random_river_duel(rng, limit):
    """Uneven stacks and odd sizes. Three check to the turn, so that no flop needs solving."""
    deck = rng.sample(range(52), 7)
    stacks = [rng.randint(300, 3000) for _ in range(3)]
    table = Table(
        tf.Spot.parse("AhAd", stacks=stacks, blinds="50/100", ante=rng.choice([0, 7]), limit=limit).setup
    )
    found = None
    while table.actor is not None:
        here = tf.Spot.at(table, tf.Hole(deck[:2]), tf.Cards(deck[2:][: BOARD_SIZES[table.street]]))
        choices = [here.check_or_call(), here.fold(), here.raise_to(rng.randint(0, here.pot)), here.all_in()]
        action = rng.choices(choices, (5, 2, 4, 0.3) if table.street > 1 else (1, 0, 0, 0))[0]
        if here.seat == 0 and not isinstance(duel := duel_until(here, action), str):
            found = duel
        table.act(action)
    return found


@pytest.mark.parametrize("limit", ["no-limit", "pot-limit", "fixed-limit"])
def test_any_play_gets_legal_options_with_possible_values(limit):
    rng, checked = random.Random(1), 0
    for duel in filter(None, (random_river_duel(rng, limit) for _ in range(40))):
        solved = solve_duel(duel, 0, load_charts(), 1)
        for here, _, played in (turn for leg in duel.legs for turn in leg.turns):
            advice, behind = solved[len(here.moves)], here.stacks[here.seat]
            assert advice.option_for(played)
            assert sum(option.probability for option in advice.options) == pytest.approx(1, abs=1e-3)
            for option in advice.options:
                assert here.table().act(option.action).action == option.action
                assert -0.1 <= option.ev <= behind + here.pot + here.stacks[here.opponents[0]] + 0.1
                assert option.action.kind != "fold" or option.ev == pytest.approx(behind, abs=0.1)
            checked += 1
    assert checked > 10
