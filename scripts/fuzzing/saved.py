"""Files that Tankfold writes and reads again."""

import zlib
from contextlib import suppress
from random import Random
from unittest.mock import patch

import numpy as np

import tankfold as tf
from fuzzing.mutation import mutate_bytes, mutate_zip
from fuzzing.target import Case, Target, files, require, require_finite
from fuzzing.typed import check_solution, spots
from tankfold.cases import case as records
from tankfold.cases.reasoner import consult
from tankfold.cases.recall import CaseBase
from tankfold.cases.situation import situation
from tankfold.cases.starter import starter
from tankfold.learn.ranges.files import load_model
from tankfold.learn.ranges.reading import TypedHand
from tankfold.mining.frequencies import frequencies
from tankfold.mining.table import open_table
from tankfold.vision.glyphs import GlyphNetwork
from tankfold.vision.network import Network


def _check_solution(case: Case) -> None:
    check_solution(tf.Solution.load(case.path, memory=20_000_000, threads=1))


def _check_cfr(case: Case, *, is_measured: bool = True) -> None:
    solution = tf.solve_game("kuhn", iterations=2, resume=case.path)
    chances = [list(play[-1].values()) for play in solution.strategy()]
    require_finite([chances, is_measured and (solution.value, solution.exploitability)])
    require(all(min(row) >= 0 and abs(sum(row) - 1) < 1e-6 for row in chances), "a strategy is impossible")


def _check_sampled_cfr(case: Case) -> None:
    with patch("tankfold.cfr.walking.MAX_MOVES_WALKED", 5):  # as for a game too large to enumerate
        _check_cfr(case, is_measured=False)  # that would take a long run of samples


def _check_model(case: Case) -> None:
    model = load_model(case.path)
    hand = TypedHand.parse({"stacks": "100,100", "blinds": "1/2"}, "raise 6, call, bet 8", "Ks7h2d", "", None)
    require_finite([(stage.grid, stage.bits) for reading in hand.read(model) for stage in reading.stages])


def _cases() -> list[bytes]:
    """For each spot, the cases that advice on it rests on."""
    recalled = (starter().recall(situation(spot), records.TAUGHT).cases for spot in spots())
    return [block for cases in recalled for block in records.pack(cases)]


def _mutate_cases(rng: Random, data: bytes, other: bytes) -> bytes:
    with suppress(tf.InputError, zlib.error):
        cases = records.unpack([data], "")
        if rng.randrange(4):
            cases.view(np.uint8)[rng.randrange(cases.nbytes)] = rng.choice([0, 3, 0x7C, 0x7E, 0xFC, 0xFF])
            return next(records.pack(cases))
    return mutate_bytes(rng, data, other)


def _check_cases(case: Case) -> None:
    base = CaseBase(records.unpack([case.data], "a store"), "a store")
    require_finite([base.cases["size"], base.cases["result"]])
    for spot in spots():
        if answer := consult(spot, base):
            require_finite(answer.verdict)


def _check_action_table(case: Case) -> None:
    with open_table([case.path], threads=1) as table:
        require_finite([table.hands, frequencies(table)])


def _check_network(case: Case) -> None:
    require_finite(Network.load(case.path).classify([np.full((20, 14, 3), 200, np.uint8)]))


def _check_glyphs(case: Case) -> None:
    network = GlyphNetwork.load(case.path)
    require_finite([network, network.odds([np.ones((network.size[1], 30), np.float32)])])


TARGETS = {
    "solutions": Target(files("solver/*.tfs"), _check_solution, mutate_zip),
    "cfr-saves": Target(files("cfr/kuhn-v1.cfr"), _check_cfr, mutate_zip),
    "cfr-samples": Target(files("cfr/kuhn-sampled-v1.cfr"), _check_sampled_cfr, mutate_zip),
    "range-models": Target(files("ranges/*.json"), _check_model),
    "cases": Target(_cases, _check_cases, _mutate_cases),
    "action-tables": Target(files("mining/*.parquet"), _check_action_table, mutate_bytes),
    "networks": Target(files("layouts/network-*.npz"), _check_network, mutate_zip),
    "glyphs": Target(files("layouts/glyphs-*.npz"), _check_glyphs, mutate_zip),
}
