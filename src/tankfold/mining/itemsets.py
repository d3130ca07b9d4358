"""Frequent itemsets and association rules.

DuckDB counts the rows with each combination of attributes. The search, depth first as in Pijls and Kosters's
DF, then runs over those few combinations and not over the rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import ceil, floor, log10, prod
from typing import NamedTuple

import numpy as np

from tankfold.base.errors import InputError, quote
from tankfold.base.jit import Ints
from tankfold.mining.attributes import AttributeSet
from tankfold.mining.engine import explained
from tankfold.mining.table import ActionTable

MAX_COMBINATIONS = 2_000_000
MAX_ITEMSETS = 100_000
CONFIDENCE = 0.5
_LEAST_GAIN = 0.01  # in confidence, that each condition of a rule must bring

Items = tuple[int, ...]  # attributes by their numbers from 1, rising


class Itemset(NamedTuple):
    items: Items
    words: str
    rows: int
    frequency: float
    expected: float  # the frequency if its attributes were independent
    lift: float


class Rule(NamedTuple):
    given: Items
    then: int
    words: str
    rows: int
    frequency: float
    expected: float  # the frequency if its two sides were independent
    confidence: float
    usual: float  # the share of all rows that have `then`
    lift: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Mined:
    attributes: AttributeSet
    rows: int
    unknown: int  # rows left out, since an attribute is not known of them
    support: int
    itemsets: list[Itemset]  # the most frequent first
    rules: list[Rule]  # the highest lift first

    @property
    def combined(self) -> list[Itemset]:
        """Those of more than one attribute."""
        return [itemset for itemset in self.itemsets if len(itemset.items) > 1]


def percent(share: float) -> str:
    """A rare itemset keeps two digits, or its lift could not be told from its shares."""
    return f"{share:.{max(1, -1 - floor(log10(share))) if share else 1}%}"


def parse_support(text: str) -> int | float:
    """`6000` is a number of rows; `5%` and `0.05` are a share of them."""
    plain = text.strip()
    try:
        if plain.isdecimal() and int(plain):
            return int(plain)
        if 0 < (share := float(plain.removesuffix("%")) / (100 if plain.endswith("%") else 1)) <= 1:
            return share
    except ValueError:
        pass
    raise InputError(f"{quote(text)} is not a support; give a number of rows like 6000, or a share like 5%")


def mine(
    table: ActionTable,
    attributes: AttributeSet,
    *,
    support: int | float | None = None,
    confidence: float = CONFIDENCE,
) -> Mined:
    combinations, weights = _combinations(table, attributes)
    rows, support = int(weights.sum()), support or attributes.support
    least = support if isinstance(support, int) else max(1, ceil(Fraction(f"{support:.12g}") * rows))
    counts = frequent(combinations, weights, len(attributes.attributes), least)
    words = ["", *(attribute.words for attribute in attributes.attributes)]
    itemsets = [_itemset(items, counts, rows, words) for items in counts]
    rules = [rule for items in counts for rule in _rules(items, counts, rows, words)]
    return Mined(
        attributes=attributes,
        rows=rows,
        unknown=table.size - rows,
        support=least,
        itemsets=sorted(itemsets, key=lambda itemset: (-itemset.rows, itemset.items)),
        rules=sorted((rule for rule in rules if rule.confidence >= confidence), key=lambda rule: -rule.lift),
    )


def _combinations(table: ActionTable, attributes: AttributeSet) -> tuple[Ints, Ints]:
    with explained("an attribute cannot be worked out"):
        found = table.connection.execute(
            f"SELECT items, count(*) AS weight FROM ({attributes.query}) WHERE items IS NOT NULL"
            f" GROUP BY items LIMIT {MAX_COMBINATIONS + 1}"
        ).fetchnumpy()
    if len(found["items"]) > MAX_COMBINATIONS:
        raise InputError(f"the attributes combine in more ways than the limit of {MAX_COMBINATIONS:,}")
    return np.asarray(found["items"], np.int64), np.asarray(found["weight"], np.int64)


def frequent(combinations: Ints, weights: Ints, attributes: int, least: int) -> dict[Items, int]:
    """The count of each itemset that so many rows have. Attribute n is bit n - 1 of a combination."""
    counts = dict(
        islice(_extend((), list(range(attributes)), combinations, weights, least), MAX_ITEMSETS + 1)
    )
    if len(counts) > MAX_ITEMSETS:
        raise InputError(f"more itemsets are frequent than the limit of {MAX_ITEMSETS:,}; raise --support")
    return counts


def _extend(
    items: Items, bits: list[int], combinations: Ints, weights: Ints, least: int
) -> Iterator[tuple[Items, int]]:
    """`combinations` are those that have `items`. A bit that is rare here is rare in every longer set."""
    counts = {bit: count for bit in bits if (count := int(weights @ (combinations >> bit & 1))) >= least}
    for at, (bit, count) in enumerate(counts.items(), 1):
        longer = (*items, bit + 1)
        yield longer, count
        if later := list(counts)[at:]:
            having = np.flatnonzero(combinations >> bit & 1)
            yield from _extend(longer, later, combinations[having], weights[having], least)


def _listed(items: Items, words: list[str]) -> str:
    *first, last = (words[item] for item in items)
    return f"{', '.join(first)} and {last}" if first else last


def _itemset(items: Items, counts: dict[Items, int], rows: int, words: list[str]) -> Itemset:
    frequency, expected = counts[items] / rows, prod(counts[item,] / rows for item in items)
    return Itemset(items, _listed(items, words), counts[items], frequency, expected, frequency / expected)


def _without(items: Items, item: int) -> Items:
    at = items.index(item)
    return items[:at] + items[at + 1 :]


def _rules(items: Items, counts: dict[Items, int], rows: int, words: list[str]) -> Iterator[Rule]:
    """Those with one conclusion, and with no condition that could as well be left out."""
    for then in items if len(items) > 1 else ():
        given, count = _without(items, then), counts[items]
        confidence, usual = count / counts[given], counts[then,] / rows
        simpler = (counts[_without(items, item)] / counts.get(_without(given, item), rows) for item in given)
        if all(confidence >= other + _LEAST_GAIN for other in simpler):
            text = f"When {_listed(given, words)}, {words[then]}"
            expected = counts[given] / rows * usual
            yield Rule(
                given, then, text, count, count / rows, expected, confidence, usual, confidence / usual
            )
