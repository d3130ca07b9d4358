"""Generate the bundled example: a simulated nine-player Sit&Go between simple bots.

python scripts/make_example.py

The bots go by a ranking of hands and know nothing of prize money, so a review has something to find.
"""

import random
from datetime import datetime, timedelta
from itertools import count

from tankfold.cards.card import Cards, Hole
from tankfold.cards.evaluator import category, evaluate
from tankfold.cards.ranges import Range
from tankfold.formats.writing import format_hand, write_summary
from tankfold.game.hand import Hand, Player
from tankfold.game.setup import Setup
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.table import Table
from tankfold.game.tournament import Finish, Summary, Tournament
from tankfold.study.example import FILES, NOTE

SEED = 7
NAMES = ["Hero", *(f"Bot{number}" for number in range(1, 9))]
LEVELS = [
    (25, 50, 0),
    (50, 100, 10),
    (75, 150, 15),
    (100, 200, 20),
    (150, 300, 30),
    (200, 400, 40),
    (300, 600, 60),
]
NUMERALS = ["I", "II", "III", "IV", "V", "VI", "VII"]
HANDS_PER_LEVEL = 10
PRIZES = {1: 45.0, 2: 27.0, 3: 18.0}
START = datetime(2026, 1, 1, 20, 0)
TOP = {percent: Range.parse(f"{percent}%") for percent in range(1, 101)}


def choose(spot, rng):
    if spot.street:
        made = category(evaluate(spot.hole + spot.board))
        if spot.to_call:
            return spot.check_or_call() if made else spot.fold()
        return spot.raise_to(spot.pot // 2) if made and rng.random() < 0.7 else spot.check_or_call()
    depth, blind = spot.effective_stack / spot.setup.big_blind, spot.setup.big_blind
    if max(spot.bets) > blind:
        return spot.all_in() if spot.hole in TOP[max(3, min(50, round(90 / depth)))] else spot.check_or_fold()
    if spot.hole in TOP[min(100, 10 + 30 // len(spot.opponents))]:
        return spot.all_in() if depth <= 15 else spot.raise_to(2 * blind)
    return spot.check_or_fold()


def play_hand(rng, number, chips, names, tournament):
    """Play one hand among `names`, the big blind last, and update their `chips`."""
    level = min(len(LEVELS) - 1, number // HANDS_PER_LEVEL)
    *blinds, ante = LEVELS[level]
    table = Table(Setup.standard([chips[name] for name in names], blinds, ante=ante))
    deck = rng.sample(range(52), 2 * len(names) + 5)
    holes, board = [Hole(deck[2 * seat : 2 * seat + 2]) for seat in range(len(names))], Cards(deck[-5:])
    while table.actor is not None:
        table.act(choose(Spot.at(table, holes[table.actor], Cards(board[: BOARD_SIZES[table.street]])), rng))
    shown = [live and sum(table.in_hand) > 1 for live in table.in_hand]
    net = table.settle([[evaluate(hole + board) for hole in holes]]).net
    out = sorted(
        (name for name, won in zip(names, net, strict=True) if chips[name] + won == 0), key=chips.get
    )
    chips.update({name: chips[name] + won for name, won in zip(names, net, strict=True)})
    out += [name for name in names if chips[name] and len(out) == len(names) - 1]
    finishes = [
        Finish(name, len(names) - at, PRIZES.get(len(names) - at, 0.0)) for at, name in enumerate(out)
    ]
    dealt = board if any(shown) else Cards(board[: BOARD_SIZES[table.street]])
    return Hand(
        id=str(1000 * tournament + number + 1),
        site="pokerstars",
        setup=table.setup,
        players=tuple(
            Player(name, NAMES.index(name) + 1, hole if showed or name == "Hero" else None, showed)
            for name, hole, showed in zip(names, holes, shown, strict=True)
        ),
        moves=tuple(table.moves),
        boards=(dealt,) if dealt else (),
        net=net,
        hero=names.index("Hero") if "Hero" in names else None,
        table=f"{tournament} 1",
        table_size=len(NAMES),
        time=START + timedelta(seconds=30 * number),
        tournament=Tournament(
            id=str(tournament),
            buy_in=10.0,
            fee=1.0,
            currency="USD",
            level=NUMERALS[level],
            table_number=1,
            finishes=tuple(finishes),
        ),
    )


def simulate(seed, tournament=1, stack=1500):
    """The hands that the hero played, and the tournament's summary."""
    rng, chips, names, hands = random.Random(seed), dict.fromkeys(NAMES, stack), NAMES, []
    for number in count():
        names = [name for name in names[1:] + names[:1] if chips[name]]
        if len(names) == 1:
            break
        hands.append(play_hand(rng, number, chips, names, tournament))
    finishes = sorted(
        (f for hand in hands for f in hand.tournament.finishes), key=lambda finish: finish.place
    )
    summary = Summary(
        id=str(tournament),
        site="pokerstars",
        entrants=len(NAMES),
        prize_pool=sum(PRIZES.values()),
        buy_in=10.0,
        fee=1.0,
        currency="USD",
        finishes=tuple(finishes),
    )
    return [hand for hand in hands if hand.hero is not None], summary


def as_text(hands):
    return "".join(format_hand(hand, to="pokerstars") + "\n\n\n" for hand in hands)


if __name__ == "__main__":
    played, result = simulate(SEED)
    write_summary(result, FILES[1], hero="Hero", started=START)
    for path, text in zip(FILES, [as_text(played), FILES[1].read_text("utf-8")], strict=True):
        path.write_text(f"{NOTE}\n\n{text}".rstrip() + "\n", "utf-8", newline="\n")
