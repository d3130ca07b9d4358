"""The strength of 5 to 7 cards: 1 to 7,462, and the higher hand wins."""

from collections.abc import Iterable

from tankfold.base.errors import InputError
from tankfold.base.jit import inline, unsigned
from tankfold.cards.card import Cards
from tankfold.cards.lookup import BIT, FLUSH, HIGH_BITS, KEY, LOW_BITS, PLAIN, SCORES, SLOT, START

CATEGORIES = (
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
BEST = len(SCORES) - 1

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
_PHRASES = (
    "{top} high",
    "a pair of {tops}",
    "two pair, {tops} and {lows}",
    "three of a kind, {tops}",
    "a straight, {top} high",
    "a flush, {top} high",
    "a full house, {tops} full of {kickers}",
    "four of a kind, {tops}",
    "a straight flush, {top} high",
)


@inline
def plain_index(key: int) -> int:
    """Where PLAIN holds the strength of the ranks alone. Each multiset of up to 7 ranks has its own place."""
    high, low = key >> LOW_BITS & (1 << HIGH_BITS) - 1, key & (1 << LOW_BITS) - 1
    return unsigned(START[unsigned(high)] + SLOT[unsigned(low)])


@inline
def strength(key: int, mask: int) -> int:
    """The strength of the cards with this key and mask (see `lookup`)."""
    fives = (key >> 32) + 0x3333 & 0x8888
    if fives:
        suit = (fives > 0x8) + (fives > 0x80) + (fives > 0x800)
        return int(FLUSH[unsigned(mask >> 16 * suit & 0x1FFF)])
    return int(PLAIN[plain_index(key)])


_KEYS: list[int] = KEY.tolist()
_BITS: list[int] = BIT.tolist()


def key_of(cards: Iterable[int]) -> int:
    return sum(map(_KEYS.__getitem__, cards))


def mask_of(cards: Iterable[int]) -> int:
    return sum(map(_BITS.__getitem__, cards))


def evaluate(cards: str | Iterable[str | int]) -> int:
    """The strength of the best five of 5 to 7 cards, from 1 to 7,462. The higher hand wins."""
    hand = Cards.parse(cards)
    if not 5 <= len(hand) <= 7:
        raise InputError(f"a hand to evaluate has 5 to 7 cards, not {len(hand)}")
    return strength(key_of(hand), mask_of(hand))


def category(value: int) -> int:
    """The index in CATEGORIES of a strength."""
    return int(SCORES[value]) >> 26


def describe(value: int) -> str:
    """A strength in words, such as `two pair, kings and sevens`."""
    if not 1 <= value <= BEST:
        raise InputError(f"a strength is from 1 to {BEST}, not {value}")
    if value == BEST:
        return "a royal flush"
    main, kickers = int(SCORES[value]) >> 13 & 0x1FFF, int(SCORES[value]) & 0x1FFF
    top, low, kicker = (_RANK_WORDS[ranks.bit_length() - 1] for ranks in (main, main & -main, kickers))
    phrase = _PHRASES[category(value)].format(top=top, tops=top + "s", lows=low + "s", kickers=kicker + "s")
    return phrase.replace("sixs", "sixes")
