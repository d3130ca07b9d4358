"""A hand as Open Hand History. What the format has no field for goes in fields that start with `_`."""

import json
from collections.abc import Iterator
from decimal import Decimal

from tankfold.cards.card import NAMES
from tankfold.formats.clocks import in_utc
from tankfold.formats.ohh.reader import NO_CURRENCY
from tankfold.formats.outcome import Outcome, plain_number
from tankfold.formats.showdown import BOARD_CARDS, shared_cards
from tankfold.formats.sites import ANONYMOUS
from tankfold.formats.user_fields import units, write_progress, write_rules
from tankfold.game.action import STREETS
from tankfold.game.hand import Hand
from tankfold.game.table import Table
from tankfold.game.tournament import Tournament

_VERSION = "1.4.7"
_MOST_SEATS = 10
_PLAY_MONEY = "XPM"
_BET_TYPES = {"no-limit": "NL", "pot-limit": "PL", "fixed-limit": "FL"}
_POSTS = {
    "ante": "Post Ante",
    "table-ante": "Post Ante",
    "dead": "Post Dead",
    "small-blind": "Post SB",
    "big-blind": "Post BB",
    "live": "Post Extra Blind",
    "straddle": "Straddle",
}

_Object = dict[str, object]


def format_hand(hand: Hand) -> str:
    """One hand, with a line for each field, player, action and winner. A player's id is the engine's seat."""
    return _json({"ohh": _Writer(hand).fields()}) + "\n"


class _Writer:
    def __init__(self, hand: Hand) -> None:
        self.hand, self.setup, self.outcome = hand, hand.setup, Outcome(hand)
        chairs = [player.chair for player in hand.players]
        self.size = max(len(chairs), hand.table_size or min(max(chairs), _MOST_SEATS))
        # The format's seats go from 1 to the table's size, but iPoker spreads six over ten numbers.
        fit = min(chairs) >= 1 and max(chairs) <= min(self.size, _MOST_SEATS)
        self.chairs = chairs if fit else [1 + sorted(chairs).index(chair) for chair in chairs]

    def _units(self, chips: int) -> Decimal:
        return units(chips, self.setup)

    def fields(self) -> _Object:
        hand, setup, tournament = self.hand, self.setup, self.hand.tournament
        limit = setup.limit if setup.limit in _BET_TYPES else "no-limit"
        flags = {
            "Run_It_Twice": len(hand.boards) > 1,
            "Anonymous": hand.site in ANONYMOUS,
            "Observed": hand.hero is None,
            "Cap": setup.cap > 0,
        }
        by_chair = sorted(range(len(hand.players)), key=lambda seat: hand.players[seat].chair)
        return {
            "spec_version": _VERSION,
            "site_name": hand.site,
            "network_name": hand.site,
            "internal_version": _VERSION,
            "tournament": tournament and True,
            "tournament_info": tournament and _tournament(tournament),
            "game_number": hand.id,
            "start_date_utc": _start(hand),
            "table_name": hand.table,
            "game_type": "Holdem",
            "bet_limit": {"bet_type": _BET_TYPES[limit], "bet_cap": self._units(setup.cap)},
            "table_size": self.size,
            "currency": _currency(tournament or hand),
            "dealer_seat": self.chairs[setup.button],
            "small_blind_amount": self._units(setup.small_blind),
            "big_blind_amount": self._units(setup.big_blind),
            "ante_amount": self._units(max((p.chips for p in setup.posts if "ante" in p.kind), default=0)),
            "hero_player_id": hand.hero,
            "flags": [flag for flag, raised in flags.items() if raised],
            **write_rules(hand, self.outcome, limit),
            "_small_bet": self._units(setup.small_bet) if setup.small_bet else None,
            "_big_bet": self._units(setup.big_bet) if setup.big_bet else None,
            "_unknown_stacks": hand.unknown_stacks or None,
            "_table_size": None if self.size == hand.table_size else hand.table_size,
            "players": [self._player(seat) for seat in by_chair],
            "rounds": [_round(number, *part) for number, part in enumerate(self._rounds())],
            "pots": list(self._pots()),
        }

    def _player(self, seat: int) -> _Object:
        """The format leaves an uncalled bet unsaid, and without it some damage would still add up."""
        player = self.hand.players[seat]
        returned = 0 if self.outcome.forfeits else self.outcome.settlement.returned[seat]
        return {
            "id": seat,
            "seat": self.chairs[seat],
            "_seat": None if self.chairs[seat] == player.chair else player.chair,
            "name": player.name,
            "starting_stack": self._units(self.setup.stacks[seat]),
            "_returned": self._units(returned) if returned else None,
        }

    def _action(self, seat: int | None, words: str, chips: int = 0, *, all_in: bool = False) -> _Object:
        hole = (
            self.hand.players[seat].hole if seat is not None and words.startswith(("Dealt", "Shows")) else ()
        )
        return {
            "player_id": seat,
            "action": words,
            "amount": self._units(chips) if chips else None,
            "is_allin": all_in if chips else None,
            "cards": [NAMES[card] for card in hole] if hole else None,
        }

    def _opening(self) -> Iterator[_Object]:
        setup, left = self.setup, list(self.setup.stacks)
        antes = [post.kind for post in setup.paid_posts if "ante" in post.kind]
        # Only one ante for the table can be told from the players' own.
        plain = antes.count("table-ante") == 1 and antes.count("ante") in (0, len(left))
        for seat, kind, chips in setup.paid_posts:
            left[seat] -= chips
            words = _POSTS["dead" if kind == "table-ante" and not plain else kind]
            yield self._action(seat, words, chips, all_in=not left[seat])
        if setup.bonus:
            yield self._action(None, "Add to Pot", setup.bonus)
        yield from (self._action(seat, "Dealt Cards") for seat, p in enumerate(self.hand.players) if p.hole)

    def _rounds(self) -> Iterator[tuple[str, list[str], list[_Object]]]:
        hand, table = self.hand, Table(self.setup)
        actions: list[list[_Object]] = [list(self._opening()), [], [], []]
        for move in hand.moves:
            kind, to = move.action
            added = to and to - table.bets[move.seat]
            words = "Raise" if kind == "bet" and not move.street else kind.title()  # it has no preflop "Bet"
            dealt = min(move.street, BOARD_CARDS.index(len(hand.board)))  # a player can leave before a deal
            actions[dealt].append(self._action(move.seat, words, added, all_in=move.all_in))
            table.replay(move)
        yield "Preflop", [], actions[0]
        for run, board in enumerate(hand.boards):
            first = BOARD_CARDS.index(shared_cards(hand.boards)) + 1 if run else 1
            for street in range(first, len(board) - 1):
                cards = [NAMES[card] for card in board[BOARD_CARDS[street - 1] : BOARD_CARDS[street]]]
                yield STREETS[street].title(), cards, [] if run else actions[street]
        ending = [self._action(seat, "Shows Cards") for seat, p in enumerate(hand.players) if p.showed]
        ending += [self._action(seat, "Mucks Cards") for seat in self.outcome.mucked]
        if ending:
            yield "Showdown", [], ending

    def _pots(self) -> Iterator[_Object]:
        outcome = self.outcome
        awards, sold = outcome.awards(), {cash_out.seat: cash_out.chips for cash_out in self.hand.cash_outs}
        for number, rake in enumerate(outcome.rakes()):
            won = dict.fromkeys(sold, 0) if number == 0 else {}
            for award in awards:
                if award.pot == number:
                    won[award.seat] = won.get(award.seat, 0) + award.chips
            wins = [
                {
                    "player_id": seat,
                    "win_amount": self._units(chips),
                    "cashout_amount": self._units(sold[seat]) if number == 0 and seat in sold else None,
                }
                for seat, chips in won.items()
            ]
            amount = self._units(sum(won.values()) + rake)
            yield {"number": number, "amount": amount, "rake": self._units(rake), "player_wins": wins}


def _round(number: int, street: str, cards: list[str], actions: list[_Object]) -> _Object:
    numbered = [{"action_number": at, **action} for at, action in enumerate(actions)]
    return {"id": number, "street": street, "cards": cards, "actions": numbered}


def _currency(game: Hand | Tournament) -> str:
    """A tournament whose price is unknown may have been for money."""
    return game.currency or (NO_CURRENCY if isinstance(game, Tournament) and not game.buy_in else _PLAY_MONEY)


def _start(hand: Hand) -> str | None:
    """A time that cannot be put into UTC gets no Z."""
    if hand.time and (utc := in_utc(hand.site, hand.time)):
        return utc.isoformat().replace("+00:00", "Z")
    return hand.time.isoformat() if hand.time else None


def _tournament(tournament: Tournament) -> _Object:
    return {
        "tournament_number": tournament.id,
        "currency": _currency(tournament),
        "buyin_amount": tournament.buy_in,
        "fee_amount": tournament.fee,
        "bounty_fee_amount": tournament.bounty,
        **write_progress(tournament, "_"),
    }


def _json(value: object, indent: str = "\n") -> str:
    """Like `json.dumps`, but with exact decimals, without nulls, and with innermost objects on one line."""
    inner = indent + "  "
    match value:
        case Decimal():
            return f"{value:f}"
        case float():
            return plain_number(value)
        case list():
            brackets, items = "[]", [_json(item, inner) for item in value]
            flat = not any(isinstance(item, dict) for item in value)
        case dict():
            brackets = "{}"
            items = [f'"{key}": {_json(item, inner)}' for key, item in value.items() if item is not None]
            flat = not any("\n" in item for item in items)
        case _:
            return json.dumps(value, ensure_ascii=False)
    text = ", ".join(items) if flat else inner + f",{inner}".join(items) + indent
    return brackets[0] + text + brackets[1]
