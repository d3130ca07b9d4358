"""A hand as PHH. What the format has no field for goes in user fields, which start with an underscore."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from datetime import time
from math import inf

from tankfold.cards.card import Cards
from tankfold.formats.outcome import Outcome, plain_number
from tankfold.formats.phh.reader import SITE
from tankfold.formats.showdown import BOARD_CARDS
from tankfold.formats.sites import ZONES
from tankfold.formats.user_fields import units, write_progress, write_rules
from tankfold.game.hand import Hand
from tankfold.game.setup import Setup


def format_hand(hand: Hand) -> str:
    """One hand, as the text of a .phh file."""
    setup, outcome = hand.setup, Outcome(hand)
    count = len(setup.stacks)
    order = [(setup.button + step) % count for step in range(1, count + 1)]
    fields = {
        **_game(setup, order),
        **_stacks(hand, outcome, order),
        **_context(hand, order),
        **_results(hand, outcome, order),
        **_extras(hand, outcome),
        "actions": list(_actions(hand, outcome, order)),  # last, so that a file cut short is never valid
    }
    return "".join(f"{key} = {_toml(value)}\n" for key, value in fields.items() if value is not None)


def _game(setup: Setup, order: list[int]) -> dict[str, object]:
    antes, blinds = dict.fromkeys(order, 0), dict.fromkeys(order, 0)
    forced = [post for post in setup.paid_posts if post.kind in ("ante", "table-ante", "dead")]
    for seat, _, chips in forced:  # as paid, since the format always takes antes before blinds
        antes[seat] += chips
    for seat, kind, chips in setup.posts:
        if kind in ("small-blind", "big-blind", "straddle", "live"):
            blinds[seat] += -chips if kind == "live" and blinds[seat] <= 0 else chips
    blinds[len(order) - 1] = blinds[len(order) - 1] or setup.big_blind  # all-in by the ante, but still there
    listed = order[::-1] if len(order) == 2 else order
    fixed = setup.limit == "fixed-limit"
    small_bet, big_bet = (units(size, setup) for size in setup.bet_sizes)
    return {
        "variant": "FT" if fixed else "NT",
        "ante_trimming_status": {post.kind for post in forced} == {"ante"},
        "antes": [units(antes[seat], setup) for seat in listed],
        "blinds_or_straddles": [units(blinds[seat], setup) for seat in listed],
        **({"small_bet": small_bet, "big_bet": big_bet} if fixed else {"min_bet": small_bet}),
    }


def _stacks(hand: Hand, outcome: Outcome, order: list[int]) -> dict[str, object]:
    """A stand-in is written as `inf`, the format's word for unknown, unless an all-in proves it."""
    setup = hand.setup
    stacks = [units(setup.stacks[seat], setup) for seat in order]
    if not hand.unknown_stacks:
        final = [units(setup.stacks[seat] + hand.net[seat], setup) for seat in order]
        return {"starting_stacks": stacks, "finishing_stacks": final}
    known = [stack if seat in outcome.all_in else inf for seat, stack in zip(order, stacks, strict=True)]
    return {"starting_stacks": known, "_unknown_stacks": stacks}


def _actions(hand: Hand, outcome: Outcome, order: list[int]) -> Iterator[str]:
    labels = {seat: f"p{number}" for number, seat in enumerate(order, 1)}
    players, street = hand.players, 0
    for seat in order:
        yield f"d dh {labels[seat]} {players[seat].hole or '????'}"
    for move in hand.moves:
        yield from _deals(hand.board, street, move.street)
        street, action = move.street, move.action
        passive = "f" if action.kind == "fold" else "cc"
        code = f"cbr {units(action.to, hand.setup)}" if action.is_aggressive else passive
        yield f"{labels[move.seat]} {code}"
    live = [seat for seat in order if seat in outcome.live]
    yield from (f"{labels[seat]} sm {players[seat].hole}" for seat in live if players[seat].showed)
    yield from _deals(hand.board, street, len(hand.board) - 2)
    yield from (f"{labels[seat]} sm" for seat in live if seat in outcome.mucked)


def _deals(board: Cards, after: int, until: int) -> Iterator[str]:
    for street in range(after, min(until, len(board) - 2)):
        yield f"d db {Cards(board[BOARD_CARDS[street] : BOARD_CARDS[street + 1]])}"


def _context(hand: Hand, order: list[int]) -> dict[str, object]:
    when = hand.time
    is_number = hand.id.isascii() and hand.id.isdigit() and len(hand.id) < 19 and str(int(hand.id)) == hand.id
    return {
        **({"time": when.time(), "day": when.day, "month": when.month, "year": when.year} if when else {}),
        "time_zone": when and ZONES.get(hand.site),
        "venue": None if hand.site == SITE else hand.site,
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
        "winnings": [units(outcome.won[seat], setup) for seat in order],
        "_rake": units(hand.rake, setup),
        "_cash_outs": [units(sold.get(seat, 0), setup) for seat in order] if sold else None,
    }


def _extras(hand: Hand, outcome: Outcome) -> dict[str, object]:
    setup, tournament = hand.setup, hand.tournament
    folded = [player for seat, player in enumerate(hand.players) if seat not in outcome.live]
    return {
        **write_rules(hand, outcome, "fixed-limit" if setup.limit == "fixed-limit" else "no-limit"),
        "_bonus": units(setup.bonus, setup) if setup.bonus else None,
        "_posts": _irregular_posts(hand),
        "_cap": units(setup.cap, setup) if setup.cap else None,
        "_small_blind": None if _has_small_blind(setup) else units(setup.small_blind, setup),
        "_other_boards": [str(board) for board in hand.boards[1:]] or None,
        "_showed": [player.name for player in folded if player.showed] or None,
        "_hero": None if hand.hero is None else hand.players[hand.hero].name,
        "_tournament": asdict(tournament) | write_progress(tournament) if tournament else None,
    }


def _irregular_posts(hand: Hand) -> list[dict[str, object]] | None:
    """All forced bets, where the format's one blind and one ante for each player cannot tell them."""
    setup, count = hand.setup, len(hand.players)
    live = [post for post in setup.posts if post.kind not in ("ante", "table-ante", "dead")]
    blinds = [post for post in live if post.kind != "live"]
    places = [(post.seat - setup.button - 1) % count for post in blinds]
    in_order = count == 2 or (places == sorted(places) and (places[:2] == [0, 1]) == _has_small_blind(setup))
    antes = {post.chips for post in setup.posts if post.kind == "ante"}
    if in_order and len(antes) < 2 and len({post.seat for post in live}) == len(live):
        return None
    return [
        {"player": hand.players[seat].name, "kind": kind, "amount": units(chips, setup)}
        for seat, kind, chips in setup.posts
    ]


def _has_small_blind(setup: Setup) -> bool:
    return any(post.kind == "small-blind" for post in setup.posts)


def _toml(value: object) -> str:
    match value:
        case str():  # JSON's escapes are TOML's too, but JSON leaves the delete character bare
            return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
        case bool():
            return str(value).lower()
        case float():
            return "inf" if value == inf else plain_number(value)
        case time():
            return value.isoformat()
        case list():
            return f"[{', '.join(map(_toml, value))}]"
        case dict():
            pairs = (f"{key} = {_toml(item)}" for key, item in value.items() if item is not None)
            return f"{{{', '.join(pairs)}}}"
    return str(value)
