import random
from contextlib import ExitStack
from dataclasses import replace

import pytest
from made_hands import made_hand

from tankfold.cards.card import NAMES
from tankfold.mining.exports import write_parquet
from tankfold.mining.table import open_table

LINES = (
    "raise 6, fold, fold",
    "call, call, check, check, check, bet 4, fold, call, check, check, bet 10, fold",
    "raise 6, fold, call, check, bet 8, raise 24, call, bet 40, all-in, call",
    "fold, call, check, check, check, check, check, bet 2, call",
    "all-in, fold, call",
    "fold, fold",
)


@pytest.fixture
def table_of():
    """Opens the table of some files, or of `hands=`."""
    with ExitStack() as stack:
        yield lambda *paths, **options: stack.enter_context(open_table(paths, threads=1, **options))


@pytest.fixture(scope="session")
def played():
    """Three-handed play in which the cards have no bearing on the actions. Only showdowns show them."""
    rng, hands = random.Random(9), []
    for number in range(400):
        cards = rng.sample(NAMES, 11)
        holes = ["".join(cards[at : at + 2]) for at in (0, 2, 4)]
        stacks = [rng.choice((80, 120, 200))] * 3
        hand = made_hand(rng.choice(LINES), stacks, holes=holes, board="".join(cards[6:]), id=str(number))
        hands.append(
            replace(hand, players=tuple(p if p.showed else p._replace(hole=None) for p in hand.players))
        )
    return hands


@pytest.fixture(scope="session")
def prepared(played, tmp_path_factory):
    """Its name has what DuckDB would take for a pattern, a partition and the end of a string."""
    path = tmp_path_factory.mktemp("mining") / "site=x" / "it's [1].parquet"
    with open_table([], hands=played, threads=1) as table:
        write_parquet(table, path)
    return path


@pytest.fixture(scope="session")
def table(prepared):
    with open_table([prepared], threads=1) as opened:
        yield opened
