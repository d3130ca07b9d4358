"""Cash matches, with duplicate deals and honest error bars."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from typing import NamedTuple

from tankfold.arena.confidence import (
    ALPHA,
    FEWEST_SESSIONS,
    Sample,
    anytime_interval,
    interval,
    is_surely_above,
)
from tankfold.arena.faults import Fault
from tankfold.arena.jobs import MatchJob, Tally
from tankfold.arena.rules import cash_rules, check_players, checked_count
from tankfold.arena.running import Options, run
from tankfold.arena.summary import summary
from tankfold.base.amounts import Amount
from tankfold.base.jit import Floats
from tankfold.base.plural import counted
from tankfold.bots.players import PYTHON, BotLike, Entrant, entrant

USUAL_HANDS, USUAL_HANDS_UNTIL_SURE = 10_000, 1_000_000
MAX_HANDS = 10**12
LEARNING_DEALS, MAX_SESSION_DEALS = 200, 10**6
_BLOCK_DEALS, _QUICK_BLOCK_DEALS = 1000, 4000  # enough to outweigh the cost of starting a block
_log = logging.getLogger(__name__)


class MatchScore(NamedTuple):
    bot: str
    bb_per_100: float
    interval: tuple[float, float]  # 95%
    faults: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    hands: int
    seed: int
    results: tuple[MatchScore, ...]  # in the order of the bots given
    winner: int | None  # with `until_sure`, the bot that surely does better than each other
    faults: tuple[Fault, ...]  # the first few of each bot

    def __str__(self) -> str:
        best = [] if self.winner is None else [f"{self.results[self.winner].bot} is the best."]
        return "\n".join([match_summary(self.hands, self.seed, self.results, self.faults), *best])


def match(
    bots: Sequence[BotLike],
    *,
    hands: int | None = None,
    stack: Amount = 100,
    ante: Amount = 0,
    until_sure: bool = False,
    plain: bool = False,
    session: int | None = None,
    strict: bool = False,
    save: str | Path | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    resume: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Match:
    """Play 2 to 10 bots at one table, with `stack` big blinds each hand.

    Each deal is played once for each seat, so `hands` is rounded up to a multiple of the bots. With
    `until_sure` it is the most that are played. After `session` deals, bots that learn start afresh.
    """
    check_players(bots)
    hands = (USUAL_HANDS_UNTIL_SURE if until_sure else USUAL_HANDS) if hands is None else hands
    entrants, is_stepwise = tuple(map(entrant, bots)), until_sure or save is not None
    job = match_job(
        entrants, hands, stack, ante, session, plain=plain, strict=strict, in_small_blocks=is_stepwise
    )
    job = replace(job, is_sequential=until_sure)
    warn_of_memory(entrants, plain)

    def winner_of(tally: Tally) -> int | None:
        return sure_winner(tally.sums, job.depth, job.has_learners) if until_sure else None

    options = Options(save, seed, threads, executor, resume, progress)
    seed, _, tally = run(job, options, lambda tally: winner_of(tally) is not None)
    scores = tuple(
        MatchScore(one.name, *win_rate(job, tally.sums, player), tally.faults.counts.get(player, 0))
        for player, one in enumerate(entrants)
    )
    return Match(
        hands=tally.hands,
        seed=seed,
        results=scores,
        winner=winner_of(tally),
        faults=tuple(tally.faults.first),
    )


def match_job(
    entrants: tuple[Entrant, ...],
    hands: int,
    stack: Amount,
    ante: Amount,
    session: int | None,
    *,
    plain: bool,
    strict: bool,
    in_small_blocks: bool,
) -> MatchJob:
    hands = checked_count(hands, "a match has", MAX_HANDS, "hands")
    is_quick = not in_small_blocks and all(one.compiled != PYTHON for one in entrants)
    deals, has_learners = (
        hands if plain else ceil(hands / len(entrants)),
        any(one.may_learn for one in entrants),
    )
    if session is None:
        session = max(1, min(LEARNING_DEALS, deals // FEWEST_SESSIONS)) if has_learners else _BLOCK_DEALS
    session = checked_count(session, "a session has", MAX_SESSION_DEALS, "deals")
    return MatchJob(
        entrants=entrants,
        rules=cash_rules(stack, ante),
        size=ceil(deals / session),
        block_size=max(1, (_QUICK_BLOCK_DEALS if is_quick else _BLOCK_DEALS) // session),
        deals=deals,
        has_learners=has_learners,
        is_strict=strict,
        is_plain=plain,
    )


def match_summary(hands: int, seed: int, results: Sequence[MatchScore], faults: Sequence[Fault]) -> str:
    rows = [
        (bot, f"{rate:+9.1f} bb/100  ({low:+.1f} to {high:+.1f})", count)
        for bot, rate, (low, high), count in results
    ]
    return summary(counted(hands, "hand"), seed, rows, faults)


def warn_of_memory(entrants: Sequence[Entrant], plain: bool) -> None:
    for one in entrants:
        if one.never_forgets and not plain:
            _log.warning(
                "%s keeps its memory, so it sees duplicate deals twice; give a class, or use plain deals.",
                one.name,
            )


def win_rate(job: MatchJob, sums: Floats, player: int) -> tuple[float, tuple[float, float]]:
    """In big blinds per 100 hands, with its interval."""
    size, total, squares = (float(sums[at]) for at in ((0, 0), (0, player + 1), (player + 1, player + 1)))
    sample = Sample(size, total, squares, -job.depth, (len(job.entrants) - 1) * job.depth, job.has_learners)
    ends = anytime_interval(sample) if job.is_sequential else interval(sample)
    rate, low, high = (round(100 * value, 6) + 0.0 for value in (sample.mean, *ends))
    return rate, (low, high)


def sure_winner(sums: Floats, depth: float, of_sessions: bool = False) -> int | None:
    """The leader, if it surely wins more than each other bot. The bots share the chance of an error."""
    players = len(sums) - 1
    best, reach = 1 + int(sums[0, 1:].argmax()), players * depth
    for other in set(range(1, players + 1)) - {best}:
        squares = sums[best, best] - 2 * sums[best, other] + sums[other, other]
        lead = Sample(sums[0, 0], sums[0, best] - sums[0, other], squares, -reach, reach, of_sessions)
        if not is_surely_above(lead, 0.0, ALPHA / players):
            return None
    return best - 1
