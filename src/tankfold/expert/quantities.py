"""The quantities that rules can test, and the facts that need no rule. `rules facts` prints them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import floor, inf
from statistics import fmean

from tankfold.cards.card import RANKS
from tankfold.expert.situation import BIG_BLIND, RATINGS, Situation
from tankfold.features.holding import MADE
from tankfold.game.action import STREETS
from tankfold.game.state import MAX_SEATS

Measure = Callable[[Situation], float | None]


def key(name: str) -> str:
    """Names are the same whatever their capitals, spaces and underscores."""
    return "".join(name.casefold().replace("_", "").split())


@dataclass(frozen=True, slots=True, eq=False)
class Quantity:
    names: tuple[str, ...]  # ours first, then the paper's
    meaning: str
    measure: Measure  # None where it has no value, which fails every comparison
    low: float = 0
    high: float = inf
    whole: bool = False
    words: Mapping[str, int] = field(default_factory=dict)  # names for values; the first for each is shown
    after_flop: bool = False

    def show(self, value: float) -> str:
        word = next((word for word, number in self.words.items() if number == value), None)
        return word or ("none" if value != value else f"{value:.2f}".rstrip("0").rstrip("."))


def _amount(names: str, meaning: str, measure: Measure, high: float = inf) -> Quantity:
    return Quantity(tuple(names.split("|")), meaning, measure, high=high)


def _count(names: str, meaning: str, measure: Measure, low: int = 0, high: float = MAX_SEATS) -> Quantity:
    return Quantity(tuple(names.split("|")), meaning, measure, low, high, whole=True)


def _choice(names: str, meaning: str, measure: Measure, words: Mapping[str, int]) -> Quantity:
    low = BIG_BLIND - MAX_SEATS if words is _POSITIONS else min(words.values())
    high = MAX_SEATS if words is _EARLY else max(words.values())
    return Quantity(tuple(names.split("|")), meaning, measure, low, high, True, words)


def _postflop(quantity: Quantity) -> Quantity:
    def measure(now: Situation) -> float | None:
        return quantity.measure(now) if now.spot.street else None

    q = quantity
    return Quantity(q.names, q.meaning, measure, q.low, q.high, q.whole, q.words, after_flop=True)


def _of_raiser(measure: Callable[[Situation, int], float | None]) -> Measure:
    return lambda now: measure(now, now.raisers[0]) if now.raisers else None


def _of_stacks_behind(measure: Callable[[list[float]], float]) -> Measure:
    return lambda now: measure(now.stacks_behind) if now.behind else None


def _numbered(names: tuple[str, ...]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


def _rounded(value: float) -> int:
    return floor(value + 0.5)


_POSITIONS = {"LJ": 1, "HJ": 2, "CO": 3, "BTN": 4, "SB": 5, "BB": 6, "MP": 2, "BU": 4, "button": 4}
_POSITIONS |= {"lojack": 1, "hijack": 2, "cutoff": 3, "small blind": 5, "big blind": 6}
_EARLY = {f"UTG+{seat}" if seat else "UTG": seat for seat in range(5)}  # enough for ten seats
_RANKS = {rank: number + 2 for number, rank in enumerate(RANKS)}
_YES_NO = {"no": 0, "yes": 1, "false": 0, "true": 1}
_RATINGS = _numbered(RATINGS) | {"random player": 0, "regular player": 1}

# fmt: off
QUANTITIES = (
    _choice("street", "the betting round", lambda now: now.spot.street, _numbered(STREETS)),
    _count("players|number of players", "dealt in", lambda now: len(now.starts), 2),
    _count("opponents", "still in the hand", lambda now: len(now.opponents), 1),
    _count("players behind", "opponents with chips who have yet to act on this street",
           lambda now: len(now.behind)),
    _choice("position|player position", "6 is the big blind, and each seat before it is one less",
            lambda now: now.position(now.seat), _POSITIONS),
    _choice("early position", "UTG is the first of six or more seats",
            lambda now: now.early_position(now.seat), _EARLY),
    _choice("in position", "last to act after the flop", lambda now: now.in_position, _YES_NO),
    _count("raisers|number of raisers", "opponents still in who raised or called a raise before the flop",
           lambda now: len(now.raisers)),
    _count("limpers|number of limpers", "opponents still in who only called the blind",
           lambda now: len(now.limpers)),
    _count("players in", "raisers and limpers together", lambda now: len(now.entries)),
    _count("all-ins", "opponents with no chips left",
           lambda now: sum(not now.stacks[seat] for seat in now.opponents)),
    _choice("first decision", "you have not yet acted in this hand",
            lambda now: all(move.seat != now.seat for move in now.spot.moves), _YES_NO),
    _choice("no limit", "the game", lambda now: now.spot.setup.limit == "no-limit", _YES_NO),
    _count("raises|bets", "bets and raises on this street, without the blinds",
           lambda now: len(now.aggressors), high=inf),
    _choice("facing all-in", "a call takes your last chip, or matches an opponent's",
            lambda now: now.faces_all_in, _YES_NO),
    _choice("first raise position|raiser position", "as position",
            _of_raiser(Situation.position), _POSITIONS),
    _choice("early first raise position", "as early position", _of_raiser(Situation.early_position), _EARLY),
    _count("raiser players behind", "seats after the first raiser",
           _of_raiser(lambda now, seat: len(now.starts) - 1 - seat)),
    _amount("stack|player stack", "yours, at the start of the hand", lambda now: now.starts[now.seat]),
    _amount("effective stack", "the smaller of yours and the largest opponent's", lambda now: now.effective),
    _count("playerStackInBb|stackInBb", "stack, rounded",
           lambda now: _rounded(now.starts[now.seat]), high=inf),
    _count("effectiveStackInBb", "effective stack, rounded", lambda now: _rounded(now.effective), high=inf),
    _amount("m", "effective stack over the blinds and antes", lambda now: now.effective / now.first_pot),
    _amount("raiser stack", "the first raiser's", _of_raiser(lambda now, seat: now.starts[seat])),
    _amount("raiser effective stack", "the first raiser's, against the largest stack after that seat",
            _of_raiser(lambda now, seat: min(now.starts[seat], max(now.starts[seat + 1:] or now.starts)))),
    _amount("big blind stack", "that of the player in the big blind", lambda now: now.starts[-1]),
    _amount("average stack behind", "of the players behind, each up to yours", _of_stacks_behind(fmean)),
    _amount("shortest stack behind", "likewise", _of_stacks_behind(min)),
    _amount("largest stack behind", "likewise", _of_stacks_behind(max)),
    _amount("antes", "all of them together", lambda now: now.antes),
    _amount("pot", "with this street's bets", lambda now: now.spot.pot / now.blind),
    _amount("to call", "what a call costs", lambda now: now.spot.to_call / now.blind),
    _amount("pot odds", "the equity that a call needs, in percent", lambda now: now.pot_odds, 100),
    _amount("stack to pot|spr", "the effective stack left, over the pot", lambda now: now.stack_to_pot),
    _count("paid places", "0 without payouts", lambda now: sum(map(bool, now.spot.payouts)), high=inf),
    _choice("bubble", "one more player than paid places",
            lambda now: sum(map(bool, now.spot.payouts)) == len(now.starts) - 1 > 1, _YES_NO),
    _choice("higher card|higher card figure", "a rank", lambda now: now.high + 2, _RANKS),
    _choice("lower card|lower card figure", "a rank", lambda now: now.low + 2, _RANKS),
    _choice("suited|are cards suited|cards suited", "the hole cards",
            lambda now: now.spot.hole.is_suited, _YES_NO),
    _choice("opponent rating|border rating",
            "by the label of the bettor, the first raiser, the first limper, or else the last opponent",
            lambda now: now.rating(now.rated), _RATINGS),
    _choice("big blind rating", "by that seat's label", lambda now: now.rating(-1), _RATINGS),
    *map(_postflop, (
        _choice("made hand", "what your own cards make", lambda now: now.holding.made, _numbered(MADE)),
        _choice("kicker", "the other card, where one pairs the board",
                lambda now: None if now.holding.kicker < 0 else now.holding.kicker + 2, _RANKS),
        _choice("flush draw", "with a card of yours", lambda now: now.holding.flush_draw, _YES_NO),
        _choice("nut flush draw", "to the best flush", lambda now: now.holding.nut_flush_draw, _YES_NO),
        _count("straight ranks", "ranks that would give you a straight",
               lambda now: now.holding.straight_ranks, high=3),
        _count("overcards", "unpaired cards of yours above the board",
               lambda now: now.holding.overcards, high=2),
        _choice("board high card", "a rank", lambda now: now.texture.top + 2, _RANKS),
        _count("board same rank", "the most cards of one rank", lambda now: now.texture.of_a_rank, 1, 4),
        _count("board same suit", "the most cards of one suit", lambda now: now.texture.of_a_suit, 1, 5),
        _count("board connected", "the most ranks in a straight", lambda now: now.texture.in_a_run, 1, 5),
        _choice("wet board", "a flush or straight is possible, or draws to both are",
                lambda now: now.texture.wet, _YES_NO),
        _choice("initiative", "the last raise of an earlier street was yours",
                lambda now: now.has_initiative, _YES_NO),
    )),
)
# fmt: on

BY_KEY = {key(name): quantity for quantity in QUANTITIES for name in quantity.names}

# The seats before the lojack are named from the other end of the table, so another quantity counts them.
EARLY = {BY_KEY[key(name)]: BY_KEY[key(f"early {name}")] for name in ("position", "first raise position")}

# A quantity of yes or no is a fact too.
FACTS = {
    **{street.capitalize(): f"street = {street}" for street in STREETS},
    "Postflop": "street > preflop",
    "Unopened": "street = preflop, raises = 0, players in = 0",
    "Free": "to call = 0",
    "Facing a bet": "to call > 0",
    "Heads-up": "opponents = 1",
    "Any two": "higher card >= 2",
    "Pair": "higher card = lower card",
    "Offsuit": "suited = no, higher card != lower card",
    **{made.capitalize(): f"made hand = {made}" for made in MADE[1:]},
    "Gutshot": "straight ranks = 1",
    "Open-ended": "straight ranks >= 2",
    "Paired board": "board same rank >= 2",
    "Dry board": "wet board = no",
    "Flush possible": "board same suit >= 3",
    "Straight possible": "board connected >= 3",
}


def is_flag(quantity: Quantity) -> bool:
    return quantity.words is _YES_NO
