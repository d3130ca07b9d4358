"""Read-only SQL, and the files for other programs."""

import csv
import os
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import duckdb
import pytest
from made_hands import made_hand

from tankfold import InputError
from tankfold.mining import exports
from tankfold.mining.columns import COLUMNS
from tankfold.mining.queries import ask

NAMES = ("=cmd|'x'", 'a, "b"\\ %{?}', "Zoë\r\n♠", "?", " -1", "\\N")
WEKA = Path("/usr/share/java/weka.jar")


@pytest.fixture
def odd(table_of):
    hand = made_hand("call, call, call, call, call, check, bet 2, fold, fold, fold, fold, fold", names=NAMES)
    return table_of(hands=[replace(hand, table="it's")])


def test_a_query(cli, prepared, played):
    query = (
        "WITH a AS (FROM actions) SELECT action, count(*) n, min(time), 1.5, 'nan'::DOUBLE FROM a GROUP BY 1"
    )
    found = cli.json("mine", "sql", f"{query} ORDER BY 1;", prepared)
    bets = sum(move.action.kind == "bet" for hand in played for move in hand.moves)
    assert found["rows"][0] == ["bet", bets, "2024-03-09 20:15:07", 1.5, None]
    assert (found["columns"][:2], found["truncated"]) == (["action", "n"], False)
    assert cli.json("mine", "sql", "SELECT id FROM actions", prepared, "--max-rows", "2")["rows"] == [
        [1],
        [2],
    ]
    only_bets = cli.json("mine", "sql", "SELECT count(*) FROM actions", prepared, "--where", "action = 'bet'")
    assert only_bets["rows"] == [[bets]]
    result = cli.run("mine", "sql", "SELECT '[red]' || chr(27) FROM range(101)", prepared)
    assert (result.stdout.count("[red]?"), "first 100 rows" in result.stderr) == (100, True)
    assert "read-only" in cli.error("mine", "sql", "DROP VIEW actions", prepared)
    assert "potsize=0" in cli.text("mine", "sql", "FROM actions LIMIT 1", prepared)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("COPY (SELECT 1) TO '{table}'", "read-only"),
        ("SELECT 1; COPY (SELECT 1) TO '{folder}/new.csv'", "read-only"),
        ("DROP VIEW actions", "read-only"),
        ("ATTACH '{folder}/new.db'", "read-only"),
        ("SET enable_external_access = true", "read-only"),
        ("EXPLAIN ANALYZE COPY (SELECT 1) TO '{table}'", "read-only"),
        ("INSTALL '{folder}/absent.duckdb_extension'", "read-only"),
        ("LOAD '{folder}/absent.duckdb_extension'", "read-only"),
        ("", "exactly one"),
        ("FROM read_text('{folder}/private.csv')", "not 'read_text'"),
        ("SELECT (FROM query('FROM glob(''*'')'))", "can read only"),
        ("FROM enable_logging(storage = 'file', storage_path = '{table}')", "can read only"),
        ("FROM '{folder}/private.csv'", "disabled"),
        ("SELECT INTERVAL 2000000000 DAY", "out of range"),
        ("SELEKT 1", "cannot read the SQL"),
        ("SELECT pott FROM actions", "pott"),
        ("SELECT player::INT FROM actions", "the query failed"),
        pytest.param("SELECT " + "1+" * 50_000, "longer than the limit", id="long"),
    ],
)
def test_sql_only_reads_the_table(table, tmp_path, query, reason):
    (tmp_path / "private.csv").write_text("a\n1\n")
    before = table.file.read_bytes()
    with pytest.raises(InputError, match=reason):
        ask(table.connection, query.format(table=str(table.file).replace("'", "''"), folder=tmp_path), 1)
    assert (table.file.read_bytes(), len(list(tmp_path.iterdir()))) == (before, 1)


def test_the_connection_itself_is_closed_to_files_and_extensions(table, tmp_path):
    names = ("autoinstall_known_extensions", "autoload_known_extensions", "enable_external_access")
    assert [table.rows(f"SELECT current_setting('{name}')") for name in names] == [[(False,)]] * 3
    for statement in (f"COPY (SELECT 1) TO '{tmp_path}/new.csv'", "SET autoload_known_extensions = true"):
        with pytest.raises(duckdb.Error, match=r"disabled|locked"):
            table.rows(statement)


def test_a_condition_only_reads_the_table(cli, prepared):
    for where in ("true); DROP VIEW actions; SELECT (1", "EXISTS (FROM glob('*'))", "true) OR (true"):
        assert "cannot be used" in cli.error("mine", "actions", prepared, "--where", where)


def test_csv_keeps_names_as_text(odd, tmp_path):
    assert exports.write_csv(odd, tmp_path / "a.csv", COLUMNS) == 12
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfid,game")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["player"] for row in rows[:6]] == ["'" + NAMES[0], *NAMES[1:4], "'" + NAMES[4], NAMES[5]]
    assert (rows[0]["net"], rows[0]["board"], len(rows)) == ("-2.0", "", 12)


def test_the_export_command(cli, prepared, tmp_path):
    out = tmp_path / "a.csv"
    cli.text("mine", "export", prepared, "--out", out, "--columns", "Step, action", "--where", "id = 1")
    assert out.read_text("utf-8") in (
        "step,action\n1," + action + "\n" for action in ("fold", "call", "raise")
    )
    assert "--to" in cli.error("mine", "export", prepared, "--out", tmp_path / "a.txt")
    assert "'potts'" in cli.error("mine", "export", prepared, "--out", out, "--columns", "potts")
    assert "format df" in cli.error("mine", "export", prepared, "--out", out, "--set", "cards")
    own = ("--attribute", "id = 2", "--attribute", "id IN (2, 3)", "--where", "id < 4")
    cli.text("mine", "export", prepared, "--out", out, "--to", "df", "--force", *own)
    assert out.read_text("utf-8") == "3\n\n1 2\n2\n"


def weka(*arguments):
    if not (WEKA.exists() and shutil.which("java")):
        (pytest.fail if os.environ.get("TANKFOLD_REQUIRE_CORPUS") else pytest.skip)("needs Debian's weka")
    command = ["java", "-Dfile.encoding=UTF-8", "-XX:TieredStopAtLevel=1", "-cp", WEKA, *arguments]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True)
    assert "Exception" not in result.stdout + result.stderr
    return result.stdout


def test_weka_reads_every_column_and_odd_names(odd, tmp_path):
    exports.write_arff(odd, tmp_path / "a.arff", COLUMNS)
    summary = weka("weka.core.Instances", tmp_path / "a.arff").splitlines()
    assert {"Num Instances:  12", f"Num Attributes: {len(COLUMNS)}"} <= set(summary)
    player = next(line for line in summary if " player " in line).split()
    assert (player[2], player[6], player[-1]) == ("Nom", "0", "6")  # its type, missing and distinct


def test_weka_grows_j48_on_the_default_columns(cli, prepared, tmp_path):
    written = cli.json("mine", "export", prepared, "--out", tmp_path / "a.arff", "--where", "id <= 500")[
        "written"
    ]
    text = weka("weka.classifiers.trees.J48", "-t", tmp_path / "a.arff", "-no-cv")
    assert f"Total Number of Instances {written}" in " ".join(text.split())
    assert "= raise" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("actions", "--where", "position = BTN"), "no column 'BTN'. `tankfold mine columns` lists them"),
        (("actions", "--where", "street = 'flop'"), "the street is `phase`"),
        (("sql", "FROM hands"), "no table 'hands', only `actions`"),
        (("export", "--out", "actions.csv.gz", "--to", "csv"), "not compressed"),
    ],
)
def test_a_newcomers_slips_are_explained(cli, prepared, arguments, cause):
    assert cause in cli.error("mine", *arguments, prepared)
