"""Finding legal actions that lead to what a table shows."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tankfold.game.action import Action
from tankfold.game.table import Table

_MOST_TRIED = 5000


def search(
    start: Table, choices: Callable[[Table, int], Iterable[Action]], is_goal: Callable[[Table], bool]
) -> Table | None:
    """The first goal that play leads to, depth first. `choices` gives a seat's actions, the likelier first.

    Illegal ones are passed over, and `start` is not changed.
    """
    waiting, tried = [start], set[bytes]()
    while waiting and len(tried) < _MOST_TRIED:
        if is_goal(table := waiting.pop()):
            return table
        if (seat := table.actor) is None or (state := table.snapshot()) in tried:
            continue
        tried.add(state)
        for action in reversed(list(choices(table, seat))):
            if (after := table.copy()).attempt(seat, table.street, action.kind, None, action.to or None):
                waiting.append(after)
    return None


def play_to(start: Table, bets: Sequence[int], in_hand: Sequence[bool], actor: int | None) -> Table | None:
    """The table played on, most directly, until these are the street's totals and `actor` is to act.

    With no `actor`, until the street ends. None if no actions do that.
    """

    def choices(table: Table, seat: int) -> Iterable[Action]:
        return _choices(table, seat, bets, in_hand[seat]) if table.street == start.street else ()

    def is_goal(table: Table) -> bool:
        if (table.actor if table.street == start.street else None) != actor:
            return False
        totals = list(start.bets)  # the engine's own are gone once the street ends
        for move in table.moves[len(start.moves) :]:
            totals[move.seat] = move.action.to or totals[move.seat]
        return totals == list(bets) and table.in_hand == tuple(in_hand)

    return search(start, choices, is_goal)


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
