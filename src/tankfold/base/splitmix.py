"""Random numbers for kernels: SplitMix64 (Steele, Lea and Flood, 2014). The state is one integer."""

import numpy as np
from numpy.typing import NDArray

from tankfold.base.errors import InputError
from tankfold.base.jit import inline

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def run_seed(seed: int | None) -> int:
    """The seed of a run: the user's, or a fresh one that is short to type and exact in any JSON reader."""
    if seed is not None and seed < 0:
        raise InputError(f"a seed is 0 or more, not {seed}")
    return int(np.random.default_rng().integers(10**9)) if seed is None else seed


def block_state(seed: int, block: int) -> np.uint64:
    """The state for one block of a run. It does not depend on which worker takes the block."""
    return np.uint64(np.random.SeedSequence([seed, block]).generate_state(1, np.uint64)[0])


@inline
def advance(state: np.uint64) -> tuple[np.uint64, np.uint64]:
    """The next state, and 64 random bits."""
    state += _STEP
    bits = (state ^ state >> np.uint64(30)) * _FIRST
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND
    return state, bits ^ bits >> np.uint64(31)


@inline
def fill_noise(state: NDArray[np.uint64], noise: NDArray[np.uint64], count: int) -> None:
    """Put random bits in the first `count` entries, and move the state, `state[0]`, on."""
    now = state[0]
    for at in range(count):
        now, noise[at] = advance(now)
    state[0] = now


@inline
def below(bits: np.uint64, count: int) -> np.uint64:
    """A number under `count` (itself under 2**32) from the high half of the bits."""
    return (bits >> np.uint64(32)) * np.uint64(count) >> np.uint64(32)
