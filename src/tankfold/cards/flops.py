"""The flop table: for each starting hand and flop, the chance to beat N random hands at the river.

It follows Henstra and van der Zwan (2007), section 3.12.1: the mean over all turns and rivers of the
hand's pot share against one random hand, to the power N. For one opponent that is the exact equity. For
more it treats the opponents' hands as independent, and a tie as half a win against each.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import lru_cache
from gzip import GzipFile
from itertools import combinations, permutations
from pathlib import Path

import numpy as np

from tankfold.base.blocks import run_blocks
from tankfold.base.errors import InputError
from tankfold.base.files import replacing
from tankfold.base.jit import Floats
from tankfold.cards.by_board import shares_against_random
from tankfold.cards.card import Cards, Hole, require_distinct
from tankfold.cards.combos import CLASS_OF, COMBOS, combo_index
from tankfold.cards.preflop import MAX_OPPONENTS
from tankfold.cards.ranges import Range

_SuitMap = tuple[int, ...]


def flop_odds(
    hole: str | Iterable[str | int], flop: str | Iterable[str | int], *, opponents: int = 1
) -> float:
    """One entry of the table: the equity against one opponent, and an estimate, mostly high, against more."""
    hand, board = Hole.parse(hole), Cards.parse(flop)
    if len(board) != 3:
        raise InputError(f"a flop has 3 cards, not {len(board)}")
    require_distinct(hand, board)
    _check_opponents([opponents])
    return float(_shares(board)[combo_index(*hand), opponents - 1])


def write_flop_table(
    path: Path,
    hands: Range,
    opponents: Sequence[int],
    threads: int | None,
    progress: Callable[[int, int], None],
) -> int:
    """Write a CSV row for each of these starting hands on each flop, and return how many there are.

    One combination stands for a starting hand: AsAh, AsKs, AsKh.
    """
    _check_opponents(opponents)
    holes = [Hole(COMBOS[hand == CLASS_OF][-1].tolist()) for hand in np.flatnonzero(hands.grid())]
    families, rows = _families(), 0
    header = ",".join(["hand", "cards", "flop", *(f"against_{count}" for count in opponents)])
    with replacing(path) as file, ExitStack() as stack:
        stream = stack.enter_context(GzipFile("", "wb", 1, file)) if path.suffix == ".gz" else file
        stream.write(f"{header}\n".encode())
        blocks = run_blocks(lambda head: _lines(head, families[head], holes, opponents), families, threads)
        for done, lines in enumerate(blocks, 1):
            stream.write("".join(lines).encode())
            rows += len(lines)
            progress(done, len(families))
    return rows


def _check_opponents(opponents: Sequence[int]) -> None:
    if not (1 <= len(opponents) <= MAX_OPPONENTS and all(1 <= count <= MAX_OPPONENTS for count in opponents)):
        raise InputError(f"the flop table is for 1 to {MAX_OPPONENTS} opponents")


@lru_cache(maxsize=64)
def _shares(flop: Cards) -> Floats:
    return shares_against_random(flop, MAX_OPPONENTS)


def _families() -> dict[Cards, dict[Cards, _SuitMap]]:
    """The 1,755 flops that differ by more than their suits, each with its twins and their map onto it."""
    families: dict[Cards, dict[Cards, _SuitMap]] = {}
    maps = list(permutations(range(4)))
    for flop in combinations(range(51, -1, -1), 3):
        head, suits = max((sorted(_recolour(flop, suits), reverse=True), suits) for suits in maps)
        families.setdefault(Cards(head), {})[Cards(flop)] = suits
    return families


def _lines(
    head: Cards, twins: dict[Cards, _SuitMap], holes: list[Hole], opponents: Sequence[int]
) -> list[str]:
    odds = shares_against_random(head, max(opponents))[:, np.array(opponents) - 1].tolist()
    names, template = [f"{hole.name},{hole}" for hole in holes], "%s,%s" + ",%.6f" * len(opponents) + "\n"
    lines = []
    for flop, suits in twins.items():
        text, twin_of = str(flop), _recolour(range(52), suits)
        lines += [
            template % (name, text, *odds[combo_index(twin_of[first], twin_of[second])])
            for name, (first, second) in zip(names, holes, strict=True)
            if first not in flop and second not in flop
        ]
    return lines


def _recolour(cards: Iterable[int], suits: _SuitMap) -> list[int]:
    return [card & ~3 | suits[card & 3] for card in cards]
