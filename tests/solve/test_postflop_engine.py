"""The postflop engine on known answers, at its limits, and on threads."""

import json
import signal
import threading
import tracemalloc
from dataclasses import replace

import numba
import numpy as np
import pytest
from postflop_spots import random_spec, spot

from tankfold.base.errors import InputError
from tankfold.base.vector import LANES, load, store
from tankfold.cards.card import Cards
from tankfold.cards.combos import CLASS_NAMES, CLASS_OF
from tankfold.game.action import Action
from tankfold.solve.postflop import engine as engine_module
from tankfold.solve.postflop import passes
from tankfold.solve.postflop.convergence import converge
from tankfold.solve.postflop.document import parse_spec, read_document
from tankfold.solve.postflop.engine import Engine
from tankfold.solve.postflop.layout import estimate_bytes
from tankfold.solve.postflop.view import View

OOP, IP = "TT+,AQs+,AKo,A5s,KQs,76s,QJo", "QQ-77,AJs+,KQs,QJs,JTs,AQo"
TARGETS = {
    "river_srp": 0.01,
    "river_3bp": 0.01,
    "turn_srp": 1,
    "turn_3bp": 0.05,
    "flop_rainbow": 7,
    "flop_twotone": 7,
}


@pytest.fixture
def reference(corpus):
    folder = corpus / "reference/postflop"
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    return lambda name: (parse_spec(read_document(folder / f"{name}.json")), expected[name])


@pytest.fixture
def any_threads(monkeypatch):
    """As many as are asked for, even with fewer cores."""
    monkeypatch.setattr(engine_module, "thread_count", lambda cap: cap)


def solved(spec, target, **options):
    engine = Engine(spec, **options)
    assert converge(engine, target, max_iterations=5000, threads=None) <= target
    return engine


def view_at(engine, line):
    return View(engine, engine.lines.follow(line))


def same_state(first, second):
    return (
        first.iterations == second.iterations
        and np.array_equal(first.layout.saved, second.layout.saved)
        and np.array_equal(first.layout.game.heap, second.layout.game.heap)
    )


def check_value(engine, expected):
    """The true value lies between the best replies, and within the peer's bounds."""
    (low, high), pot = expected["value_oop_bounds"], engine.spec.pot
    value, (oop_best, ip_best) = engine.values(None)[0], engine.best_replies(None)
    assert pot - ip_best <= high
    assert oop_best >= low
    slack = engine.exploitability(None) / 100 * pot
    assert low - slack <= value <= high + slack


@pytest.mark.parametrize("name", TARGETS)
def test_reference_spot(reference, name):
    spec, expected = reference(name)
    engine = solved(spec, TARGETS[name])
    assert engine.tree.decision_nodes == expected["decision_nodes"]
    assert engine.tree.action_edges == expected["action_edges"]
    assert [len(combos) for combos in engine.runouts.combos] == expected["combos"]
    check_value(engine, expected)
    assert engine.layout.size <= expected["peer_memory_mb"] * 1e6
    if spec.street < 2:
        halved = Engine(spec, bits=16)
        assert 0.5 < halved.layout.size / engine.layout.size < 0.6
        for made in engine, halved:
            estimate = estimate_bytes(made.tree, made.runouts, [], made.bits)
            assert estimate == pytest.approx(made.layout.size, rel=0.05)


def test_exploitability_falls_quickly_and_keeps_falling():
    engine = Engine(spot(OOP, IP, "Ks9s4h2d", stack=1000, bets=[50, 100], raises=[100]))
    for iterations, bound in ((50, 1.5), (200, 0.11), (1000, 0.0065)):
        engine.iterate(iterations - engine.iterations, 1)
        assert engine.exploitability(1) < bound


def test_16_bits_reach_a_tight_target(reference):
    spec, expected = reference("turn_3bp")
    check_value(solved(spec, 0.03, bits=16), expected)


@pytest.mark.parametrize("bet", [50, 100, 200])
def test_a_polarised_range_against_bluff_catchers(bet):
    tree = {"river": {"oop": {"bet_pct": [bet]}}}
    engine = solved(spot("AA,33", "QQ", "Kc9d7h5s2c", tree=tree), 0.01)
    bluffs, calls = bet / (100 + bet), 100 / (100 + bet)
    names = np.array(CLASS_NAMES)[CLASS_OF[engine.runouts.combos[0]]]
    root, facing = view_at(engine, ""), view_at(engine, f"bet {bet}")
    assert root.strategy[1, names == "AA"].mean() == pytest.approx(1, abs=1e-3)
    assert root.strategy[1, names == "33"].mean() == pytest.approx(bluffs, abs=3e-3)
    assert facing.strategy[1].mean() == pytest.approx(calls, abs=3e-3)
    assert engine.values(1)[0] == pytest.approx(50 * (1 + bluffs), abs=0.02)
    assert facing.action_values(1) == pytest.approx(np.zeros((2, 6)), abs=0.3)
    assert facing.equity(1) == pytest.approx([bet / (100 + 2 * bet)] * 6, abs=1e-3)


def test_nobody_bluffs_a_player_locked_to_call():
    tree, locks = {"river": {"oop": {"bet_pct": [100]}}}, [{"line": "bet 100", "rest": "call"}]
    engine = solved(spot("AA,33", "QQ", "Kc9d7h5s2c", tree=tree, locks=locks), 0.001)
    assert view_at(engine, "").strategy[1] == pytest.approx([0] * 6 + [1] * 6, abs=1e-3)
    assert engine.values(1) == pytest.approx([100, 0], abs=0.01)


@pytest.mark.parametrize(("cap", "taken"), [(None, 5), (3, 3), (0, 0)])
def test_rake_comes_out_of_the_pot(cap, taken):
    engine = solved(spot("AA", "QQ", "Kc9d7h5s2c", rake_pct=5, rake_cap=cap), 0.001)
    assert engine.values(1) == pytest.approx([100 - taken, 0], abs=0.01)


def test_amounts_with_decimals_give_the_same_game():
    whole = solved(spot(OOP, IP, "Ks9s4h2d", pot=150, stack=425, rake_pct=5, rake_cap=20), 0.3)
    cents = solved(spot(OOP, IP, "Ks9s4h2d", pot=1.5, stack=4.25, rake_pct=5, rake_cap=0.2), 0.3)
    assert 100 * cents.values(1) == pytest.approx(whole.values(1), abs=0.01)


def test_dealing_some_rivers_keeps_the_value_and_refuses_the_rest():
    spec = spot(OOP, IP, "Ks9s4h", stack=100)
    full, sampled = solved(spec, 0.2), solved(replace(spec, river_step=3), 0.2)
    assert sampled.values(1) == pytest.approx(full.values(1), abs=1)
    assert sampled.layout.size < 0.5 * full.layout.size
    turn, river = next(
        board.cards[-2:]
        for board in full.runouts.boards[-1]
        if board.cards not in {other.cards for other in sampled.runouts.boards[-1]}
    )
    with pytest.raises(InputError, match="only some rivers"):
        view_at(sampled, f"x, x, {Cards([turn])}, x, x, {Cards([river])}, x")


@pytest.mark.usefixtures("any_threads")
@pytest.mark.parametrize(("cards", "bits"), [(4, 32), (4, 16), (3, 32)])
def test_threads_and_batches_change_nothing(cards, bits):
    spec = random_spec(1, cards, "two suits", ["locks", "rake"])
    alone = Engine(spec, bits=bits)
    alone.iterate(12, 1)
    expected = alone.exploitability(1)
    for threads in (2, 3):
        shared = Engine(spec, bits=bits)
        shared.iterate(5, threads)
        shared.exploitability(threads)
        shared.iterate(7, threads)
        assert shared.exploitability(threads) == expected
        assert same_state(shared, alone)


@pytest.mark.usefixtures("any_threads")
@pytest.mark.parametrize("threads", [1, 2])
def test_an_interrupt_leaves_whole_iterations_and_no_thread(monkeypatch, threads):
    spec, before = spot(OOP, IP, "Ks9s4h2d"), set(threading.enumerate())
    engine, undisturbed, take_tasks = Engine(spec), Engine(spec), passes._take_tasks
    engine.iterate(2, threads)

    def interrupted(*arguments):
        if threading.current_thread() is threading.main_thread():
            signal.raise_signal(signal.SIGINT)
        return take_tasks(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(passes, "_take_tasks", interrupted)
        with pytest.raises(KeyboardInterrupt):
            engine.iterate(20, threads)
    assert set(threading.enumerate()) <= before
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    undisturbed.iterate(engine.iterations, 1)
    assert same_state(engine, undisturbed)


@pytest.mark.usefixtures("any_threads")
def test_a_thread_that_fails_does_not_leave_the_others_waiting(monkeypatch):
    engine, take_tasks, claimed = Engine(spot(OOP, IP, "Ks9s4h2d")), passes._take_tasks, threading.Event()
    engine.iterate(1, 1)
    waits = iter(range(100))

    def failing(game, saved, tasks, steps, counters, *scratch):
        if threading.current_thread() is not threading.main_thread():
            counters[0] = 1
            claimed.set()
            raise MemoryError
        claimed.wait()
        assert next(waits, None) is not None
        return take_tasks(game, saved, tasks, steps, counters, *scratch)

    monkeypatch.setattr(passes, "_take_tasks", failing)
    with pytest.raises(MemoryError):
        engine.iterate(1, 2)


@pytest.mark.usefixtures("any_threads")
def test_threads_are_fewer_when_their_scratch_space_would_not_fit():
    spec = spot(OOP, IP, "Ks9s4h2d")
    roomy = Engine(spec)
    storage = estimate_bytes(roomy.tree, roomy.runouts, [], 32)
    scratch = sum(array.nbytes for array in roomy.layout.new_scratch())
    with pytest.raises(InputError, match="needs about"):
        Engine(spec, memory=storage + scratch - 1)
    tight = Engine(spec, memory=storage + 2 * scratch)
    for engine in roomy, tight:
        engine.iterate(1, 3)
    assert (len(roomy._scratches), len(tight._scratches)) == (3, 2)


def test_a_tree_too_large_is_refused_before_its_storage_is_taken():
    spec = spot("random", "random", "Ks9s4h", stack=2000, bets=[33, 75], raises=[100])
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"about [\d.]+ GB .* 16-bit .* fewer bet and raise sizes"):
            Engine(spec, memory=10**9)
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "tree",
    [
        {"bets": range(10, 500, 10), "raises": range(10, 500, 10), "stack": 10**6},
        {"bets": ["1c"], "raises": ["1c"], "stack": 10**12},
    ],
    ids=["many sizes", "endless raises"],
)
def test_an_absurd_tree_is_refused(monkeypatch, tree):
    monkeypatch.setattr("tankfold.solve.postflop.tree.MAX_NODES", 50_000)
    with pytest.raises(InputError, match=r"need over .* limit of 50,000 nodes"):
        Engine(spot(OOP, IP, "Ks9s4h", **tree))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"played": (Action("bet", 301),)}, "cannot go on with bet 301"),
        ({"played": (Action("bet", 300), Action("raise", 600))}, "cannot go on with raise 600"),
        ({"played": (Action("bet", 40), Action("raise", 40))}, "cannot go on with raise 40"),
        ({"played": (Action("check"),) * 3}, "cannot go on with check"),
        ({"played": (Action("check"),), "tremble": 1.5}, "from 0 to 1"),
        ({"river_step": 49}, "at most 21"),
        ({"worth": lambda _stake: ((7, 7, 7),) * 2}, "worth nothing"),
        ({"pot": 1, "stack": 10**9, "add_all_in": 10**12}, "beyond the solver's precision"),
    ],
)
def test_games_that_cannot_be_solved_are_refused(changes, message):
    with pytest.raises(InputError, match=message):
        Engine(replace(spot(OOP, IP, "Ks9s4h"), **changes))


def test_ranges_that_nearly_always_clash_are_refused():
    with pytest.raises(InputError, match="need the same cards"):
        Engine(spot("AsAh", "AsKs,AhKh,22:0.00001", "Kd9s4h2d"))


@pytest.mark.parametrize("fields", [{}, {"rake_pct": 40}])
@pytest.mark.parametrize("most", [1, 30, 301])
def test_a_target_out_of_reach_ends_at_the_limit(fields, most):
    engine, reports = Engine(spot(OOP, IP, "Ks9s4h2d3c", bets=[50, 100], raises=[100], **fields)), []
    gap = converge(engine, 0, max_iterations=most, threads=1, progress=lambda *report: reports.append(report))
    assert engine.iterations == reports[-1][0] == most
    assert gap == engine.exploitability(1) > 0
    assert all(done <= expected <= most for done, expected, _ in reports)


class Recorded:
    """Stands in for an engine whose exploitability is known by iteration."""

    def __init__(self, curve):
        self.curve, self.iterations, self.looks = curve, 0, 0

    def iterate(self, count, _threads):
        self.iterations += count

    def exploitability(self, _threads):
        self.looks += 1
        return self.curve(self.iterations)


@pytest.mark.parametrize("power", [1.5, 1.8, 2.1])
@pytest.mark.parametrize("needed", [45, 80, 170, 1000])
def test_measurements_are_few_and_stop_close_to_the_target(needed, power):
    engine = Recorded(lambda done: 0.3 * (needed / done) ** power)
    assert converge(engine, 0.3, max_iterations=5000, threads=1) <= 0.3
    assert needed <= engine.iterations
    assert engine.iterations + engine.looks <= 1.04 * needed + 6


def test_vectors_have_bounds_checks_when_kernels_do():
    @numba.njit(boundscheck=True)
    def copy(array, source, target):
        store(array, target, load(array, source))

    array = np.arange(4 * LANES, dtype=np.float32)
    middle = array[LANES:-LANES]
    copy(middle, LANES, 0)
    assert array[LANES] == 2 * LANES
    for places in (LANES + 1, 0), (0, LANES + 1), (-1, 0):
        with pytest.raises(IndexError):
            copy(middle, *places)
