import pytest

import tankfold as tf
from tankfold.features.position import positions
from tankfold.features.price import pot_odds
from tankfold.game.setup import Setup


@pytest.mark.parametrize(
    ("hole", "board", "count"),
    [
        ("7c8c", "6cThKc", 12),
        ("7c8c", "6cThKc5h", 15),
        ("5c5d", "KhTs2c", 2),
        ("KcTd", "KhTs2c", 4),
        ("9c8d", "Jh7sKc", 4),
        ("AcKd", "9h6s2c", 6),
        ("9c8d", "Th7s2c", 8),
        ("Ac5c", "Kc9c2d", 9),
        ("9c8c", "Tc7c2d", 15),
        ("Kc7d", "Kh9s2c", 5),
        ("7c7d", "7hKs2c", 7),
        ("Ac2d", "3h4sKc", 4),
        ("3c2d", "Th9s8c7d", 0),  # the board's own straight is no out
        ("3c2d", "KhTh8h6h", 0),  # nor is its flush
        ("3c2d", "KhKs9d", 0),
    ],
)
def test_outs(hole, board, count):
    assert len(tf.outs(hole, board)) == count


def test_draws_and_their_chances():
    found = tf.outs("7c8c", "6cThKc")
    assert {name: len(cards) for name, cards in found.draws.items()} == {
        "a flush draw": 9,
        "an inside straight draw": 4,
    }
    assert (found.next_card, found.by_river) == pytest.approx((12 / 47, 1 - 35 / 47 * 34 / 46))


def test_pot_odds_count_the_call():
    assert pot_odds(75, 305) == pytest.approx(75 / 380)


@pytest.mark.parametrize(
    "names",
    ["SB BB", "BTN SB BB", "CO BTN SB BB", "UTG HJ CO BTN SB BB", "UTG UTG+1 UTG+2 LJ HJ CO BTN SB BB"],
)
def test_positions(names):
    assert positions(Setup.standard([100] * len(names.split()), (1, 2))) == tuple(names.split())
