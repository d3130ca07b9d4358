"""Write src/tankfold/expert/strategies/pushfold.rgp. It takes about eight minutes of one core.

python scripts/build_pushfold_rules.py [FILE]
"""

import sys
from pathlib import Path

from tankfold.base.files import write_text
from tankfold.expert.generating.tables import Span, Tables
from tankfold.expert.generating.writing import generate

FILE = Path(__file__).parents[1] / "src" / "tankfold" / "expert" / "strategies" / "pushfold.rgp"
SEED = 20_000  # `rules cost` with another seed measures on other tables
SIZE = 820

TWO, UP_TO_TEN, SHORT, ANY_DEPTH = Span(2, 2), Span(3, 10), Span(1, 6), Span(1, 20)
ANTE, TABLE_ANTE = Span(0.08, 0.2), Span(1, 1)

# Each with the weight of its mistakes.
MIX = (
    (Tables(count=560, players=Span(3, 9)), 7.0),
    (Tables(count=1200, players=TWO, depth=ANY_DEPTH, equal=True), 30.0),
    (Tables(count=160, players=UP_TO_TEN, depth=ANY_DEPTH, equal=True), 2.0),
    (Tables(count=120, players=UP_TO_TEN, depth=ANY_DEPTH), 1.0),
    (Tables(count=96, players=UP_TO_TEN, depth=SHORT), 0.5),
    (Tables(count=300, players=TWO, depth=ANY_DEPTH, equal=True, ante=ANTE), 0.5),
    (Tables(count=200, players=TWO, depth=ANY_DEPTH, equal=True, big_blind_ante=TABLE_ANTE), 0.3),
    (Tables(count=280, players=UP_TO_TEN, depth=ANY_DEPTH, ante=ANTE), 2.0),
    (Tables(count=160, players=UP_TO_TEN, depth=ANY_DEPTH, big_blind_ante=TABLE_ANTE), 1.0),
    (Tables(count=96, players=UP_TO_TEN, depth=ANY_DEPTH, equal=True, ante=ANTE), 0.7),
)

if __name__ == "__main__":
    write_text(Path(sys.argv[1]) if sys.argv[1:] else FILE, generate(MIX, size=SIZE, seed=SEED).text)
