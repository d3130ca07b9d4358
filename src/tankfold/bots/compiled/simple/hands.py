"""How the bot rates its cards: a class before the flop, and after it a made hand and a count of outs."""

import numpy as np

from tankfold.base.jit import Ints, inline, inner, popcount
from tankfold.bots.compiled.view import View
from tankfold.cards.card import RANKS
from tankfold.cards.evaluator import strength
from tankfold.cards.lookup import BIT, KEY, QUADS, SCORES, STRAIGHT, TRIPS

# The paper does not list its classes. It says that aces are first, that threes and fours share one, and
# that the 27th has every hand not worth playing.
CLASSES = (
    "AA",
    "KK",
    "QQ",
    "AKs",
    "JJ",
    "AKo",
    "TT",
    "AQs",
    "AQo AJs",
    "99",
    "ATs KQs",
    "88 77",
    "AJo KJs",
    "ATo KQo",
    "KTs QJs QTs JTs",
    "66 55",
    "A9s A8s A7s",
    "KJo KTo QJo",
    "44 33 22",
    "A6s A5s A4s A3s A2s",
    "A9o A8o A7o",
    "K9s Q9s J9s T9s 98s 87s 76s",
    "A6o A5o A4o A3o A2o",
    "K9o QTo JTo K8s K7s K6s K5s Q8s",
    "K8o K7o K6o K5o Q9o J9o T9o K4s K3s K2s Q7s Q6s Q5s J8s T8s",
    "K4o K3o K2o Q8o Q7o Q6o Q5o J8o T8o 98o Q4s Q3s Q2s J7s J6s T7s 97s 86s 65s",
)
WORST = len(CLASSES) + 1
NOTHING, LOW_PAIR, TOP_PAIR, TWO_PAIR_OR_TRIPS, STRAIGHT_OR_BETTER = range(5)

_SUIT = 0x1FFF


def _class_table() -> Ints:
    """By two cards."""
    table = np.full((52, 52), WORST, np.int64)
    for number, names in enumerate(CLASSES, 1):
        for name in names.split():
            high, low = (4 * RANKS.index(rank) for rank in name[:2])
            suits = np.eye(4, dtype=np.bool_) == name.endswith("s")
            table[high : high + 4, low : low + 4][suits] = number
    return np.minimum(table, table.T)


CLASS_OF = _class_table().astype(np.int8)


@inner
def _ranks(mask: int) -> int:
    return (mask | mask >> 16 | mask >> 32 | mask >> 48) & _SUIT


@inner
def _straight_ranks(ranks: int) -> int:
    """The ranks that would give these a straight."""
    wide, found = ranks << 1 | ranks >> 12, 0  # the ace also plays low
    for lowest in range(10):
        missing = 31 << lowest & ~wide
        found |= 0 if missing & missing - 1 else missing
    return found >> 1 | (found & 1) << 12


@inline
def made_hand(view: View, street: int) -> int:
    """What the hole cards add to the board. What the board might give an opponent does not count."""
    key = mask = 0
    for at in range(street + 2):
        key, mask = key + KEY[view.board[at]], mask | BIT[view.board[at]]
    first, second = view.hole[0], view.hole[1]
    value = strength(key + KEY[first] + KEY[second], mask | BIT[first] | BIT[second])
    kind, board, own = SCORES[value] >> 26, _ranks(mask), _ranks(BIT[first] | BIT[second])
    hits = own & board
    if kind == QUADS and not own & SCORES[value] >> 13:
        return TOP_PAIR if own >> 12 else NOTHING  # only the kicker counts
    if kind >= STRAIGHT:
        return LOW_PAIR if street == 3 and value == strength(key, mask) else STRAIGHT_OR_BETTER
    if hits and (kind == TRIPS or hits & hits - 1):
        return TWO_PAIR_OR_TRIPS
    pair = own if first >> 2 == second >> 2 else hits
    if not pair:
        return NOTHING
    return TOP_PAIR if 2 * pair > board else LOW_PAIR


@inline
def count_outs(view: View, street: int, made: int) -> int:
    """By the paper's table, on the flop or turn: cards to a straight or flush, or else to a lesser hand."""
    shown = 0
    for at in range(street + 2):
        shown |= BIT[view.board[at]]
    held = BIT[view.hole[0]] | BIT[view.hole[1]]
    board, own = _ranks(shown), _ranks(held)
    straights = popcount(_straight_ranks(board | own) & ~_straight_ranks(board))
    for shift in range(0, 64, 16):
        if held >> shift & _SUIT and popcount((held | shown) >> shift & _SUIT) == 4:
            return 9 + 3 * straights
    if straights:
        return 4 * straights
    if made == NOTHING:
        lower = own & -own
        return 3 * (int(lower > board) + int(own - lower > board))
    return 4 if made == TWO_PAIR_OR_TRIPS else 2
