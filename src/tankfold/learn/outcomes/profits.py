"""The decision tree of one round: raise, call or fold, and then win or lose."""

from typing import NamedTuple

from tankfold.base.errors import InputError


class Stakes(NamedTuple):
    pot: float  # with the bet to be called, but without the call
    to_call: float = 0.0
    raise_by: float | None = None  # on top of the call; by default half the pot after calling
    put_in: float = 0.0  # by the player so far; only the paper counts it

    @property
    def raised(self) -> float:
        return (self.pot + self.to_call) / 2 if self.raise_by is None else self.raise_by

    def checked(self) -> "Stakes":
        if self.pot <= 0:
            raise InputError("the pot must be above 0")
        if max(self.to_call, self.put_in) > self.pot:
            raise InputError(f"the pot of {self.pot:g} must include the bet to call and your own chips")
        if self.raised <= 0:
            raise InputError("a raise must be above 0")
        return self


class Branch(NamedTuple):
    action: str
    risked: float  # what it loses, if the hand does
    gained: float
    profit: float  # on average, compared with folding now
    in_paper: float


def branches(stakes: Stakes, opponents: int, win: float, papers_win: float) -> list[Branch]:
    """The most cautious first. Each opponent calls a raise, and nobody bets after that."""
    pot, call, raised = stakes.pot, stakes.to_call, stakes.raised

    def branch(action: str, risked: float, gained: float, in_paper: float) -> Branch:
        return Branch(action, risked, gained, win * gained - (1 - win) * risked, in_paper)

    return [
        branch("fold", 0, 0, 0 - stakes.put_in),
        branch("call" if call else "check", call, pot, pot * papers_win),
        branch(
            "raise" if call else "bet", call + raised, pot + opponents * raised, (pot + raised) * papers_win
        ),
    ]


def best(tree: list[Branch]) -> Branch:
    """A free check is never given up."""
    return max((one for one in tree if one.action != "fold" or tree[1].risked), key=lambda one: one.profit)
