"""Reinforcement learning: the PettingZoo environment, and the way back from a policy to a bot."""

from collections.abc import Callable, Sequence
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING

from tankfold.arena.dealer import MAX_PLAYERS
from tankfold.arena.environment_view import Observation, chosen, menu, observation
from tankfold.arena.rules import cash_rules
from tankfold.base.amounts import Amount
from tankfold.base.errors import InputError, quote
from tankfold.base.extras import require
from tankfold.bots.players import Bot, BotLike, entrant
from tankfold.game.action import Action
from tankfold.game.setup import Limit, Setup
from tankfold.game.spot import Spot

if TYPE_CHECKING:
    from tankfold.arena.environment_aec import PokerEnv


def poker_env(
    seats: int = 2,
    *,
    stack: Amount = 100,
    limit: Limit = "no-limit",
    bots: Sequence[BotLike] = (),
    render_mode: str | None = None,
) -> "PokerEnv":
    """A PettingZoo AEC environment whose episode is one hand, with `stack` big blinds for each player.

    `bots` take some of the seats, and the agents `player_0`, `player_1` and so on take the rest.
    """
    require("rl", "poker_env")
    from tankfold.arena.environment_aec import PokerEnv

    if not (isinstance(seats, Integral) and 2 <= seats <= MAX_PLAYERS):
        raise InputError(f"a table has 2 to {MAX_PLAYERS} seats, not {quote(str(seats))}")
    if isinstance(bots, str) or callable(bots):
        raise InputError('bots are given in a list, like bots=["shark"]')
    if len(bots) >= seats:
        raise InputError(f"the bots leave none of the {seats} seats for an agent")
    if render_mode not in (None, *PokerEnv.metadata["render_modes"]):
        raise InputError(f"render_mode is 'ansi', 'human' or None, not {quote(str(render_mode))}")
    rules = cash_rules(stack)
    setup = Setup.standard([rules.stack] * seats, rules.levels[0][:2], limit=limit)
    return PokerEnv(setup, tuple(map(entrant, bots)), render_mode)


def policy_bot(policy: Callable[[Observation], int]) -> Bot:
    """A bot that gives `policy` the observation of `poker_env`, and plays the action that it numbers."""
    if not callable(policy):
        raise InputError(f"a policy is a function of an observation, not {quote(repr(policy))}")

    def bot(spot: Spot, _rng: Random) -> Action:
        if len(spot.stacks) > MAX_PLAYERS:
            raise InputError(f"an observation holds up to {MAX_PLAYERS} seats, not {len(spot.stacks)}")
        actions = menu(spot)
        return chosen(actions, policy(observation(spot, spot.seat, actions)))

    bot.__name__ = getattr(policy, "__name__", type(policy).__name__)
    return bot
