import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from real_cards import naive_icm

import tankfold as tf


def test_known_answer():
    assert tf.icm([50, 30, 20], [70, 30]) == pytest.approx([45.179, 32.250, 22.571], abs=5e-4)


@given(
    st.lists(st.integers(1, 10**6), min_size=1, max_size=6),
    st.lists(st.integers(1, 100), min_size=1, max_size=7),
)
def test_agrees_with_the_recursive_definition(stacks, prizes):
    prizes.sort(reverse=True)
    assert tf.icm(stacks, prizes) == pytest.approx(naive_icm(stacks, prizes))


def test_a_large_field():
    stacks = np.random.default_rng(1).integers(1, 10**5, 30).tolist()
    assert tf.icm(stacks, [50, 30, 20]) == pytest.approx(naive_icm(stacks, [50, 30, 20]), rel=1e-8)
    assert tf.icm([7] * 200, range(50, 0, -1)) == pytest.approx([1275 / 200] * 200)


@pytest.mark.parametrize(("players", "paid"), [(1000, 1000), (300, 40)])
def test_a_field_at_the_limit(players, paid):
    stacks = np.exp(np.random.default_rng(2).uniform(0, 12, players)).round()
    prizes = np.arange(paid, 0, -1)
    values = np.array(tf.icm(stacks.tolist(), prizes.tolist()))
    assert values.sum() == pytest.approx(prizes.sum(), rel=1e-9)
    if paid == players:  # each opponent who is outlasted is then worth 1
        assert values == pytest.approx(
            (stacks[:, None] / np.add.outer(stacks, stacks)).sum(1) + 0.5, rel=1e-9
        )


def test_empty_stacks_share_the_last_places():
    assert tf.icm("50,0,50,0", "60,30,10") == pytest.approx([45, 5, 45, 5])


@pytest.mark.parametrize("stacks", ["50 30 20", "50, 30, 20", "5k;3k;2k", "$0.5,0.3,.2", "50,30,20,"])
def test_ways_of_typing(stacks):
    assert tf.icm(stacks, "70%/30%") == pytest.approx(tf.icm([50, 30, 20], [70, 30]))


@pytest.mark.parametrize(
    ("stacks", "payouts", "message"),
    [
        ("50,-3", "1", "'-3'"),
        ("50,nan", "1", "'nan'"),
        ("1,500,3,000", "1", "ambiguous"),
        ("1,500,2,500", "1", "ambiguous"),
        ("12,500,800,18,300", "1", "ambiguous"),
        ("1,500 2,500", "1", "ambiguous"),
        ("0,0", "1", "nobody has chips"),
        ("5,5", "30,70", "place 2 pays more"),
        ("5,5", "0", "first prize"),
        ("5,1e13", "1", "limit"),
        ([1] * 1001, "1", "1,000 stacks"),
    ],
)
def test_refusals(stacks, payouts, message):
    with pytest.raises(tf.InputError, match=message):
        tf.icm(stacks, payouts)
