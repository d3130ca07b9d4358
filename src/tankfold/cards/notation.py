"""Reading ranges in the notations that people paste. `docs/equity.md` lists them."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tankfold.base.errors import InputError, quote
from tankfold.cards.card import RANKS, Hole, plain_text
from tankfold.cards.combos import CLASS_NAMES, CLASS_OF, CLASS_SIZES, COMBOS, class_index, combo_index
from tankfold.cards.preflop import starting_hands

MAX_TEXT = 100_000
PERCENT_OPPONENTS = 3  # `15%` follows the ranking against this many random hands

_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e-[0-9]+)?"
_TOKENS = re.compile(r"\[[^\]\[]{0,20}\]|[^\s,;\[]+|\[")
_BLOCK = re.compile(rf"\[(/?)\s*({_NUMBER})?%?\s*\]")
_WEIGHT = re.compile(rf"({_NUMBER})(%?)")
_PERCENT = re.compile(rf"(?:({_NUMBER})%?-)?({_NUMBER})%")
_SIZE = re.compile(r" ?([0-9]{1,3}\.[0-9]{1,2})%[ ,;]")
_SIZE_ROUNDING = 0.1
_HAND = re.compile(r"([2-9tjqka])([2-9tjqkax])([so]?)")
_CARD = re.compile(r"[2-9tjqka][cdhs]")
_DECIMAL_COMMA = re.compile(r": ?0,[0-9]+(?![^\s,;])")
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "-" * 6, "\ufeff\u200b{}\"'")
_EVERYTHING = ("random", "any", "all", "xx", "*")
_ACE = 12


def parse_weights(text: str) -> NDArray[np.float64]:
    """The weight of each combination. Where tokens overlap, the later one counts."""
    if len(text) > MAX_TEXT:
        raise InputError(f"a range of {len(text):,} characters is above the limit of {MAX_TEXT:,}")
    text = re.sub(r" ?([-:]) ?| (?=[+%])", r"\1", re.sub(r"\s+", " ", text.translate(_DASHES)))
    if comma := _DECIMAL_COMMA.search(text):
        raise InputError(f"{quote(comma[0])} in a range is ambiguous; write weights with a point, like :0.5")
    # Push/fold programs print a range after its size, as in `15.2%, 22+ A2s+`.
    if size := _SIZE.match(text):
        weights = _read(text[size.end() :])
        if weights.any() and abs(100 * weights.mean() - float(size[1])) <= _SIZE_ROUNDING:
            return weights
    weights = _read(text)
    if not weights.any():
        raise InputError(f"the range {quote(text)} holds no hands")
    return weights


def _read(text: str) -> NDArray[np.float64]:
    weights = np.zeros(len(COMBOS))
    block_weight = 1.0
    for token in _tokens(text):
        if block := _BLOCK.fullmatch(token):
            block_weight = 1.0 if block[1] else _weight(f"{block[2]}%", token)
            continue
        hands, colon, weight = token.partition(":")
        weights[_combos(hands, token)] = _weight(weight, token) if colon else block_weight
    return weights


def _tokens(text: str) -> Iterator[str]:
    """The tokens, with two single cards in a row (`Ah Kh`, `[Ah Kh]`) joined."""
    text = re.sub(r"\[ ?((?:10|\w)[cdhsCDHS♣♦♥♠][^\]\[]{2,8})\]", r" \1 ", text)
    card = ""
    for token in _TOKENS.findall(text):
        if card:
            yield card + token if _CARD.match(plain_text(token)) else card
            card = ""
        elif _CARD.fullmatch(plain_text(token)):
            card = token
        else:
            yield token
    if card:
        yield card


def _weight(text: str, token: str) -> float:
    found = _WEIGHT.fullmatch(text.lower()) if len(text) < 40 else None
    weight = float(found[1]) / (100 if found[2] else 1) if found else -1.0
    if not 0 <= weight <= 1:
        raise InputError(f"the weight in {quote(token)} must be from 0 to 1, or a percentage like 50%")
    return weight


def _combos(hands: str, token: str) -> NDArray[np.intp]:
    if len(hands) < 40 and (percent := _PERCENT.fullmatch(hands)):
        return _members(_top(float(percent[1] or 0), float(percent[2]), token))
    hands = plain_text(hands)
    if hands in _EVERYTHING:
        return np.arange(len(COMBOS))
    if len(hands) == 4 and _CARD.match(hands) and _CARD.match(hands, 2):
        if hands[:2] == hands[2:]:
            raise InputError(f"duplicate card in the range token {quote(token)}")
        return np.array([combo_index(*Hole.parse(hands))])
    ranks, suits = _rank_pairs(hands)
    if not ranks:
        raise InputError(
            f"unknown range token {quote(token)}; write hands like QQ+, A5s-A2s, KQo, AhKh, 15% or random"
        )
    kinds = [suits == "s"] if suits else [True, False]
    return _members([class_index(high, low, suited) for high, low in ranks for suited in kinds])


def _members(classes: list[int]) -> NDArray[np.intp]:
    chosen = np.zeros(len(CLASS_NAMES), bool)
    chosen[classes] = True
    return np.flatnonzero(chosen[CLASS_OF])


def _top(start: float, end: float, token: str) -> list[int]:
    """The whole starting hands that come nearest to this slice of the ranking."""
    if not start <= end <= 100:
        raise InputError(f"the percentages in {quote(token)} must rise and be at most 100")
    order, middles = _ranking()
    return [int(hand) for hand in order[(start < middles) & (middles <= end)]]


@cache
def _ranking() -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The starting hands, best first, and the percentage of all hands at the middle of each."""
    order = np.array([CLASS_NAMES.index(name) for name in starting_hands(opponents=PERCENT_OPPONENTS)])
    return order, (np.cumsum(CLASS_SIZES[order]) - CLASS_SIZES[order] / 2) / len(COMBOS) * 100


def _rank_pairs(hands: str) -> tuple[list[tuple[int, int]], str]:
    """The (high, low) ranks that a token spans and its `s`, `o` or nothing; no ranks if it is no token."""
    rising = hands.endswith("+")
    first, dash, last = hands.removesuffix("+").partition("-")
    start = _hand(first)
    if start is None or (rising and dash):
        return [], ""
    high, low, suits = start
    if low is None:  # Kx: any lower kicker
        highs = [] if dash else range(high, _ACE + 1 if rising else high + 1)
        return [(top, kicker) for top in highs for kicker in range(top)], suits
    if high == low:
        end = (_ACE, _ACE, "") if rising else (0, 0, "") if dash else start
    else:
        end = (high, high - 1, suits) if rising else (high, 0, suits) if dash else start
    end_high, end_low, end_suits = (_hand(last) or (0, None, "")) if last else end
    if end_low is None or end_suits != suits or (high == low) != (end_high == end_low):
        return [], ""
    lows = range(min(low, end_low), max(low, end_low) + 1)
    if high == end_high:
        return [(high, kicker) for kicker in lows], suits
    return [(kicker + high - low, kicker) for kicker in lows if high - low == end_high - end_low], suits


def _hand(text: str) -> tuple[int, int | None, str] | None:
    found = _HAND.fullmatch(text)
    if found is None or (found[1] == found[2] and found[3]):
        return None
    first, second = (RANKS.find(letter.upper()) for letter in (found[1], found[2]))
    return (first, None, found[3]) if second < 0 else (max(first, second), min(first, second), found[3])
