import csv
import json
import shutil
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest

import tankfold as tf

RIVER = ["--oop", "AA,33", "--ip", "JJ", "--board", "Kc9d7h4s2c", "--pot", 100, "--stack", 100]
POLARISED = ["solve", *RIVER, "--bet", "oop=100", "--bet", "ip=none", "--target", 0.001]
FLOPS = ["solve-flops", "--oop", "AA,76s", "--ip", "KK", "--pot", 10, "--stack", 10, "--threads", 1]
FLOPS += ["--bet", "none", "--bet", "flop=allin"]


@pytest.fixture(autouse=True)
def _folder(tmp_path, data, monkeypatch):
    shutil.copy(data / "solver/turn.json", tmp_path)
    shutil.copy(data / "solver/turn-v1.tfs", tmp_path / "old.tfs")
    monkeypatch.chdir(tmp_path)


def pressing_ctrl_c(after):
    @contextmanager
    def progress(_description):
        yield lambda done, *_: signal.raise_signal(signal.SIGINT) if done >= after else None

    return progress


def rows(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", ["river_srp", "river_3bp", "turn_3bp"])
def test_reference_spots(cli, corpus, name):
    path = corpus / "reference/postflop" / f"{name}.json"
    expected, pot = (
        json.loads(path.with_stem("expected").read_text("utf-8"))[name],
        json.loads(path.read_text("utf-8"))["pot"],
    )
    found = cli.json("solve", path, "--threads", 1)
    assert found["decision_nodes"] == expected["decision_nodes"]
    assert (0 < found["exploitability"] <= 0.3, found["iterations"] > 0, "seconds" in found) == (True,) * 3
    assert found["ev"][0] == pytest.approx(expected["ev_oop"], abs=2 * found["exploitability"] / 100 * pot)
    assert sum(found["ev"]) == pytest.approx(pot)
    assert found["memory_mb"] <= expected["peer_memory_mb"]


def test_flags_in_place_of_a_file_and_the_grid(cli):
    text = cli.text(*POLARISED)
    assert "EV: OOP 75.0, IP 25.0" in text
    grid = text.partition("its percentage\n")[2].splitlines()
    assert [line.split()[0] for line in grid[:2]] == ["AA", "b:100"]
    assert (len(grid), max(map(len, grid)) <= 80) == (13 + 2, True)
    assert "250.0" in cli.text(*POLARISED, "--line", "bet", "--player", "oop", "--show", "ev")
    assert "\n100 " in cli.text(*POLARISED, "--show", "bet100")
    listed = cli.text(*POLARISED, "--hands", "AsAh")
    assert listed.splitlines()[-1].split() == [
        "AsAh",
        "1.00",
        "100.0%",
        "150.0",
        "0%",
        "100.0",
        "100%",
        "150.0",
    ]


def test_flags_take_the_place_of_fields(cli):
    node = cli.json("solve", "turn.json", "--pot", 60, "--bet", "25,allin", "--line", "x,x,3h,x")["node"]
    assert (node["pot"], node["actions"]) == (60, ["check", "bet 15", "bet 150.5"])


def test_estimate_and_memory_limit(cli):
    size, solved = (
        cli.json("solve", "turn.json", "--estimate"),
        cli.json("solve", "turn.json", "--threads", 1),
    )
    assert (size["decision_nodes"], size["combos"]) == (solved["decision_nodes"], [12, 9])
    assert size["memory_mb_16_bit"] < size["memory_mb"] == pytest.approx(solved["memory_mb"], rel=0.3)
    assert "with --bits 16" in cli.text("solve", "old.tfs", "--estimate")
    assert "0.01 MB is allowed" in cli.error("solve", "turn.json", "--memory", "0.01MB")


@pytest.mark.parametrize(("bits", "limit", "is_named"), [(16, 300, True), (16, 5, False), (32, 300, False)])
def test_a_long_solve_that_misses_its_target_names_16_bits(cli, bits, limit, is_named):
    stopped = cli.run("solve", "turn.json", "--target", 0, "--max-iterations", limit, "--bits", bits)
    assert "Stopped at the limit" in stopped.stderr
    assert ("Rounding to 16 bits" in stopped.stderr) == is_named


def test_save_resume_and_walk(cli):
    stopped = cli.run("solve", "turn.json", "--max-iterations", 5, "--bits", 16, "--save", "a.tfs")
    assert "Stopped at the limit of 5 iterations" in stopped.stderr
    resumed = cli.json("solve", "a.tfs", "--save", "a.tfs", "--threads", 1)
    walked = cli.json("walk", "a.tfs", "bet 50, call, 3h")
    assert (walked["iterations"], walked["ev"]) == (resumed["iterations"], resumed["ev"])
    assert (walked["node"]["board"], walked["exploitability"] <= 0.3) == ("Ks7s2s9s3h", True)
    assert "the river comes next" in cli.text("walk", "a.tfs", "bet 50, call")
    assert "too rarely" in cli.text("walk", "old.tfs", "check, bet 50, call, 3h, check")


def test_ctrl_c_saves_under_a_free_name(cli, monkeypatch):
    Path("turn-interrupted.tfs").write_text("mine")
    monkeypatch.setattr("tankfold.cli.solve_run.progress", pressing_ctrl_c(1))
    result = cli.run("solve", "turn.json", "--target", 0, "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["interrupted"], found["saved"]) == (130, True, "turn-interrupted-2.tfs")
    assert "Go on: tankfold solve turn-interrupted-2.tfs" in result.stderr
    assert list(tf.Solution.load(found["saved"]).ev) == found["ev"]
    assert Path("turn-interrupted.tfs").read_text("utf-8") == "mine"


def test_other_files_are_not_replaced_unasked(cli):
    assert "--force" in cli.error("solve", "turn.json", "--save", "old.tfs")
    assert "also uses it" in cli.error("solve", "turn.json", "--save", "turn.json", "--force")
    assert "also uses it" in cli.error("walk", "old.tfs", "--csv", "a.csv", "--class-csv", "a.csv")
    assert "not a folder" in cli.error("solve", "turn.json", "--save", "turn.json/a.tfs")
    cli.text(*POLARISED, "--save", "old.tfs", "--force")
    assert tf.Solution.load("old.tfs").spot["ip_range"] == "JJ"


def test_csv(cli):
    spot = json.loads(Path("turn.json").read_text("utf-8")) | {"name": '=HYPERLINK("é")'}
    Path("named.json").write_text(json.dumps(spot))
    cli.text("solve", "named.json", "--line", "b50", "--csv", "a.csv", "--class-csv", "b.csv", "--threads", 1)
    hands, classes, node = rows("a.csv"), rows("b.csv"), tf.postflop(spot, threads=1).at("bet 50")
    assert [row["hand"] for row in hands] == [*node.hands(1), *node.hands(0)]
    assert [row["hand"] for row in classes] == ["AKs", "QQ", "AA", "KQs", "76s"]
    queens = node.classes()["QQ"]
    expected = [queens.ev, queens.strategy["call"], queens.action_ev["call"]]
    assert [float(classes[1][name]) for name in ("ev", "call", "ev call")] == pytest.approx(
        expected, rel=1e-6
    )
    assert (classes[2]["call"], classes[2]["spot"]) == ("", "'" + spot["name"])


def test_many_flops(cli):
    Path("flops.txt").write_text("# two\nAs 7s 2s\r\n\n9h,8h,3h\n")
    found = cli.json(*FLOPS, "--flops", "flops.txt", "--csv", "a.csv")
    first, second = found["flops"]
    assert found["mean"]["ev"][0] == pytest.approx((6 * first["ev"][0] + 10 * second["ev"][0]) / 16)
    assert [float(row["bet 10"]) for row in rows("a.csv")] == pytest.approx(
        [first["strategy"]["bet 10"], second["strategy"]["bet 10"]], abs=1e-6
    )
    text = cli.text(*FLOPS, "--flops", "As7s2s,9h8h3h", "--workers", 1)
    assert f"{found['mean']['ev'][0]:.2f}" in text.partition("Mean")[2]


def test_ctrl_c_keeps_the_finished_flops(cli, monkeypatch):
    monkeypatch.setattr("tankfold.cli.output.progress", pressing_ctrl_c(1))
    result = cli.run(*FLOPS, "--flops", "As7s2s,9h8h3h", "--json", "--csv", "a.csv")
    assert (result.exit_code, json.loads(result.stdout)["complete"], len(rows("a.csv"))) == (130, False, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "--oop", "AA"], "or else --ip, --board, --pot, --stack"),
        (["solve", "absent.json"], "cannot read absent.json"),
        (["solve", "turn.json", "--bet", "rivr=50"], "'rivr'"),
        (["solve", "turn.json", "--bet", "0.5"], "write 50"),
        (["solve", "turn.json", "--memory", "4"], "like 500MB"),
        (["solve", "turn.json", "--bits", 0], "16 or 32"),
        (["solve", "turn.json", "--line", "call"], "OOP cannot 'call'"),
        (["solve", "old.tfs", "--pot", 5], "cannot be changed"),
        (["walk", "turn.json"], "not a solution file"),
        (["walk", "old.tfs", "--show", "fold"], "choose from strategy, ev, equity, range, check, bet 50"),
        (["walk", "old.tfs", "--player", "btn"], "oop or ip"),
        (["walk", "old.tfs", "--hands", "XYZ"], "XYZ"),
        ([*FLOPS, "--flops", "AsKs,QsJsTs"], "3 cards"),
        ([*FLOPS, "--flops", "As7s2s", "--memory", "0.01MB"], "on the flop As7s2s"),
    ],
)
def test_unusable_input(cli, arguments, message):
    assert message in cli.error(*arguments)
