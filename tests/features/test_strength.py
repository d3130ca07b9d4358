from itertools import combinations

import numpy as np
import pytest

from tankfold.base.errors import InputError
from tankfold.cards.card import Cards, Hole
from tankfold.cards.combos import COMBOS, combo_index
from tankfold.cards.evaluator import evaluate
from tankfold.features.strength import all_beaten_by, beaten_by, potential


@pytest.mark.parametrize("board", ["3h4cJh", "KsKd7s2s", "AsKsQsJsTs", "9c8d2h2s5c"])
def test_one_hand_and_all_hands_agree_with_plain_counting(board):
    board, hole = Cards.parse(board), Hole.parse("AdQc")
    others = list(combinations(set(range(52)) - {*board, *hole}, 2))
    better = sum(evaluate([*other, *board]) > evaluate([*hole, *board]) for other in others)
    assert beaten_by(hole, board) == pytest.approx(better / len(others))
    each = [np.nan if set(combo) & set(board) else beaten_by(Hole(combo), board) for combo in COMBOS.tolist()]
    np.testing.assert_allclose(all_beaten_by(board), each)


def test_potential_against_one_hand_counts_its_outs():
    kings = np.zeros(len(COMBOS))
    kings[combo_index(*Hole.parse("KsKd"))] = 1
    # Nine hearts and three aces.
    assert potential(Hole.parse("Ah5h"), Cards.parse("Qh9h3c8d"), kings) == pytest.approx(
        (0, 12 / 44, 12 / 44, 0)
    )
    # Two kings.
    assert potential(Hole.parse("AhAd"), Cards.parse("Qh9s3c"), kings) == pytest.approx(
        (1, 43 / 45, 0, 2 / 45)
    )


@pytest.mark.parametrize("board", ["3h4hJh", "QsQd7s2s", "AcAhAs", "KdJdTc"])
def test_the_next_card_agrees_with_dealing_each(board):
    board, hole = Cards.parse(board), Hole.parse("AdQc")
    each = [potential(hole, Cards((*board, card))).now for card in set(range(52)) - {*board, *hole}]
    assert potential(hole, board).later == pytest.approx(np.mean(each))


def test_the_river_has_no_potential():
    assert potential(Hole.parse("2c3d"), Cards.parse("AsKsQsJsTs")) == (0.5, 0.5, 0, 0)


@pytest.mark.parametrize(("board", "cause"), [("", "3 to 5 cards"), ("Ah7c2d", "Ah appears twice")])
def test_an_impossible_board_is_refused(board, cause):
    with pytest.raises(InputError, match=cause):
        beaten_by(Hole.parse("AhKh"), Cards.parse(board))
