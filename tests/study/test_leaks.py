from dataclasses import replace

import pytest
from short_example import short_example

import tankfold as tf
from tankfold.game.action import Action
from tankfold.study.leaks import kind_of_spot, leaks, way_of_erring

FLOP = {"board": "2c7d9s"}


@pytest.mark.parametrize(
    ("stacks", "actions", "more", "kind"),
    [
        ("10,50,50", "", {}, "Opening the pot with 10 big blinds or fewer"),
        ("30,30,30", "call", {}, "Playing against limpers with 20 to 40 big blinds"),
        ("8,50,50", "all-in", {}, "Calling a shove with 10 big blinds or fewer"),
        ("50,15,50", "raise 20", {}, "Calling a shove with 10 to 20 big blinds"),
        ("99,99,99", "raise 3", {}, "Facing a raise with more than 40 big blinds"),
        ("99,99,99", "raise 3, raise 9", {}, "Facing a re-raise with more than 40 big blinds"),
        ("99,99,99", "call, fold, check", FLOP, "Betting the flop out of position"),
        ("99,99,99", "call, fold, check, check", FLOP, "Betting the flop in position"),
        ("99,99,99", "call, fold, check, bet 2", FLOP, "Facing a bet on the flop"),
        ("99,99,99", "call, fold, check, bet 2, raise 6", FLOP, "Facing a raise on the flop"),
    ],
)
def test_kinds_of_spot(stacks, actions, more, kind):
    assert kind_of_spot(tf.Spot.parse("AhKd", stacks=stacks, blinds="0.5/1", actions=actions, **more)) == kind


def test_ways_of_erring():
    fold, call, small, big = Action("fold"), Action("call", 2), Action("raise", 6), Action("raise", 20)
    pairs = [(fold, big), (call, fold), (call, big), (big, call), (small, big)]
    ways = ["too tight", "too loose", "too passive", "too aggressive", "wrong size"]
    assert [way_of_erring(*pair) for pair in pairs] == ways


def test_units_are_neither_added_nor_ranked_together(tmp_path):
    worst = tf.review(*short_example(tmp_path), budget=0).decisions[0]
    in_chips = replace(worst, advice=replace(worst.advice, unit="chips"), currency="", loss=500.0)
    found = leaks([in_chips, worst, in_chips, replace(worst, best=worst.played)])
    assert [(leak.unit, leak.loss) for leak in found] == [("USD in prize money", worst.loss), ("chips", 1000)]


def test_the_terminal_lists_leaks(cli, tmp_path):
    text = " ".join(cli.text("review", *short_example(tmp_path), "--budget", 0).split())
    assert "Calling a shove with 10 big blinds or fewer: too tight (" in text
