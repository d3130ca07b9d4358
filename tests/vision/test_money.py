from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tankfold.vision.money import parse_shown


@pytest.mark.parametrize(
    ("text", "decimal", "amount"),
    [
        ("$1,420", None, "1420"),
        ("$1,420", ".", "1420"),
        ("1.420", ",", "1420"),
        ("Total Pot : $0.05", None, "0.05"),
        ("Raise To 1,400", ".", "1400"),
        ("1.420,50 €", None, "1420.50"),
        ("0,05€", None, "0.05"),
        ("1\xa0420", None, "1420"),
        ("C$40,000", None, "40000"),
        ("1.2K", None, "1200"),
    ],
)
def test_amounts(text, decimal, amount):
    assert parse_shown(text, decimal) == Decimal(amount)


@pytest.mark.parametrize(
    ("text", "decimal"),
    [("1.420", None), ("$1.420", "."), ("1,42", "."), ("1,420", ","), ("1,420K", None)]
    + [(text, None) for text in ("", "S1.20", "l50", "005", "12 34", "1,4200", "12 BB", "5/10", "9" * 14)],
)
def test_what_could_be_misread_is_unknown(text, decimal):
    assert parse_shown(text, decimal) is None


@given(st.integers(0, 10**11), st.sampled_from([None, "."]))
def test_any_amount_as_a_client_prints_it(cents, decimal):
    amount = Decimal(cents) / 100
    assert parse_shown(f"${amount:,.2f}", decimal) == amount
    assert parse_shown(f"{cents:,}", decimal) == cents
