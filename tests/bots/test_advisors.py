import random

import pytest
from random_hands import random_action, random_setup

import tankfold as tf
from tankfold.game.spot import BOARD_SIZES
from tankfold.game.table import Table

TO_THE_RIVER = "call, check, check, check, check, check, bet 100"


def evs(advice):
    return [option.ev for option in advice.options]


def test_pushfold_prices_a_call_by_equity_against_the_shove():
    advice = tf.advise(tf.Spot.parse("Kh9h", stacks=[10, 10], blinds="0.5/1", actions="all-in"))
    share = tf.equity("Kh9h", advice.ranges[1].hands).equity[0]
    assert (advice.advisor, advice.best.action) == ("pushfold", tf.Action("call", 1000))
    assert evs(advice) == pytest.approx([9, 20 * share], abs=1e-3)
    assert f"{share:.1%} equity" in advice.reasons[1]
    assert "45.0%" in advice.reasons[2]


def test_the_bubble_turns_a_call_into_a_fold():
    table = {"stacks": [300, 3000, 5000, 2500], "blinds": (100, 200), "actions": "fold, fold, all-in"}
    in_chips = tf.advise(tf.Spot.parse("Ah7d", **table))
    in_prize = tf.advise(tf.Spot.parse("Ah7d", payouts=[50, 30, 20], **table))
    assert (in_chips.best.action.kind, in_prize.best.action.kind, in_prize.unit) == ("call", "fold", "prize")
    assert evs(in_prize)[0] == pytest.approx(tf.icm([300, 3000, 5200, 2300], [50, 30, 20])[3], abs=1e-4)
    assert "the prizes raise that" in " ".join(in_prize.reasons)


def test_a_read_changes_the_advice():
    facing = tf.Spot.parse("AhTd", stacks=[10, 10], blinds="0.5/1", actions="all-in")
    assert [tf.advise(facing, versus=hands).best.action.kind for hands in ("QQ+", "random")] == [
        "fold",
        "call",
    ]
    opening = tf.Spot.parse("7h2d", stacks=[10, 10], blinds="0.5/1")
    assert [tf.advise(opening, versus=hands).best.action.kind for hands in ("QQ+", "random")] == [
        "raise",
        "fold",
    ]


@pytest.mark.parametrize(
    ("advisor", "stacks", "actions", "reason"),
    [
        ("pushfold", "21,21", "", "above 20 big blinds"),
        ("pushfold", "15,15,15", "raise 2", "limp or a small raise"),
        ("pushfold", "2,15,15", "call", "limp or a small raise"),
        ("pushfold", "15,15", "raise 2, all-in", "in the pot already"),
        ("pushfold", "9,9,9,9", "all-in, call, call", "at most 3"),
        ("odds", "50,50,50", "raise 3", "not close the action"),
        ("odds", "50,50", "call", "nothing to call"),
    ],
)
def test_abstentions(advisor, stacks, actions, reason):
    advice = tf.advise(tf.Spot.parse("AhTd", stacks=stacks, blinds="0.5/1", actions=actions), advisor=advisor)
    assert advice.abstained
    assert reason in advice.reasons[0]


def test_a_short_stack_behind_a_deep_shove_is_in_scope():
    spot = tf.Spot.parse("AhAd", stacks="80,80,12", blinds="0.5/1", actions="fold, raise 12")
    assert tf.advise(spot).advisor == "pushfold"


def test_odds_on_the_river():
    spot = tf.Spot.parse("KhQd", stacks=[500, 500], blinds=(25, 50), actions=TO_THE_RIVER, board="Kd7c2h9s3d")
    advice = tf.advise(spot, versus="AA,JTo")  # 6 better hands and 12 bluffs
    assert (advice.advisor, advice.best.action, advice.margin) == ("odds", tf.Action("call", 100), 0)
    assert evs(advice) == pytest.approx([450, 350 + 300 * 12 / 18])
    assert "It costs 100 to win 200, which needs 33.3%" in advice.reasons[1]


def test_odds_use_the_range_that_they_state():
    spot = tf.Spot.parse("8h7h", stacks=[500, 500], blinds=(25, 50), actions=TO_THE_RIVER, board="Kd7c2h9s3d")
    advice = tf.advise(spot)
    share = tf.equity(spot.hole, advice.ranges[0].hands, board=spot.board).equity[0]
    assert evs(advice) == pytest.approx([450, 350 + 300 * share])
    assert advice.margin > 0


def test_odds_leave_out_what_a_short_stack_cannot_win():
    actions = "call, check, all-in"
    spot = tf.Spot.parse("AhAd", stacks=[150, 5000], blinds=(25, 50), actions=actions, board="Kd7c2h")
    advice = tf.advise(spot, versus="KsQs")
    assert evs(advice) == pytest.approx([100, 300 * tf.equity("AhAd", "KsQs", board="Kd7c2h").equity[0]])
    assert "It costs 100 to win 200" in advice.reasons[1]


def test_odds_price_a_side_pot():
    spot = tf.Spot.parse("QhQd", stacks=[30, 100, 100], blinds="0.5/1", actions="all-in, all-in")
    advice = tf.advise(spot)
    short, deep = (named.hands for named in advice.ranges)
    main = tf.equity("QhQd", short, deep, trials=10**6, seed=1).equity[0]
    side = tf.equity("QhQd", deep).equity[0]
    assert evs(advice)[1] == pytest.approx(90 * main + 140 * side, abs=3)


def test_odds_doubt_a_thin_call_with_betting_to_come():
    spot = tf.Spot.parse("7h2d", stacks=[100, 100], blinds="0.5/1", actions="raise 2")
    assert "betting to come" in tf.advise(spot).doubt


@pytest.mark.parametrize("advisor", ["pushfold", "odds"])
def test_every_advisor_gives_legal_actions_or_a_reason(advisor):
    answered = 0
    for seed in range(70):
        rng = random.Random(seed)
        table, deck = Table(random_setup(rng, rng.randint(2, 6))), rng.sample(range(52), 7)
        while table.actor is not None:
            board = tf.Cards(deck[2 : 2 + BOARD_SIZES[table.street]])
            spot = tf.Spot.at(table, tf.Hole(deck[:2]), board, payouts=(5.0, 3.0, 2.0) if seed % 2 else ())
            advice = tf.advise(spot, advisor=advisor)
            assert advice.reasons
            assert "nan" not in " ".join(advice.reasons)
            for option in advice.options:
                assert table.copy().act(option.action).action == option.action
                assert -1e-3 <= option.ev <= (5 if spot.payouts else sum(table.setup.stacks)) + 1e-3
            assert advice.abstained or sum(option.probability for option in advice.options) == pytest.approx(
                1
            )
            answered += not advice.abstained
            table.act(rng.choice([spot.fold(), spot.all_in(), random_action(rng, table)]))
    assert answered >= 20
