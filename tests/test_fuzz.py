"""`scripts/fuzz.py` still fits the parsers, and still notices a fault."""

import sys
from pathlib import Path

import pytest

pytest.importorskip("resource", reason="the program needs POSIX limits and timers")
sys.path.append(str(Path(__file__).parents[1] / "scripts"))

from fuzzing import TARGETS
from fuzzing.campaign import Campaign
from fuzzing.target import Target, require_finite, texts


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_takes_its_seed_and_survives_damage(name, tmp_path, monkeypatch):
    monkeypatch.delenv("TANKFOLD_CORPUS", raising=False)
    target = TARGETS[name]
    campaign, seed = Campaign(target, tmp_path / "input", 0, is_timed=False), target.seeds()[0]
    assert campaign.attempt(seed, seed, is_timed=False) == "", campaign.tally.faults
    for _ in range(8):
        campaign.step()
    assert campaign.tally.faults == {}


def test_faults_are_found_and_counted_once(tmp_path):
    target = Target(texts("1.5"), lambda case: require_finite(float(case.text)))
    campaign = Campaign(target, tmp_path / "input", 0, is_timed=False)
    for _ in range(200):
        campaign.step()
    assert set(campaign.tally.faults) == {
        "NaN or infinity is accepted",
        "ValueError in tests/test_fuzz.py, <lambda>",
    }
