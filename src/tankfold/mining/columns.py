"""The action table's columns. Those of Henstra and van der Zwan (2007), section 6.3, keep their names."""

from typing import NamedTuple

from tankfold.cards.card import RANKS, SUITS
from tankfold.features.holding import MADE
from tankfold.game.action import STREETS
from tankfold.game.setup import LIMITS

VERSION = 1
ACTIONS = ("fold", "check", "call", "bet", "raise")


class Column(NamedTuple):
    name: str
    type: str
    meaning: str
    values: tuple[str, ...] = ()  # all that a text can be, where that is known
    formula: str = ""  # from the fields of `rows`, unless it is one of them


def _amount(name: str, meaning: str) -> Column:
    return Column(name, "DOUBLE", meaning, formula=f"{name} / scale")


def _cards(prefix: str, source: str, count: int, whose: str) -> list[Column]:
    parts = (("val", "rank", RANKS, 1), ("suit", "suit", SUITS, 0))
    return [
        Column(
            f"{prefix}{card}{suffix}",
            "VARCHAR",
            f"The {part} of {whose} card {card}",
            tuple(values),
            f"nullif(substr({source}, {2 * card - back}, 1), '')",
        )
        for card in range(1, count + 1)
        for suffix, part, values, back in parts
    ]


COLUMNS = (
    Column("id", "BIGINT", "The row's number, from 1"),
    Column("game", "BIGINT", "A hash of the hand's play, the same in all its rows"),
    Column("site", "VARCHAR", "The hand's source, like irc"),
    Column("hand_id", "VARCHAR", "The hand's number there"),
    Column("time", "TIMESTAMP", "When it was played"),
    Column("table_name", "VARCHAR", "Its table"),
    Column("tournament", "BOOLEAN", "It is a tournament hand"),
    Column("betting", "VARCHAR", "The limit", LIMITS),
    Column("currency", "VARCHAR", "The unit of its amounts; NULL for chips"),
    _amount("big_blind", "The big blind"),
    Column("players", "INTEGER", "Players dealt in"),
    Column("step", "INTEGER", "The action's number in the hand, from 1"),
    Column("player", "VARCHAR", "Who acts"),
    Column("position", "VARCHAR", "The seat, like UTG or BTN"),
    Column("hero", "BOOLEAN", "The log is this player's"),
    Column("phase", "VARCHAR", "The street", STREETS),
    _amount("potsize", "The pot at the start of the street; 0 before the flop"),
    Column("activeplayers", "INTEGER", "Players in the hand, with this one"),
    Column("inactiveplayers", "INTEGER", "Players who have folded or left"),
    Column("allins", "INTEGER", "Players who are all-in"),
    Column("raises", "INTEGER", "Bets and raises on this street, without blinds"),
    Column("calls", "INTEGER", "Calls on this street"),
    Column("earlier_raises", "INTEGER", "Bets and raises on earlier streets"),
    Column("behind", "INTEGER", "Opponents in the hand whose seat acts later on this street"),
    Column("facing_bet", "BOOLEAN", "The player cannot check"),
    Column("acted", "BOOLEAN", "The player has already acted on this street"),
    Column("previous", "VARCHAR", "The player's last action in this hand", ACTIONS),
    Column("initiative", "BOOLEAN", "The player made the last bet or raise of the street before"),
    _amount("pot", "The exact pot, with this street's bets"),
    _amount("to_call", "The price of a call"),
    _amount("invested", "What the player has put in, with blinds and antes"),
    _amount("stack", "What the player has left"),
    _amount("effective_stack", "As much of that as an opponent can match"),
    Column("board", "VARCHAR", "The board so far, like 6s2cJs"),
    *_cards("card", "board", 5, "the board's"),
    Column("wet", "BOOLEAN", "The board allows a straight or flush, or draws to both"),
    Column("hole", "VARCHAR", "The player's cards, if the log ever shows them"),
    *_cards("hand", "hole", 2, "the player's"),
    Column("made", "VARCHAR", "What they have made after the flop, like top pair", MADE),
    Column("flush_draw", "BOOLEAN", "They draw to a flush"),
    Column("straight_ranks", "INTEGER", "Ranks that would give them a straight"),
    Column("showed", "BOOLEAN", "Hindsight: the table saw the cards"),
    _amount("net", "Hindsight: the player's result in the hand"),
    _amount("amount", "The player's total for the street after a call, bet or raise"),
    Column("all_in", "BOOLEAN", "The action takes the player's last chip"),
    Column("action", "VARCHAR", "What the player does", ACTIONS),
)
