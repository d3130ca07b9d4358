"""The text form of a spot: two cards, then fields parted by `|`.

    AhTd | stacks 1500,3000,4500 | blinds 100/200 | actions fold, all-in | payouts 50,30,20

`docs/advice.md` lists the fields.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple, cast
from urllib.parse import quote as escape
from urllib.parse import unquote as unescape

from tankfold.base.amounts import (
    Amount,
    looks_marked,
    parse_amount,
    parse_amounts,
    scale_for,
    show_chips,
    to_chips,
)
from tankfold.base.errors import IllegalActionError, InputError, quote
from tankfold.cards.card import Cards, Hole, parse_board
from tankfold.game.action import STREETS, Action, TypedAction, parse_actions
from tankfold.game.icm import parse_payouts
from tankfold.game.setup import POST_KINDS, Limit, Post, PostKind, Setup
from tankfold.game.table import Table

VERSION = 1  # text without a `version` field is version 1
MAX_TEXT = 100_000

_STAKES = ("blinds", "bet-sizes")
_AMOUNTS = ("ante", "big-blind-ante", "cap", "min-raise", "bonus")
_COUNTS = ("button", "max-bets", "raise-on-top", "whole-bets", "scale", "version")
_FIELDS = ("stacks", *_STAKES, *_AMOUNTS, *_COUNTS, "limit", "posts", "actions", "board", "payouts", "labels")

Field = Amount | Iterable[Amount]


class Parts(NamedTuple):
    table: Table
    hole: Hole
    board: Cards
    payouts: tuple[float, ...]
    labels: tuple[str, ...]


def read(text: str, keywords: Mapping[str, Field | None], labels: Sequence[str] | None) -> Parts:
    """Keywords that are not None take the place of the text's fields."""
    if len(text) > MAX_TEXT:
        raise InputError(f"a spot of {len(text):,} characters is above the limit of {MAX_TEXT:,}")
    cards, *parts = text.split("|")
    hole = Hole.parse(cards)
    fields: dict[str, Field] = {}
    for name, *value in (part.split(maxsplit=1) for part in parts if part.strip()):
        if name.lower() not in _FIELDS or name.lower() in fields:
            raise InputError(
                f"the field {quote(name)} is unknown or repeated; a spot has {', '.join(_FIELDS)}"
            )
        fields[name.lower()] = "".join(value).strip()
    fields |= {name: value for name, value in keywords.items() if value is not None}
    if _count(fields, "version", VERSION) != VERSION:
        raise InputError(f"this spot is in format version {fields['version']}; only {VERSION} is known")
    table = read_table(fields, str(fields.get("actions", "")))
    if labels is None:
        labels = [unescape(label) for label in str(fields["labels"]).split(",")] if "labels" in fields else []
    payouts = parse_payouts(_listed(fields["payouts"])) if "payouts" in fields else ()
    return Parts(table, hole, parse_board(str(fields.get("board", ""))), payouts, tuple(labels))


def read_table(fields: Mapping[str, Field], text: str) -> Table:
    """The table after the actions in `text`."""
    actions = parse_actions(text)
    table = Table(read_setup(fields, [action.amount for action in actions if action.amount]))
    for number, action in enumerate(actions, 1):
        play(table, action, number)
    return table


def read_setup(fields: Mapping[str, Field], later: Sequence[Decimal] = ()) -> Setup:
    """The set-up in chips small enough for its own amounts and those that come `later`."""
    if missing := [name for name in ("stacks", "blinds") if name not in fields]:
        raise InputError(f"a spot needs its {' and '.join(missing)}")
    amounts = {name: parse_amounts(_listed(fields[name]), name) for name in _STAKES if name in fields}
    big_blind = max(amounts["blinds"][:2], default=None)
    amounts["stacks"] = parse_amounts(_listed(fields["stacks"]), "stacks", big_blind=big_blind)
    amounts |= {name: [parse_amount(str(fields.get(name, 0)), name)] for name in _AMOUNTS}
    posts = [_read_post(post) for post in str(fields.get("posts", "")).split(",") if post.strip()]
    everything = [*later, *(post[2] for post in posts), *(a for group in amounts.values() for a in group)]
    scale = _count(fields, "scale", scale_for(everything))
    chips = {name: [to_chips(amount, scale) for amount in group] for name, group in amounts.items()}
    stacks, blinds, sizes = chips["stacks"], chips["blinds"], chips.get("bet-sizes", [0, 0])
    if len(sizes) != 2:
        raise InputError("bet-sizes are the least bet before the turn and from the turn, like 2/4")
    if not _straddles_rise(blinds):
        raise InputError(
            "blinds: amounts after the big blind are straddles, each above the one before; "
            "give an ante or a big-blind ante on its own"
        )
    usual = Setup.standard(stacks, (0, 1), limit=cast(Limit, fields.get("limit", "no-limit")), scale=scale)
    usual_posts = _usual_posts(stacks, blinds, chips["ante"][0], chips["big-blind-ante"][0])
    given_posts = tuple(Post(seat, kind, to_chips(amount, scale)) for seat, kind, amount in posts)
    return replace(
        usual,
        small_blind=blinds[0],
        big_blind=blinds[1],
        posts=given_posts if "posts" in fields else usual_posts,
        button=_count(fields, "button", usual.button),
        max_bets=_count(fields, "max-bets", usual.max_bets),
        raise_on_top=bool(_count(fields, "raise-on-top", 0)),
        whole_bets=bool(_count(fields, "whole-bets", 0)),
        small_bet=sizes[0],
        big_bet=sizes[1],
        cap=chips["cap"][0],
        min_raise=chips["min-raise"][0],
        bonus=chips["bonus"][0],
    )


def _straddles_rise(blinds: Sequence[int]) -> bool:
    """Players write a level as 100/200/25, where the last is the ante."""
    return all(earlier < later for earlier, later in pairwise(blinds[1:]))


def _usual_posts(
    stacks: Sequence[int], blinds: Sequence[int], ante: int, table_ante: int
) -> tuple[Post, ...]:
    if list(blinds) == [0, 0]:
        return ()
    return Setup.standard(stacks, blinds, ante=ante, big_blind_ante=table_ante).posts


def _listed(value: Field) -> str | Iterable[Amount]:
    return value if isinstance(value, Iterable) else [value]


def _count(fields: Mapping[str, Field], name: str, default: int) -> int:
    number = parse_amount(str(fields.get(name, default)), name)
    if number % 1:
        raise InputError(f"{name}: {number} is not a whole number")
    return int(number)


def _read_post(text: str) -> tuple[int, PostKind, Decimal]:
    words = text.split()
    if len(words) != 3 or words[1] not in POST_KINDS:
        raise InputError(
            f"the post {quote(text)} is not a seat, one of {', '.join(POST_KINDS)}, and an amount"
        )
    return _count({"seat": words[0]}, "seat", 0), words[1], parse_amount(words[2], "posts")


def play(table: Table, typed: TypedAction, number: int) -> None:
    seat, street = table.actor if typed.seat is None else typed.seat, STREETS[table.street]
    to = None if typed.amount is None else to_chips(typed.amount, table.setup.scale)
    try:
        if seat is None:
            raise IllegalActionError("the betting is already over")
        if seat != table.actor:
            table.fold_out_of_turn(seat)
        elif typed.kind == "all-in":
            total = table.bets[seat] + table.stacks[seat]
            if to not in (None, total):
                raise IllegalActionError(f"all-in is {show_chips(total, table.setup.scale)} here")
            table.act(table.bet_or_raise(total) if table.max_to else table.check_or_call())
        elif to is None and typed.kind in ("bet", "raise"):
            if table.min_to != table.max_to:
                raise IllegalActionError(f"a {typed.kind} needs an amount; {table.legal()}")
            table.act(Action(typed.kind, table.max_to))
        elif typed.kind == "call" and table.to_call and to not in (None, table.check_or_call().to):
            whole = show_chips(table.check_or_call().to, table.setup.scale)
            raise IllegalActionError(f"amounts are street totals, so this is call {whole}, or just call")
        else:
            table.act(Action(typed.kind, to or 0))
    except IllegalActionError as error:
        where = "" if seat is None else f" (seat {seat}, {street})"
        raise IllegalActionError(f"action {number}{where}: {error}") from None


def write(parts: Parts) -> str:
    setup = parts.table.setup
    table, actions = Table(setup), []
    for move in parts.table.moves:
        actions.append(
            f"{'' if move.seat == table.actor else f'seat {move.seat} '}{move.action.text(setup.scale)}"
        )
        table.replay(move)
    fields = _write_setup(setup, [move.action.to for move in table.moves if move.action.is_aggressive])
    fields["actions"], fields["board"] = ", ".join(actions), str(parts.board)
    fields["payouts"] = ",".join(repr(prize).removesuffix(".0") for prize in parts.payouts)
    fields["labels"] = ",".join(escape(label, safe="") for label in parts.labels)
    return " | ".join([str(parts.hole), *(f"{name} {value}" for name, value in fields.items() if value)])


def _write_setup(setup: Setup, later: list[int]) -> dict[str, str]:
    """The fields of a standard hand, and further ones only where this hand differs."""

    def show(*amounts: int, between: str = ",") -> str:
        return between.join(show_chips(chips, setup.scale) for chips in amounts)

    posted = {post.kind: post.chips for post in setup.posts}
    blinds = [
        setup.small_blind,
        setup.big_blind,
        *(post.chips for post in setup.posts if post.kind == "straddle"),
    ]
    ante, table_ante = posted.get("ante", 0), posted.get("table-ante", 0)
    fields = {"stacks": show(*setup.stacks), "blinds": show(*blinds, between="/")}
    if looks_marked(fields["stacks"], Decimal(setup.big_blind) / setup.scale):
        fields["stacks"] = show(*setup.stacks, between=" ")
    can_be_typed = len(blinds) <= len(setup.stacks) and _straddles_rise(blinds)
    if can_be_typed and setup.posts == _usual_posts(setup.stacks, blinds, ante, table_ante):
        fields |= {
            "ante": show(ante) if ante else "",
            "big-blind-ante": show(table_ante) if table_ante else "",
        }
    else:
        fields["blinds"] = show(*blinds[:2], between="/")
        fields["posts"] = (
            ", ".join(f"{seat} {kind} {show(chips)}" for seat, kind, chips in setup.posts) or ","
        )
    usual = Setup.standard(setup.stacks, (0, 1), limit=setup.limit)
    amounts = [*setup.stacks, *blinds, *(post.chips for post in setup.posts), *later]
    amounts += [setup.small_bet, setup.big_bet, setup.cap, setup.min_raise, setup.bonus]
    unusual = {
        "limit": (setup.limit, setup.limit != "no-limit"),
        "button": (setup.button, setup.button != usual.button),
        "bet-sizes": (show(setup.small_bet, setup.big_bet, between="/"), setup.small_bet or setup.big_bet),
        "max-bets": (setup.max_bets, setup.max_bets != usual.max_bets),
        "raise-on-top": (1, setup.raise_on_top),
        "whole-bets": (1, setup.whole_bets),
        "cap": (show(setup.cap), setup.cap),
        "min-raise": (show(setup.min_raise), setup.min_raise),
        "bonus": (show(setup.bonus), setup.bonus),
        "scale": (setup.scale, setup.scale != scale_for(Decimal(chips) / setup.scale for chips in amounts)),
    }
    return fields | {name: str(value) for name, (value, needed) in unusual.items() if needed}
