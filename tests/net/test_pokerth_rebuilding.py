"""Rebuilding a hand from the hero's turns, and checking it against the log. No screen is needed."""

from dataclasses import replace
from random import Random

import pytest
from random_hands import random_action

from tankfold.cards.card import Cards, Hole
from tankfold.game.action import Action
from tankfold.game.hand import Hand, Player
from tankfold.game.setup import Setup
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.table import Table
from tankfold.net.pokerth.ledger import Audit, Turn, as_seen
from tankfold.net.pokerth.rebuilding import Doubt, Sight, is_check_free, rebuild
from tankfold.net.pokerth.rules import allowed
from tankfold.vision.reading import Reading, SeatReading


def shown(spot, chairs=None):
    """What the screen has at this spot. The player to act sits in chair 0."""
    count = len(spot.stacks)
    chairs = chairs or [(seat - spot.seat) % count for seat in range(count)]
    seats = [
        SeatReading(seat=chair, name=None, stack=stack, bet=bet, in_hand=in_hand)
        for chair, stack, bet, in_hand in zip(chairs, spot.stacks, spot.bets, spot.in_hand, strict=True)
    ]
    return Reading(
        hero=str(spot.hole),
        board=str(spot.board),
        hero_to_act=True,
        dealer_seat=chairs[spot.setup.button],
        pot=spot.pot,
        seats=tuple(seats),
    )


def with_seat(reading, at, **changes):
    seats = [replace(seat, **changes) if seat.seat == at else seat for seat in reading.seats]
    return replace(reading, seats=tuple(seats))


def spot_after(actions, board=None, stacks="1000,1000,1000"):
    return Spot.parse("AsKd", stacks=stacks, blinds="10/20", actions=actions, board=board)


def rebuilt(reading, before=None):
    return rebuild(Sight.of(reading), before)


def bare(spot):
    return Spot.at(spot.table(), spot.hole, spot.board)


def test_random_hands_are_rebuilt_move_for_move():
    rng, progress, streets = Random(1), None, [0] * 4
    for _ in range(600):
        count = rng.randint(2, 10)
        stacks = [rng.randint(1, rng.choice([30, 300, 3000, 3000])) for _ in range(count)]
        table, hero, deck = (
            Table(Setup.standard(stacks, (10, 20))),
            rng.randrange(count),
            rng.sample(range(52), 7),
        )
        ring = [0, *sorted(rng.sample(range(1, 10), count - 1))]
        chairs = [ring[(seat - hero) % count] for seat in range(count)]
        while table.actor is not None:
            action = random_action(rng, table) if rng.random() < 0.6 else table.check_or_call()
            if table.actor == hero:
                spot = Spot.at(table, Hole(deck[:2]), Cards(deck[2 : 2 + BOARD_SIZES[table.street]]))
                progress = rebuilt(shown(spot, chairs), progress)
                assert bare(progress.spot) == spot
                assert progress.spot.labels == tuple("ABCDEFGHIJ"[chair] for chair in chairs)
                progress = progress.after(action)
                streets[table.street] += 1
            table.act(
                action if action.kind != "fold" or table.to_call or table.actor == hero else Action("check")
            )
    assert min(streets) > 40


def test_without_a_button_the_blinds_are_found_from_the_bets_or_the_last_hand():
    true = spot_after("raise 70, fold")
    assert bare(rebuilt(replace(shown(true), dealer_seat=None)).spot) == true
    true = spot_after("call")  # or a least raise and a call, at half the blinds
    reading = replace(shown(true, [2, 0, 1]), dealer_seat=None)
    with pytest.raises(Doubt, match="does not show the blinds"):
        rebuilt(reading)
    last = rebuilt(shown(spot_after("fold, fold, call", stacks="900,900,50,900"), [1, 2, 3, 0]))
    assert bare(rebuilt(reading, last).spot) == true


def test_a_bet_below_the_minimum_is_followed():
    before = rebuilt(shown(spot_after("call, call"))).after(Action("check"))
    flop = shown(spot_after("call, call, check, bet 20", "2c7d9h"))
    spot = rebuilt(with_seat(replace(flop, pot=65), 2, bet=5, stack=975), before).spot
    assert (spot.moves[-1].action, spot.to_call) == (Action("bet", 5), 5)


def test_chips_that_nobody_can_match_are_a_call():
    true = spot_after("all-in, call", stacks="500,2000,300")
    assert bare(rebuilt(with_seat(replace(shown(true), pot=2520), 2, bet=2000, stack=0)).spot) == true


def test_the_hand_goes_on_after_a_turn_that_was_checked_unread():
    before = rebuilt(shown(spot_after("call, call"))).after(Action("check"))
    turn = spot_after("call, call, check, check, check, bet 40, call, call, bet 90", "2c7d9hJs")
    with pytest.raises(Doubt, match="no play leads"):
        rebuilt(shown(turn), before)  # the hero's call cannot have been made unread
    turn = spot_after("call, call, check, check, check, check, bet 90", "2c7d9hJs")
    assert bare(rebuilt(shown(turn), before).spot) == turn


def test_blinds_hidden_by_two_all_ins_come_from_the_call_button_or_the_last_hand():
    true = spot_after("", stacks="900,4,7")
    with pytest.raises(Doubt, match="does not show the blinds"):
        rebuilt(shown(true, [0, 3, 5]))
    assert bare(rebuilt(shown(true, [0, 3, 5]), rebuilt(shown(spot_after("")))).spot) == true
    assert bare(rebuilt(replace(shown(true, [0, 3, 5]), to_call=20)).spot) == true


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda reading: replace(reading, hero=None), "hero's cards"),
        (lambda reading: replace(reading, hero="As2c"), "2c"),
        (lambda reading: replace(reading, hero="AsKh"), "start of this hand"),
        (lambda reading: replace(reading, board="2c7d"), "board is missing"),
        (lambda reading: replace(reading, pot=180), "no play leads"),
        (lambda reading: replace(reading, to_call=48), "no play leads"),
        (lambda reading: replace(reading, dealer_seat=7), "seat .* is missing"),
        (lambda reading: with_seat(reading, 1, stack=None), "seat 1"),
        (lambda reading: with_seat(reading, 1, stack=930), "no play leads"),
        (lambda reading: with_seat(reading, 2, in_hand=False), "no play leads"),
    ],
)
def test_a_misreading_is_doubted(change, reason):
    before = rebuilt(shown(spot_after("call, call"))).after(Action("check"))
    reading = shown(spot_after("call, call, check, bet 40", "2c7d9h"))
    assert rebuilt(replace(reading, pot=None), before).spot.pot == 100
    with pytest.raises(Doubt, match=reason):
        rebuilt(change(reading), before)


def test_a_doubtful_turn_is_checked_only_if_that_is_surely_free():
    free = shown(spot_after("call, call"))
    assert is_check_free(replace(free, hero=None))
    assert not is_check_free(with_seat(free, 1, bet=None))
    assert is_check_free(with_seat(replace(free, to_call=0), 1, bet=None))
    assert not is_check_free(shown(spot_after("raise 60, call")))


def test_nobody_raises_after_a_short_all_in():
    assert allowed(Action("raise", 200), spot_after("all-in", stacks="30,900,900")) == Action("call", 30)
    assert allowed(Action("raise", 200), spot_after("all-in", stacks="40,900,900")) == Action("raise", 200)


def logged(hole="AsKd"):
    """The hero, in the big blind, checks, calls 40 and folds."""
    last = spot_after("call, call, check, bet 40, call, fold, bet 90", "2c7d9hJs")
    table = last.table()
    table.act(Action("fold"))
    players = (Player("Ann", 2), Player("Bob", 5), Player("Me", 1, hole and Hole.parse(hole)))
    moves, net = tuple(table.moves), table.settle().net
    return Hand(
        id="7",
        site="pokerth",
        setup=last.setup,
        players=players,
        moves=moves,
        boards=(last.board,),
        net=net,
        hero=2,
    )


def turns():
    return [
        Turn(spot_after("call, call"), Action("check")),
        Turn(spot_after("call, call, check, bet 40", "2c7d9h"), Action("call", 40)),
        Turn(None, Action("fold")),
    ]


@pytest.mark.parametrize(
    ("at", "turn", "wrong"),
    [
        (2, Turn(None, Action("fold")), (0, 0, 0)),
        (
            0,
            Turn(
                Spot.parse("AsKh", stacks="1000,1000,1000", blinds="10/20", actions="c, c"), Action("check")
            ),
            (1, 0, 0),
        ),
        (1, Turn(spot_after("call, call, check, bet 40", "2c7d9s"), Action("call", 40)), (1, 0, 0)),
        (0, Turn(spot_after("call, call", stacks="1000,1080,1000"), Action("check")), (0, 1, 0)),
        (0, Turn(spot_after("call, call"), Action("raise", 80)), (0, 0, 1)),
        (1, Turn(None, Action("fold")), (0, 0, 1)),
    ],
)
def test_the_audit_finds_each_kind_of_error(at, turn, wrong):
    audit, played = Audit(), turns()
    played[at] = turn
    audit.check(logged(), played)
    assert (audit.wrong_cards, audit.wrong_spots, audit.wrong_actions) == wrong
    assert (audit.turns, len(audit.notes)) == (3, sum(wrong))


def test_the_bot_gets_the_finished_hand_with_its_own_cards_and_the_labels_of_its_spots():
    players = as_seen(logged(hole=None), turns()).players
    assert [(player.name, player.hole) for player in players] == [
        ("B", None),
        ("E", None),
        ("A", Hole.parse("AsKd")),
    ]
