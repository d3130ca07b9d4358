"""A hand as PHH. What the format has no field for goes in user fields, which start with an underscore."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from datetime import time
from decimal import Decimal

from tankfold.base.amounts import show_chips
from tankfold.cards.card import Cards
from tankfold.formats.outcome import Outcome, plain_number
from tankfold.formats.showdown import BOARD_CARDS
from tankfold.game.hand import Hand
from tankfold.game.setup import LIMIT_BETS, Setup


def format_hand(hand: Hand) -> str:
    """One hand, as the text of a .phh file."""
    setup, outcome = hand.setup, Outcome(hand)
    count = len(setup.stacks)
    order = [(setup.button + step) % count for step in range(1, count + 1)]
    fields = {
        **_game(setup, order),
        **_context(hand, order),
        **_results(hand, outcome, order),
        **_extras(hand, outcome),
        "actions": list(_actions(hand, outcome, order)),  # last, so that a file cut short is never valid
    }
    return "".join(f"{key} = {_toml(value)}\n" for key, value in fields.items() if value is not None)


def _units(chips: int, setup: Setup) -> Decimal:
    """With a decimal point throughout a game of cents, since other readers split whole numbers as such."""
    text = show_chips(chips, setup.scale)
    return Decimal(text if setup.scale == 1 or "." in text else text + ".0")


def _game(setup: Setup, order: list[int]) -> dict[str, object]:
    antes, blinds = dict.fromkeys(order, 0), dict.fromkeys(order, 0)
    forced = [post for post in setup.paid_posts if post.kind in ("ante", "table-ante", "dead")]
    for seat, _, chips in forced:  # as paid, since the format always takes antes before blinds
        antes[seat] += chips
    for seat, kind, chips in setup.posts:
        if kind in ("small-blind", "big-blind", "straddle", "live"):
            blinds[seat] += -chips if kind == "live" else chips
    blinds[len(order) - 1] = blinds[len(order) - 1] or setup.big_blind  # all-in by the ante, but still there
    listed = order[::-1] if len(order) == 2 else order
    fixed = setup.limit == "fixed-limit"
    small_bet, big_bet = (_units(size, setup) for size in setup.bet_sizes)
    return {
        "variant": "FT" if fixed else "NT",
        "ante_trimming_status": {post.kind for post in forced} == {"ante"},
        "antes": [_units(antes[seat], setup) for seat in listed],
        "blinds_or_straddles": [_units(blinds[seat], setup) for seat in listed],
        **({"small_bet": small_bet, "big_bet": big_bet} if fixed else {"min_bet": small_bet}),
        "starting_stacks": [_units(setup.stacks[seat], setup) for seat in order],
    }


def _actions(hand: Hand, outcome: Outcome, order: list[int]) -> Iterator[str]:
    labels = {seat: f"p{number}" for number, seat in enumerate(order, 1)}
    players, street = hand.players, 0
    for seat in order:
        yield f"d dh {labels[seat]} {players[seat].hole or '????'}"
    for move in hand.moves:
        yield from _deals(hand.board, street, move.street)
        street, action = move.street, move.action
        passive = "f" if action.kind == "fold" else "cc"
        code = f"cbr {_units(action.to, hand.setup)}" if action.is_aggressive else passive
        yield f"{labels[move.seat]} {code}"
    live = [seat for seat in order if seat in outcome.live]
    yield from (f"{labels[seat]} sm {players[seat].hole}" for seat in live if players[seat].showed)
    yield from _deals(hand.board, street, len(hand.board) - 2)
    yield from (f"{labels[seat]} sm" for seat in live if not (players[seat].showed or outcome.won[seat]))


def _deals(board: Cards, after: int, until: int) -> Iterator[str]:
    for street in range(after, until):
        yield f"d db {Cards(board[BOARD_CARDS[street] : BOARD_CARDS[street + 1]])}"


def _context(hand: Hand, order: list[int]) -> dict[str, object]:
    when = hand.time
    is_number = hand.id.isascii() and hand.id.isdigit() and len(hand.id) < 19 and str(int(hand.id)) == hand.id
    return {
        **({"time": when.time(), "day": when.day, "month": when.month, "year": when.year} if when else {}),
        "hand": int(hand.id) if is_number else hand.id,
        "seats": [hand.players[seat].chair for seat in order],
        "seat_count": hand.table_size or None,
        "table": hand.table or None,
        "players": [hand.players[seat].name for seat in order],
        "currency": hand.currency or None,
    }


def _results(hand: Hand, outcome: Outcome, order: list[int]) -> dict[str, object]:
    setup, sold = hand.setup, {cash_out.seat: cash_out.chips for cash_out in hand.cash_outs}
    return {
        "finishing_stacks": [_units(setup.stacks[seat] + hand.net[seat], setup) for seat in order],
        "winnings": [_units(outcome.won[seat], setup) for seat in order],
        "_rake": _units(hand.rake, setup),
        "_cash_outs": [_units(sold.get(seat, 0), setup) for seat in order] if sold else None,
    }


def _extras(hand: Hand, outcome: Outcome) -> dict[str, object]:
    setup, tournament = hand.setup, hand.tournament
    posted = any(post.kind == "small-blind" for post in setup.posts)
    folded = [player for seat, player in enumerate(hand.players) if seat not in outcome.live]
    finishes = [finish._asdict() for finish in tournament.finishes] if tournament else []
    return {
        "_limit": setup.limit if setup.limit.startswith("pot") else None,
        "_max_bets": setup.max_bets
        if setup.max_bets != LIMIT_BETS * (setup.limit == "fixed-limit")
        else None,
        "_cap": _units(setup.cap, setup) if setup.cap else None,
        "_small_blind": None if posted else _units(setup.small_blind, setup),
        "_other_boards": [str(board) for board in hand.boards[1:]] or None,
        "_showed": [player.name for player in folded if player.showed] or None,
        "_hero": None if hand.hero is None else hand.players[hand.hero].name,
        "_tournament": asdict(tournament) | {"finishes": finishes} if tournament else None,
    }


def _toml(value: object) -> str:
    match value:
        case str():  # JSON's escapes are TOML's too, but JSON leaves the delete character bare
            return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
        case bool():
            return str(value).lower()
        case float():
            return plain_number(value)
        case time():
            return value.isoformat()
        case list():
            return f"[{', '.join(map(_toml, value))}]"
        case dict():
            pairs = (f"{key} = {_toml(item)}" for key, item in value.items() if item is not None)
            return f"{{{', '.join(pairs)}}}"
    return str(value)
