import numba
import numpy as np
import pytest

from tankfold.base.vector import LANES, load, rough_power, splat, store


@numba.njit
def raise_in_place(values, exponent, least):
    for at in range(0, len(values), LANES):
        store(values, at, rough_power(load(values, at), exponent, splat(least)))


@pytest.mark.parametrize("exponent", [-0.5, -0.4, 1.4, 1.5])
def test_a_rough_power_is_near_and_keeps_the_order(exponent):
    values = np.geomspace(1e-17, 1e17, 256 * LANES, dtype=np.float32)
    exact = values.astype(float) ** exponent
    raise_in_place(values, exponent, 0.0)
    assert values == pytest.approx(exact, rel=0.1, abs=0)
    assert (np.diff(values) * exponent > 0).all()


@pytest.mark.parametrize("least", [0.0, 1e-15])
def test_a_rough_power_of_nothing_is_the_least(least):
    values = np.resize(np.float32([0.0, -0.0, -1e-30, -1, -1e30, 1e-35]), LANES)
    raise_in_place(values, 1.4, least)
    assert values == pytest.approx(least, rel=1e-4, abs=0)
