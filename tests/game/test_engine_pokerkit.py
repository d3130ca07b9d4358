"""Random play in step with pokerkit. Any difference that is not named here fails."""

import random
from collections import Counter
from itertools import pairwise

import pokerkit
import pytest

from tankfold.cards.card import Cards
from tankfold.cards.evaluator import evaluate
from tankfold.game.action import Action
from tankfold.game.setup import Setup
from tankfold.game.table import Table

SMALL, BIG = 5, 10
MANUAL = (
    pokerkit.Automation.HOLE_DEALING,
    pokerkit.Automation.BOARD_DEALING,
    pokerkit.Automation.CARD_BURNING,
)
AUTOMATIONS = tuple(step for step in pokerkit.Automation if step not in MANUAL)


class PotLimitHoldem(pokerkit.NoLimitTexasHoldem):
    betting_structure = pokerkit.BettingStructure.POT_LIMIT


class Twins:
    """One hand in both engines. Only actions that both allow are played."""

    def __init__(self, rng, limit, seen):
        self.rng, self.limit, self.seen = rng, limit, seen
        seats = rng.randint(2, 7)
        stacks = [rng.randint(1, rng.choice([30, 100, 500, 500])) for _ in range(seats)]
        ante, self.straddle = rng.choice([0, 0, 3]), seats > 3 and rng.random() < 0.3
        blinds = (SMALL, BIG, 2 * BIG)[: 2 + self.straddle]
        self.table = Table(Setup.standard(stacks, blinds, ante=ante, limit=limit))
        self.order = [(self.table.setup.button + step) % seats for step in range(1, seats + 1)]
        game, sizes = {
            "no-limit": (pokerkit.NoLimitTexasHoldem, [BIG]),
            "pot-limit": (PotLimitHoldem, [BIG]),
            "fixed-limit": (pokerkit.FixedLimitTexasHoldem, [BIG, 2 * BIG]),
        }[limit]
        self.peer = game(AUTOMATIONS, True, ante, blinds, *sizes)(
            [stacks[seat] for seat in self.order], seats
        )
        self.short_blind = self.table.bets[self.table.setup.last_blind] < blinds[-1]
        deck = rng.sample(range(52), 52)
        self.holes = [Cards(deck[2 * seat : 2 * seat + 2]) for seat in range(seats)]
        self.board, self.dealt = Cards(deck[-5:]), 0

    def play(self):
        table = self.table
        if self.short_blind:
            self.seen["a short big blind lowers the price"] += 1
            return
        for seat in self.order:
            self.peer.deal_hole(str(self.holes[seat]))
        while table.actor is not None:
            self.deal()
            assert self.order[self.peer.actor_index] == table.actor
            assert self.peer.checking_or_calling_amount == table.to_call
            self.act(*self.raises())
        self.deal()
        if self.peer.actor_index is not None:
            assert self.peer.checking_or_calling_amount == 0
            self.seen["the last player with chips is asked to check"] += 1
            self.peer.check_or_call()
            self.deal()
        self.compare_results()

    def deal(self):
        while self.peer.can_burn_card("??"):
            self.peer.burn_card("??")
            start, self.dealt = self.dealt, max(3, self.dealt + 1)
            self.peer.deal_board(str(Cards(self.board[start : self.dealt])))

    def raises(self):
        """The least and the most that both allow."""
        table, peer = self.table, self.peer
        ours = (table.min_to, table.max_to)
        theirs = (
            peer.min_completion_betting_or_raising_to_amount,
            peer.max_completion_betting_or_raising_to_amount,
        )
        theirs = (theirs[0] or 0, theirs[1] or 0)
        if ours != theirs:
            name = self.name_difference(ours, theirs)
            assert name, (ours, theirs, table.setup, table.moves)
            self.seen[name] += 1
        return max(ours[0], theirs[0]), min(ours[1], theirs[1])

    def name_difference(self, ours, theirs):
        table, preflop = self.table, self.table.street == 0
        street = [move for move in table.moves if move.street == table.street]
        raises = [move for move in street if move.action.is_aggressive]
        forced = [BIG * (1 + self.straddle) if preflop else 0]
        levels = forced + [move.action.to for move in raises]
        steps = [after - before for before, after in pairwise(levels)]
        acted = any(move.seat == table.actor for move in street)
        if self.limit == "fixed-limit":
            if any(step < table.setup.bet_sizes[table.street > 1] for step in steps):
                return "fixed-limit has no half-bet rule"
            if preflop and len(raises) + 1 + self.straddle >= 4 and not ours[1]:
                return "fixed-limit does not count the blinds towards the four bets"
            return None
        full = max(BIG, forced[0])
        if acted and not ours[1] and steps and max(steps) < full:
            return "a short all-in that is the first raise reopens the betting"
        if preflop and self.straddle and max(steps, default=0) < full and ours[0] > theirs[0] > 0:
            return "a straddle does not set the least raise"
        return None

    def act(self, least, most):
        table, peer, roll = self.table, self.peer, self.rng.random()
        if 0 < least <= most and roll < 0.35:
            to = self.rng.choice([least, most, self.rng.randint(least, most)])
            table.act(table.bet_or_raise(to))
            peer.complete_bet_or_raise_to(to)
        elif table.to_call and roll > 0.75:
            table.act(Action("fold"))
            peer.fold()
        else:
            table.act(table.check_or_call())
            peer.check_or_call()

    def compare_results(self):
        assert not self.peer.status
        strengths = [evaluate(hole + self.board) for hole in self.holes]
        result = self.table.settle([strengths])
        gaps = {
            seat: theirs - result.net[seat]
            for seat, theirs in zip(self.order, self.peer.payoffs, strict=True)
        }
        for seat, gap in gaps.items():
            if gap:
                ties = sum(strengths[other] == strengths[seat] for pot in result.pots for other in pot.seats)
                assert result.won[seat] > 0
                assert strengths.count(strengths[seat]) > 1
                assert abs(gap) < ties
        self.seen[
            "side pots are merged and odd chips go to one winner" if any(gaps.values()) else "same"
        ] += 1


@pytest.mark.parametrize("limit", ["no-limit", "pot-limit", "fixed-limit"])
def test_random_play_agrees_with_pokerkit(limit):
    rng, seen = random.Random(limit), Counter()
    for _ in range(250):
        Twins(rng, limit, seen).play()
    assert seen["same"] > 200, seen
