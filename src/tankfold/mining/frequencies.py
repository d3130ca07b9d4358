"""The basic statistics: how often each action is taken, and how many play a hand."""

from dataclasses import dataclass

from tankfold.game.action import STREETS
from tankfold.mining.columns import ACTIONS
from tankfold.mining.table import ActionTable

Counts = dict[str, dict[str, int]]


@dataclass(frozen=True, slots=True)
class Frequencies:
    actions: Counts  # by street and action
    all_in: Counts  # the part of those that took the player's last chip

    def with_all_in_apart(self) -> Counts:
        """As the paper counts: an all-in is neither a call, a bet nor a raise."""
        return {
            street: {action: count - self.all_in[street][action] for action, count in counts.items()}
            | {"all-in": sum(self.all_in[street].values())}
            for street, counts in self.actions.items()
        }


def frequencies(table: ActionTable) -> Frequencies:
    rows = table.rows("SELECT phase, action, count(*), count(*) FILTER (all_in) FROM actions GROUP BY ALL")
    found = {(street, action): counts for street, action, *counts in rows}
    actions, all_in = (
        {
            street: {action: found.get((street, action), (0, 0))[at] for action in ACTIONS}
            for street in STREETS
        }
        for at in range(2)
    )
    return Frequencies(actions, all_in)


def table_sizes(table: ActionTable) -> dict[int, int]:
    """The number of different hands with each number of players."""
    return dict(table.rows("SELECT players, count(DISTINCT game) FROM actions GROUP BY 1 ORDER BY 1"))


def by_opponents(table: ActionTable) -> Counts:
    """The actions against each number of opponents who are still in the hand."""
    counts: Counts = {}
    query = "SELECT activeplayers - 1, action, count(*) FROM actions GROUP BY ALL ORDER BY 1"
    for opponents, action, count in table.rows(query):
        counts.setdefault(str(opponents), dict.fromkeys(ACTIONS, 0))[action] = count
    return counts
