"""What can be true of an action: the paper's three sets (sections 7.3 to 7.5), and a user's own."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tankfold.base.errors import InputError, quote
from tankfold.formats.text import read_text
from tankfold.game.action import STREETS
from tankfold.mining.engine import Connection, condition

MAX_ATTRIBUTES = 62  # each is a bit of one integer
MAX_FILE_BYTES = 2**20
_OWN_SUPPORT = 0.01


class Attribute(NamedTuple):
    words: str
    condition: str


class AttributeSet(NamedTuple):
    title: str
    attributes: tuple[Attribute, ...]  # numbered from 1
    support: int | float  # the rows, or the share of them, that make an itemset frequent by default

    @property
    def query(self) -> str:
        """Each row's attributes as the bits of `items`, which is NULL where one of them is not known."""
        bits = (f"(({a.condition})::BIGINT << {at})" for at, a in enumerate(self.attributes))
        return f"SELECT {' | '.join(bits)} AS items FROM actions"


def _card(which: str, column: str) -> list[Attribute]:
    ranks = (("A", "an ace"), ("K", "a king"), ("Q", "a queen"))
    high = [Attribute(f"the {which} card is {words}", f"{column} = '{rank}'") for rank, words in ranks]
    return [*high, Attribute(f"the {which} card is below a queen", f"{column} NOT IN ('A', 'K', 'Q')")]


_ACTIONS = (
    Attribute("the player folds", "action = 'fold'"),
    Attribute("the player checks or calls", "action IN ('check', 'call') AND NOT all_in"),
    Attribute("the player bets or raises", "action IN ('bet', 'raise') AND NOT all_in"),
    Attribute("the player goes all-in", "all_in"),
)


def paper_sets(*, exact_pot: bool = False) -> dict[str, AttributeSet]:
    """The paper knew only the pot at the start of the street. Its supports are scaled to the rows."""
    pot = "pot" if exact_pot else "potsize"
    covers = Attribute("the pot is at least the stack", f"{pot} >= stack")
    suited = Attribute("the cards are suited", "hand1suit = hand2suit")
    cards = (*_card("first", "hand1val"), *_card("second", "hand2val"), suited)
    stacks = (covers, Attribute("the pot is below the stack", f"{pot} < stack"), *_ACTIONS)
    broad = (
        *(
            Attribute(f"it is {'the ' * bool(at)}{street}", f"phase = '{street}'")
            for at, street in enumerate(STREETS)
        ),
        Attribute("the pot is at least half the stack", f"2 * {pot} >= stack"),
        covers,
        Attribute("more players are in than out", "activeplayers > inactiveplayers"),
        Attribute("someone is all-in", "allins > 0"),
        *_ACTIONS,
        Attribute("the player profits from the hand", "net > 0"),
    )
    return {
        "cards": AttributeSet("Cards in hand", cards, 0.09),
        "stacks": AttributeSet("Pot and stack sizes", stacks, 1),
        "broad": AttributeSet("Broader attributes", broad, 0.036),
    }


def paper_set(name: str, *, exact_pot: bool = False) -> AttributeSet:
    sets = paper_sets(exact_pot=exact_pot)
    if name.lower() not in sets:
        raise InputError(f"{quote(name)} is not a set of attributes; use {', '.join(sets)}")
    return sets[name.lower()]


def own_set(connection: Connection, file: Path | None, typed: Iterable[str]) -> AttributeSet:
    """From lines such as `the pot is large: pot > 20 * big_blind`."""
    lines = [*(_lines_of(file) if file else ()), *(("", text) for text in typed)]
    if not 1 <= len(lines) <= MAX_ATTRIBUTES:
        raise InputError(f"{file or 'the command'} has {len(lines):,} attributes; give 1 to {MAX_ATTRIBUTES}")
    attributes: dict[str, Attribute] = {}
    for place, text in lines:
        try:
            attribute = _parse(connection, text)
            if attributes.setdefault(attribute.words, attribute) is not attribute:
                raise InputError(f"two attributes are called {quote(attribute.words)}")
        except InputError as error:
            raise InputError(f"{place}{error}") from None
    return AttributeSet("Your attributes", tuple(attributes.values()), _OWN_SUPPORT)


def _parse(connection: Connection, text: str) -> Attribute:
    """A condition without words stands for itself. A colon in its quotes, or of a cast, parts nothing."""
    words, colon, rest = text.partition(":")
    in_quotes = words.count("'") % 2 and rest.count("'") % 2
    if not colon or rest.startswith(":") or in_quotes:
        words = rest = text
    return Attribute(" ".join((words.strip() or rest).split()), condition(connection, rest.strip()))


def _lines_of(file: Path) -> list[tuple[str, str]]:
    straight = str.maketrans("\u2018\u2019\xa0", "'' ")  # as a word processor leaves them
    lines = enumerate(read_text(file, MAX_FILE_BYTES).translate(straight).split("\n"), 1)
    return [(f"{file}, line {number}: ", text) for number, text in lines if text and text[0] != "#"]
