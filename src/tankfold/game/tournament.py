"""What logs say about a tournament. Money here is in units of `currency`, not in chips."""

from dataclasses import dataclass
from typing import NamedTuple


class Finish(NamedTuple):
    name: str
    place: int
    prize: float | None = 0.0  # None for a prize without a stated value, such as a ticket


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    """The tournament as one hand shows it."""

    id: str
    buy_in: float | None = None  # the part that goes to the prize pool; None if not stated
    bounty: float = 0.0
    fee: float = 0.0
    currency: str = ""  # empty for play money
    level: str = ""
    table_number: int | None = None
    finishes: tuple[Finish, ...] = ()  # announced in this hand
    payouts: tuple[float, ...] = ()  # from first place down; only our own tables state them


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """A site's summary of a tournament. One saved while it was running lacks the top places."""

    id: str
    site: str
    entrants: int
    prize_pool: float | None = None
    buy_in: float | None = None
    bounty: float = 0.0
    fee: float = 0.0
    currency: str = ""
    finishes: tuple[Finish, ...] = ()
    prizes_hold_bounties: bool = False
