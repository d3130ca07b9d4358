"""Every bot against every other, heads-up."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import combinations
from math import hypot
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tankfold.arena.faults import Fault, Faults
from tankfold.arena.jobs import Job, MatchJob, Tally
from tankfold.arena.match import USUAL_HANDS, MatchScore, match_job, match_summary, warn_of_memory, win_rate
from tankfold.arena.rules import check_players
from tankfold.arena.running import Options, run
from tankfold.base.amounts import Amount
from tankfold.bots.players import BotLike, entrant

MAX_BOTS = 32


class Pairing(NamedTuple):
    first: int  # among the bots given
    second: int
    bb_per_100: float  # of the first
    interval: tuple[float, float]


@dataclass(frozen=True, slots=True, kw_only=True)
class RoundRobin:
    hands: int
    seed: int
    results: tuple[MatchScore, ...]  # each bot's mean over its opponents
    pairs: tuple[Pairing, ...]
    faults: tuple[Fault, ...]

    def __str__(self) -> str:
        return match_summary(self.hands, self.seed, self.results, self.faults)


@dataclass(frozen=True, slots=True, kw_only=True)
class RoundRobinJob(Job):
    """Its blocks are those of a match, for each pair in turn. Its sums are theirs, by pair."""

    match: MatchJob

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.entrants)), 2))

    def progress(self, blocks: int) -> tuple[int, int]:
        hands = len(self.pairs) * self.match.deals * self.match.seatings
        return blocks * hands // self.blocks, hands

    def play(self, block: int) -> Tally:
        pairs = self.pairs
        number, at = divmod(block, len(pairs))
        players = pairs[at]
        entrants, seed = tuple(self.entrants[player] for player in players), int(self._seeds(at, 1)[0])
        first_hand = 1 + at * self.match.deals * self.match.seatings
        tally = replace(
            self.match, entrants=entrants, seed=seed, saves=self.saves, first_hand=first_hand
        ).play(number)
        sums = np.zeros((len(pairs), *tally.sums.shape))
        sums[at] = tally.sums
        counts = {players[side]: count for side, count in tally.faults.counts.items()}
        first = [fault._replace(player=players[fault.player]) for fault in tally.faults.first]
        return Tally(tally.hands, sums, Faults(self.is_strict, counts, first), tally.played)


def round_robin(
    bots: Sequence[BotLike],
    *,
    hands: int | None = None,
    stack: Amount = 100,
    ante: Amount = 0,
    plain: bool = False,
    session: int | None = None,
    strict: bool = False,
    save: str | Path | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    resume: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> RoundRobin:
    """As `match`, for each pair of 2 to 32 bots. `hands` is for each pair, and each has its own cards."""
    check_players(bots, "a round robin has", MAX_BOTS)
    entrants, each = tuple(map(entrant, bots)), USUAL_HANDS if hands is None else hands
    hardest = max(entrants, key=lambda one: one.may_learn), min(entrants, key=lambda one: one.compiled)
    match = match_job(
        hardest, each, stack, ante, session, plain=plain, strict=strict, in_small_blocks=save is not None
    )
    warn_of_memory(entrants, plain)
    count = len(bots) * (len(bots) - 1) // 2
    job = RoundRobinJob(
        entrants=entrants,
        rules=match.rules,
        size=count * match.blocks,
        block_size=1,
        is_strict=strict,
        match=match,
    )
    options = Options(save, seed, threads, executor, resume, progress)
    seed, _, tally = run(job, options)
    pairs = [
        Pairing(*pair, *win_rate(match, sums, 0)) for pair, sums in zip(job.pairs, tally.sums, strict=True)
    ]
    scores = []
    for player, one in enumerate(entrants):
        own = [pair for pair in pairs if player in pair[:2]]
        mean = sum(pair.bb_per_100 * (1 if pair.first == player else -1) for pair in own) / len(own)
        half = hypot(*((pair.interval[1] - pair.interval[0]) / 2 for pair in own)) / len(own)
        rate, low, high = (round(value, 6) + 0.0 for value in (mean, mean - half, mean + half))
        scores.append(MatchScore(one.name, rate, (low, high), tally.faults.counts.get(player, 0)))
    return RoundRobin(
        hands=tally.hands,
        seed=seed,
        results=tuple(scores),
        pairs=tuple(pairs),
        faults=tuple(tally.faults.first),
    )
