"""One PHH hand, turned into a `Log`. Fields that start with an underscore are those our writer adds."""

import re
import tomllib
from datetime import UTC, datetime, time, tzinfo
from decimal import Decimal
from itertools import pairwise
from math import ceil, gcd

from tankfold.base.amounts import parse_amount, scale_for, to_chips
from tankfold.base.errors import InputError, quote
from tankfold.cards.card import Cards
from tankfold.formats import user_fields
from tankfold.formats.clocks import on_clock_of, zone_named
from tankfold.formats.fields import Fields
from tankfold.formats.log import Event, Log, LogError, Posted, Seat, located
from tankfold.formats.showdown import BOARD_CARDS
from tankfold.formats.sites import site_named
from tankfold.formats.text import Block, Line
from tankfold.game.setup import POST_KINDS, Limit, PostKind
from tankfold.game.state import MAX_SEATS
from tankfold.game.tournament import Tournament

SITE = "phh"

_VARIANTS: dict[str, Limit] = {"NT": "no-limit", "FT": "fixed-limit", "PT": "pot-limit"}
_SYMBOLS = {"$": "USD", "€": "EUR", "£": "GBP"}
_LISTS = ("antes", "blinds_or_straddles", "starting_stacks", "finishing_stacks", "winnings", "_cash_outs")
_SINGLES = ("min_bet", "small_bet", "big_bet", "_small_blind", "_cap", "_rake", "_bonus", "_min_raise")
_UNKNOWN = Decimal("inf")
_RAISE = re.compile(r"\s*p\d+\s+cbr\s+([^\s#]+)")
_UNKNOWN_CARD = re.compile(r"\?[?cdhs]|[2-9TJQKA]\?")


def parse(block: Block) -> Log:
    fields = _load(block.lines)
    fields.require("variant")
    variant = fields.get("variant", "").strip().upper()
    if variant not in _VARIANTS:
        raise fields.fault("variant", f"{quote(variant)} is not Texas hold'em")
    fields.require("antes", "blinds_or_straddles", "starting_stacks", "actions")
    fields.require(*(("small_bet", "big_bet") if variant == "FT" else ("min_bet",)))
    site = site_named(fields.label("venue"), SITE)
    log = Log(id=fields.label("hand") or block.id, site=site, limit=_VARIANTS[variant])
    log.unknown_stacks = _stand_in_for_stacks(fields)
    log.currency = fields.get("currency", "") or _SYMBOLS.get(fields.get("currency_symbol", ""), "")
    log.scale = max(_scale(fields), 100 if log.currency else 1)
    names = _read_seats(fields, log)
    _read_stakes(fields, log)
    _read_posts(fields, log, names)
    if "_posts" in fields.values:
        _read_irregular_posts(fields, log, names)
    _read_actions(fields, log, names)
    user_fields.read_rules(fields, log)
    _read_results(fields, log, names)
    _read_context(fields, log, names)
    return log


def _load(lines: list[Line]) -> Fields:
    try:
        return Fields(tomllib.loads("\n".join(text for _, text in lines), parse_float=Decimal), lines)
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        if found := re.match(r"line (\d+)", place):
            number, text = lines[min(int(found[1]), len(lines)) - 1]
            raise LogError(f"not valid TOML: {cause} in {quote(text)}", number) from None
        raise LogError(f"the hand is cut off or is not valid TOML: {cause[:100]}") from None


def _raises(fields: Fields) -> list[Decimal]:
    raises = filter(None, map(_RAISE.match, fields.each("actions", str)))
    return [parse_amount(found[1], quote(found[0])) for found in raises]


def _stand_in_for_stacks(fields: Fields) -> bool:
    """Replace each stack of `inf`, which is the format's word for unknown. False if there is none."""
    stacks = fields.each("starting_stacks", object)
    stand_ins = fields.amounts("_unknown_stacks", len(stacks))
    if _UNKNOWN not in stacks:
        return bool(stand_ins)
    forced = [*fields.amounts("antes"), *fields.amounts("blinds_or_straddles", signed=True)]
    deep = 2 * ceil(sum([*map(abs, forced), *_raises(fields)], Decimal(1)))  # more than anyone puts in
    pairs = zip(stacks, stand_ins or [Decimal(deep)] * len(stacks), strict=True)
    fields.values["starting_stacks"] = [stand_in if stack == _UNKNOWN else stack for stack, stand_in in pairs]
    fields.values.pop("finishing_stacks", None)  # without a start they tell no result
    return True


def _scale(fields: Fields) -> int:
    """The results count too: only they show that a table could split a chip."""
    amounts = [amount for key in _LISTS for amount in fields.amounts(key, signed=True)]
    amounts += map(fields.amount, _SINGLES)
    return scale_for({*amounts, *_raises(fields)})


def _chips(log: Log, amounts: list[Decimal]) -> list[int]:
    return [to_chips(amount, log.scale) for amount in amounts]


def _read_seats(fields: Fields, log: Log) -> list[str]:
    """Players are listed from the button's left."""
    stacks = _chips(log, fields.amounts("starting_stacks"))
    count = len(stacks)
    if not 2 <= count <= MAX_SEATS:
        raise fields.fault("starting_stacks", f"has {count} entries; a hand has 2 to {MAX_SEATS} players")
    names: list[str] = []
    for number, given in enumerate(fields.each("players", str, count) or [""] * count, 1):
        name = given or f"p{number}"
        while name in names:
            name += f" (p{number})"
        names.append(name)
    chairs = fields.each("seats", int, count)
    # The order of the players decides the hand. Seats that do not go once round the table say nothing.
    if sum(left >= right for left, right in pairwise(chairs + chairs[:1])) != 1:
        chairs = list(range(1, count + 1))
    log.seats, log.button = list(map(Seat, names, chairs, stacks)), names[-1]
    return names


def _read_stakes(fields: Fields, log: Log) -> None:
    keys = ("small_bet", "big_bet") if log.limit == "fixed-limit" else ("min_bet", "min_bet")
    log.small_bet, log.big_bet, log.cap = _chips(log, [fields.amount(key) for key in (*keys, "_cap")])
    log.bonus = to_chips(fields.amount("_bonus"), log.scale)


def _forced(fields: Fields, log: Log, key: str) -> list[int]:
    """Antes or blinds by player. Heads-up, the format lists them in reverse."""
    count, chips = len(log.seats), _chips(log, fields.amounts(key, signed=key != "antes"))
    if any(chips[count:]):
        raise fields.fault(key, f"has {len(chips)} entries for {count} players")
    chips = (chips + [0] * count)[:count]
    return chips[::-1] if count == 2 else chips


def _read_posts(fields: Fields, log: Log, names: list[str]) -> None:
    blinds = _forced(fields, log, "blinds_or_straddles")
    order = [seat for seat, chips in enumerate(blinds) if chips > 0]
    if len(names) == 2:
        order.sort(key=lambda seat: (blinds[seat], -seat))
    kinds: dict[int, PostKind] = {}
    if len(order) > 1 and order[0] + order[1] == 1:  # the first two seats, in either order
        log.small_blind = blinds[order[0]]
        kinds[order.pop(0)] = "small-blind"
    if order:
        log.big_blind = level = blinds[order[0]]
        kinds[order[0]] = "big-blind"
        for seat in order[1:]:
            kinds[seat], level = "straddle" if blinds[seat] >= level else "live", max(level, blinds[seat])
    # By pokerkit's convention, a negative entry is a newcomer's post.
    kinds |= {seat: "live" for seat, chips in enumerate(blinds) if chips < 0}
    log.small_blind = log.small_blind or to_chips(fields.amount("_small_blind"), log.scale)
    log.posts = _antes(fields, log, kinds)
    log.posts += [Posted(names[seat], kind, abs(blinds[seat])) for seat, kind in kinds.items()]


def _read_irregular_posts(fields: Fields, log: Log, names: list[str]) -> None:
    log.posts = []
    for post in (Fields(values, []) for values in fields.each("_posts", dict)):
        name, kind = post.get("player", ""), post.get("kind", "")
        if name not in names or kind not in POST_KINDS:
            raise fields.fault("_posts", f"holds a post of {quote(name)} that cannot be read")
        log.posts.append(Posted(name, kind, to_chips(post.amount("amount"), log.scale)))
    sizes = {post.kind: post.chips for post in log.posts}
    log.small_blind = sizes.get("small-blind", to_chips(fields.amount("_small_blind"), log.scale))
    log.big_blind = sizes.get("big-blind", log.big_blind)


def _antes(fields: Fields, log: Log, blinds: dict[int, PostKind]) -> list[Posted]:
    antes = _forced(fields, log, "antes")
    if not any(antes):
        return []
    owed = list(zip(log.seats, antes, strict=True))
    if fields.get("ante_trimming_status", False):
        if sorted(antes)[-2] == max(antes) or all(a == max(antes) or a >= seat.stack for seat, a in owed):
            return [Posted(seat.name, "ante", ante) for seat, ante in owed if ante]
        if not fields.values.keys() & {"finishing_stacks", "winnings"}:
            raise fields.fault("ante_trimming_status", "must be false where one player antes for the table")
    # Untrimmed antes are dead money. What everyone pays in full comes to the same as a plain ante.
    common = min(antes) if all(seat.stack >= ante for seat, ante in owed) else 0
    posts = [Posted(seat.name, "ante", common) for seat in log.seats if common]
    for at, (seat, ante) in enumerate(owed):
        if ante > common:
            posts.append(
                Posted(seat.name, "dead" if blinds.get(at) == "live" else "table-ante", ante - common)
            )
    return posts


def _read_actions(fields: Fields, log: Log, names: list[str]) -> None:
    players = {f"p{number}": name for number, name in enumerate(names, 1)}
    start = fields.line_of("actions")
    lines = [line for line in reversed(fields.lines) if line[0] >= start]
    offset = 0
    for action in fields.each("actions", str):
        # TOML gives no positions, so the action is sought in the text, onwards from the one before.
        while (at := lines[-1][1].find(action, offset)) < 0 and len(lines) > 1:
            offset = 0
            lines.pop()
        line, offset = (lines[-1][0], at + len(action)) if at >= 0 else (start, len(lines[-1][1]))
        try:
            _read_action(log, players, action.partition("#")[0].split(), line)
        except InputError as error:
            raise located(error, line, f"action {quote(action)}: ") from None
    log.boards += map(Cards.parse, fields.each("_other_boards", str))


def _read_action(log: Log, players: dict[str, str], words: list[str], line: int) -> None:
    board = log.boards[0] if log.boards else Cards()
    street = max(0, len(board) - 2)
    match words:
        case []:
            pass
        case ["d", "db", cards]:
            if "?" in cards:
                raise LogError("the board is unknown")
            log.boards[:] = [Cards.parse(board + Cards.parse(cards))]
            if len(log.boards[0]) > BOARD_CARDS[-1]:
                raise LogError("the board has more than five cards")
        case ["d", "dh", player, cards] if player in players:
            log.see_cards(players[player], _known(cards))
        case [player, "f" | "cc" as code] if player in players:
            log.events.append(Event(line, street, players[player], "fold" if code == "f" else "call"))
        case [player, "cbr", amount] if player in players:
            to = to_chips(parse_amount(amount, "the amount"), log.scale)
            log.events.append(Event(line, street, players[player], "raise", to=to))
        case [player, "sm"] if player in players:
            log.mucked.append(players[player])
        case [player, "sm", cards] if player in players:
            log.see_cards(players[player], () if cards == "-" else _known(cards))
            log.showed.add(players[player])
        case _:
            raise LogError(f"not an action of the dealer or of p1 to p{len(players)} in Texas hold'em")


def _known(text: str) -> Cards:
    if len(text.replace("10", "T")) > 4:
        raise LogError("a hand has two cards")
    return Cards.parse(_UNKNOWN_CARD.sub("", text))


def _read_results(fields: Fields, log: Log, names: list[str]) -> None:
    final, won, sold = (fields.amounts(key, len(names)) for key in _LISTS[-3:])
    if final:
        log.final_stacks = dict(zip(names, _chips(log, final), strict=True))
    if any(won) or sold:  # converters write zeros where they do not know
        log.collected = dict(zip(names, _chips(log, won), strict=False))
    log.cash_outs = {name: chips for name, chips in zip(names, _chips(log, sold), strict=False) if chips}
    log.rounded = any(amount * log.scale % 1 for amount in final or won)
    if "_rake" in fields.values:
        log.rake = to_chips(fields.amount("_rake"), log.scale)
    elif log.currency or log.scale > 1 or fields.values.keys() & {"venue", "winnings"}:
        log.rake = None  # the format has no field for it, and a game for money may have one
    amounts = [seat.stack for seat in log.seats] + [post.chips for post in log.posts]
    log.odd_chip = gcd(*amounts, *(event.to or 0 for event in log.events))


def _read_context(fields: Fields, log: Log, names: list[str]) -> None:
    log.table, log.table_size = fields.label("table"), fields.get("seat_count", 0)
    log.hero = fields.get("_hero", "") if "_hero" in fields.values else None
    log.showed.update(name for name in fields.each("_showed", str) if name in names)
    clock = fields.values.get("time")
    try:
        day = datetime(fields.get("year", 0), fields.get("month", 0), fields.get("day", 0))
        start = datetime.combine(day, clock, _zone(fields)) if isinstance(clock, time) else day
        log.time = on_clock_of(log.site, start)
    except (ValueError, OverflowError):
        log.time = None
    if "_tournament" in fields.values:
        log.tournament = _tournament(Fields(fields.get("_tournament", {}), fields.lines))


def _zone(fields: Fields) -> tzinfo | None:
    """None where only a place or an abbreviation tells it: CST, for one, is several zones."""
    given = fields.values
    if "time_zone" in given:
        return zone_named(str(given["time_zone"]))
    if "time_zone_abbreviation" in given:
        return UTC if given["time_zone_abbreviation"] in ("UTC", "GMT") else None
    return None if given.keys() >= {"city", "region", "country"} else UTC


def _tournament(fields: Fields) -> Tournament:
    entry = Tournament(
        id=fields.label("id"),
        buy_in=fields.money("buy_in"),
        bounty=float(fields.amount("bounty")),
        fee=float(fields.amount("fee")),
        currency=fields.get("currency", ""),
    )
    return user_fields.with_progress(entry, fields)
