"""A run's result as `print` shows it."""

from collections.abc import Sequence

from tankfold.arena.faults import Fault
from tankfold.base.plural import counted


def summary(played: str, seed: int, rows: Sequence[tuple[str, str, int]], faults: Sequence[Fault]) -> str:
    """A row is a bot, its figures and its number of faults. Each bot's first fault follows, as the cause."""
    width = max(len(bot) for bot, _, _ in rows)
    lines = [
        f"{bot:<{width}}  {figures}" + f"  {counted(count, 'fault')}" * bool(count)
        for bot, figures, count in rows
    ]
    first: dict[int, Fault] = {}
    for fault in faults:
        first.setdefault(fault.player, fault)
    return "\n".join([f"{played}, seed {seed}, with 95% intervals", *lines, *map(str, first.values())])
