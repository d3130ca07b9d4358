import csv
import subprocess
import sys

import pytest
from made_hands import made_hand

from tankfold.formats.writing import write_hands
from tankfold.study import example

NAMES = ["=1+1", "'; DROP", "[red]\x1b[2J", "$\\frac$", "@SB", "BB"]


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TANKFOLD_HOME", str(tmp_path / "home"))


@pytest.fixture
def stored(cli, tmp_path):
    steal = made_hand("f, f, f, r 6, f, f", names=NAMES, currency="USD", scale=100, hero=3)
    shove = made_hand(
        "all-in, f, f, f, f, call", (1234567.89,) * 6, id="2", names=NAMES, currency="USD", hero=0
    )
    write_hands([steal, shove], tmp_path / "hands.phhs")
    return cli.json("import", tmp_path / "hands.phhs")


def test_json(cli, stored):
    assert {key: stored[key] for key in ("added", "duplicates", "skipped")} == {
        "added": 2,
        "duplicates": 0,
        "skipped": [],
    }
    assert stored["seconds"] > 0
    everybody = cli.json("stats")
    assert (everybody["hands"], [player["name"] for player in everybody["players"]]) == (2, sorted(NAMES))
    (player,) = cli.json("stats", "=1+1", "--by", "depth")["players"]
    assert [player[key] for key in ("site", "hands", "net", "vpip", "pfr", "wsd")] == [
        *("phh", 2, {"USD": -1234567.89}),
        *([1, 2], [1, 2], [0, 1]),
    ]
    assert [(group["depth"], group["vpip"]) for group in player["groups"]] == [
        ("80-150", [0, 1]),
        ("150+", [1, 1]),
    ]


@pytest.mark.usefixtures("stored")
def test_names_stay_text_in_the_terminal_a_spreadsheet_and_a_plot(cli, tmp_path):
    text = cli.text("stats", "--csv", tmp_path / "stats.csv", "--plot", tmp_path / "graph.svg")
    assert "[red]?[2J" in text
    assert "'; DROP" in text
    rows = {
        row["name"]: row for row in csv.DictReader((tmp_path / "stats.csv").read_text("utf-8").splitlines())
    }
    assert {"'=1+1", "'@SB", "'; DROP"} < rows.keys()
    assert [rows["'=1+1"][key] for key in ("unit", "net", "vpip_made", "vpip")] == [
        "USD",
        "-1234567.89",
        "1",
        "0.5",
    ]
    assert "$\\frac$ on phh" in (tmp_path / "graph.svg").read_text("utf-8")
    assert "--force" in cli.error("stats", "--csv", tmp_path / "stats.csv")
    assert "also uses it" in cli.error("stats", "--csv", tmp_path / "home" / "hands.sqlite", "--force")


@pytest.mark.usefixtures("stored")
def test_one_player_in_words(cli):
    lines = [line.split() for line in cli.text("stats", "BB", "--by", "position").splitlines()]
    assert ["VPIP", "50.0%", "9.5%", "to", "90.5%", "1", "2"] in lines
    assert ["USD", "2", "+1,234,566.89", "+30,864,172.2", "-"] in lines
    assert "cannot break down by 'colour'" in cli.error("stats", "--by", "colour")


@pytest.mark.usefixtures("stored")
def test_stored_hands_are_exported(cli, tmp_path):
    assert cli.json("export", "--to", "ohh", "--out", tmp_path / "deep.ohh", "--depth", "150+")["hands"] == 1
    assert (
        cli.json("read", tmp_path / "deep.ohh")["hands"]
        == cli.json("read", tmp_path / "hands.phhs")["hands"][1:]
    )
    assert "one of the files" in cli.error(
        "export", "--to", "phh", "--out", tmp_path / "home" / "hands.sqlite"
    )


def test_an_empty_store(cli):
    assert cli.json("stats")["players"] == []
    assert "tankfold import" in cli.error("review")
    assert "tankfold import" in cli.error("stats", "Hero")


def test_stats_does_not_load_the_compiler(stored):
    code = "import sys, tankfold as tf; print(tf.stats().hands, {'numba', 'alembic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == f"{stored['added']} set()\n"


def graded(document):
    return sorted(document["decisions"], key=str), document["ungraded"]


def test_a_review_of_the_store_is_that_of_the_files_and_is_kept(cli, tmp_path):
    cli.text("import", *example.FILES)
    assert "no review of these hands is kept" in cli.error("review", "--saved")
    from_files = cli.json("review", *example.FILES, "--budget", 0)
    assert graded(cli.json("review", "--budget", 0)) == graded(from_files)
    cli.text("rebuild")
    assert graded(cli.json("review", "--saved", "--html", tmp_path / "report.html")) == graded(from_files)
    assert 'class="grid' in (tmp_path / "report.html").read_text("utf-8")

    # The prizes still come from the rest of the tournament.
    some = cli.json("review", "--budget", 0, "--players", "2", "--position", "SB", "--last", 3)
    assert (some["hands"], len(some["decisions"]) > 1) == (3, True)
    assert all(decision in from_files["decisions"] for decision in some["decisions"])
    assert "These are the latest 3 hands" in some["assumptions"][0]
    assert graded(cli.json("review", "--saved")) == graded(from_files)


def test_filters_are_for_the_store(cli):
    assert "--since chooses among stored hands" in cli.error("review", "--example", "--since", "2024")
    assert "grades nothing" in cli.error("review", "--saved", "--payouts", "50,50")


def test_every_format_can_be_reviewed(cli, data):
    cli.text("import", data / "formats")
    players = {player["site"]: player["name"] for player in cli.json("stats")["players"] if player["vpip"][1]}
    assert len(players) >= 14
    for site, name in players.items():
        review = cli.json("review", "--hero", name, "--site", site, "--budget", 0)
        assert review["decisions"] or review["ungraded"], site


def test_the_csv_has_the_types_of_players_beyond_the_top(cli, tmp_path):
    cli.text("import", *example.FILES)
    cli.text("stats", "--top", 1, "--csv", tmp_path / "stats.csv")
    rows = csv.DictReader((tmp_path / "stats.csv").read_text("utf-8").splitlines())
    types = {one["name"]: (one["type"] or {}).get("label") or "" for one in cli.json("stats")["players"]}
    assert {row["name"]: row["type"] for row in rows} == types
    assert sum(map(bool, types.values())) > 1
