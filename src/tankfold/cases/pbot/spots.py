"""From a `Spot` to the fields of a case, and from a bet back to an action."""

from functools import cache

from tankfold.cards.preflop import MAX_OPPONENTS, starting_hands
from tankfold.cases.pbot.case import RANKS, Situation
from tankfold.features.position import turn_after_flop
from tankfold.features.strength import beaten_by
from tankfold.game.action import Action
from tankfold.game.spot import Spot


def situation_of(spot: Spot) -> Situation:
    seats, in_action = len(spot.setup.stacks), len(spot.opponents) + 1
    moves = [move for move in spot.moves if move.street == spot.street]
    last_raise = max((at for at, move in enumerate(moves) if move.action.is_aggressive), default=0)
    have_acted = {move.seat for move in moves[last_raise:]}
    return Situation(
        street=spot.street,
        players=in_action + sum(move.action.kind == "fold" for move in moves),
        position=(turn_after_flop(spot.setup, spot.seat) + 1) / seats,
        in_action=in_action,
        to_act=sum(seat not in have_acted and spot.stacks[seat] > 0 for seat in spot.opponents),
        need_to_call=spot.to_call / max(1, spot.pot),
        hand_rank=1 + (RANKS - 1) * beaten_by(spot.hole, spot.board)
        if spot.street
        else _preflop_ranks()[spot.hole.name],
    )


def action_for(spot: Spot, bet: float) -> Action:
    """Put in this share of the pot. What falls short of the least raise is a call."""
    to = spot.bets[spot.seat] + round(bet * spot.pot)
    return spot.raise_to(to) if to >= spot.min_to else spot.check_or_call()


@cache
def _preflop_ranks() -> dict[str, float]:
    return {name: float(rank) for rank, name in enumerate(starting_hands(opponents=MAX_OPPONENTS), 1)}
