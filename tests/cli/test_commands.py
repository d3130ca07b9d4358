import json
import logging
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tankfold
from tankfold.cli.app import COMMANDS, _ToStderr

TABLE = ("--stacks", "1500,3000,4500", "--blinds", "100/200")


def test_a_logged_fault_shows_its_cause(capsys):
    fault = KeyError, KeyError("cause"), None
    _ToStderr().emit(logging.makeLogRecord({"msg": "A job failed", "exc_info": fault}))
    assert capsys.readouterr().err == "A job failed\nKeyError: 'cause'\n"


def test_equity(cli):
    exact = cli.json("equity", "AhKh", "QsQd")
    assert (exact["equity"], exact["exact"]) == (pytest.approx([0.462144572, 0.537855428]), True)
    sampled = [
        cli.json("equity", "AhKh", "QQ+", "--trials", 5000, "--seed", seed)["equity"] for seed in (1, 1, 2)
    ]
    assert sampled[0] == sampled[1] != sampled[2]
    assert "46.21%" in cli.text("equity", "AhKh", "QsQd")
    assert "+/-" in cli.text("equity", "AhKh", "QsQd", "--trials", 5000)


def test_icm(cli):
    arguments = ("icm", "--stacks", "50,30,20", "--payouts", "70,30", "--seed", 1, "--threads", 1)
    assert cli.json(*arguments) == {"equity": pytest.approx([45.179, 32.25, 22.571], abs=1e-3)}
    assert "45.179" in cli.text(*arguments)


def test_pushfold(cli):
    document = cli.json("pushfold", *TABLE, "--payouts", "50,30,20", "--fix", "btn=AA")
    places = [(found["seat"], found["all_in"]) for found in document["ranges"]]
    assert places == [(0, []), (1, []), (1, [0]), (2, [0]), (2, [1]), (2, [0, 1])]
    assert (document["unit"], sum(document["ev"])) == ("prize", pytest.approx(100))
    assert document["ranges"][0]["percent"] == pytest.approx(600 / 1326)
    assert len(document["ranges"][0]["hands"]) == 169
    assert document["gap"] >= 0
    assert document["seconds"] > 0


def test_pushfold_draws_grids(cli, tmp_path):
    text = cli.text("pushfold", "--stacks", "10,10", "--blinds", "0.5/1", "--plot", tmp_path / "grids.png")
    assert "AA  AKs AQs AJs ATs A9s A8s A7s A6s A5s A4s A3s A2s" in text
    assert "BB calls SB: 37" in text
    assert (tmp_path / "grids.png").read_bytes().startswith(b"\x89PNG")
    assert "BB calls CO and SB" in cli.text(
        "pushfold", "--stacks", "9,9,9,9", "--blinds", "0.5/1", "--seat", "BB"
    )


def test_advise(cli):
    document = cli.json("advise", "AhAd", "--stacks", "10,7.5", "--blinds", "0.5/1", "--actions", "all-in")
    assert (document["advisor"], document["unit"]) == ("pushfold", "chips")
    assert [(a["action"], a["to"], a["probability"]) for a in document["actions"]] == [
        ("fold", 0, 0),
        ("call", 7.5, 1),
    ]
    assert document["actions"][0]["ev"] == pytest.approx(6.5)
    assert "All-in 1,500." in cli.text("advise", "AhTd", *TABLE)
    assert "No advice: the effective stack is above" in cli.text(
        "advise", "AhTd | stacks 99,99 | blinds 1/2", "--advisor", "pushfold"
    )


def test_review(cli):
    document = cli.json("review", "--example", "--payouts", "50,30,20")
    worst = document["decisions"][0]
    assert {"hand", "street", "played", "best", "loss", "unit", "advisor", "reasons"} <= set(worst)
    assert set(document["ungraded"][0]) == {"hand", "street", "reason"}
    again = [action["ev"] for action in cli.json("advise", worst["spot"])["actions"]]
    assert worst["loss"] == pytest.approx(max(again) - min(again))
    result = cli.run("review", "--example")
    assert "simulated" in result.stderr
    assert f"Hand {worst['hand']}" in result.stdout


def test_outs_and_starting_hands(cli):
    arguments = ("outs", "7c8c", "--board", "6cThKc", "--pot", 305, "--to-call", 75)
    assert len(cli.json(*arguments)["outs"]) == 12
    assert "needs 19.7%" in cli.text(*arguments)
    assert cli.json("starting-hands", "--opponents", 9)["hands"][-1]["hand"] == "72o"
    assert "AA  85.2%" in cli.text("starting-hands")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("equity", "AhKh", "AhQd"), "duplicate card: Ah"),
        (("equity", "AA,XYZ,KK", "QQ"), "'XYZ'"),
        (("icm", "--stacks", "5,x", "--payouts", "1"), "stacks: 'x'"),
        (("advise", "AhTd", *TABLE, "--actions", "raise 250"), "legal: fold, call 200 or raise to"),
        (("advise", "AhTd", *TABLE, "--advisor", "oracle"), "unknown advisor 'oracle'"),
        (("pushfold", *TABLE, "--fix", "UTG=AA"), "no seat 'UTG'"),
        (("pushfold", *TABLE, "--plot", "grids.xyz"), ".png"),
        (("review",), "--example"),
        (("review", "missing.txt"), "missing.txt"),
        (("review", __file__), "no hand could be read"),
        (("starting-hands", "--opponents", 10), "1 to 9"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(cli, arguments, message):
    assert message in cli.error(*arguments)


def test_help_lists_every_command_without_loading_numpy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tankfold", "--help"], capture_output=True, text=True
    )
    assert all(name.rstrip("_").replace("_", "-") in done.stdout for name in COMMANDS)
    assert "typer" in done.stderr
    assert "numpy" not in done.stderr


def test_every_command_of_every_group_has_help(cli):
    waiting, seen = [()], []
    while waiting:
        words = waiting.pop()
        listed = cli.text(*words, "-h").partition("\nCommands:\n")[2]
        waiting += [(*words, line.split()[0]) for line in listed.splitlines() if line[2:3].strip()]
        seen.append(" ".join(words))
    assert {"review", "rules check", "join pokerth"} < set(seen)
    assert "Did you mean 'check'" in cli.error("rules", "chek")


def test_a_first_run_says_that_it_compiles_and_another_copy_uses_the_cache(tmp_path):
    def run(home, folder):
        places = {"TANKFOLD_CACHE": str(tmp_path / "cache"), "TANKFOLD_HOME": str(tmp_path / home)}
        command = [sys.executable, "-m", "tankfold", "icm", "--stacks", "3,1", "--payouts", "4", "--json"]
        environment = os.environ | places
        return subprocess.run(
            command, capture_output=True, text=True, env=environment, cwd=folder, check=True
        )

    shutil.copytree(Path(tankfold.__file__).parent, tmp_path / "copy" / "tankfold")
    first, second = run("one", tmp_path), run("two", tmp_path / "copy")
    assert ("Compiling" in first.stderr, second.stderr) == (True, "")
    assert json.loads(first.stdout) == json.loads(second.stdout) == {"equity": [3, 1]}


@pytest.mark.parametrize(("command", "arguments"), [("advise", "[CARDS]"), ("import", "PATH...")])
def test_usage_shows_an_argument_as_it_is_declared(cli, command, arguments):
    assert cli.text(command, "--help").splitlines()[0].endswith(f"[OPTIONS] {arguments}")
