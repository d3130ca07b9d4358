"""How much of the server each client may take."""

from dataclasses import dataclass

from tankfold.base.errors import InputError
from tankfold.bots.planning import check_budget
from tankfold.net.lines import check_seconds

MOST_CLIENTS = 10_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    clients: int = 200
    idle_seconds: float = 600.0  # for a client to send a whole frame, or to read a reply
    hello_seconds: float = 10.0
    budget: float = 10.0  # the most seconds that the solver plans for
    grace_seconds: float = 60.0  # beyond those, for the queue
    threads: int = 1  # questions that each advisor works on at once

    def __post_init__(self) -> None:
        if not 1 <= self.clients <= MOST_CLIENTS:
            raise InputError(f"a server has 1 to {MOST_CLIENTS:,} clients, not {self.clients:,}")
        check_seconds(self.idle_seconds)
        check_budget(self.budget)

    @property
    def answer_seconds(self) -> float:
        return self.budget + self.grace_seconds
