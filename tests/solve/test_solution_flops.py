import multiprocessing
from concurrent.futures import Executor, Future, ProcessPoolExecutor

import pytest

import tankfold as tf
from tankfold.base import blocks
from tankfold.solve.postflop import survey

SPOT = {"oop_range": "AA,76s", "ip_range": "KK", "pot": 10, "stack": 10}
SPOT["tree"] = {"flop": {"bet_pct": ["allin"]}, "turn": {}, "river": {}}
FLOPS = ["As7s2s", "9h8h3h"]


@pytest.fixture(scope="module")
def results():
    return list(tf.solve_flops(SPOT, flops=FLOPS, line="check", threads=1))


def test_each_row_is_the_solve_of_its_flop(results):
    alone = tf.postflop(SPOT, board=FLOPS[1], threads=1)
    assert [result.flop for result in results] == FLOPS
    assert (results[1].ev, results[1].strategy) == (alone.ev, alone.at("check").total().strategy)
    # OOP has 3 + 3 combos on the first flop and 6 + 4 on the second.
    assert [result.weight for result in results] == pytest.approx([6 / 16, 10 / 16])


def test_a_pool_of_spawned_processes_gives_the_same(results):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(tf.solve_flops(SPOT, flops=FLOPS, line="check", executor=pool)) == results


class Idle(Executor):
    """Finishes its oldest job only when someone waits, and gives back the job's flop and weight."""

    def __init__(self):
        self.jobs, self.most = [], 0

    def submit(self, _work, *job):
        future = Future()
        future.result = lambda: job
        self.jobs.append(future)
        self.most = max(self.most, len(self.jobs))
        return future

    def wait(self, *_, **__):
        self.jobs.pop(0).set_result(None)


@pytest.fixture
def idle(monkeypatch):
    executor = Idle()
    for module in (survey, blocks):
        monkeypatch.setattr(module, "wait", executor.wait)
    monkeypatch.setattr(survey, "_need", lambda *_: 100)
    return executor


@pytest.mark.parametrize(("memory", "at_once"), [(50, 1), (250, 2), (10_000, 6)])
def test_no_more_are_under_way_than_fit(idle, memory, at_once):
    assert len(list(tf.solve_flops(SPOT, flops=6, executor=idle, memory=memory))) == 6
    assert idle.most == at_once


def test_a_sample_follows_its_seed(idle):
    first, again, other = (
        list(tf.solve_flops(SPOT, flops=5, seed=seed, executor=idle)) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_all_flops_are_weighted_by_their_twins(idle):
    weights = dict(
        tf.solve_flops(SPOT, oop_range="random", ip_range="random", flops="all", executor=idle, memory=1)
    )
    assert len(weights) == 1755
    assert sum(weight for flop, weight in weights.items() if len({card & 3 for card in flop}) == 1) == (
        pytest.approx(4 * 286 / 22_100)
    )


def test_suits_that_a_range_tells_apart_are_not_merged(idle):
    flops = {
        str(flop) for flop, _ in tf.solve_flops(SPOT, ip_range="KsKh", flops="all", executor=idle, memory=1)
    }
    assert {"4s3s2s", "4d3d2d"} <= flops
    assert not {"4h3h2h", "Ks3d2d"} & flops


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"flops": 0}, "1 to 22,100"),
        ({"flops": []}, "no flop"),
        ({"flops": ["AsKs"]}, "3 cards"),
        ({"flops": "KsKhKd"}, "no pair of hands on the flop KsKhKd"),
        ({"flops": 1, "line": "bet, fold"}, "must end at a decision"),
    ],
)
def test_unusable_input_is_refused_before_any_solving(options, message):
    with pytest.raises(tf.InputError, match=message):
        tf.solve_flops(SPOT, **options)
