"""One OHH hand, turned into a `Log`. Fields that start with an underscore are those our writer adds."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from math import gcd
from typing import Any, TypeVar

from tankfold.base.amounts import scale_for, to_chips
from tankfold.base.errors import InputError, quote
from tankfold.cards.card import Cards
from tankfold.formats import user_fields
from tankfold.formats.clocks import on_clock_of
from tankfold.formats.draft import Draft
from tankfold.formats.fields import Fields
from tankfold.formats.log import Log, LogError
from tankfold.formats.replay import replay
from tankfold.formats.showdown import BOARD_CARDS
from tankfold.formats.sites import site_named
from tankfold.formats.text import Block, Line
from tankfold.game.action import STREETS, ActionKind
from tankfold.game.setup import Limit, PostKind
from tankfold.game.tournament import Tournament

SITE = "ohh"
NO_CURRENCY = "XXX"  # ISO 4217's code for none, which stands for money of an unknown kind

_T = TypeVar("_T")
_OLD_NAMES = {"round": "id", "players_wins": "player_wins", "cashout": "cashout_amount"}  # in the change log
_LIMITS: dict[str, Limit] = {"NL": "no-limit", "PL": "pot-limit", "FL": "fixed-limit"}
_POSTS: dict[str, PostKind] = {
    "post ante": "ante",
    "post sb": "small-blind",
    "post bb": "big-blind",
    "straddle": "straddle",
    "post dead": "dead",
    "post extra blind": "live",
}
_MOVES: dict[str, ActionKind] = {kind: kind for kind in ("fold", "check", "call", "bet", "raise")}
_CARDS = ("dealt cards", "shows cards", "mucks cards")
_OUTSIDE_THE_POT = ("added chips", "sits down", "stands up", "player adjustment")
_CURRENCY = re.compile(r"(?!XPM|XSC|PPC|PMC)[A-Z]{2,3}")  # play money and site coins
_HIDDEN = re.compile(r"[?xX*]{1,2}")
_NUMBER = re.compile(r"[0-9]{1,20}(?:\.[0-9]{1,20})?")
_AMOUNTS = {"starting_stack", "amount", "rake", "jackpot", "win_amount", "cashout_amount", "bet_cap"}
_AMOUNTS |= {"small_blind_amount", "big_blind_amount", "_small_bet", "_big_bet", "_min_raise", "_returned"}
_WHOLE = {"id", "player_id", "hero_player_id", "table_size", "seat", "dealer_seat", "action_number"}
_NUMERIC = _AMOUNTS | _WHOLE | {"buyin_amount", "fee_amount", "bounty_fee_amount"}


def parse(block: Block) -> Log:
    parser = _Parser(block)
    # The format wants the chips that a raise adds, but some writers give its total. Then only that holds.
    if parser.raises_twice and not _holds(parser.log):
        events = [e._replace(added=None, to=e.added) if e.kind == "raise" else e for e in parser.log.events]
        if _holds(other := replace(parser.log, events=events)):
            return other
    return parser.log


def _holds(log: Log) -> bool:
    with suppress(InputError):
        return bool(replay(log))
    return False


def _load(lines: list[Line]) -> tuple[dict[str, Any], int]:
    """The object without its nulls, and the scale that its amounts need."""
    amounts: set[Decimal] = set()

    def tidy(values: dict[str, Any]) -> dict[str, Any]:
        values = {_OLD_NAMES.get(key, key): value for key, value in values.items() if value is not None}
        for key in values.keys() & _NUMERIC:  # the format's own examples give some as text
            if isinstance(text := values[key], str) and _NUMBER.fullmatch(text):
                values[key] = Decimal(text) if "." in text else int(text)
            if isinstance(values[key], Decimal):
                number = Fields(values, []).amount(key)
                if key in _AMOUNTS:
                    amounts.add(number)
                elif key in _WHOLE and number % 1 == 0:
                    values[key] = int(number)
        return values

    try:
        values = json.loads("\n".join(text for _, text in lines), parse_float=Decimal, object_hook=tidy)
    except json.JSONDecodeError as error:
        number, text = lines[error.lineno - 1] if lines else (0, "")
        near = quote(text[max(0, error.colno - 20) : error.colno + 20])
        raise LogError(f"the hand is cut off or is not valid JSON: {error.msg} near {near}", number) from None
    except InputError:
        raise
    except (ValueError, ArithmeticError, RecursionError):
        raise LogError("not valid JSON: a number is too large, or the nesting too deep") from None
    return values if isinstance(values, dict) else {}, scale_for(amounts)


def _objects(fields: Fields, key: str) -> list[Fields]:
    return [Fields(values, []) for values in fields.each(key, dict)]


def _in_order(listed: list[tuple[Fields, _T]], key: str) -> list[tuple[Fields, _T]]:
    """By their numbers, which the format says give the order; as listed, if any lacks one of its own."""
    numbers = {fields.values[key] for fields, _ in listed if type(fields.values.get(key)) is int}
    return sorted(listed, key=lambda pair: pair[0].values[key]) if len(numbers) == len(listed) else listed


def _cards(fields: Fields) -> str:
    cards = fields.values.get("cards", "")
    names = cards.split() if isinstance(cards, str) else fields.each("cards", str)
    return " ".join(name for name in names if not _HIDDEN.fullmatch(name))


def _currency(fields: Fields) -> str:
    code = fields.get("currency", "").strip().upper()
    return code if _CURRENCY.fullmatch(code) else ""


class _Parser(Draft):
    def __init__(self, block: Block) -> None:
        values, scale = _load(block.lines)
        hand = Fields(values, block.lines)
        hand.require("game_type")
        if re.sub(r"[^a-z]", "", hand.get("game_type", "").lower()) not in ("holdem", "texasholdem"):
            raise LogError(f"not Texas hold'em: {quote(hand.get('game_type', ''))}")
        if isinstance(flags := hand.values.get("flags"), list) and "Bomb_Pot" in flags:
            raise LogError("a bomb pot, which has no betting before the flop, is not read")
        hand.require("players", "rounds", "pots")
        site = site_named(hand.get("site_name", ""), SITE)
        super().__init__(Log(id=hand.label("game_number"), site=site, scale=scale), block.line)
        self.names: dict[str, str] = {}  # by id
        self.raises_twice = False  # somebody raises with chips already in on that street
        self._read_context(hand)
        self._read_stakes(hand)
        self._read_players(hand)
        self._read_rounds(
            hand, (number for number, text in block.lines for _ in range(text.count('"action"')))
        )
        self._read_pots(hand)
        self._conclude(hand)

    def _amount(self, fields: Fields, key: str) -> int:
        return to_chips(fields.amount(key), self.log.scale)

    def _player(self, fields: Fields) -> str:
        if (key := fields.label("player_id")) not in self.names:
            raise LogError(f"player {quote(key)} plays but has no seat", rule="seating")
        return self.names[key]

    def _read_context(self, hand: Fields) -> None:
        log = self.log
        log.table = hand.label("table_name")
        log.table_size = hand.get("_table_size", hand.get("table_size", 0))
        with suppress(ValueError):
            log.time = on_clock_of(log.site, datetime.fromisoformat(str(hand.values.get("start_date_utc"))))
        info = Fields(hand.get("tournament_info", {}), hand.lines)
        if hand.get("tournament", bool(info.label("tournament_number"))):
            currency = _currency(info if "currency" in info.values else hand)
            entry = Tournament(
                id=info.label("tournament_number"),
                buy_in=info.money("buyin_amount"),
                bounty=info.money("bounty_fee_amount") or 0.0,
                fee=info.money("fee_amount") or 0.0,
                currency="" if currency == NO_CURRENCY and not info.amount("buyin_amount") else currency,
            )
            log.tournament = user_fields.with_progress(entry, info, "_")
        else:
            log.currency = _currency(hand)
            log.scale = max(log.scale, 100 if log.currency else 1)

    def _read_stakes(self, hand: Fields) -> None:
        log, limit = self.log, Fields(hand.get("bet_limit", {}), hand.lines)
        limit.require("bet_type")
        if (name := limit.get("bet_type", "").upper()) not in _LIMITS:
            raise limit.fault("bet_type", f"{quote(name)} is not one of {', '.join(_LIMITS)}")
        log.limit, log.cap = _LIMITS[name], self._amount(limit, "bet_cap")
        keys = ("small_blind_amount", "big_blind_amount", "_small_bet", "_big_bet")
        log.small_blind, log.big_blind, log.small_bet, log.big_bet = (self._amount(hand, key) for key in keys)

    def _read_players(self, hand: Fields) -> None:
        button = self.button = hand.get("dealer_seat", 0) if "dealer_seat" in hand.values else None
        for player in _objects(hand, "players"):
            player.require("id", "seat", "starting_stack")
            key = player.label("id")
            if key in self.names:
                raise LogError(f"two players have the id {quote(key)}", rule="seating")
            name = self.names[key] = player.label("name") or f"p{key}"
            chair = player.get("_seat", player.get("seat", 0))
            self.add_seat(name, chair, self._amount(player, "starting_stack"))
            if player.get("seat", 0) == self.button:
                button = chair
            if returned := self._amount(player, "_returned"):
                self.give_back(name, returned)
            if cards := _cards(player):
                self.see(name, cards, showed=False)
        self.log.hero = self.names.get(hand.label("hero_player_id"))
        self.button = button

    def seated(self, name: str) -> str:
        return name  # found by its id, so spaces around it are its own

    def _read_rounds(self, hand: Fields, lines: Iterator[int]) -> None:
        with self.locating():
            rounds = [
                (part, [(action, next(lines, self.number)) for action in _objects(part, "actions")])
                for part in _objects(hand, "rounds")
            ]
            for part, actions in _in_order(rounds, "id"):
                street = re.sub("[- ]", "", part.get("street", "").lower())
                if street in STREETS:
                    self.street = STREETS.index(street)
                    self._deal(_cards(part))
                elif street != "showdown":
                    raise LogError(f"{quote(street)} is not a street of Texas hold'em")
                for action, self.number in _in_order(actions, "action_number"):
                    self._read_action(action)

    def _deal(self, cards: str) -> None:
        """A street that comes again starts another run, which shares the cards before it."""
        boards, size = self.log.boards, BOARD_CARDS[self.street]
        if not cards or not size:
            return
        board = boards[-1] if boards else ()
        again = len(board) >= size
        before = board[: BOARD_CARDS[self.street - 1]]
        if len(cards.replace("10", "T").replace(" ", "")) < 2 * size:  # some writers repeat the whole board
            cards = f"{Cards(before)} {cards}"
        self.see_board(cards, size, run=max(0, len(boards) - 1) + again)

    def _read_action(self, action: Fields) -> None:
        log, words = self.log, action.get("action", "").strip().lower()
        if words in _MOVES:
            name, kind = self._player(action), _MOVES[words]
            added = None if kind in ("fold", "check") else self._amount(action, "amount")
            if kind == "raise" and not self.raises_twice:
                earlier = [event.name for event in log.events if event.street == self.street and event.added]
                self.raises_twice = name in earlier or any(post.name == name for post in log.posts)
            # Converters call a bet all-in that only covers the other stacks, so only a call's is a claim.
            self.add_event(name, kind, added, all_in=kind == "call" and action.get("is_allin", False))
        elif words in _POSTS:
            action.require("amount")
            self.add_post(self._player(action), _POSTS[words], self._amount(action, "amount"))
        elif words in _CARDS:
            name = self._player(action)
            self.see(name, _cards(action), showed=words == "shows cards")
            if words == "mucks cards":
                log.mucked.append(name)
        elif words in ("add to pot", "added to pot"):
            if "player_id" in action.values:
                self.add_post(self._player(action), "dead", self._amount(action, "amount"))
            else:
                log.bonus += self._amount(action, "amount")
        elif words not in _OUTSIDE_THE_POT:
            raise LogError(f"{quote(action.get('action', ''))} is not an action of the format")

    def _read_pots(self, hand: Fields) -> None:
        log, pots = self.log, _objects(hand, "pots")
        for win in (win for pot in pots for win in _objects(pot, "player_wins")):
            name = self._player(win)
            self.collect(name, self._amount(win, "win_amount"))
            if sold := self._amount(win, "cashout_amount"):
                log.cash_outs[name] = log.cash_outs.get(name, 0) + sold
        if not pots:
            raise hand.fault("pots", "is empty: the hand is cut off or was cancelled")
        log.collected = self.collected
        log.rake = sum(self._amount(pot, key) for pot in pots for key in ("rake", "jackpot"))
        if all("amount" in pot.values for pot in pots):
            log.total_pot = sum(self._amount(pot, "amount") for pot in pots)
            if not any("rake" in pot.values for pot in pots):
                log.rake = None

    def _conclude(self, hand: Fields) -> None:
        log = self.log
        # The format has one word for giving up a pot and for taking it without showing.
        log.mucked = [name for name in log.mucked if name not in log.showed and not self.collected.get(name)]
        self.deal_in(name for name, cards in log.cards.items() if cards)
        log.odd_chip = gcd(*(post.chips for post in log.posts), *(event.added or 0 for event in log.events))
        user_fields.read_rules(hand, log)
        log.unknown_stacks = hand.get("_unknown_stacks", False)
