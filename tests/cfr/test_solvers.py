import json
import zipfile
from random import Random

import numpy as np
import pyspiel
import pytest

import tankfold as tf
from tankfold.cfr import exploring, sampling, solver, walking
from tankfold.cfr.poker import Kuhn, Leduc


@pytest.mark.parametrize(
    ("game", "algorithm", "infosets", "after_100", "after_1000"),
    [
        ("kuhn", "cfr", 12, 0.00823, 0.000938),
        ("kuhn", "cfr+", 12, 0.00119, 0.0000874),
        ("leduc", "cfr", 936, 0.0957, 0.0118),
        ("leduc", "cfr+", 936, 0.0134, 0.000257),
    ],
)
def test_the_known_exploitabilities(game, algorithm, infosets, after_100, after_1000):
    solution = tf.solve_game(game, algorithm=algorithm, iterations=100)
    assert (solution.infosets, solution.exploitability) == (infosets, pytest.approx(after_100, rel=0.005))
    solution.run(900)
    assert solution.exploitability == pytest.approx(after_1000, rel=0.005)


@pytest.mark.parametrize(
    ("algorithm", "iterations", "within"),
    [("linear", 1000, 0.01), ("dcfr", 1000, 0.0003), ("mccfr", 200_000, 0.08)],
)
def test_every_algorithm_nears_the_values(algorithm, iterations, within):
    for game, value in [("kuhn", -1 / 18), ("leduc", -0.0856)]:
        solution = tf.solve_game(game, algorithm=algorithm, iterations=iterations, seed=1)
        assert solution.exploitability < within
        assert solution.value == pytest.approx(value, abs=within)


@pytest.mark.parametrize(
    ("name", "algorithm"),
    [
        ("leduc_poker", "cfr+"),
        ("leduc_poker", "mccfr"),
        ("kuhn_poker(players=3)", "dcfr"),
        ("liars_dice(dice_sides=3)", "linear"),
        ("sheriff(max_bribe=1,max_items=1,num_rounds=2)", "cfr"),
    ],
)
def test_openspiel_agrees_on_our_strategies(name, algorithm):
    solution, game = (
        tf.solve_game(f"openspiel:{name}", algorithm=algorithm, iterations=30, seed=1),
        pyspiel.load_game(name),
    )
    table = {view: [(int(a), p) for a, p in chances.items()] for _, view, chances in solution.strategy()}
    assert solution.exploitability == pytest.approx(pyspiel.nash_conv(game, table) / 2, abs=1e-9)
    policy = pyspiel.TabularPolicy(table)
    assert solution.value == pytest.approx(
        pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)[0]
    )


@pytest.mark.parametrize(("algorithm", "expected"), [("linear", 0.0108549999), ("dcfr", 0.0115206331)])
def test_discounting_is_that_of_openspiel(algorithm, expected):
    """The figures are from its LCFRSolver and DCFRSolver, which take seconds to import."""
    assert tf.solve_game("kuhn", algorithm=algorithm, iterations=20).exploitability == pytest.approx(expected)


class Dice:
    """One player may roll again twice, and scores the last roll. Merged by state, with chance."""

    players = 1

    def start(self):
        return 3, None

    def player(self, state):
        return "chance" if state[1] is None else 0 if state[0] else None

    def chances(self, state):
        return dict.fromkeys(range(1, 7), 1 / 6)

    def actions(self, state):
        return {"keep", "roll"}

    def play(self, state, action):
        return {"keep": (0, state[1]), "roll": (state[0], None)}.get(action, (state[0] - 1, action))

    def payoff(self, state):
        return state[1]


@pytest.mark.parametrize("algorithm", ["cfr+", "mccfr"])
def test_merged_positions_with_chance(algorithm):
    solution = tf.solve_game(Dice, algorithm=algorithm, iterations=20_000, seed=1)
    assert (solution.infosets, solution.value) == (12, pytest.approx(14 / 3, abs=0.005))
    assert solution.value + 2 * solution.exploitability == pytest.approx(14 / 3)


def test_a_game_without_a_view_is_said_to_hide_nothing(caplog):
    tf.solve_game("kuhn", iterations=1)
    tf.solve_game(Dice, iterations=1)
    assert caplog.messages == ["Dice has no `view`, so each player sees the whole state."]


class Nim:
    """Who takes the last stone wins."""

    def __init__(self, stones):
        self.start = lambda: (stones, 0)

    def player(self, state):
        return state[1] if state[0] else None

    def actions(self, state):
        return range(1, min(3, state[0]) + 1)

    def play(self, state, taken):
        return state[0] - taken, 1 - state[1]

    def payoff(self, state):
        return 2 * state[1] - 1


def test_more_orders_of_moves_than_a_float_can_count():
    solution = tf.solve_game(Nim(3001), iterations=2)
    assert (solution.value, solution.exploitability) == pytest.approx((0, 1), abs=1e-6)
    with pytest.raises(tf.InputError, match="every order"):
        tf.solve_game(Nim(101), algorithm="mccfr")


@pytest.mark.parametrize(
    ("payoff", "shift"), [(lambda won: {1: -won, 0: won}, 0), (lambda won: np.uint8(won + 2), 2)]
)
def test_payoffs_of_other_types(payoff, shift):
    solution = tf.solve_game(broken(payoff=lambda game, state: payoff(Kuhn.payoff(game, state))))
    assert solution.value == pytest.approx(shift - 1 / 18, abs=1e-4)


def test_a_game_too_large_gets_fewer_iterations_by_default(nothing_fits, monkeypatch):
    monkeypatch.setattr(solver, "_USUAL_STATES", 200)
    assert 5 < tf.solve_game("kuhn", algorithm="mccfr", seed=1).iterations < 30
    assert tf.solve_game("kuhn", algorithm="mccfr", iterations=50).iterations == 50


def test_a_game_of_simultaneous_moves_is_played_in_turns():
    solution = tf.solve_game(pyspiel.load_game("matrix_rps"), iterations=50)
    assert (solution.infosets, solution.value) == (2, pytest.approx(0))


@pytest.fixture
def nothing_fits(monkeypatch):
    monkeypatch.setattr(walking, "MAX_MOVES_WALKED", 5)


def test_sampling_without_enumerating(nothing_fits, monkeypatch):
    monkeypatch.setattr(exploring, "_PLAYS", 3000)
    solution = tf.solve_game("kuhn", algorithm="mccfr", iterations=2000, seed=1)
    assert (solution.infosets, solution.exploitability) == (12, None)
    assert abs(solution.value + 1 / 18) < 2 * solution.error < 0.1
    table = {
        str("JQK".index(view[0])) + view[2:]: [(0, own["pass"]), (1, own["bet"])]
        for _, view, own in solution.strategy()
    }
    assert pyspiel.nash_conv(pyspiel.load_game("kuhn_poker"), table) / 2 < 0.03


@pytest.mark.parametrize("fits", [True, False])
def test_pruning_skips_only_bad_actions(request, monkeypatch, fits):
    if not fits:
        request.getfixturevalue("nothing_fits")
    monkeypatch.setattr(sampling if fits else exploring, "PRUNE_BELOW", -5)
    pruned, whole = (
        tf.solve_game("kuhn", algorithm="mccfr", iterations=800, seed=2, prune=p) for p in (True, False)
    )
    worst = [
        one._tables.regrets.min() if fits else min(min(row[0]) for row in one._explorer.rows.values())
        for one in (pruned, whole)
    ]
    assert worst[1] < 3 * worst[0] < 0
    assert next(own for _, view, own in pruned.strategy() if view == "K b")["bet"] > 0.99


@pytest.mark.parametrize(("algorithm", "fits"), [("dcfr", True), ("mccfr", True), ("mccfr", False)])
def test_resuming_changes_nothing(request, tmp_path, algorithm, fits):
    if not fits:
        request.getfixturevalue("nothing_fits")
    tf.solve_game(Leduc, algorithm=algorithm, iterations=25, seed=3).save(tmp_path / "half")
    resumed = tf.solve_game("leduc", iterations=15, resume=tmp_path / "half")
    whole = tf.solve_game(Leduc(), algorithm=algorithm, iterations=40, seed=3)
    assert (resumed.iterations, list(resumed.strategy())) == (40, list(whole.strategy()))
    with pytest.raises(tf.InputError, match="another game"):
        tf.solve_game(Kuhn, resume=tmp_path / "half")


def test_version_1_files_open(data, request):
    solution = tf.solve_game("kuhn", iterations=900, resume=data / "cfr/kuhn-v1.cfr")
    assert solution.exploitability == pytest.approx(0.0000874, rel=0.005)
    request.getfixturevalue("nothing_fits")
    solution = tf.solve_game("kuhn", iterations=0, resume=data / "cfr/kuhn-sampled-v1.cfr")
    assert (solution.iterations, solution.infosets) == (100, 12)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version '2'"),
        ({"iterations": "many"}, "damaged"),
        ({"algorithm": "x"}, "damaged"),
        ({}, "damaged"),
    ],
)
def test_a_damaged_file_is_refused(data, tmp_path, change, message):
    with zipfile.ZipFile(data / "cfr/kuhn-v1.cfr") as old, zipfile.ZipFile(tmp_path / "bad", "w") as new:
        new.writestr("header.json", json.dumps(json.loads(old.read("header.json")) | change))
        new.writestr("regrets", old.read("regrets")[8:])
    with pytest.raises(tf.InputError, match=message):
        tf.solve_game("kuhn", resume=tmp_path / "bad")


@pytest.mark.parametrize("file", ["kuhn-v1.cfr", "kuhn-sampled-v1.cfr"])
def test_a_member_that_is_shorter_than_stated_is_refused(data, tmp_path, request, file):
    if "sampled" in file:
        request.getfixturevalue("nothing_fits")
    with zipfile.ZipFile(data / "cfr" / file) as old, zipfile.ZipFile(tmp_path / "bad", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name) if name != "regrets" else b"")
        new.getinfo("regrets").file_size = old.getinfo("regrets").file_size
    with pytest.raises(tf.InputError, match="damaged"):
        tf.solve_game("kuhn", resume=tmp_path / "bad")


@pytest.mark.parametrize("number", [-1.0, 1e308])
def test_a_file_with_an_impossible_sum_is_refused(data, tmp_path, number):
    with zipfile.ZipFile(data / "cfr/kuhn-v1.cfr") as old, zipfile.ZipFile(tmp_path / "bad", "w") as new:
        for name in ("header.json", "regrets"):
            new.writestr(name, old.read(name))
        new.writestr("sums", np.array(number, "<f8").tobytes() + old.read("sums")[8:])
    with pytest.raises(tf.InputError, match="damaged"):
        tf.solve_game("kuhn", resume=tmp_path / "bad")


@pytest.mark.parametrize("change", [(b'["bet"', b'["pass"'), (b'[1, "', b'[-1, "'), (b"-2.0", b"NaN")])
def test_a_sampled_file_with_an_impossible_set_is_refused(data, tmp_path, nothing_fits, change):
    with (
        zipfile.ZipFile(data / "cfr/kuhn-sampled-v1.cfr") as old,
        zipfile.ZipFile(tmp_path / "b", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(*change) if name == "header.json" else old.read(name))
    with pytest.raises(tf.InputError, match="damaged"):
        tf.solve_game("kuhn", iterations=0, resume=tmp_path / "b")


def broken(**methods):
    return type("Broken", (Kuhn,), methods)


class Counting:
    def start(self):
        return 0

    def player(self, state):
        return state % 2

    def actions(self, state):
        return [1]

    def play(self, state, action):
        return state + action

    payoff = abs


class Take(int):
    def __str__(self):
        return "take"


class SharedPot(Counting):
    def start(self):
        return 0, []

    def player(self, state):
        return state[0] if state[0] < 2 else None

    def play(self, state, action):
        state[1].append(action)
        return state[0] + 1, state[1]

    def view(self, state):
        return state[0]

    def payoff(self, state):
        return sum(state[1])


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (broken(chances=lambda _, state: {"J": 0.5, "Q": 0.4}), r"sum to 0.9, not 1 \(at the start\)"),
        (broken(chances=lambda _, state: {"J": 1.5, "Q": -0.5}), "below 0"),
        (broken(chances=lambda _, state: ["J", "Q"]), "not a dict"),
        (
            broken(actions=lambda _, state: ["pass", "bet"][: 1 + ("K" in state[0])]),
            r"actions differ within an information set: with the view 'J', player 0 has \('pass',\) in one",
        ),
        (
            broken(view=lambda _, state: state[0][len(state[1]) % 2]),
            r"imperfect recall: player 0 has the view 'J' both before .*'J', 'Q', 'pass', 'bet'\)",
        ),
        (broken(actions=lambda _, state: []), "has no action"),
        (broken(actions=lambda _, state: ["bet", "bet"]), "listed twice"),
        (
            type("Alike", (Nim,), {"actions": lambda _, state: map(Take, range(1, state[0] + 1))})(2),
            "read alike",
        ),
        (type("Luckless", (Counting,), {"player": lambda _, state: "chance"}), "needs a method chances"),
        (broken(payoff=lambda _, state: [1, 1, -2]), "set `players`"),
        (broken(view=lambda _, state: list(state)), "a view must be hashable"),
        (broken(player=lambda _, state: 2), "player gave 2"),
        (broken(payoff=lambda _, state: None), "the payoff None is not a finite number"),
        (broken(payoff=lambda _, state: float("nan")), "not a finite number"),
        (broken(payoff=lambda _, state: 1 / 0), r"ZeroDivisionError.*test_solvers.py, line"),
        (broken(play=lambda _, state, action: None), "must return a new state"),
        (broken(player=lambda _, state: None, payoff=lambda _, state: 0), "over before anybody moves"),
        (broken(players=0), "a number from 1 to 10"),
        (SharedPot, r"same moves gave the chances or payoffs \(2.0, -2.0\) once"),
        (broken(view=lambda _, state: object()), "same moves gave the view"),
        (broken(payoff=lambda game, state: game.luck.random(), luck=Random(1)), "luck belongs in chances"),
        (Counting, "never to end"),
        (
            type("Round", (Counting,), {"play": lambda _, state, action: (state + 1) % 3}),
            "state 0 comes round again",
        ),
        (object, "it has no start, player"),
        ("openspiel:kuhn", "did you mean kuhn_poker"),
        ("openspiel:kuhn_poker(colour=1)", "cannot load"),
        ("holdem", "unknown game"),
    ],
)
def test_mistakes_are_explained(game, message):
    with pytest.raises(tf.InputError, match=message):
        tf.solve_game(game)


class Wide(Counting):
    """Fifty marks are taken in any order, ten of them. Taken as a set, the orders merge."""

    def start(self):
        return frozenset()

    def player(self, state):
        return len(state) % 2 if len(state) < 10 else None

    def actions(self, state):
        return [mark for mark in range(50) if mark not in state]

    def play(self, state, action):
        Wide.moves += 1
        return state | {action}

    payoff = len


@pytest.mark.parametrize("game", [Wide, "openspiel:connect_four", "tictactoe:5"])
def test_a_large_game_is_refused_early(game):
    Wide.moves = 0
    with pytest.raises(tf.InputError, match="--algorithm mccfr"):
        tf.solve_game(game)
    with pytest.raises(tf.InputError, match="too large even to sample"):
        tf.solve_game(game, algorithm="mccfr")
    assert Wide.moves < walking.MAX_MOVES_WALKED / 50
