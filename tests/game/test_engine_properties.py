"""What holds in every hand, whatever the seats, forced bets and play."""

import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from random_hands import play_out, random_action

from tankfold.game.setup import LIMITS, Post, Setup
from tankfold.game.table import Table

seeds = st.integers(0, 2**32).map(random.Random)


@st.composite
def setups(draw):
    seats = draw(st.integers(2, 23))
    stacks = draw(st.lists(st.integers(1, 30) | st.integers(1, 2000), min_size=seats, max_size=seats))
    setup = Setup.standard(
        stacks,
        (5, 10, 20, 40)[: draw(st.integers(2, min(4, seats)))],
        ante=draw(st.sampled_from([0, 1, 7])),
        big_blind_ante=draw(st.sampled_from([0, 10])),
        limit=draw(st.sampled_from(LIMITS)),
    )
    newcomers = draw(st.sets(st.integers(0, seats - 3), max_size=3)) if seats > 2 else ()
    late = [post for seat in sorted(newcomers) for post in (Post(seat, "dead", 5), Post(seat, "live", 10))]
    return replace(setup, posts=(*setup.posts, *late))


@settings(max_examples=400)
@given(setups(), seeds, st.integers(1, 2), st.sampled_from([0, 0.05, 1]))
def test_chips_are_conserved(setup, rng, boards, rake_share):
    table = Table(setup)
    while table.actor is not None:
        assert sum(table.stacks) + table.pot == sum(setup.stacks)
        assert table.stacks[table.actor] >= table.to_call >= 0
        if rng.random() < 0.02:
            table.fold_out_of_turn(rng.choice([seat for seat, live in enumerate(table.in_hand) if live]))
        else:
            table.act(random_action(rng, table))
    strengths = [[rng.randrange(3) for _ in setup.stacks] for _ in range(boards)]
    rake = int(rake_share * sum(table.settle(strengths).paid))
    result = table.settle(strengths, rake=rake)

    assert sum(result.net) == -rake
    assert sum(result.won) == sum(pot.chips for pot in result.pots)
    assert sum(result.paid) + sum(result.returned) == table.pot
    for seat, stack in enumerate(setup.stacks):
        assert 0 <= result.paid[seat] <= stack
        assert 0 <= result.won[seat] <= sum(pot.chips for pot in result.pots if seat in pot.seats)
        assert table.in_hand[seat] or not result.won[seat]


@settings(max_examples=200)
@given(setups(), seeds)
def test_the_best_hand_wins_what_it_matched_of_each_opponent_and_the_dead_money(setup, rng):
    table = play_out(rng, setup)
    best = rng.choice([seat for seat, live in enumerate(table.in_hand) if live])
    result = table.settle([[int(seat == best) for seat in range(len(setup.stacks))]])
    matched, dead = list(result.paid), 0
    for seat, kind, chips in setup.paid_posts:
        if kind in ("dead", "table-ante"):
            matched[seat] -= chips
            dead += chips
    assert result.won[best] == dead + sum(min(chips, matched[best]) for chips in matched)


@settings(max_examples=100)
@given(setups(), seeds)
def test_recorded_moves_replay_to_the_same_end(setup, rng):
    table, again = play_out(rng, setup), Table(setup)
    assert [again.replay(move) for move in table.moves] == table.moves
    assert (again.actor, again.stacks, again.pot) == (None, table.stacks, table.pot)
