"""Draws and their outs, counted the way players count them."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import comb

from tankfold.base.errors import InputError
from tankfold.cards.card import Cards, Hole, parse_board, require_distinct
from tankfold.cards.evaluator import CATEGORIES, category, describe, evaluate
from tankfold.cards.lookup import FLUSH_MADE, HIGH_CARD, PAIR, QUADS, STRAIGHT, TRIPS, TWO_PAIR


@dataclass(frozen=True, slots=True, kw_only=True)
class Outs:
    """`len()` is the number of outs. An out improves the hand; it need not win."""

    made: str  # the hand so far, in words
    draws: dict[str, Cards]  # each draw's name and its cards; draws can share cards
    cards: Cards  # the outs
    next_card: float  # the chance to hit one with the next card
    by_river: float

    def __len__(self) -> int:
        return len(self.cards)


def outs(hole: str | Iterable[str | int], board: str | Iterable[str | int]) -> Outs:
    """The draws of a hand on a flop or turn.

    A card counts if it lifts the hand to a higher category that the hole cards make and the board does not.
    Pairing counts only for overcards. With a straight or flush draw, cards that only make a pair, two pair
    or trips are listed under `draws` but are not outs: such a hand is drawing to beat those.
    """
    hand, shown = Hole.parse(hole), parse_board(board)
    require_distinct(hand, shown)
    if len(shown) not in (3, 4):
        raise InputError(f"outs need a flop or a turn, not a board of {len(shown)} cards")
    value = evaluate(hand + shown)
    unseen = [card for card in range(52) if card not in hand + shown]
    by_category: dict[int, list[int]] = {}
    for card in unseen:
        after = category(evaluate((*hand, *shown, card)))
        if after > category(value) and _uses_hole(hand, shown, card, after):
            by_category.setdefault(after, []).append(card)
    if category(value) < STRAIGHT:  # a card that makes a flush may complete the straight as well
        by_category[STRAIGHT] = [card for card in unseen if _completes_straight(hand, shown, card)]
    draws = {kind: cards for kind, cards in sorted(by_category.items(), reverse=True) if cards}
    least = STRAIGHT if STRAIGHT in draws or FLUSH_MADE in draws else HIGH_CARD
    cards = sorted({card for kind, cards in draws.items() if kind >= least for card in cards})
    to_come = 5 - len(shown)
    return Outs(
        made=describe(value),
        draws={_name(kind, cards): Cards(cards) for kind, cards in draws.items()},
        cards=Cards(cards),
        next_card=len(cards) / len(unseen),
        by_river=1 - comb(len(unseen) - len(cards), to_come) / comb(len(unseen), to_come),
    )


def _uses_hole(hand: Hole, board: Cards, card: int, made: int) -> bool:
    rank, held = card >> 2, [own >> 2 for own in hand]
    if made == PAIR:
        return rank in held and rank > max(board) >> 2
    if made in (TWO_PAIR, TRIPS):
        board_is_paired = len({shown >> 2 for shown in board}) < len(board)
        is_first_pair = not hand.is_pair and not any(shown >> 2 in held for shown in board)
        return rank in held and not (board_is_paired and is_first_pair and rank < max(board) >> 2)
    if made == QUADS:
        return rank in held
    return len(board) == 3 or category(evaluate((*board, card))) < made


def _completes_straight(hand: Hole, board: Cards, card: int) -> bool:
    return _straight_top((*hand, *board, card)) > _straight_top((*board, card))


def _straight_top(cards: Iterable[int]) -> int:
    ranks = {card >> 2 for card in cards}
    ranks |= {-1} if 12 in ranks else set()
    return max((top for top in ranks if ranks >= set(range(top - 4, top))), default=0)


def _name(made: int, cards: list[int]) -> str:
    ranks = sorted({card >> 2 for card in cards})
    if made == PAIR:
        return "overcards" if len(ranks) > 1 else "an overcard"
    if made == STRAIGHT and len(ranks) == 1:
        return "an inside straight draw"
    return "a two-way straight draw" if made == STRAIGHT else f"a {CATEGORIES[made]} draw"
