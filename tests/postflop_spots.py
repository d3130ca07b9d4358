"""Small seeded postflop spots, and the comparison of the engine with its twin on one of them."""

import random
from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np
from postflop_twin import Twin

from tankfold.cards.card import NAMES, Cards
from tankfold.cards.combos import CLASS_OF, COMBOS
from tankfold.cards.ranges import Range
from tankfold.game.action import Action
from tankfold.solve.postflop.document import parse_spec
from tankfold.solve.postflop.spec import Lock, Size, Sizing, Spec
from tankfold.solve.postflop.view import View

TEXTURES = ("any", "monotone", "paired", "two suits")
FEATURES = ("uneven", "rake", "worth", "locks", "played", "thresholds", "one hand", "wide", "sampled")


def spot(oop, ip, board, *, pot=100, stack=300, bets=(50,), raises=(), **fields):
    """The same sizes on every street."""
    tree = {name: {"bet_pct": list(bets), "raise_pct": list(raises)} for name in ("flop", "turn", "river")}
    return parse_spec(
        {"oop_range": oop, "ip_range": ip, "board": board, "pot": pot, "stack": stack, "tree": tree, **fields}
    )


def random_spec(seed, cards, texture, features):
    rng = random.Random(seed)
    board, pot = _board(rng, cards, texture), rng.randint(5, 200)
    ranges = [_range(rng, board, features) for _ in range(2)]
    if "one hand" in features:
        hole = rng.sample([card for card in range(52) if card not in board], 2)
        ranges[rng.randrange(2)] = Range.parse(Cards(hole))
    spec = Spec(
        ranges=tuple(ranges),
        board=board,
        pot=pot,
        stack=rng.randint(pot // 2, pot * (2 if cards == 3 else 8)),
        sizings=tuple((_sizing(rng, cards), _sizing(rng, cards)) for _ in range(3)),
        min_bet=rng.choice([1, pot // 3]),
        river_step=rng.choice([3, 5, 11]) if "sampled" in features else 1,
    )
    if "thresholds" in features:
        spec = replace(
            spec, add_all_in=Fraction(rng.randint(50, 400)), force_all_in=Fraction(rng.randint(5, 60))
        )
    if "rake" in features:
        spec = replace(
            spec, rake=Fraction(rng.randint(1, 20), 2), rake_cap=rng.choice([None, Fraction(pot, 8)])
        )
    if "worth" in features:
        spec = replace(spec, worth=_concave_worth(spec, rng))
    if "played" in features:
        spec = replace(spec, played=_played(rng, spec), tremble=rng.choice([0, 0.001, 0.1]))
    if "locks" in features:
        twin = Twin(spec)
        spec = replace(spec, locks=tuple(lock for _ in range(3) for lock in _locks(rng, twin, features)))
    return spec


def _board(rng, cards, texture):
    suits = rng.sample(range(4), {"monotone": 1, "two suits": 2}.get(texture, 4))
    deck = [card for card in range(52) if card & 3 in suits]
    rng.shuffle(deck)
    if texture == "paired":
        deck = [4 * rank + suit for rank in rng.sample(range(13), 3) for suit in suits[:2]]
        deck[2] = deck[2] if cards > 3 else deck[2] & ~3 | rng.choice([suits[2], suits[2], suits[0]])
    return Cards(deck[:cards])


def _weights(rng, uneven, share):
    """By combination. Unless they are uneven, the suits are interchangeable."""
    count = len(COMBOS) if uneven else 169
    weights = np.array([rng.choice([1, rng.random()]) * (rng.random() < share) for _ in range(count)])
    return weights if uneven else weights[CLASS_OF]


def _range(rng, board, features):
    while True:
        share = 0.99 if "wide" in features else rng.choice([0.01, 0.03, 0.05])
        hands = Range(_weights(rng, "uneven" in features and rng.random() < 0.7, share))
        if len(hands.without(board)) > 6:
            return hands


def _sizing(rng, cards):
    def sizes(kinds):
        amounts = {"percent": (20, 150), "times": (2, 4), "chips": (1, 90), "all-in": (0, 0)}
        chosen = rng.choices(kinds, k=rng.choice({3: [0, 1, 1], 4: [0, 1, 1, 2], 5: [0, 1, 2, 3, 4]}[cards]))
        return tuple(Size(kind, Fraction(rng.randint(*amounts[kind]))) for kind in chosen)

    bets = ["percent", "percent", "percent", "chips", "all-in"]
    most = rng.choice({3: [0, 0, 1], 4: [0, 1, 2], 5: [1, 2, 3]}[cards])
    return Sizing(sizes(bets), sizes([*bets, "times"]), rng.choice([None, sizes(bets)]), most)


def _concave_worth(spec, rng):
    """Like prize money: far from zero, different for the two, and not constant in sum."""
    stacks = [spec.stack + rng.choice([0, 1000]) for _ in range(2)]

    def worth(stake):
        changes = spec.pot + stake, spec.pot / 2, -stake
        return tuple(tuple(500 + (stack + change) ** 0.7 for change in changes) for stack in stacks)

    return worth


def _played(rng, spec):
    line, own, faced = [Action("check")] * rng.randrange(2), 0, 0
    while faced < spec.stack and (not faced or rng.random() < 0.5):
        own, faced = faced, min(spec.stack, 2 * faced - own + rng.randint(1, spec.pot))
        line.append(Action("raise" if own else "bet", faced))
    return (*line, rng.choice([Action("fold"), Action("call", faced)]))


def _locks(rng, twin, features):
    """On one line: whole and partial ones, for named cards and for every card."""
    for line, state in twin.random_line(rng):
        if not state.end and rng.random() < 0.5:
            words = list(twin.options(state, line))
            given = rng.sample(words, rng.randint(1, len(words)))
            uneven = "uneven" in features and rng.random() < 0.5
            strategy = tuple((word, Range(_weights(rng, uneven, 0.6) / len(given))) for word in given)
            pattern = ("*" if word in NAMES and rng.random() < 0.6 else word for word in line)
            yield Lock(",".join(pattern), strategy, rng.choice(["", rng.choice(words)]))


def strategy_of(engine):
    """For `Twin.walk`. It also checks that the two trees have the same actions."""

    @cache
    def position(line, words):
        here = engine.lines.follow(",".join(line), any_card=True)[-1]
        assert tuple(action.text() for action in engine.lines.node_at(here).actions) == words
        return here

    def strategy(line, dealt, words):
        here = position(tuple("*" if word in NAMES else word for word in line), tuple(words))
        return View(engine, [here._replace(dealt=dealt)]).strategy

    return strategy


def river_weights(engine):
    """For `Twin.walk`: how many rivers each real one stands for, when only some are dealt."""
    runouts = engine.runouts
    dealt_rivers = {board.cards[-2:]: board for board in runouts.boards[-1]}

    def weight(dealt):
        place, swap = runouts.locate(dealt[:1])
        turn = runouts.boards[1][place]
        twins = {dealt[1] & ~3 | suits[swap[dealt[1] & 3]] for suits in turn.symmetry}
        board = dealt_rivers.get((turn.cards[-1], min(twins)))
        return board.twins / len(twins) if board else 0

    return weight if engine.spec.street == 0 and engine.spec.river_step > 1 else None


def differences(engine, seed, lines=6):
    """How far the engine is from the twin, by subject, and the twin's exploitability in percent.

    Payoffs are in pots. The views are those along random lines.
    """
    twin, rng, pot = Twin(engine.spec), random.Random(seed), engine.spec.pot_worth
    keep = {line for _ in range(lines) for line, _ in twin.random_line(rng)}
    records = twin.walk(strategy_of(engine), keep, river_weights(engine))
    values, replies = twin.means(records[()].average), twin.means(records[()].best)
    exploitability = (replies - values).mean() / pot * 100
    found = {
        "values": abs(engine.values(1) - values).max() / pot,
        "best replies": abs(engine.best_replies(1) - replies).max() / pot,
        "exploitability": abs(engine.exploitability(1) - exploitability) / 100,
    }
    for line, record in records.items():
        view = View(engine, engine.lines.follow(",".join(line)), 1)
        for player in range(2):
            for subject, difference in _view_differences(view, twin, record, player):
                found[subject] = float(np.maximum(found.get(subject, 0), np.max(abs(difference), initial=0)))
    return found, exploitability


def _view_differences(view, twin, record, player):
    reach, pot = record.reach[1 - player], twin.spec.pot_worth
    faced = twin.faces(player) @ reach * twin.live(player, record.dealt)
    sure = faced > max(2e-3 * reach.sum(), 2e-30)  # these must have a value
    # Rounding is in proportion to all of the opponent's reach, however little of it a hand faces.
    scale = faced[sure] / reach.sum() / pot
    yield "reach", view.reach[player] - record.reach[player]
    yield "frequencies", view.frequencies(player) - record.reach[player] * faced / twin.deals
    equity, values, best = view.equity(player), view.values(player), record.best[player]
    yield "impossible hands", 1.0 * ~(np.isnan(equity) & np.isnan(values))[faced == 0]
    yield "equity", equity[sure] - twin.equity(player, record.dealt, reach)[sure] / faced[sure]
    if record.children and record.state.player == player:
        replies = np.array([child[player] for _, child in record.children])
        yield "action values", (view.action_values(player)[:, sure] - replies[:, sure] / faced[sure]) * scale
        best = (record.strategy * replies).sum(0)
    yield "hand values", (values[sure] - best[sure] / faced[sure]) * scale
    given = ~np.isnan(values)
    yield "worst value given", (values[given] - best[given] / faced[given]) / pot
