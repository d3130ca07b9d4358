"""One hand of the IRC Poker Database as a `Log`, with stand-ins for the bets whose size is lost."""

import re
from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import NamedTuple, Self, cast

from tankfold.cards.card import Cards
from tankfold.formats.irc.betting import Betting, Street
from tankfold.formats.irc.rows import read_deal
from tankfold.formats.log import Event, Log, LogError, Posted, Seat
from tankfold.formats.text import Block
from tankfold.game.action import ActionKind
from tankfold.game.setup import Limit
from tankfold.game.tournament import Tournament

_KINDS: dict[str, ActionKind] = {
    "f": "fold",
    "q": "fold",
    "k": "check",
    "c": "call",
    "b": "bet",
    "r": "raise",
}
_new_event = partial(tuple.__new__, Event)  # twice as quick as calling the class
_EPOCH = datetime(1970, 1, 1)
_GAME = re.compile(
    r"IRC #(\S{0,20}) (fixed-limit|pot-limit|no-limit) ([0-9]{1,13})/([1-9][0-9]{0,12})(\??)"
    r"(?: tournament ([0-9]{1,12}))?"
)


class Game(NamedTuple):
    """What the rest of its month says about a hand. It is the first line of the hand's block."""

    channel: str
    limit: Limit
    small_blind: int
    big_blind: int
    guessed: bool = False  # the blinds
    tournament: str = ""

    def __str__(self) -> str:
        blinds = f"{self.small_blind}/{self.big_blind}{'?' * self.guessed}"
        return (
            f"IRC #{self.channel} {self.limit} {blinds}{self.tournament and ' tournament '}{self.tournament}"
        )

    @classmethod
    @lru_cache(maxsize=64)
    def parse(cls, text: str) -> Self:
        if not (found := _GAME.fullmatch(text)):
            raise LogError("the line that names the hand's game is damaged")
        channel, limit, small, big, guessed, tournament = found.groups("")
        return cls(channel, cast(Limit, limit), int(small), int(big), bool(guessed), tournament)


def parse(block: Block) -> Log:
    first, *lines = [text for _, text in block.lines] or [""]
    game, deal = Game.parse(first), read_deal(lines)
    betting = Betting(deal)
    log = Log(
        id=deal.stamp,
        site="irc",
        limit=game.limit,
        min_raise=1,
        button=deal.rows[-1].name,  # even heads-up, where the small blind is first on every street
        collected={row.name: row.won for row in deal.rows},
        total_pot=deal.pots[-1] or None,
        uncalled_collected=True,
        forfeits=True,
        table=game.channel,
        time=_EPOCH + timedelta(seconds=int(deal.stamp)),
        tournament=Tournament(id=game.tournament) if game.tournament else None,
    )
    if deal.board:
        log.boards.append(Cards.parse(deal.board))
    for position, name, letters, bankroll, total, _, cards in deal.rows:
        # A few players are all-in with less than the bankroll that is listed for them.
        stack = total if total < bankroll and "A" in "".join(letters) else bankroll
        log.seats.append(tuple.__new__(Seat, (name, position, stack)))
        if cards:
            log.cards[name] = _hole(cards)
            log.showed.add(name)
    add_betting(log, betting, game, block.line)
    return log


def add_betting(log: Log, betting: Betting, game: Game, line: int) -> bool:
    """Add the blinds and the actions. Returns whether a bet is larger than the pot allows."""
    rows, fixed = betting.rows, game.limit == "fixed-limit"
    log.big_blind = big = betting.big_blind or (fixed and betting.fixed_bet()) or game.big_blind
    log.small_blind = betting.small_blind or (game.small_blind if big == game.big_blind else big // 2)
    bets, names = [0] * len(rows), [row.name for row in rows]
    for seat in betting.blinds:
        is_small = seat == betting.small_seat
        bets[seat] = min(log.small_blind if is_small else big, rows[seat].total)
        log.posts.append(Posted(rows[seat].name, "small-blind" if is_small else "big-blind", bets[seat]))
    pot, overbet, add = sum(bets), False, log.events.append
    for number, street in enumerate(betting.streets):
        level, least = (0, big * (2 if fixed and number > 1 else 1)) if number else (big, big)
        doubtful = game.guessed and not number
        for seat, letter, all_in, index, last in street.steps:
            name = names[seat]
            if letter in "fqk":
                add(
                    _new_event(
                        (line, number, name, _KINDS[letter], None, None, False, doubtful, letter == "q")
                    )
                )
                continue
            if letter != "c":
                by_pot = level + pot + level - bets[seat]
                if not (to := street.levels[index] or fixed * (level + least)):
                    to = _stand_in(street, index, level, least, by_pot if game.limit == "pot-limit" else 0)
                overbet = overbet or to > max(by_pot, level + least)
                level, least = to, least if fixed else max(least, to - level)
            added = (street.chips[seat] if last else level) - bets[seat]
            if added <= 0:
                raise LogError("the totals leave no chips for a call or a raise", rule="money")
            unknown = doubtful or not (last or fixed or not index or street.levels[index])
            add(_new_event((line, number, name, _KINDS[letter], added, None, all_in, unknown, False)))
            bets[seat] += added
            pot += added
        if street.chips and bets != street.chips:
            raise LogError("the totals do not fit the blinds", rule="money")
        bets = [0] * len(rows)
    return overbet


def _stand_in(street: Street, index: int, level: int, least: int, by_pot: int) -> int:
    """The largest size that leaves room for the later raises, which suits a pot limit best as well."""
    floor, ceiling, even = level + least, max(street.chips), by_pot or max(street.chips)
    may_be_short = {step.level for step in street.steps if step.all_in and step.letter != "c"}
    for seat, letter, all_in, later, last in street.steps:
        if later < index or letter in "fqk":
            continue
        if all_in and letter == "c":  # for less, so the bet was at least as large
            floor = max(floor, street.chips[seat]) if later == index else floor
            continue
        most = street.chips[seat] - (not last)
        ceiling = min(ceiling, most - (later - index))
        if not (by_pot and later in may_be_short):
            even = min(even, level + (most - level) // (later - index + 1))
    return min(max(even, floor), ceiling)


@lru_cache(maxsize=4096)
def _hole(text: str) -> Cards:
    cards = Cards.parse(text)
    if len(cards) > 2:
        raise LogError(f"not Texas hold'em: a player shows {len(cards)} cards")
    return cards
