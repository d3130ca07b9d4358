"""Users' bots, and runs that are spread out or interrupted."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import tankfold as tf
from tankfold.arena import running
from tankfold.bots import stalls

BOTS = """
def tosser(spot, rng):
    print("thinking")
    return spot.raise_to(spot.pot) if rng.random() < 0.2 else spot.check_or_call()

def quiet(spot, rng):
    return spot.raise_to(spot.pot) if rng.random() < 0.2 else spot.check_or_call()

def clumsy(spot, rng):
    return spot.all_in() if spot.hole.is_pair else 1 / 0
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "my bots.py").write_text(BOTS)
    return tmp_path / "my bots.py"


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TANKFOLD_HOME", str(tmp_path / "home"))


def test_json(cli, file):
    match = cli.json("match", f"{file}:tosser", "fold", "--hands", 200)
    assert (match["hands"], [score["bot"] for score in match["results"]]) == (200, [f"{file}:tosser", "fold"])
    assert match["seed"] < 2**53  # beyond that, jq and JavaScript would round it
    assert match["results"][0]["interval"][0] <= match["results"][0]["bb_per_100"] == 75
    sng = cli.json("sng", "call", "fold", "call", "--games", 30, "--blinds", "0.5/1", "--payouts", "2,1")
    assert (sng["games"], [sum(score["places"]) for score in sng["results"]]) == (30, [30] * 3)
    assert sum(score["roi"] for score in sng["results"]) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("command", ["play", "curve"])
def test_a_bot_that_prints_spoils_no_document_of_cases(cli, file, command):
    assert cli.json("cases", command, f"{file}:tosser", "--hands", 4, "--seed", 1)["seed"] == 1


def test_a_round_robin(cli, file):
    document = cli.json(
        "match", "raise", "fold", f"{file}:clumsy", "--round-robin", "--hands", 100, "--seed", 1
    )
    assert document["hands"] == 300
    assert [(pair["first"], pair["second"]) for pair in document["pairs"]] == [(0, 1), (0, 2), (1, 2)]
    assert document["results"][0]["bb_per_100"] == pytest.approx(
        (75 + document["pairs"][1]["bb_per_100"]) / 2
    )
    assert [score["faults"] > 0 for score in document["results"]] == [False, False, True]
    assert "Against" in cli.text("match", "raise", "fold", "call", "--round-robin", "--hands", 100)


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (lambda spot, rng: {}["key"], "raised KeyError: 'key' (test_running.py, line"),
        (lambda spot, rng: sys.exit(3), "raised SystemExit"),
        (lambda spot, rng: None, "returned None, which is no action"),
        (lambda spot, rng: "call", "returned 'call', which is no action"),
        (lambda spot, rng: tf.Action("raise", 1), "acted illegally: cannot raise to 1; legal: "),
        (lambda spot, rng: tf.Action("raise", 10**30), "acted illegally"),
        (lambda spot, rng: tf.Action("raise", 300.5), "is no action"),
        (lambda spot, rng: tf.Action("call", 7), "acted illegally"),
        (lambda spot, rng: tf.Action("check" if spot.to_call else "shove"), "acted illegally"),
    ],
)
def test_a_faulty_bot_checks_or_folds_and_is_reported(bot, reason):
    result = tf.match([bot, "random"], hands=200, seed=1)
    passive = tf.match([lambda spot, rng: spot.check_or_fold(), "random"], hands=200, seed=1)
    assert [score[1:3] for score in result.results] == [score[1:3] for score in passive.results]
    assert (len(result.faults), result.results[0].faults > 100, result.results[1].faults) == (5, True, 0)
    assert all(reason in fault.reason and tf.Spot.parse(fault.spot) for fault in result.faults)
    assert str(result).count(reason) == 1
    with pytest.raises(tf.InputError, match=f"in hand {result.faults[0].hand} "):
        tf.match([bot, "random"], hands=200, seed=1, strict=True)


class Mute:
    pass


class Selfless:
    def __call__(spot, rng):
        return spot.fold()


async def awaited(spot, rng):
    return spot.fold()


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda spot: spot.fold(), "<lambda> takes (spot), but a bot takes (spot, rng)"),
        (lambda spot, rng, depth: spot.fold(), "takes (spot, rng, depth)"),
        (Selfless, "Selfless takes (rng)"),
        (Mute, "Mute needs a method __call__(self, spot, rng)"),
        (awaited, "awaited is async"),
    ],
)
def test_a_bot_that_cannot_be_called_gets_no_result(bot, cause):
    with pytest.raises(tf.InputError) as refusal:
        tf.match([bot, "call"], hands=2)
    assert cause in str(refusal.value)


def test_a_bot_that_does_not_return_is_named_and_plays_on(caplog, monkeypatch):
    def wait_for_a_word():
        for _ in range(60_000):
            if caplog.messages:
                return
            time.sleep(0.001)

    def stuck(spot, rng):
        wait_for_a_word()
        return spot.fold()

    monkeypatch.setattr(stalls, "STALL_SECONDS", 0.05)
    result = tf.match([stuck, "raise"], hands=10, seed=1)
    ((words, spot),) = (message.split("\n  at: ") for message in caplog.messages)
    assert "stuck has not returned in 0.05 s (test_running.py, line" in words
    assert (tf.Spot.parse(spot).street, result.results[0].bb_per_100, result.faults) == (0, -75, ())


def test_counts_are_whole_and_bots_come_as_a_list():
    assert tf.sng(["raise", "fold"], games=1e1, seed=1) == tf.sng(["raise", "fold"], games=10, seed=1)
    with pytest.raises(tf.InputError, match=r"a level lasts 1 to 10,000 hands, not 2\.5"):
        tf.sng(["raise", "fold"], double_every=2.5)
    for game in (tf.match, tf.round_robin, tf.sng):
        with pytest.raises(tf.InputError, match="as a list"):
            game("shark")


def test_a_round_robin_prints_its_table_and_counts_its_hands():
    reports = []
    bots = ["raise", "fold", "call"]
    result = tf.round_robin(bots, hands=101, seed=1, progress=lambda *report: reports.append(report))
    assert reports == [(102, 306), (204, 306)]
    assert str(result).startswith("306 hands, seed 1, with 95% intervals\nraise ")


def test_two_versions_of_a_bot_each_get_their_own_neighbour(tmp_path):
    for version, play in (("v1", "check_or_call"), ("v2", "fold")):
        (tmp_path / version).mkdir()
        (tmp_path / version / "strategy.py").write_text(f"def play(spot): return spot.{play}()")
        (tmp_path / version / "bot.py").write_text(
            "import strategy\nbot = lambda spot, rng: strategy.play(spot)"
        )
    result = tf.match([f"{tmp_path}/{version}/bot.py:bot" for version in ("v1", "v2")], hands=100)
    assert result.results[0].bb_per_100 == 75


def test_a_bot_that_cannot_forget_is_warned_of(caplog):
    def bot(spot, rng):
        return spot.fold()

    bot.after_hand = len
    tf.match([bot, "call"], hands=2)
    assert "sees duplicate deals twice" in caplog.text


def test_faults_on_the_command_line(cli, file):
    result = cli.run("sng", f"{file}:clumsy", "call", "--games", 3, "--json")
    assert "ZeroDivisionError: division by zero (my bots.py, line 10)" in result.stderr
    assert json.loads(result.stdout)["results"][0]["faults"] > 5
    assert "| stacks " in cli.error("match", f"{file}:clumsy", "call", "--strict")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("match call", "2 to 10 bots, not 1"),
        ("sng" + " call" * 11, "2 to 10 bots, not 11"),
        ("match call whale", "unknown bot 'whale'"),
        ("match call {file}", "like {file}:my_bot"),
        ("match call absent.py:bot", "cannot read"),
        ("match call {file}:nope", "no function or class 'nope'; it has tosser, quiet, clumsy"),
        ("match call {broken}:bot", "SyntaxError"),
        ("match call call --hands 0", "1 to 1,000,000,000,000 hands"),
        ("match call call --stack 0.5", "1 to 100,000 big blinds"),
        ("match call call --save hands.csv", "must end in"),
        ("match call call --round-robin --until-sure", "one table"),
        ("match call acpc:0 --scheduler tcp://127.0.0.1:1", "cannot play with --scheduler"),
        ("sng call call --games -1", "games"),
        ("sng call call --blinds 2/1", "no smaller than its small blind"),
        ("sng call call --blinds 1/2,5", "'5' is not a level"),
        ("sng call call --stack 0", "above 0"),
        ("sng call call --double-every 0", "a level lasts"),
        ("sng call call --payouts 50,30,20", "3 places are paid, but only 2"),
    ],
)
def test_bad_input(cli, file, tmp_path, arguments, cause):
    (tmp_path / "broken.py").write_text("def bot(:")
    assert cause.format(file=file) in cli.error(
        *(word.format(file=file, broken=tmp_path / "broken.py") for word in arguments.split())
    )


def test_saved_hands_can_be_reviewed(cli, tmp_path):
    options = ("--games", 1, "--stack", 16, "--payouts", "2,1", "--seed", 1, "--save", tmp_path / "a.txt")
    cli.text("sng", "simple", "fold", "raise", *options)
    review = cli.json("review", tmp_path / "a.txt", "--hero", "fold", "--budget", 0)
    assert {decision["unit"] for decision in review["decisions"]} == {"prize"}
    assert "prizes 2/1, from the finishes in the log" in review["assumptions"][0]
    assert "--force" in cli.error("match", "call", "call", "--save", tmp_path / "a.txt")


def test_threads_and_processes_change_nothing(file, monkeypatch):
    for game, size in ((tf.match, {"hands": 30_000}), (tf.sng, {"games": 200})):
        one, two = (
            game(["shark", "random", "simple"], seed=5, threads=threads, **size) for threads in (1, 2)
        )
        assert one == two != game(["shark", "random", "simple"], seed=6, **size)
    monkeypatch.setattr(running, "SERIAL_SECONDS", 0)
    one, two = (
        tf.match([f"{file}:quiet", f"{file}:clumsy"], hands=8000, seed=5, threads=threads)
        for threads in (1, 2)
    )
    assert one == two


@pytest.mark.parametrize("stop", [KeyboardInterrupt, MemoryError])
def test_an_interrupted_run_goes_on(file, monkeypatch, tmp_path, stop):
    """Ctrl-C saves at once; a crash leaves the last of the regular saves."""
    monkeypatch.setattr(running, "SAVE_SECONDS", 99 if stop is KeyboardInterrupt else -1)
    bots, seen = [f"{file}:clumsy", "random"], []

    def interrupt(done, _total):
        if done == 75:
            raise stop

    with pytest.raises(stop):
        tf.sng(bots, games=150, stack=20, resume=True, progress=interrupt)
    tf.sng(bots, games=151, stack=20, resume=True, progress=lambda done, _: seen.append(done))
    assert seen[0] == 25  # another run is not mistaken for it
    seen.clear()
    resumed = tf.sng(bots, games=150, stack=20, resume=True, progress=lambda done, _: seen.append(done))
    assert seen[0] == (100 if stop is KeyboardInterrupt else 75)
    assert resumed == tf.sng(bots, games=150, stack=20, seed=resumed.seed)
    assert list((tmp_path / "home" / "runs").iterdir()) == []


def test_a_dask_cluster_gives_the_same_although_a_worker_is_killed(file):
    """Dask looks for its public address, so it runs where there is only loopback."""
    isolated = ["unshare", "--map-root-user", "--net"]
    if not shutil.which("unshare") or subprocess.call([*isolated, "true"]):
        pytest.skip("needs a network namespace")
    script = Path(__file__).with_name("on_a_cluster.py")
    output = subprocess.run(
        [*isolated, sys.executable, script, f"{file}:quiet"], stdout=subprocess.PIPE, timeout=300, check=True
    )
    seen = json.loads(output.stdout)
    local = tf.sng([f"{file}:quiet", "simple", "random"], games=1000, stack=30, seed=7, threads=1)
    assert seen["places"] == [list(score.places) for score in local.results]
    assert (seen["hands"], seen["workers"]) == (local.hands, [2, 1])
    match = tf.match(["shark", "random"], hands=30_000, seed=7, threads=1)
    assert seen["match"] == json.loads(json.dumps([score._asdict() for score in match.results]))
    assert seen["mined"][0] == seen["mined"][1]
    assert any("tabulate" in task for task in seen["tasks"])
    assert "cannot reach a Dask scheduler" in seen["absent"]
