import random

import pytest
from random_hands import random_action, random_setup

import tankfold as tf
from tankfold.game.setup import Setup
from tankfold.game.spot import BOARD_SIZES
from tankfold.game.table import Table


def test_a_typed_spot():
    spot = tf.Spot.parse("A♥ 10d", stacks="20,30,40", blinds="0.5/1", ante=0.1, actions="Raises to 2.5, call")
    assert (str(spot.hole), spot.seat, spot.scale) == ("AhTd", 2, 100)
    assert (spot.pot, spot.to_call, spot.min_to, spot.max_to) == (630, 150, 400, 3990)
    assert (spot.all_in(), spot.raise_to(1)) == (tf.Action("raise", 3990), tf.Action("raise", 400))
    assert str(spot) == "AhTd | stacks 20,30,40 | blinds 0.5/1 | ante 0.1 | actions raise 2.5, call"


def test_version_1_text_opens(data):
    lines = (data / "spots-v1.txt").read_text("utf-8").splitlines()
    assert [str(tf.Spot.parse(line)) for line in lines] == lines
    assert [tf.Spot.parse(line).pot for line in lines] == [1800, 1060, 13, 8000]


@pytest.mark.parametrize("seed", range(60))
def test_any_spot_round_trips(seed):
    rng = random.Random(seed)
    table = Table(random_setup(rng, rng.randint(2, 23), scale=rng.choice([1, 100])))
    labels = tuple(rng.choice(["", "a|b, c", "ünï"]) for _ in table.stacks) if seed % 2 else ()
    while table.actor is not None:
        board = tf.Cards(range(BOARD_SIZES[table.street]))
        spot = tf.Spot.at(table, tf.Hole((50, 51)), board, payouts=(0.65, 1 / 3), labels=labels)
        assert tf.Spot.parse(str(spot)) == spot
        table.act(random_action(rng, table))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"actions": "raise 250"}, "action 1 .* legal: fold, call 200 or raise to between 400 and 1500"),
        ({"actions": "check"}, "cannot check; legal: fold, call 200"),
        ({"actions": "raise 600, call 500"}, "street totals, so this is call 600"),
        ({"actions": "raise"}, "needs an amount"),
        ({"actions": "all-in 99"}, "all-in is 1500"),
        ({"actions": "fold, dance"}, "'dance' is not an action"),
        ({"actions": "fold, fold"}, "nobody has a decision"),
        ({"actions": "fold, fold, call"}, "action 3: the betting is already over"),
        ({"actions": "call, call, check"}, "on the flop, where the board has 3 cards, not 0"),
        ({"actions": "call, call, check", "board": "Ah2c3c"}, "duplicate card: Ah"),
        ({"stacks": [1500]}, "2 to 23 players"),
        ({"stacks": [1500, 0]}, "seat 1 has no chips"),
        ({"stacks": None}, "needs its stacks"),
        ({"blinds": "100/200/25"}, "give an ante"),
        ({"blinds": "100/200/200"}, "big-blind ante on its own"),
        ({"ante": "10%"}, "ante: '10%' is a percentage"),
        ({"actions": "call, call, check, bet 250%"}, "'250%' is a percentage"),
        ({"blinds": "200"}, "a small and a big blind"),
        ({"blinds": "200/100"}, "larger than the big blind"),
    ],
)
def test_refusals(changes, message):
    with pytest.raises(tf.InputError, match=message):
        tf.Spot.parse("AhTd", **{"stacks": [1500, 3000, 4500], "blinds": (100, 200)} | changes)


def test_text_of_a_later_version_is_refused():
    with pytest.raises(tf.InputError, match="version 2"):
        tf.Spot.parse("AhTd | stacks 10,10 | blinds 1/2 | version 2")


def test_a_logged_straddle_no_larger_than_the_big_blind_round_trips():
    table = Table(Setup.standard([100, 100, 100], (1, 2, 2)))
    spot = tf.Spot.at(table, tf.Hole((50, 51)), tf.Cards())
    assert tf.Spot.parse(str(spot)) == spot


def test_payouts_may_be_percentages():
    assert tf.Spot.parse("AhTd", stacks="10,10", blinds="1/2", payouts="65%,35%").payouts == (65, 35)


@pytest.mark.parametrize(
    ("stacks", "blinds"),
    [("1,500,2,500", "10/20"), ("1,500,800,12,300", "100/200"), ("125,500,230,500", "5000/10000")],
)
def test_thousands_marks_are_refused_and_the_same_numbers_can_be_given_with_spaces(stacks, blinds):
    with pytest.raises(tf.InputError, match="without thousands marks"):
        tf.Spot.parse("AhTd", stacks=stacks, blinds=blinds)
    spot = tf.Spot.parse("AhTd", stacks=stacks.replace(",", " "), blinds=blinds)
    assert len(spot.stacks) == stacks.count(",") + 1
    assert tf.Spot.parse(str(spot)) == spot


@pytest.mark.parametrize(
    ("stacks", "blinds"),
    [
        ("8,100,5,100", "0.5/1"),
        ("50,300,180,900", "100/200"),
        ("1,500,500", "25/50"),
        ("1,500,2,500,2500", "5/10"),
    ],
)
def test_short_stacks_are_not_taken_for_thousands(stacks, blinds):
    assert len(tf.Spot.parse("AhTd", stacks=stacks, blinds=blinds).stacks) == stacks.count(",") + 1


@pytest.mark.parametrize("label", ["%" * 7001, "a\udcff"], ids=["long", "undecodable"])
def test_a_label_that_the_text_form_could_not_hold_is_refused(label):
    with pytest.raises(tf.InputError, match="labels are text of at most 7,000"):
        tf.Spot.parse("AhKd", stacks=[10, 10], blinds=(1, 2), labels=[label, ""])
