"""Tables of preflop equities, built by `scripts/build_tables.py`, and the ranking of starting hands."""

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tankfold.base.errors import InputError
from tankfold.cards.combos import CLASS_NAMES

TABLES_VERSION = 1
MAX_OPPONENTS = 9


@cache
def load_tables(name: str) -> dict[str, NDArray[Any]]:
    with (
        (files("tankfold.cards") / "tables" / f"{name}.npz").open("rb") as stream,
        np.load(stream) as archive,
    ):
        tables = dict(archive)
    if tables.pop("version") != TABLES_VERSION:
        raise RuntimeError(f"the table {name} is from another version of Tankfold; install it again")
    return tables


def starting_hands(*, opponents: int = 1) -> dict[str, float]:
    """The 169 starting hands, best first, with their all-in equity against 1 to 9 random hands."""
    if not 1 <= opponents <= MAX_OPPONENTS:
        raise InputError(f"starting hands are ranked against 1 to {MAX_OPPONENTS} opponents, not {opponents}")
    equities = load_tables("starting_hands")["equity"][opponents - 1]
    return {CLASS_NAMES[hand]: float(equities[hand]) for hand in np.argsort(-equities, kind="stable")}
