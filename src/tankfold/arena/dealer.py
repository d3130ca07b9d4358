"""The compiled dealer. It plays hand after hand, and returns only where Python has something to do.

One loop serves compiled and Python bots, so a seed deals the same cards whoever plays.
"""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from tankfold.arena.showdown import add_all_in_values, rank_hands
from tankfold.base.jit import Floats, Ints, inner, kernel
from tankfold.base.splitmix import advance, below
from tankfold.bots.compiled import shark
from tankfold.bots.compiled.choosing import draw_action, make_plan
from tankfold.bots.compiled.view import NO_CARD, Plan, Records, View, pack_move, record_type
from tankfold.game import betting, pots
from tankfold.game.action import MAX_ACTIONS
from tankfold.game.state import CALL, FOLD, MAX_SEATS, NOBODY, RAISE, RIVER, State, States

MAX_PLAYERS = 10
MAX_LEVELS = 128
MAX_MOVES = MAX_ACTIONS - 4 * MAX_PLAYERS  # after these nobody may raise, which leaves room for the calls

# Why `play` returns. The result also holds the seat to act, the street and the number of moves.
TURN, FIRST_TURN, HAND_OVER, DONE, ILLEGAL = range(5)
CHECK = RAISE + 1  # a call that is legal only where it is free
_BETWEEN, _WAITING, _BETTING = range(3)


class Game(Protocol):
    """The dealer's own record. A session is one tournament, or one seating of a run of duplicate deals."""

    players: int
    stack: int  # at the start: of each cash hand, or of the tournament
    is_tournament: int
    hands_per_level: int
    deals: int  # in a cash session
    rotation: int  # how far each player is moved on from the seat that the deal draws
    averages_all_ins: int
    has_notes: int  # a bot at the table learns
    pauses: int  # return after each hand

    phase: int
    hand: int  # how many the session has dealt
    asked_in: int  # the last hand in which Python was asked
    alive: int
    big_blind_chair: int
    level: int
    seeds: NDArray[np.uint64]  # the session's, and the generator of this hand's cards

    bot: Ints  # by player: the compiled bot's number, or negative for one in Python
    chips: Ints  # by player, in a tournament
    place: Ints  # by player, from 1; 0 while still playing
    chair: Ints  # the players clockwise
    holes: Ints  # two cards a seat
    board: Ints
    prizes: Floats
    small_blinds: Ints  # by level
    big_blinds: Ints
    antes: Ints
    won: Ints  # by seat, from the pots of the last hand
    values: Floats  # the same, with an all-in's average in place of its result


GAME = record_type(
    Game,
    {"seeds": 2, "holes": 2 * MAX_SEATS, "board": 5}
    | dict.fromkeys(("small_blinds", "big_blinds", "antes"), MAX_LEVELS),
)


@kernel
def play(
    states: States,
    views: Records[View],
    plans: Records[Plan],
    games: Records[Game],
    notes: Floats,
    strengths: Ints,
    results: Floats,
    kind: int,
    to: int,
) -> int:
    """Go on with a session, after Python's action `kind` and `to` if one was asked for.

    A cash session adds each player's result to the deal's row of `results`.
    """
    state, view, plan, game = states[0], views[0], plans[0], games[0]
    if game.phase == _WAITING and not _act(state, view, kind, to):
        return ILLEGAL
    while True:
        if game.phase == _BETWEEN:
            if game.alive < 2 if game.is_tournament else game.hand == game.deals:
                return DONE
            _deal(state, view, game)
        game.phase = _BETTING
        while state.actor != NOBODY:
            seat = state.actor
            if view.moves >= MAX_MOVES:
                state.min_to = state.max_to = 0
            bot = game.bot[view.player[seat]]
            if bot < 0:
                why = TURN if game.asked_in == game.hand else FIRST_TURN
                game.phase, game.asked_in = _WAITING, game.hand
                return why | seat << 3 | state.street << 8 | view.moves << 10
            view.hole[0], view.hole[1] = game.holes[2 * seat], game.holes[2 * seat + 1]
            _show_board(view, game, state.street)
            make_plan(bot, state, view, notes, plan)
            kind, to = draw_action(state, view, plan)
            _act(state, view, kind, to)
        _pay(state, view, game, notes, strengths, results)
        game.phase = _BETWEEN
        if game.pauses:
            return HAND_OVER


@kernel
def start_session(
    views: Records[View], games: Records[Game], notes: Floats, cards: np.uint64, bots: np.uint64
) -> None:
    """Seat the players afresh, and let them forget."""
    game = games[0]
    game.phase, game.hand, game.asked_in, game.alive = _BETWEEN, 0, 0, game.players
    game.seeds[0], game.seeds[1], views[0].noise[0] = cards, cards, bots
    for player in range(game.players):
        game.chips[player], game.place[player] = game.stack, 0
        for note in range(notes.shape[1]):
            notes[player, note] = 0.0
    _shuffle_chairs(game)
    game.big_blind_chair = 0


@inner
def _random(game: Game) -> np.uint64:
    game.seeds[1], bits = advance(game.seeds[1])
    return bits


@inner
def _shuffle_chairs(game: Game) -> None:
    for player in range(game.players):
        other = int(below(_random(game), player + 1))
        game.chair[player] = game.chair[other]
        game.chair[other] = player


@inner
def _act(state: State, view: View, kind: int, to: int) -> bool:
    seat, street, is_bet = state.actor, state.street, kind == RAISE and not state.level
    if kind == FOLD:
        to = 0
    elif kind != RAISE:
        total = state.bet[seat] + state.to_call if state.to_call else 0
        if (to and to != total) or (total and kind == CHECK):
            return False
        kind, to = CALL, total
    if not betting.act(state, kind, to):
        return False
    view.history[view.moves] = pack_move(
        seat, street, kind, to, kind != FOLD and state.stack[seat] == 0, is_bet
    )
    view.moves += 1
    return True


@inner
def _show_board(view: View, game: Game, street: int) -> None:
    if street and view.board[street + 1] == NO_CARD:
        for at in range(street + 2):
            view.board[at] = game.board[at]


@kernel
def _deal(state: State, view: View, game: Game) -> None:
    # A hand's cards follow from its number alone, so each seating of a duplicate deal gets the same.
    game.seeds[0], game.seeds[1] = advance(game.seeds[0])
    if game.is_tournament:
        _seat_survivors(state, view, game)
    else:
        _shuffle_chairs(game)
        for seat in range(game.players):
            view.player[seat] = game.chair[(seat + game.rotation) % game.players]
            view.start[seat] = game.stack
    seats, used = game.alive, 0
    for at in range(2 * seats + 5):
        card = int(below(_random(game), 52))
        while used >> card & 1:
            card = int(below(_random(game), 52))
        used |= 1 << card
        if at < 5:
            game.board[at], view.board[at] = card, NO_CARD
        else:
            game.holes[at - 5], view.shown[at - 5] = card, NO_CARD
    level = game.level = min(game.hand // game.hands_per_level, MAX_LEVELS - 1)
    game.hand += 1
    state.seats, state.button = seats, max(0, seats - 3)
    state.big_blind = state.small_bet = state.big_bet = game.big_blinds[level]
    view.small_blind, view.ante, view.moves = game.small_blinds[level], 0, 0
    for seat in range(seats):
        state.stack[seat] = view.start[seat]
    betting.reset(state)
    if game.antes[level]:
        for seat in range(seats):
            view.ante += betting.post_ante(state, seat, game.antes[level])
    betting.post_live(state, seats - 2, view.small_blind)
    betting.post_live(state, seats - 1, state.big_blind)
    betting.open_betting(state, seats - 1)


@inner
def _seat_survivors(state: State, view: View, game: Game) -> None:
    """The big blind moves on to the next player with chips, so that nobody misses it."""
    chair = game.big_blind_chair
    for seat in range(-1, game.alive):
        chair = (chair + 1) % game.players
        while game.place[game.chair[chair]]:
            chair = (chair + 1) % game.players
        if seat < 0:
            game.big_blind_chair = chair
        else:
            view.player[seat], view.start[seat] = game.chair[chair], game.chips[game.chair[chair]]
            view.prizes[seat] = game.prizes[seat]


@kernel
def _pay(state: State, view: View, game: Game, notes: Floats, strengths: Ints, results: Floats) -> None:
    is_showdown = state.live > 1
    if game.has_notes:
        _show_board(view, game, RIVER if is_showdown else state.street)
        for at in range(2 * state.seats):
            if is_showdown and state.playing[at >> 1]:
                view.shown[at] = game.holes[at]
        view.hole[0] = view.hole[1] = NO_CARD
        shark.observe(state, view, notes)
    pots.split_pots(state)
    for seat in range(state.seats):
        game.won[seat], game.values[seat], strengths[0, seat] = 0, 0.0, 0
    is_averaged = is_showdown and game.averages_all_ins and state.street < RIVER
    if is_averaged:
        game.seeds[1] = add_all_in_values(
            state, game.holes, game.board, strengths, game.won, game.values, game.seeds[1]
        )
    if is_showdown:
        rank_hands(state, game.holes, game.board, strengths)
    pots.award(state, strengths, game.won)
    for seat in range(state.seats):
        player = view.player[seat]
        if game.is_tournament:
            game.chips[player] = state.stack[seat] + game.won[seat]
        else:
            value = game.values[seat] if is_averaged else game.won[seat]
            results[game.hand - 1, player] += state.stack[seat] + value - view.start[seat]
    if game.is_tournament and is_showdown:
        _place_the_busted(state, view, game)


@inner
def _place_the_busted(state: State, view: View, game: Game) -> None:
    """The smaller stack at the start of the hand is placed lower; between equals, the earlier seat."""
    while True:
        worst = NOBODY
        for seat in range(state.seats):
            player = view.player[seat]
            is_out = not game.place[player] and (game.chips[player] == 0 or game.alive == 1)
            if is_out and (worst == NOBODY or view.start[seat] < view.start[worst]):
                worst = seat
        if worst == NOBODY:
            return
        game.place[view.player[worst]] = game.alive
        game.alive -= 1
