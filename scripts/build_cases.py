"""Have Tankfold's bots play the starter base of the `cases` advisor: python scripts/build_cases.py"""

from pathlib import Path

import numpy as np

import tankfold.cases
from tankfold.arena.practice import practise
from tankfold.arena.records import LETTERS
from tankfold.base.files import replacing
from tankfold.bots.players import entrant
from tankfold.cases.case import CASE, pack
from tankfold.cases.learning import cases_of
from tankfold.cases.retention import retained

TEACHER = "chart"  # it plays the charts before the flop, and elsewhere as `shark`
CASES = 55_000
# The teachers' seats, the other players, the stack in big blinds, and the hands. Others bring odd bets.
TABLES = [
    (2, [], 100, 3500),
    (1, ["simple"], 100, 600),
    (1, ["raise"], 100, 300),
    (1, ["random"], 100, 400),
    (2, [], 40, 700),
    (2, [], 15, 700),
    (2, [], 7, 400),
    (3, [], 25, 500),
    (6, [], 100, 2500),
    (4, ["simple", "random"], 100, 500),
    (6, [], 40, 500),
    (6, [], 15, 600),
    (6, [], 7, 400),
    (9, [], 100, 400),
    (9, [], 15, 300),
]


def played():
    records = bytearray()
    for seed, (teachers, others, stack, hands) in enumerate(TABLES):

        def keep(hand, labels=LETTERS[:teachers]):
            seats = [seat for seat, player in enumerate(hand.players) if player.name in labels]
            records.extend(cases_of(hand, seats).tobytes())

        practise([entrant(name) for name in [TEACHER] * teachers + others], hands, stack, seed, keep)
    return np.frombuffer(records, CASE)


def write(cases):
    cases = cases[retained(cases, CASES)]
    # Hashes do not compress, and like cases side by side do.
    cases = cases[np.lexsort((*cases["traits"].T[::-1], cases["context"]))]
    cases["key"] = np.arange(len(cases))
    cases["player"], cases["hand"] = np.where(cases["context"] < 2, TEACHER, "shark"), ""
    (block,) = pack(cases)
    with replacing(Path(tankfold.cases.__file__).with_name("starter.cases")) as stream:
        stream.write(block)
    print(f"{len(cases):,} cases, {len(block):,} bytes; by context {np.bincount(cases['context'])}")


if __name__ == "__main__":
    write(played())
