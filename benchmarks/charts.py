"""How often the `chart` advisor agrees with the preflop play in some hand histories.

python benchmarks/charts.py pluribus.tar.gz [CHARTS]

The bundled charts were calibrated on the Pluribus hands at even places in the archive, counted from 0.
"""

import sys
from collections import Counter

from tankfold.bots import chart
from tankfold.cards.card import Cards
from tankfold.formats.reading import read_hands
from tankfold.game.spot import Spot
from tankfold.game.table import Table
from tankfold.solve.charts import load_charts

KINDS = {"fold": "fold", "check": "call", "call": "call", "bet": "raise", "raise": "raise"}


def decisions(hands):
    """Each preflop decision of a player whose cards are known, and what was played."""
    for hand in hands:
        table = Table(hand.setup)
        for move in hand.moves:
            if not move.street and move.seat == table.actor and (hole := hand.players[move.seat].hole):
                yield Spot.at(table, hole, Cards()), move.action
            table.replay(move)


def measure(hands, charts):
    """Shares of all decisions, except for the non-folds. An abstention is a miss."""
    counts = Counter()
    for spot, played in decisions(hands):
        advice = chart.advise(spot, charts)
        agrees = not advice.abstained and KINDS[advice.best.action.kind] == KINDS[played.kind]
        option = advice.option_for(played)
        counts.update(
            decisions=1,
            agreement=agrees,
            always_fold=played.kind == "fold",
            abstained=advice.abstained,
            doubted=bool(advice.doubt),
            under_a_tenth=option is not None and not advice.doubt and option.probability < 0.1,
            non_fold_agreement=agrees and played.kind != "fold",
        )
    total = counts.pop("decisions")
    shares = {name: count / total for name, count in counts.items()}
    shares["non_fold_agreement"] = counts["non_fold_agreement"] / (total - counts["always_fold"])
    return total, shares


if __name__ == "__main__":
    hands, charts = read_hands(sys.argv[1]).hands, load_charts(*sys.argv[2:])
    for name, part in {"even hands": hands[::2], "odd hands": hands[1::2]}.items():
        total, shares = measure(part, charts)
        print(
            f"{name}: {total:,} decisions,", ", ".join(f"{key} {share:.2%}" for key, share in shares.items())
        )
