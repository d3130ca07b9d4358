"""From what the regions show to a reading, with one region at a time gone wrong."""

import pytest

from tankfold.vision import layout_file
from tankfold.vision.fields import Seen, assemble
from tankfold.vision.sense import checked

TABLE = {
    "hero1": "As",
    "hero2": "Kd",
    "board1": "2c",
    "board2": "7h",
    "board3": "Td",
    "pot": "$1,420",
    "bets": "$500",
    "turn": "yes",
    "fold_button": "yes",
    "call_button": "$300",
    "0.name": "Ann",
    "0.stack": "$900",
    "0.bet": "$100",
    "0.cards": "yes",
    "3.name": "Bob",
    "3.stack": "$0",
    "3.bet": "$400",
    "3.cards": "yes",
    "3.dealer": "dealer",
}
BETS = {"pot", "0.bet", "3.bet"}


def read(changes, collected=None):
    layout, texts = layout_file.load("pokerth"), TABLE | changes
    seen = {key: Seen(texts.get(key, ""), 0.99, "is not clear") for key in layout.all_regions()}
    return checked(assemble(layout, seen), collected)


def unknown(reading):
    table = {key: getattr(reading, key) for key in ("hero", "board", "pot", "hero_to_act", "dealer_seat")}
    parts = ("name", "stack", "bet", "in_hand")
    seats = {f"{seat.seat}.{part}": getattr(seat, part) for seat in reading.seats for part in parts}
    return {key for key, value in (table | seats).items() if value is None}


def test_a_sound_table():
    reading = read({})
    assert (reading.hero, reading.board, reading.pot, reading.to_call) == ("AsKd", "2c7hTd", 1920, 300)
    assert ([seat.seat for seat in reading.seats], reading.dealer_seat) == ([0, 3], 3)
    assert (unknown(reading), reading.warnings) == (set(), ())
    assert set(reading.confidence.values()) == {0.99}


@pytest.mark.parametrize(
    ("changes", "fields", "warning"),
    [
        ({"board2": "As"}, {"hero", "board"}, "the As is seen twice"),
        ({"board2": "2c"}, {"board"}, "the 2c is seen twice"),
        ({"board3": ""}, {"board"}, "the board lacks a card"),
        ({"board5": "3s"}, {"board"}, "the board lacks a card"),
        ({"board4": None}, {"board"}, "the board is not clear"),
        ({"hero2": ""}, {"hero"}, "lacks a card"),
        ({"hero1": "back"}, {"hero"}, "face down"),
        ({"0.bet": "$10"}, BETS, "the bets add up to 410, but their total reads 500"),
        ({"0.bet": "$700"}, BETS, "the bets add up to 1,100"),
        ({"0.bet": None}, {"0.bet"}, "seat 0's bet is not clear"),
        ({"bets": None}, {"pot"}, "needs the bets"),
        ({"0.stack": "$1,42"}, {"0.stack"}, "not an amount"),
        ({"0.stack": ""}, {"0.stack"}, "seat 0's stack is not shown"),
        ({"0.dealer": "dealer"}, {"dealer_seat"}, "at 2 seats"),
        ({"3.dealer": ""}, {"dealer_seat"}, "is not seen"),
        ({"turn": None}, {"hero_to_act"}, "the hero's turn is not clear"),
        ({"0.cards": ""}, {"hero_to_act", "0.in_hand"}, "out of the hand"),
        ({"call_button": "$30"}, {"hero_to_act"}, "the bets ask for 300"),
        ({"5.cards": None}, {"5.name", "5.stack", "5.in_hand"}, "seat 5's hand is not clear"),
    ],
)
def test_a_fault_makes_its_fields_unknown(changes, fields, warning):
    reading = read(changes)
    assert unknown(reading) == fields
    assert warning in " ".join(reading.warnings)


@pytest.mark.parametrize(
    ("changes", "collected", "fields"),
    [
        ({}, 1420, set()),
        ({}, 1500, BETS),
        ({}, 1000, BETS - {"pot"}),
        ({"0.bet": None}, 1420, {"0.bet"}),
    ],
)
def test_the_chips_on_the_table_make_up_the_pot(changes, collected, fields):
    assert unknown(read(changes, collected)) == fields


def test_a_hero_who_is_to_act_has_cards():
    assert unknown(read({"hero1": "", "hero2": "", "0.cards": ""})) == {"hero", "hero_to_act", "0.in_hand"}


def test_one_sure_sign_that_it_is_not_the_heros_turn_is_enough():
    reading = read({"turn": "", "fold_button": None})
    assert (reading.hero_to_act, reading.to_call) == (False, None)
