"""Turning played hands into cases."""

from collections.abc import Collection, Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from tankfold.cards.card import Cards
from tankfold.cases.case import CALL, CASE, FOLD, NO_CARD, RAISE, SHOWN, TAUGHT, Cases, clipped
from tankfold.cases.exposure import exposed_seats
from tankfold.cases.luck import fair_nets, swing
from tankfold.cases.situation import at_stake, contested, situation
from tankfold.game.action import Action
from tankfold.game.hand import Hand
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.table import Table

_MOST_POTS = 1000.0  # of a size or a result, well within what a record holds


class Decision(NamedTuple):
    number: int  # of the move
    spot: Spot
    action: Action


def kind_of(action: Action) -> int:
    return FOLD if action.kind == "fold" else RAISE if action.is_aggressive else CALL


def known_seats(hand: Hand, players: Collection[str] = ()) -> list[int]:
    """Those whose cards the log gives; with `players`, only theirs."""
    return [
        seat for seat, one in enumerate(hand.players) if one.hole and (not players or one.name in players)
    ]


def decisions(hand: Hand, seats: Collection[int], table: Table) -> Iterator[Decision]:
    """Plays the hand on a new table. A fold out of turn, or with nothing to call, is a player leaving.

    A decision at an empty pot is left out, since a case's amounts are shares of the pot.
    """
    for number, move in enumerate(hand.moves):
        hole, board = hand.players[move.seat].hole, Cards(hand.board[: BOARD_SIZES[move.street]])
        is_choice = move.seat == table.actor and table.pot and (table.to_call or move.action.kind != "fold")
        if hole and is_choice and move.seat in seats and len(board) == BOARD_SIZES[table.street]:
            yield Decision(number, Spot.at(table, hole, board), move.action)
        table.replay(move)


def learn(hands: Iterable[Hand], players: Collection[str] = ()) -> Iterator[Cases]:
    """The cases of the players whose cards are known, a few at a time."""
    for hand, exposed in exposed_seats(hands):
        seats = set(known_seats(hand, players))
        for pool, some in (TAUGHT, seats - exposed), (SHOWN, seats & exposed):
            if some:
                yield cases_of(hand, some, pool)


def cases_of(hand: Hand, seats: Collection[int], pool: int = TAUGHT) -> Cases:
    """A case for each decision of these seats. Its situation comes from the `Spot` alone."""
    table, rows = Table(hand.setup), []
    made = list(decisions(hand, seats, table))
    for (_, spot, action), key, result in zip(
        made, keys_of(hand, made), _results(hand, table, made), strict=True
    ):
        seat, (context, traits), pot = spot.seat, situation(spot), contested(spot) + spot.to_call
        added = min(action.to - spot.bets[seat], at_stake(spot)) - spot.to_call
        rows.append(
            (
                key,
                pool,
                context,
                traits,
                kind_of(action),
                min(max(added, 0) / pot, _MOST_POTS),
                max(-_MOST_POTS, min(result / pot, _MOST_POTS)),
                (*sorted(spot.hole, reverse=True), *spot.board, *[NO_CARD] * (5 - len(spot.board))),
                clipped(hand.players[seat].name, "player"),
                clipped(hand.id, "hand"),
            )
        )
    return np.array(rows, CASE)


def keys_of(hand: Hand, made: list[Decision]) -> list[int]:
    """Hashes of what stays the same in another player's log of the hand, and in another format."""
    blind = hand.setup.bet_sizes[0]
    moves = [(seat, kind_of(action), action.to / blind) for seat, _, action, _ in hand.moves]
    seats = [(one.name, stack / blind) for one, stack in zip(hand.players, hand.setup.stacks, strict=True)]
    play = ascii((hand.id, seats, moves, sorted(hand.board)))
    texts = (f"{play}{number}{sorted(spot.hole)}".encode() for number, spot, _ in made)
    return [int.from_bytes(blake2b(text, digest_size=8).digest()) for text in texts]


def _results(hand: Hand, finished: Table, made: list[Decision]) -> list[float]:
    """Chips won from each decision on, less luck. Those in the pot already are gone, so a fold scores 0."""
    if not made:
        return []
    nets, starts = fair_nets(hand, finished), hand.setup.stacks_in_play
    luck: dict[tuple[int, int], float] = {}
    for _, spot, _ in made:
        if spot.street and (spot.seat, spot.street) not in luck:
            # Sized by what was known before the cards came.
            pot = spot.pot - sum(spot.bets)
            players = len(starts) - sum(
                m.action.kind == "fold" and m.street < spot.street for m in spot.moves
            )
            luck[spot.seat, spot.street] = swing(spot.hole, spot.board) * 2 * pot / players
    results = []
    for _, spot, action in made:
        later = sum(luck.get((spot.seat, street), 0.0) for street in range(spot.street + 1, 4))
        won = nets[spot.seat] + starts[spot.seat] - spot.stacks[spot.seat]
        results.append(0.0 if action.kind == "fold" else won - later)
    return results
