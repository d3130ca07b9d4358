"""A case: the fields of the thesis's table 4.2, and its index."""

from typing import NamedTuple

RANKS = 169
FOLD, CHECK, CALL, RAISE = ACTIONS = "f", "k", "c", "r"


class Situation(NamedTuple):
    """What is known when a decision is due."""

    street: int  # which of the four bases; 0 is preflop
    players: int  # NumPlayers: those who began this street
    position: float  # RelativePosition: 1 is the button
    in_action: int  # PlayersInAction: those who have not folded
    to_act: int  # PlayersToAct: the others who still have a decision to make
    need_to_call: float  # as a share of the pot
    hand_rank: float  # from 1, the best, to 169

    @property
    def cind(self) -> float:
        """Formula 4.1."""
        return 0.25 * self.position + 0.75 * self.hand_rank / RANKS


class Case(NamedTuple):
    number: int  # SubCaseID; a later case has a higher one
    situation: Situation
    action: str  # one of ACTIONS
    bet: float  # the chips put in, as a share of the pot
    outcome: float  # 1 if the hand was won, else 0
