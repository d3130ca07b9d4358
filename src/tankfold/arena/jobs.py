"""A long run as numbered blocks. A block's result follows from the run's seed and its number alone."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from math import ceil

import numpy as np
from numpy.typing import NDArray

from tankfold.arena.faults import Faults
from tankfold.arena.naming import named, seat_names, tournament_of
from tankfold.arena.rules import Rules
from tankfold.arena.session import Session
from tankfold.base.jit import Floats
from tankfold.bots.players import PYTHON, Entrant
from tankfold.bots.stalls import reporting_stalls
from tankfold.game.hand import Hand

_NO_RESULTS = np.zeros((0, 0))
_HANDS_NUMBERED = 10**7  # more than a tournament can last; hand 30000012 is the twelfth of the third


@dataclass(frozen=True, slots=True)
class Tally:
    """What some blocks came to. Its size does not grow with their number."""

    hands: int
    sums: Floats
    faults: Faults
    played: list[Hand] = field(default_factory=list)  # one block's, if they are being saved

    def __add__(self, later: "Tally") -> "Tally":
        return Tally(self.hands + later.hands, self.sums + later.sums, self.faults + later.faults)


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    entrants: tuple[Entrant, ...]
    rules: Rules
    size: int  # sessions
    block_size: int
    seed: int = 0
    is_strict: bool = False
    saves: bool = False

    @property
    def blocks(self) -> int:
        return ceil(self.size / self.block_size)

    @property
    def is_compiled(self) -> bool:
        return all(entrant.compiled != PYTHON for entrant in self.entrants)

    @property
    def is_by_name(self) -> bool:
        """No bot is a caller's own object, which could be neither sent elsewhere nor known again."""
        return all(entrant.given is None for entrant in self.entrants)

    def run(self, block: int) -> Tally:
        with nullcontext() if self.is_compiled else reporting_stalls():
            return self.play(block)

    def play(self, block: int) -> Tally:
        raise NotImplementedError

    def progress(self, blocks: int) -> tuple[int, int]:
        """The hands or games that so many blocks hold, and those of all."""
        return min(self.size, blocks * self.block_size), self.size

    def _part(self, block: int) -> range:
        return range(block * self.block_size, min(self.size, (block + 1) * self.block_size))

    def _seeds(self, number: int, count: int) -> NDArray[np.uint64]:
        return np.random.SeedSequence([self.seed, number]).generate_state(count, np.uint64).astype(np.uint64)


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchJob(Job):
    """Its sums are the products of each pair among 1 and the players' big blinds a hand, over the samples.

    A sample is a deal. But where a bot learns, a session's deals all depend on its luck in learning, and a
    sample is a session.
    """

    deals: int
    has_learners: bool
    first_hand: int = 1  # the number of the first

    is_plain: bool = False  # neither duplicate deals nor all-in equity
    is_sequential: bool = False  # it may stop early, which makes it another run to resume

    @property
    def seatings(self) -> int:
        return 1 if self.is_plain else len(self.entrants)

    @property
    def depth(self) -> float:
        """The stack in big blinds."""
        return self.rules.stack / self.rules.levels[0][1]

    def progress(self, blocks: int) -> tuple[int, int]:
        sessions = min(self.size, blocks * self.block_size)
        return sessions * self.deals // self.size * self.seatings, self.deals * self.seatings

    def play(self, block: int) -> Tally:
        faults, played, seatings = Faults(self.is_strict), list[Hand](), self.seatings
        names = seat_names(self.entrants)
        on_hand = (lambda hand: played.append(named(hand, names))) if self.saves else None
        session = Session(self.entrants, self.rules, faults, on_hand)
        session["averages_all_ins"] = not self.is_plain
        samples, deals = [], 0
        for number in self._part(block):
            start, end = (edge * self.deals // self.size for edge in (number, number + 1))
            cards, *noises = self._seeds(number, 1 + seatings)
            results, deals = np.zeros((end - start, len(self.entrants))), deals + end - start
            for rotation, noise in enumerate(noises):
                session["deals"], session["rotation"] = len(results), rotation
                before = self.first_hand - 1 + start * seatings + rotation * len(results)
                session.run(cards, noise, results, _numbering(before))
            samples.append(results.mean(0, keepdims=True) if self.has_learners else results)
        in_bb = np.vstack(samples).T / (seatings * self.rules.levels[0][1])
        columns = np.vstack([np.ones(in_bb.shape[1]), in_bb])
        # BLAS would add in an order that depends on its threads.
        return Tally(deals * seatings, np.einsum("in,jn->ij", columns, columns), faults, played)


def _numbering(before: int) -> Callable[[int], str]:
    return lambda hand: str(before + hand)


@dataclass(frozen=True, slots=True, kw_only=True)
class SitAndGoJob(Job):
    """Its sums count each player's finishes by place."""

    def play(self, block: int) -> Tally:
        faults, played, part = Faults(self.is_strict), list[Hand](), self._part(block)
        players, names, hands, game = len(self.entrants), seat_names(self.entrants), 0, 0

        def save(hand: Hand) -> None:
            tournament = tournament_of(hand, session, names, self.seed, game)
            played.append(named(replace(hand, tournament=tournament), names))

        session = Session(self.entrants, self.rules, faults, save if self.saves else None)
        places = [[0] * players for _ in range(players)]
        for game, (cards, noise) in zip(part, self._seeds(block, 2 * len(part)).reshape(-1, 2), strict=True):
            session.run(cards, noise, _NO_RESULTS, _numbering((game + 1) * _HANDS_NUMBERED))
            hands += session["hand"]
            for row, place in zip(places, session.places, strict=True):
                row[place - 1] += 1
        return Tally(hands, np.array(places, np.float64), faults, played)
