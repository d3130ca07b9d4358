"""Seeded random hands, played and paid out by the engine."""

from dataclasses import replace
from datetime import datetime

from tankfold.cards.card import Cards, Hole
from tankfold.cards.evaluator import evaluate
from tankfold.game.action import Action
from tankfold.game.hand import Hand, Player
from tankfold.game.setup import LIMITS, Post, Setup
from tankfold.game.spot import Spot
from tankfold.game.table import Table
from tankfold.game.tournament import Finish, Tournament

BOARD_CARDS = (0, 3, 4, 5)


def random_setup(rng, seats, *, scale=1):
    """Any limit, with stacks from under an ante to deep, and any one kind of extra forced bet."""
    stacks = [rng.randint(1, rng.choice([15, 60, 400, 400])) for _ in range(seats)]
    extra = rng.choice(["none", "ante", "big-blind ante", "straddle", "newcomer", "no small blind", "cap"])
    setup = Setup.standard(
        stacks,
        (5, 10, 20) if extra == "straddle" and seats > 2 else (5, 10),
        ante=3 * (extra == "ante"),
        big_blind_ante=10 * (extra == "big-blind ante"),
        limit=rng.choice(LIMITS),
        scale=scale,
    )
    if extra == "newcomer" and seats > 2 and stacks[0] > 15:
        return replace(setup, posts=(*setup.posts, Post(0, "dead", 5), Post(0, "live", 10)))
    if extra == "no small blind" and seats > 2:
        return replace(setup, button=seats - 2, posts=setup.posts[1:])
    return replace(setup, cap=50) if extra == "cap" else setup


def random_action(rng, table):
    roll = rng.random()
    if table.max_to and roll < 0.3:
        least, most = table.min_to, table.max_to
        return table.bet_or_raise(rng.choice([least, least, most, rng.randint(least, most)]))
    return Action("fold") if table.to_call and roll > 0.7 else table.check_or_call()


def play_out(rng, setup):
    table = Table(setup)
    while table.actor is not None:
        table.act(random_action(rng, table))
    return table


def random_hand(rng, number=1):
    """A cash hand, perhaps raked and run twice, or a tournament hand."""
    cash, seats = rng.random() < 0.5, rng.choice([2, 2, 3, 3, 4, 6, 9, rng.randint(2, 23)])
    table = play_out(rng, random_setup(rng, seats, scale=100 if cash else 1))
    deck, live = rng.sample(range(52), 52), table.in_hand
    holes = [Hole(deck[2 * seat : 2 * seat + 2]) for seat in range(seats)]
    showdown, dealt = sum(live) > 1, BOARD_CARDS[table.street]
    boards = [Cards(deck[-5:][: 5 if showdown else dealt])]
    if showdown and cash and dealt < 5 and seats < 21 and rng.random() < 0.5:
        boards.append(Cards(boards[0][:dealt] + tuple(deck[-10:-5][dealt:])))
    strengths = [[evaluate(hole + board) for hole in holes] for board in boards] if showdown else []
    rake = sum(table.settle(strengths).paid) // 20 if cash else 0
    hero, first_chair, all_known = rng.randrange(seats), rng.randrange(seats), rng.random() < 0.3
    shown = [showdown and playing for playing in live]
    finishes = (Finish("player 0", 2, 30.0), Finish("player 1", 1, rng.choice([70.5, None])))
    tournament = Tournament(
        id="77", buy_in=9.2, fee=0.8, currency="EUR", level="IV", table_number=3, finishes=finishes
    )
    return Hand(
        id=str(number),
        site="test",
        setup=table.setup,
        players=tuple(
            Player(
                f"player {seat}",
                (first_chair + seat) % seats + 1,
                holes[seat] if all_known or shown[seat] or seat == hero else None,
                shown[seat],
            )
            for seat in range(seats)
        ),
        moves=tuple(table.moves),
        boards=tuple(board for board in boards if board),
        net=table.settle(strengths, rake=rake).net,
        rake=rake,
        hero=hero,
        currency="USD" if cash else "",
        table="Vesper" if cash else "77 3",
        table_size=seats,
        time=datetime(2024, 3, 9, rng.randrange(24), 5, 7),
        tournament=None if cash else tournament,
    )


def random_spot(rng, make_setup=None):
    """Any decision of a hand, by default at 2 to 10 seats."""
    while True:
        table = Table(make_setup() if make_setup else random_setup(rng, rng.randint(2, 10)))
        deck, spots = rng.sample(range(52), 7), []
        while table.actor is not None:
            spots.append(Spot.at(table, Hole(deck[:2]), Cards(deck[2:][: BOARD_CARDS[table.street]])))
            table.act(random_action(rng, table))
        if spots:
            return rng.choice(spots)
