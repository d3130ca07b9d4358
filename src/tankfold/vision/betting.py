"""Finding legal actions that lead to the bets on a table. Of several, the most direct is taken."""

from collections.abc import Iterator, Sequence

from tankfold.game.action import Action
from tankfold.game.table import Table

_MOST_TRIED = 5000


def play_to(table: Table, bets: Sequence[int], in_hand: Sequence[bool], actor: int | None) -> Table | None:
    """A copy of the table, played on until these are the street's totals and `actor` is to act.

    With no `actor`, until the street ends. None if no actions do that.
    """
    street, waiting, tried = table.street, [(table, table.bets)], set[bytes]()
    while waiting and len(tried) < _MOST_TRIED:
        table, totals = waiting.pop()
        seat = table.actor if table.street == street else None
        if seat == actor and totals == tuple(bets) and table.in_hand == tuple(in_hand):
            return table
        if seat is None or (state := table.snapshot()) in tried:
            continue
        tried.add(state)
        for action in reversed(list(_choices(table, seat, bets, in_hand[seat]))):
            after = table.copy()
            after.act(action)
            waiting.append((after, (*totals[:seat], action.to or totals[seat], *totals[seat + 1 :])))
    return None


def _choices(table: Table, seat: int, bets: Sequence[int], stays: bool) -> Iterator[Action]:
    target, call = bets[seat], table.check_or_call()
    if not stays and table.bets[seat] == target:
        yield Action("fold")
        return
    if table.max_to and table.min_to <= target <= table.max_to:
        yield table.bet_or_raise(target)
    if call.to <= target:
        yield call
    # A raise that has since been covered: to what a caller still shows, or one that makes a later one legal.
    covered = {*bets, table.min_to, *(2 * low - high for low in bets for high in bets)}
    yield from (
        table.bet_or_raise(to) for to in sorted(covered) if table.min_to <= to < min(target, table.max_to)
    )
