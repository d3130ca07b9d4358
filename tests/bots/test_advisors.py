import random

import pytest
from random_hands import random_action, random_setup

import tankfold as tf
from tankfold.bots.reads import LOOSE, TIGHT, USUAL, read_range
from tankfold.game.spot import BOARD_SIZES
from tankfold.game.table import Table

TO_THE_RIVER = "call, check, check, check, check, check, bet 100"


def evs(advice):
    return [option.ev for option in advice.options]


def test_pushfold_prices_a_call_by_equity_against_the_shove():
    advice = tf.advise(
        tf.Spot.parse("Kh9h", stacks=[10, 10], blinds="0.5/1", actions="all-in"), advisor="pushfold"
    )
    share = tf.equity("Kh9h", advice.ranges[1].range).equity[0]
    assert (advice.advisor, advice.best.action) == ("pushfold", tf.Action("call", 1000))
    assert evs(advice) == pytest.approx([9, 20 * share], abs=1e-3)
    assert f"{share:.1%} equity" in advice.reasons[1]
    assert "45.0%" in advice.reasons[2]


def test_the_bubble_turns_a_call_into_a_fold():
    table = {"stacks": [300, 3000, 5000, 2500], "blinds": (100, 200), "actions": "fold, fold, all-in"}
    in_chips = tf.advise(tf.Spot.parse("Ah7d", **table), advisor="pushfold")
    in_prize = tf.advise(tf.Spot.parse("Ah7d", payouts=[50, 30, 20], **table), advisor="pushfold")
    assert (in_chips.best.action.kind, in_prize.best.action.kind, in_prize.unit) == ("call", "fold", "prize")
    assert evs(in_prize)[0] == pytest.approx(tf.icm([300, 3000, 5200, 2300], [50, 30, 20])[3], abs=1e-4)
    assert "the prizes raise that" in " ".join(in_prize.reasons)


def test_a_read_changes_the_advice():
    facing = tf.Spot.parse("AhTd", stacks=[10, 10], blinds="0.5/1", actions="all-in")
    assert [
        tf.advise(facing, advisor="pushfold", versus=hands).best.action.kind for hands in ("QQ+", "random")
    ] == [
        "fold",
        "call",
    ]
    opening = tf.Spot.parse("7h2d", stacks=[10, 10], blinds="0.5/1")
    assert [
        tf.advise(opening, advisor="pushfold", versus=hands).best.action.kind for hands in ("QQ+", "random")
    ] == [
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
        ("pushfold", "100,8,100", "all-in", "no range is given"),
        ("pushfold", "100,100,8", "all-in, call", "no range is given"),
        ("pushfold", "100,100,8", "raise 9, fold", "limp or a small raise"),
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
    assert tf.advise(spot, advisor="pushfold").best.action.kind == "call"


def pushfold_advice(cards, stacks, actions="", *, blinds="0.5/1", versus=None, **table):
    spot = tf.Spot.parse(cards, stacks=stacks, blinds=blinds, actions=actions, **table)
    return tf.advise(spot, advisor="pushfold", versus=versus)


@pytest.mark.parametrize("size", [10, 50, 100])
def test_deep_opponents_get_the_ranges_of_20_big_blinds(size):
    advice = pushfold_advice("AhJd", "100,100,8", f"raise {size}, fold")
    shallow = pushfold_advice("AhJd", "20,20,8", "all-in, fold")
    assert (advice.best.action.kind, advice.doubt) == ("call", "")
    assert evs(advice) == pytest.approx(evs(shallow), abs=1e-3)
    assert advice.margin > shallow.margin
    assert "play for 20" in " ".join(advice.assumptions)
    assert "play for 20" not in " ".join(shallow.assumptions)


def test_a_call_that_turns_on_a_deep_range_is_in_doubt():
    assert "deep opponent" in pushfold_advice("Ah6d", "100,100,8", "all-in, fold").doubt
    assert not pushfold_advice("Ah6d", "100,100,8", "all-in, fold", versus="30%").doubt
    assert not pushfold_advice("7h2d", "100,100,8", "all-in, fold").doubt


def test_chips_above_the_cap_still_count_for_the_prizes():
    advice = pushfold_advice("7h2d", "100,60,8", "all-in, fold", payouts="50,30,20")
    assert evs(advice)[0] == pytest.approx(tf.icm([101.5, 59.5, 7], [50, 30, 20])[2], abs=1e-4)


def test_a_capped_stack_that_pays_the_table_ante_still_covers_the_player():
    advice = pushfold_advice("AhAd", "100,20,100", "fold", big_blind_ante=1, versus="random")
    assert evs(advice)[1] == pytest.approx(41 * tf.equity("AhAd", "random").equity[0], abs=0.02)


def test_a_deep_pot_is_priced_at_its_real_size_against_a_given_range():
    # If the player folds on this bubble, one of the two deep stacks goes out unless they tie.
    advice = pushfold_advice("7h2d", "100,100,8", "all-in, call", payouts="50,50", versus="random")
    assert 48 < evs(advice)[0] < 50


@pytest.mark.parametrize(
    ("cards", "versus", "reason"), [("AhKd", "AA", "cannot be dealt together"), ("JhJd", "JTs", "too coarse")]
)
def test_pushfold_gives_no_price_where_its_three_way_table_is_wrong(cards, versus, reason):
    advice = pushfold_advice(cards, "10,10,10", "all-in, all-in", versus=versus)
    assert advice.abstained
    assert reason in advice.reasons[0]


@pytest.mark.parametrize(("cards", "versus"), [("AhKd", "KK+"), ("7h7d", "AA"), ("QhQd", "QQ+,AK")])
def test_a_three_way_pot_against_narrow_ranges_has_its_real_value(cards, versus):
    advice = pushfold_advice(cards, "10,10,10", "all-in, all-in", versus=versus)
    assert evs(advice)[1] == pytest.approx(30 * tf.equity(cards, versus, versus).equity[0], abs=0.3)


def test_pushfold_does_not_flatten_suits():
    assert "suits" in pushfold_advice("AhQh", "10,10", "all-in", versus="AsKs").reasons[0]
    assert not pushfold_advice("AhQh", "10,10", "all-in", versus="AKs:0.3,AKo:0.7").abstained
    with pytest.raises(tf.InputError, match="suits"):
        tf.pushfold("10,10", "0.5/1", fixed={0: "QQ+,AsKs"})


@pytest.mark.parametrize("advisor", ["pushfold", "odds"])
@pytest.mark.parametrize(
    ("versus", "actions", "board", "message"),
    [
        ("AhKs", "all-in", "", "duplicate card: Ah"),
        ("AhKs", "", "", "duplicate card: Ah"),
        ("AhKs,QdQs", "all-in", "", "leave no hand"),
        ("KdKs", "call, check", "Kd7c2h", "duplicate card: Kd"),
    ],
)
def test_a_range_that_needs_known_cards_is_refused(advisor, versus, actions, board, message):
    spot = tf.Spot.parse("AhQd", stacks="10,10", blinds="0.5/1", actions=actions, board=board)
    with pytest.raises(tf.InputError, match=message):
        tf.advise(spot, advisor=advisor, versus=versus)


def test_with_equal_blinds_the_small_blind_pushes_or_checks():
    strong, weak = (pushfold_advice(cards, "10,10", blinds="1/1") for cards in ("AhTd", "7h2d"))
    own = tf.pushfold("10,10", "1/1").range_for(0)
    assert (strong.best.action, weak.best.action) == (tf.Action("raise", 10), tf.Action("check"))
    assert evs(strong) == pytest.approx([9, own.push_ev["ATo"]])
    assert [option.probability for option in weak.options] == [1, 0]
    assert strong.option_for(tf.Action("check")) is None
    assert "for nothing" in pushfold_advice("7h2d", "1,10,10", "all-in", blinds="1/1").reasons[0]


def read_percent(stacks, actions, seat, *, board="", looseness=USUAL):
    spot = tf.Spot.parse("2h2d", stacks=stacks, blinds="0.5/1", actions=actions, board=board)
    return read_range(spot, seat, looseness).hands.percent


@pytest.mark.parametrize("seats", [2, 3, 6, 9])
@pytest.mark.parametrize("depth", [5, 10, 20])
def test_the_reads_of_a_shove_bracket_the_equilibrium(seats, depth):
    truth = tf.pushfold([depth] * seats, "0.5/1", target=0.002).range_for(0).percent
    tight, loose = (read_percent([depth] * seats, "all-in", 0, looseness=way) for way in (TIGHT, LOOSE))
    assert tight < truth < loose


def test_a_read_narrows_with_the_size_of_the_bet():
    opens = [read_percent([100] * 3, f"raise {size}", 0) for size in (2, 3, 15, 40, 100)]
    assert opens[0] == opens[1] > opens[2] > opens[3] > opens[4]
    assert opens[4] < 12
    reraises = [read_percent([100] * 3, f"raise 2.5, raise {size}", 1) for size in (9, 100)]
    calls = [read_percent([100] * 3, f"raise {size}, call", 1) for size in (2.5, 15, 100)]
    assert reraises[0] > reraises[1]
    assert calls[0] > calls[1] > calls[2]


def test_a_read_counts_only_the_chips_that_can_be_matched():
    assert read_percent([100, 10], "all-in", 0) == read_percent([10, 10], "all-in", 0)


def test_a_read_narrows_with_the_size_of_the_table():
    opens = [read_percent([100] * seats, "raise 2.5", 0) for seats in (2, 3, 6, 7, 9)]
    reraises = [read_percent([100] * seats, "raise 2.5, raise 9", 1) for seats in (2, 3, 6, 9)]
    calls = [
        read_percent([100] * seats, f"raise 2.5, {'fold, ' * (seats - 2)}call", seats - 1, board="KsQs7c")
        for seats in (2, 3, 9)
    ]
    for widths in (opens, reraises, calls):
        assert widths == sorted(set(widths), reverse=True)


def test_odds_on_the_river():
    spot = tf.Spot.parse("KhQd", stacks=[500, 500], blinds=(25, 50), actions=TO_THE_RIVER, board="Kd7c2h9s3d")
    advice = tf.advise(spot, advisor="odds", versus="AA,JTo")  # 6 better hands and 12 bluffs
    assert (advice.advisor, advice.best.action, advice.margin) == ("odds", tf.Action("call", 100), 0)
    assert evs(advice) == pytest.approx([450, 350 + 300 * 12 / 18])
    assert "It costs 100 to win 200, which needs 33.3%" in advice.reasons[1]


def test_odds_use_the_range_that_they_state():
    spot = tf.Spot.parse("8h7h", stacks=[500, 500], blinds=(25, 50), actions=TO_THE_RIVER, board="Kd7c2h9s3d")
    advice = tf.advise(spot, advisor="odds")
    share = tf.equity(spot.hole, advice.ranges[0].range, board=spot.board).equity[0]
    assert evs(advice) == pytest.approx([450, 350 + 300 * share])
    assert advice.margin > 0


def test_odds_leave_out_what_a_short_stack_cannot_win():
    actions = "call, check, all-in"
    spot = tf.Spot.parse("AhAd", stacks=[150, 5000], blinds=(25, 50), actions=actions, board="Kd7c2h")
    advice = tf.advise(spot, advisor="odds", versus="KsQs")
    assert evs(advice) == pytest.approx([100, 300 * tf.equity("AhAd", "KsQs", board="Kd7c2h").equity[0]])
    assert "It costs 100 to win 200" in advice.reasons[1]


def test_odds_price_a_side_pot():
    spot = tf.Spot.parse("QhQd", stacks=[30, 100, 100], blinds="0.5/1", actions="all-in, all-in")
    advice = tf.advise(spot, advisor="odds")
    short, deep = (named.range for named in advice.ranges)
    main = tf.equity("QhQd", short, deep, trials=10**6, seed=1).equity[0]
    side = tf.equity("QhQd", deep).equity[0]
    assert evs(advice)[1] == pytest.approx(90 * main + 140 * side, abs=3)


def test_odds_doubt_a_thin_call_with_betting_to_come():
    spot = tf.Spot.parse("7h2d", stacks=[100, 100], blinds="0.5/1", actions="raise 2")
    assert "betting to come" in tf.advise(spot, advisor="odds").doubt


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
