"""What docs/architecture.md says of a new advisor, tried on a copy of the package."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import tankfold

NEW_FILE = """
from tankfold.game.advice import Advice, Option

def answer(spot, context):
    return Advice(advisor="always-fold", options=(Option(spot.fold(), 1.0),), reasons=("It is safe.",))
"""
NEW_LINE = '    Listing("always-fold", "Never plays"),\n'

TRIAL = """
import asyncio, json, sys
import tankfold as tf
from tankfold.bots.panel import PANEL
from tankfold.cli.arena import Bots
from tankfold.web.api.arena import MatchRequest, list_bots

spot = tf.Spot.parse("AhAd | stacks 10,10 | blinds 1/2")
played = tf.match(["always-fold", "raise"], hands=10, seed=1, save=sys.argv[1])
review = tf.review(sys.argv[1], hero="raise", advisor="always-fold")
print(json.dumps({
    "advice": tf.advise(spot, advisor="always-fold").reasons,
    "match": played.results[0][1:],
    "review": sorted({decision.advice.advisor for decision in review.decisions}),
    "lists": [
        list(PANEL),
        Bots.__metadata__[0].help.split(", "),
        [bot.name for bot in asyncio.run(list_bots()).bots],
        MatchRequest(bots=["always-fold", "call"]).bots,
    ],
}))
"""


def test_an_advisor_takes_one_file_and_one_line(tmp_path):
    package = shutil.copytree(Path(tankfold.__file__).parent, tmp_path / "tankfold")
    (package / "bots/always_fold.py").write_text(NEW_FILE)
    catalogue = package / "bots/catalogue.py"
    catalogue.write_text(catalogue.read_text().replace("CATALOGUE = (\n", f"CATALOGUE = (\n{NEW_LINE}"))
    output = subprocess.check_output(
        [sys.executable, "-c", TRIAL, tmp_path / "hands.phhs"],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        timeout=600,
    )
    seen = json.loads(output)
    assert (seen["advice"], seen["review"]) == (["It is safe."], ["always-fold"])
    assert (seen["match"][0], seen["match"][-1]) == (-75, 0)
    assert ["always-fold" in names for names in seen["lists"]] == [True] * 4
