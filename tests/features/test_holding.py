import random

import pytest

import tankfold as tf
from tankfold.features.holding import MADE, holding
from tankfold.features.texture import texture


def held(hole, board):
    return holding(tf.Hole.parse(hole), tf.Cards.parse(board))


@pytest.mark.parametrize(
    ("hole", "board", "made"),
    [
        ("AhKd", "7c7d2s", "nothing"),
        ("AhKd", "Kc7d2s", "top pair"),
        ("AhKd", "Kc7d7s", "top pair"),
        ("Ah7h", "Kc7d2s", "middle pair"),
        ("9h9d", "Kc7d2s", "middle pair"),
        ("Ah2h", "Kc7d2s", "weak pair"),
        ("AhAd", "Kc7d2s", "overpair"),
        ("Kh2h", "Kc7d2s", "two pair"),
        ("Kh2h", "Kc7d2s7c", "top pair"),
        ("3h3d", "KcKd7s7c", "nothing"),
        ("Ah7h", "Kc7d7s", "trips"),
        ("7h7c", "Kc7d2s", "set"),
        ("AhKh", "7c7d7s", "nothing"),
        ("Ah2d", "3c4d5s", "straight"),
        ("2h2d", "5c6d7s8c9h", "nothing"),
        ("Th2d", "5c6d7s8c9h", "straight"),
        ("AhKh", "2h7h9h", "flush"),
        ("2h2d", "7c7d7s", "full house"),
        ("AhKh", "7c7d7s7h", "nothing"),
        ("7hKh", "7c7d7s", "four of a kind"),
        ("AhKh", "QhJhTh", "straight flush"),
    ],
)
def test_only_what_the_hole_cards_make_counts(hole, board, made):
    assert MADE[held(hole, board).made] == made


def test_kickers_overcards_and_the_nut_draw():
    assert held("AhKd", "Kc7d2s").kicker == 12
    assert held("AhKd", "Qc7d2s").overcards == 2
    assert held("Kh2h", "Ah7h3s").nut_flush_draw
    assert held("Qh2h", "Ah7h3s")[2:4] == (True, False)
    assert not held("Kh2h", "Ah7h3s4d9c").flush_draw


def test_draws_agree_with_the_outs():
    rng = random.Random(1)
    for _ in range(400):
        cards = rng.sample(range(52), rng.choice([5, 6]))
        found, draws = holding(cards[:2], cards[2:]), tf.outs(cards[:2], cards[2:]).draws
        straight = 2 * ("a two-way straight draw" in draws) + ("an inside straight draw" in draws)
        assert min(found.straight_ranks, 2) == straight
        if len(cards) == 5:
            assert found.flush_draw == ("a flush draw" in draws)


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("Kc7d2s", (11, 1, 1, 1, False)),
        ("KcKd2c", (11, 2, 2, 1, False)),
        ("Ac2d4s", (12, 1, 1, 3, True)),
        ("Jc9c2s", (9, 1, 2, 2, True)),
        ("Kc7c2c", (11, 1, 3, 1, True)),
    ],
)
def test_texture(board, expected):
    assert texture(tf.Cards.parse(board)) == expected
