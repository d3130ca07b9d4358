"""From recalled cases to a mix of actions: the cases vote, and their results then revise the vote."""

from math import exp, sqrt
from typing import NamedTuple

import numpy as np

from tankfold.base.jit import Floats
from tankfold.cases.case import CALL, FOLD, RAISE
from tankfold.cases.recall import Recalled
from tankfold.cases.similarity import STEP
from tankfold.cases.situation import at_stake, contested, price_in
from tankfold.features.strength import beaten_by
from tankfold.game.action import Action
from tankfold.game.advice import Option
from tankfold.game.spot import Spot

_VOTE_STEP, _RESULT_STEP = 1.5 * STEP, 5 * STEP  # results are noisy, so they are drawn from further off
_TAUGHT_RESULTS = 0.2  # beside the bot's own, which were won against the players it meets
_DOUBT = 8.0  # an action's results count half when there are this many
_PULL, _MOST_PULL = 3.0, 3.0
_TRIAL, _RARE = 0.02, 0.04
_SIZE_BANDS = (0.42, 0.62, 0.87, 1.3, 2.5)  # in pots
_MOST_SIZES, _RARE_SIZE = 3, 0.2
_COMMITTED = 0.7  # a raise of this share of the stack goes all-in


class Verdict(NamedTuple):
    """Each field has an entry for folding, for checking or calling, and for betting or raising."""

    votes: list[float]  # as the cases were played
    mix: list[float]  # after adapting and revising


def vote_weights(recalled: Recalled) -> Floats:
    weights = np.exp((recalled.distances[0] - recalled.distances) / _VOTE_STEP)
    return np.asarray(weights / weights.sum())


def decide(spot: Spot, taught: Recalled, *own: Recalled) -> Verdict:
    """The bot's `own` cases have no vote, so doing a thing often is no reason to do it again."""
    weights, actions = vote_weights(taught), taught.cases["action"]
    votes: list[float] = np.bincount(actions, weights, 3).tolist()
    mix = votes.copy()
    may_fold = spot.to_call > 0 and not (spot.street and beaten_by(spot.hole, spot.board) == 0)
    if not may_fold:
        mix[FOLD], mix[CALL] = 0.0, mix[CALL] + mix[FOLD]
    elif not _is_limp(spot):
        _adapt_to_price(spot, taught, weights, mix)
    if not spot.max_to:
        mix[CALL], mix[RAISE] = mix[CALL] + mix[RAISE], 0.0
    legal = (may_fold, True, spot.max_to > 0)
    mix = [
        (share + _TRIAL) * exp(pull) * ok
        for share, pull, ok in zip(mix, _pulls(taught, own), legal, strict=True)
    ]
    return Verdict(votes, _summing_to_one([share * (share >= _RARE * sum(mix)) for share in mix]))


def _summing_to_one(shares: list[float]) -> list[float]:
    return [share / sum(shares) for share in shares]


def _is_limp(spot: Spot) -> bool:
    """Antes make it cheaper, but that is no reason to enter the pot with a hand that others folded."""
    is_raised = any(move.action.is_aggressive for move in spot.moves)
    return not (spot.street or spot.bets[spot.seat] or is_raised)


def _adapt_to_price(spot: Spot, taught: Recalled, weights: Floats, mix: list[float]) -> None:
    """A fold to a dearer bet is partly a call here: at half the price, half."""
    price = spot.to_call / (contested(spot) + spot.to_call)
    ratios, actions = price / np.maximum(price_in(taught.cases["traits"]), 0.002), taught.cases["action"]
    moved = float(weights @ ((actions == FOLD) * np.maximum(1 - ratios, 0)))
    mix[FOLD], mix[CALL] = mix[FOLD] - moved, mix[CALL] + moved


def _pulls(taught: Recalled, own: tuple[Recalled, ...]) -> list[float]:
    """The logarithm of what each action's share is multiplied by: its mean result, in standard deviations.

    A fold wins exactly 0 from here on. The others' means shrink to their joint mean, and that to 0.
    """
    counts, sums, squares = np.zeros((3, 3))
    for (cases, distances), trust in ((taught, _TAUGHT_RESULTS), *((one, 1.0) for one in own)):
        if len(cases):
            weights, results = trust * np.exp(distances / -_RESULT_STEP), cases["result"].astype(np.float64)
            counts += np.bincount(cases["action"], weights, 3)
            sums += np.bincount(cases["action"], weights * results, 3)
            squares += np.bincount(cases["action"], weights * results**2, 3)
    played = counts[CALL] + counts[RAISE] + _DOUBT
    joint, spread = sums.sum() / played, sqrt((squares.sum() + _DOUBT) / played)
    means = [(sums[action] + _DOUBT * joint) / (counts[action] + _DOUBT) for action in (CALL, RAISE)]
    return [0.0, *(max(-_MOST_PULL, min(_PULL * mean / spread, _MOST_PULL)) for mean in means)]


def options(spot: Spot, taught: Recalled, mix: list[float]) -> tuple[Option, ...]:
    """Each legal kind of action, with the raises divided among their usual sizes."""
    found = [Option(spot.fold(), mix[FOLD])] if spot.to_call else []
    found.append(Option(spot.check_or_call(), mix[CALL]))
    if spot.max_to:
        found += [Option(action, share * mix[RAISE]) for action, share in sizes(spot, taught)]
    return tuple(found)


def sizes(spot: Spot, taught: Recalled) -> list[tuple[Action, float]]:
    """The median of each common band of sizes, in relation to this pot. With no raise to go by, 2/3 of it."""
    raised = taught.cases["action"] == RAISE
    if not raised.any():
        return [(_raise(spot, 2 / 3), 1.0)]
    order = np.argsort(taught.cases["size"][raised], kind="stable")
    pots, weights = taught.cases["size"][raised][order], vote_weights(taught)[raised][order]
    bands = np.searchsorted(_SIZE_BANDS, pots)
    totals, running = np.bincount(bands, weights), np.cumsum(weights)
    medians = pots[np.searchsorted(running, np.cumsum(totals) - totals / 2).clip(max=len(pots) - 1)]
    shares: dict[Action, float] = {}
    for band in np.argsort(-totals, kind="stable")[:_MOST_SIZES]:
        if not shares or totals[band] >= _RARE_SIZE * running[-1]:
            action = _raise(spot, float(medians[band]))
            shares[action] = shares.get(action, 0.0) + float(totals[band])
    return sorted(zip(shares, _summing_to_one(list(shares.values())), strict=True))


def _raise(spot: Spot, pots: float) -> Action:
    added = spot.to_call + pots * (contested(spot) + spot.to_call)
    if added >= _COMMITTED * at_stake(spot):
        return spot.all_in()
    to, blind = spot.bets[spot.seat] + added, spot.setup.bet_sizes[0]
    step = next((blind // parts for parts in (4, 2) if not blind % parts), 1)
    return spot.raise_to(round(to / step) * step)
