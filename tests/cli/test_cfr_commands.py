import csv
import json
import re
import signal
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tankfold.cfr import passes
from tankfold.cli.app import app


def test_the_manuals_game_is_solved_from_a_file(cli, tmp_path):
    page = (Path(__file__).parents[2] / "docs/cfr.md").read_text("utf-8")
    (tmp_path / "game.py").write_text(
        re.search(r"```python\n(class.*?)```", page, re.DOTALL)[1] + "\nprint(1)"
    )
    result = cli.json("cfr", f"{tmp_path / 'game.py'}:Bluff", "--target", 1e-5)
    assert (result["infosets"], result["value"]) == (3, pytest.approx(1 / 3, abs=1e-3))
    assert result["exploitability"] <= 1e-5
    assert "name the game's class too" in cli.error("cfr", tmp_path / "game.py")


def test_a_target_is_followed_beyond_the_usual_iterations(cli):
    result = cli.json("cfr", "kuhn", "--target", 1e-5)
    assert result["exploitability"] <= 1e-5
    assert result["iterations"] > 1000


def test_a_sampled_solve_goes_on_only_as_it_began(cli, tmp_path):
    saved = tmp_path / "kuhn.cfr"
    cli.text("cfr", "kuhn", "--algorithm", "mccfr", "--seed", 1, "--save", saved)
    assert "with the seed 1" in cli.error("cfr", "kuhn", "--resume", saved, "--seed", 2)
    assert "with pruning" in cli.error("cfr", "kuhn", "--resume", saved, "--no-prune")
    assert cli.json("cfr", "kuhn", "--resume", saved, "--seed", 1)["iterations"] == 2000


def test_saving_exporting_and_plotting(cli, tmp_path):
    saved, files = tmp_path / "kuhn.cfr", [tmp_path / name for name in ("a.json", "a.csv", "a.png")]
    assert "12 information sets" in cli.text(
        "cfr", "kuhn", "--iterations", 400, "--save", saved, "--export", files[1]
    )
    options = ["--resume", saved, "--save", saved, "--export", files[0], "--plot", files[2]]
    result = cli.json("cfr", "kuhn", "--iterations", 600, *options)
    assert result["exploitability"] == cli.json("cfr", "kuhn")["exploitability"]
    plays = {
        play["view"]: play["probabilities"] for play in json.loads(files[0].read_text("utf-8"))["strategy"]
    }
    assert plays["Q b"]["bet"] == pytest.approx(1 / 3, abs=0.01)
    assert len(list(csv.DictReader(files[1].read_text("utf-8").splitlines()))) == 24
    assert files[2].read_bytes().startswith(b"\x89PNG")
    assert "already there" in cli.error("cfr", "kuhn", "--save", saved)
    assert "cannot go on by cfr" in cli.error("cfr", "kuhn", "--resume", saved, "--algorithm", "cfr")
    assert "unknown algorithm" in cli.error("cfr", "kuhn", "--algorithm", "magic")


def test_ctrl_c_keeps_the_solve(cli, tmp_path, monkeypatch):
    iterate, saved = passes.iterate, tmp_path / "kuhn.cfr"
    with monkeypatch.context() as patch:
        patch.setattr(passes, "iterate", lambda *given: (signal.raise_signal(signal.SIGINT), iterate(*given)))
        assert CliRunner().invoke(app, ["cfr", "kuhn", "--save", str(saved)]).exit_code == 130
    result = cli.json("cfr", "kuhn", "--resume", saved, "--iterations", 999)
    assert (result["iterations"], result["exploitability"]) == (1000, pytest.approx(0.0000874, rel=0.005))


def test_a_solve_that_reaches_a_limit_is_saved(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("tankfold.cfr.walking.MAX_MOVES_WALKED", 5)
    monkeypatch.setattr("tankfold.cfr.exploring.MAX_INFOSETS", 11)
    assert "limit of 11" in cli.error(
        "cfr", "kuhn", "--algorithm", "mccfr", "--seed", 1, "--save", tmp_path / "kept"
    )
    assert cli.json("cfr", "kuhn", "--resume", tmp_path / "kept", "--iterations", 0)["infosets"] == 11


def test_the_experiments_make_a_table(cli):
    options = ["tictactoe", "experiments", "--iterations", 1, "--endgames", 2, "--empty", 6]
    rows, methods = cli.json(*options)["results"], ["recursive", "weighted", "iterative", "divide", "pseudo"]
    assert [row["method"] for row in rows] == methods + methods[1:]
    assert [(row["size"], row["positions"] == 4520) for row in rows] == [(3, True)] * 5 + [(5, False)] * 4


def test_a_person_plays(cli):
    def play(typed, *options):
        return CliRunner().invoke(app, ["tictactoe", "play", "--seed", "1", "--json", *options], input=typed)

    result = play("x\n?\n1\n1\n2\n3\n4\n6\n7\n8\n9\n", "--show")
    assert json.loads(result.stdout)["result"] == "O wins"
    assert "The empty cells are 1, 2" in result.stderr
    assert "| 100% |" in result.stderr
    assert json.loads(play("", "4", "--method", "divide", "--as", "o").stdout)["board"].count("X") == 1
    assert "unknown method" in cli.error("tictactoe", "play", "--method", "best")
