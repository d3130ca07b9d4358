"""The pin of `json_fields.py` sees only what tests print. These print what the others leave out or empty."""

import shutil

import pytest
from json_fields import PINNED, UPDATING
from manual import commands
from short_example import short_example

# Wherever a field has one of these names it is a list of objects, and empty unless something goes wrong.
MISHAPS = ("faults", "skipped", "unwritten", "violations")
pytestmark = pytest.mark.usefixtures("_scratch")


@pytest.fixture
def _scratch(tmp_path, monkeypatch, data):
    monkeypatch.setenv("TANKFOLD_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    (hands := tmp_path / "hands").mkdir()
    short_example(hands, 6)
    shutil.copy(data / "cases/stars-truncated.txt", hands)


@pytest.mark.parametrize(
    "line",
    [
        "import hands",
        "review hands --hero Hero --advisor odds",
        "cases learn hands",
        "cases score hands",
        "mine prepare hands",
        "mine export hands --out actions.csv",
        "mine itemsets hands --set stacks",
        "mine tree hands --folds 2",
    ],
)
def test_a_damaged_hand_is_listed_alike_by_all(cli, line):
    (skipped,) = cli.json(*line.split(), "--threads", 1)["skipped"]
    assert list(skipped) == ["id", "file", "line", "reason", "rule"]


def test_a_fault_in_a_tournament(cli, tmp_path):
    (tmp_path / "bot.py").write_text("def mute(spot, rng):\n    pass\n")
    assert cli.json("sng", "bot.py:mute", "raise", "--games", 1, "--seed", 1, "--threads", 1)["faults"]


@pytest.mark.parametrize(
    "line", ["rebuild", "play call", "tictactoe play XO./.../...", "cases curve call --hands 10"]
)
def test_the_rest(cli, line):
    cli.text("import", "hands")
    assert cli.json(*line.split(), "--seed", 1, "--threads", 1)


def test_servers_say_where_they_are(cli, monkeypatch):
    async def at_once(_):
        pass

    monkeypatch.setattr("tankfold.net.serve.server.Server.run", at_once)
    monkeypatch.setattr("tankfold.web.server.Server.run", lambda _: None)
    monkeypatch.setattr("tankfold.base.blocks.share_the_interpreter", lambda: None)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    for command in ("serve", "web"):
        assert cli.json(command, "--port", 0)["host"] == "127.0.0.1"


@pytest.mark.skipif(UPDATING, reason="the pin is being written")
def test_every_command_is_pinned_down_to_its_mishaps():
    fields = PINNED.fields()
    assert {command for command, _ in fields if command.islower()} == set(commands())
    parents = {(command, place.rpartition(".")[0]) for command, place in fields}
    lists = {(command, place) for command, place in fields if place.rpartition(".")[2] in MISHAPS}
    lists -= {(command, place) for command, place in lists if place.endswith("results[].faults")}
    assert {(command, f"{place}[]") for command, place in lists} <= parents
