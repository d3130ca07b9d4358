from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import tankfold as tf
from tankfold.cards.lookup import SCORES

FIVES = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]
SEVENS = [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584]
CLASSES = [1277, 2860, 858, 858, 10, 1277, 156, 156, 10]


@pytest.fixture(scope="module")
def fives():
    """Every five cards, each from its highest card down, in order of the highest."""
    return np.fromiter(combinations(range(51, -1, -1), 5), np.dtype((np.uint8, 5)))[::-1]


def by_category(counts):
    return np.bincount(SCORES >> 26, counts).astype(int).tolist()


def random_hands(count, size):
    return np.random.default_rng(size).permuted(np.tile(np.arange(52), (count, 1)), axis=1)[:, :size]


def naive_score(five):
    ranks = Counter(card // 4 for card in five)
    order = sorted(ranks, key=lambda rank: (ranks[rank], rank), reverse=True)
    order = [3, 2, 1, 0, -1] if order == [12, 3, 2, 1, 0] else order
    straight, flush = len(order) == 5 and order[0] - order[4] == 4, len({card % 4 for card in five}) == 1
    kinds = {(1, 1): 0, (2, 1): 1, (2, 2): 2, (3, 1): 3, (3, 2): 6, (4, 1): 7}
    kind = kinds[tuple(sorted(ranks.values(), reverse=True)[:2])]
    return (8 if straight and flush else 5 if flush else 4 if straight else kind, *order)


def test_all_five_card_hands(fives):
    counts = np.bincount(tf.evaluate_many(fives), minlength=7463)
    assert by_category(counts) == FIVES
    assert by_category(counts > 0) == CLASSES


def test_all_seven_card_hands(fives):
    counts = np.zeros(7463, np.int64)
    sevens = np.zeros((len(fives), 7), np.uint8)
    sevens[:, 2:] = fives
    for second, first in combinations(range(5, 52), 2):
        rows = sevens[: np.searchsorted(fives[:, 0], second)]
        rows[:, 0], rows[:, 1] = first, second
        counts += np.bincount(tf.evaluate_many(rows), minlength=7463)
    assert by_category(counts) == SEVENS
    assert (counts > 0).sum() == 4824


@pytest.mark.parametrize("size", [5, 6, 7])
def test_strengths_order_hands_as_the_rules_do(size):
    hands = random_hands(3000, size)
    strengths = tf.evaluate_many(hands).tolist()
    scores = [max(map(naive_score, combinations(hand, 5))) for hand in hands.tolist()]
    pairs = sorted(set(zip(scores, strengths, strict=True)))
    assert [strength for _, strength in pairs] == sorted(set(strengths))
    assert len(pairs) == len(set(scores))
    assert strengths == [tf.evaluate(hand) for hand in hands]


@pytest.mark.parametrize(
    ("cards", "from_best", "words"),
    [
        ("A♥ K♥ Q♥ J♥ 10♥", 1, "a royal flush"),
        ("5c4c3c2cAc", 10, "a straight flush, five high"),
        ("2c2d2h2s3c", 166, "four of a kind, twos"),
        ("AcAdAhKsKc6d6h", 167, "a full house, aces full of kings"),
        ("KhQsJdTc9c", 1601, "a straight, king high"),
        ("AcAdKhKsQc", 2468, "two pair, aces and kings"),
        ("7c5d4h3s2c", 7462, "seven high"),
    ],
)
def test_known_classes(cards, from_best, words):
    assert 7463 - tf.evaluate(cards) == from_best
    assert tf.describe(tf.evaluate(cards)) == words


@pytest.mark.parametrize("row", [0, 31, 700, 1099])
@pytest.mark.parametrize(
    ("dtype", "card"), [(np.uint8, 52), (np.uint8, 255), (np.int64, -1), (np.int64, 259)]
)
def test_a_batch_names_the_row_with_no_card(row, dtype, card):
    hands = random_hands(1100, 7).astype(dtype)
    hands[row, 3] = card
    with pytest.raises(tf.InputError, match=f"row {row}: {card} is not a card"):
        tf.evaluate_many(hands)


@pytest.mark.parametrize(("first", "second"), list(combinations(range(7), 2)))
def test_a_batch_finds_a_duplicate_in_any_columns(first, second):
    hands = random_hands(600, 7)
    hands[77, first] = hands[77, second]
    with pytest.raises(tf.InputError, match="row 77: duplicate card"):
        tf.evaluate_many(hands)


@pytest.mark.parametrize(
    ("cards", "message"),
    [("AhAhKdQc2s", "duplicate card: Ah"), ("AhKd", "5 to 7 cards, not 2"), ("AhKdQcJs1x", "'1x'")],
)
def test_bad_cards(cards, message):
    with pytest.raises(tf.InputError, match=message):
        tf.evaluate(cards)
