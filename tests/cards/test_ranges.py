import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tankfold as tf


@pytest.mark.parametrize(
    ("text", "combos", "weight"),
    [
        ("22+", 78, 78),
        ("A2s+", 48, 48),
        ("AT+", 64, 64),
        ("99-55", 30, 30),
        ("55-99", 30, 30),
        ("A5s-A2s", 16, 16),
        ("KQo-JTo", 36, 36),
        ("JTs-76s", 20, 20),
        ("T9s+", 4, 4),
        ("QQ+,AKs,AA,AhKh", 22, 22),
        ("QQ+ AKs", 22, 22),
        ("QQ+, AKs", 22, 22),
        ("aks,qq", 10, 10),
        ("KAs", 4, 4),
        ("random", 1326, 1326),
        ("100%", 1326, 1326),
        ("AA,KK:0.5,AQs:0.25", 16, 10),
        ("AA-QQ,[50.0]AKs-AQs,KQo[/50.0]", 38, 28),
        ("AA:0.10, KK: 10%", 12, 1.2),
        ("22+,AA:0", 72, 72),
    ],
)
def test_sizes(text, combos, weight):
    hands = tf.Range.parse(text)
    assert (len(hands), hands.weight) == (combos, pytest.approx(weight))


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Ah Kh", "AhKh"),
        ("[Ah Kh]", "AhKh"),
        ("10h 9H, A♥K♥", "Th9h,AhKh"),
        ("A10s+", "ATs+"),
        ("1010+", "TT+"),
        ("99 \u2013 55;\r\n\tAKs,", "99-55,AKs"),
        ("44-", "22,33,44"),
        ("Axs", "A2s+"),
        ("Kx+", "A2+,K2+"),
        ("{ QQ+, AKs }", "QQ+,AKs"),
        ("0.5%", "AA"),
        ("20.4%, 22+ Ax", "22+,Ax"),
        ("0.5%, 72o", "AA,72o"),
    ],
)
def test_ways_of_typing(text, plain):
    assert tf.Range.parse(text) == tf.Range.parse(plain)


def test_percentages_nest_and_slice():
    top, wider, between = (tf.Range.parse(text) for text in ("15%", "30%", "15-30%"))
    assert top.percent == pytest.approx(15, abs=0.5)
    assert np.array_equal(top.weights + between.weights, wider.weights)
    assert "AhKh" in top
    assert "7h2c" not in wider


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("AA,XYZ,KK", "XYZ"),
        ("AhAh", "AhAh"),
        ("AKs-QTs", "AKs-QTs"),
        ("AKs-AQo", "AKs-AQo"),
        ("AA-AK", "AA-AK"),
        ("AAs", "AAs"),
        ("AA:2", "AA:2"),
        ("AA:nan", "AA:nan"),
        ("KK:0,25", ":0,25"),
        ("120%", "120%"),
        ("Ah", "Ah"),
        ("Ah QQ", "Ah"),
        ("", "no hands"),
        pytest.param("AA," * 40_000, "limit", id="long"),
    ],
)
def test_refusals_name_the_token(text, token):
    with pytest.raises(tf.InputError, match=re.escape(token)):
        tf.Range.parse(text)


TOKENS = st.sampled_from(["22+", "A5s-A2s", "KQo", "AhKh", "7c2d", "20%", "random", "JTs-76s", "Kx"])


@given(st.lists(st.tuples(TOKENS, st.sampled_from([1, 0.5, 0.1, 1e-7])), min_size=1, max_size=6))
def test_text_round_trips(parts):
    hands = tf.Range.parse(",".join(f"{token}:{weight}" for token, weight in parts))
    assert tf.Range.parse(str(hands)) == hands


@given(st.text("AKT92shdox+-:,.% []/01", max_size=12))
def test_any_text_is_a_range_or_a_clear_error(text):
    with suppress(tf.InputError):
        assert len(tf.Range.parse(text)) > 0


def test_cards_may_be_a_list_of_names():
    assert tf.Cards.parse(["Ah", "10d", 0]) == tf.Cards.parse("AhTd2c")


def test_ranges_in_a_list_get_a_clear_error():
    with pytest.raises(TypeError, match="not list"):
        tf.equity(["AhKh", "QQ"])
