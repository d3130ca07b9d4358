import errno
import io
import queue
import re
import socket
import subprocess
import sys
import threading
import time
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from archives import tarred

import tankfold.study.example
from tankfold.store import graphs as store_graphs
from tankfold.store import importing as store_importing
from tankfold.store.database import create_store
from tankfold.web.api.library import importing

EXAMPLE = Path(tankfold.study.example.__file__).parent
HANDS = EXAMPLE / "simulated-hands.txt"


def start(api, content, **params):
    return api.ok("POST", "/import", content=content, params=params)


def imported(api, content, **params):
    job = api.ended(start(api, content, **params))
    assert job["state"] == "done", job["error"]
    return job["result"]


@pytest.fixture(scope="module")
def mixed_store(tmp_path_factory, data):
    db = tmp_path_factory.mktemp("library") / "hands.sqlite"
    store_importing.import_hands(data / "formats", HANDS, EXAMPLE / "simulated-summary.txt", db=db)
    return db


@pytest.fixture
def mixed(mixed_store, api, monkeypatch):
    """The app on a store of every site."""
    monkeypatch.setenv("TANKFOLD_DB", str(mixed_store))
    return api


def test_an_empty_library(api):
    assert api.ok("GET", "/library") == {"hands": 0, "summaries": 0, "stakes": [], "heroes": []}
    assert api.ok("GET", "/players") == {"total": 0, "players": []}
    assert api.ok("GET", "/stats?mine=true") == {"hands": 0, "players": []}


def test_an_upload_adds_what_the_command_adds(api, cli, data, tmp_path):
    folder = data / "formats"
    files = {str(p.relative_to(folder)): p.read_bytes() for p in sorted(folder.rglob("*")) if p.is_file()}
    expected = cli.json("import", folder, "--db", tmp_path / "other.sqlite")
    first, again = imported(api, tarred(files)), imported(api, tarred(files))
    assert first["added"] == expected["added"] == api.ok("GET", "/library")["hands"] > 0
    assert (first["summaries"], first["skipped_count"]) == (expected["summaries"], len(expected["skipped"]))
    assert (again["added"], again["duplicates"]) == (0, first["added"] + first["duplicates"])


def test_reports_use_the_users_names_which_name_no_file(api, server, tmp_path):
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("old/notes.txt", "nothing about poker")
    result = imported(api, tarred({"mine/2024.zip": inner.getvalue(), "mine/r\udce9sum\udce9": b"?"}))
    assert [one["file"] for one in result["skipped"]] == [
        "mine/2024.zip!old/notes.txt",
        "mine/r\udce9sum\udce9",
    ]
    name = str(tmp_path / "written.txt")
    assert imported(api, b"nothing about poker", name=name)["skipped"][0]["file"] == name
    assert not Path(name).exists()
    assert list(server.state.scratch.iterdir()) == []


def test_hands_skipped_for_one_reason_share_a_row(api):
    text = HANDS.read_text(encoding="utf-8").replace("Hold'em No Limit", "Omaha Pot Limit", 3)
    result = imported(api, text.encode("utf-16"), name="mixed.txt")
    [row] = result["skipped"]
    assert (row["file"], row["count"], result["skipped_count"]) == ("mixed.txt", 3, 3)
    assert row["line"] == text[: text.index("Omaha")].count("\n") + 1
    assert "omaha" in row["reason"].lower()
    assert result["added"] == text.count("Hold'em No Limit")


def test_limits(api, monkeypatch):
    monkeypatch.setattr(importing, "MOST_FILES", 2)
    assert "up to 2 files" in api.ended(start(api, tarred(dict.fromkeys("abc", b"?"))))["error"]
    monkeypatch.setattr(importing, "MOST_BYTES", 10)
    assert "above the limit" in api.refused("POST", "/import", content=b"x" * 11, status=413)


def test_an_upload_that_is_cut_off_adds_nothing(api, server, monkeypatch):
    files, make = queue.Queue(), importing.TemporaryFile
    monkeypatch.setattr(importing, "TemporaryFile", lambda **where: files.put(file := make(**where)) or file)
    address, body = urlsplit(server.url), HANDS.read_bytes()
    head = (
        f"POST /api/v1/import HTTP/1.1\r\nHost: {address.netloc}\r\nContent-Length: {2 * len(body)}\r\n\r\n"
    )
    with socket.create_connection((address.hostname, address.port)) as connection:
        connection.sendall(head.encode() + body)
        file = files.get(timeout=60)
    deadline = time.monotonic() + 60
    while not file.closed and time.monotonic() < deadline:
        time.sleep(0.01)
    assert (file.closed, api.ok("GET", "/jobs")["jobs"], api.ok("GET", "/library")["hands"]) == (True, [], 0)


def test_a_full_disk_is_named(api, monkeypatch):
    def full(**_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(importing, "TemporaryFile", full)
    assert api.refused("POST", "/import", content=b"x") == "cannot keep the upload: No space left on device"


def test_a_cancelled_import_reports_what_it_kept(api, monkeypatch):
    store, reached, cancelled = store_importing._store, threading.Event(), threading.Event()

    def held(*arguments):
        reached.set()
        cancelled.wait(60)
        return store(*arguments)

    monkeypatch.setattr(store_importing, "BATCH_HANDS", 10)
    monkeypatch.setattr(store_importing, "_store", held)
    job = start(api, HANDS.read_bytes())
    assert reached.wait(120)
    api.cancel(job)
    cancelled.set()
    job = api.ended(job)
    assert (job["state"], job["result"]["added"], api.ok("GET", "/library")["hands"]) == ("cancelled", 10, 10)
    assert imported(api, HANDS.read_bytes())["duplicates"] == 10


def test_the_command_imports_beside_the_app(api):
    count = HANDS.read_text(encoding="utf-8").count("PokerStars Hand #")
    command = [sys.executable, "-m", "tankfold", "import", HANDS]
    with create_store(None) as database, database.writing():  # both imports wait for this writer
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        job = start(api, HANDS.read_bytes())
        assert api.ok("GET", "/players")["total"] == 0
    assert process.wait(300) == 0
    result = api.ended(job)["result"]
    assert result["added"] + result["duplicates"] == api.ok("GET", "/library")["hands"] == count


def test_the_app_sees_what_the_command_adds(api, cli):
    assert api.ok("GET", "/library")["hands"] == 0
    assert cli.json("import", HANDS)["added"] == api.ok("GET", "/library")["hands"] > 0


@pytest.mark.parametrize(
    ("query", "arguments"),
    [
        ("mine=true&by=position,month", "--mine --by position,month"),
        ("player=Hero&game=tournament&depth=0-20", "Hero --game tournament --depth 0-20"),
    ],
)
def test_statistics_are_the_commands(mixed, cli, query, arguments):
    expected = cli.json("stats", *arguments.split())
    del expected["seconds"]
    assert expected["hands"] > 0
    assert mixed.ok("GET", f"/stats?{query}") == expected


def test_heroes_and_stakes_can_be_asked_for(mixed, cli):
    library = mixed.ok("GET", "/library")
    own = {(p["site"], p["name"]): p["hands"] for p in cli.json("stats", "--mine")["players"]}
    assert {(hero["site"], hero["name"]): hero["hands"] for hero in library["heroes"]} == own
    assert ("ignition", "Hero") in own
    for stakes in library["stakes"][::5]:
        chosen = {name: stakes[name] for name in ("site", "game", "stakes") if stakes[name]}
        assert mixed.ok("GET", "/players", params=chosen)["total"] > 0


def test_pages_of_players_add_up_to_the_commands_list(mixed, cli):
    everybody = cli.json("stats", "--game", "cash")["players"]
    pages = [
        mixed.ok("GET", f"/players?game=cash&limit=30&offset={n}") for n in range(0, len(everybody) + 30, 30)
    ]
    assert len(pages) > 2
    assert {page["total"] for page in pages} == {len(everybody)}
    expected = sorted(everybody, key=lambda one: (-one["hands"], one["name"], one["site"]))
    assert [one for page in pages for one in page["players"]] == expected


def test_search_takes_a_part_of_a_name_literally(api):
    imported(api, HANDS.read_text(encoding="utf-8")[:5000].replace("Hero", "Жора_100%").encode())
    for search, total in {"жора": 1, "_100%": 1, "%": 1, "Ж%0": 0, "' OR 1=1 --": 0}.items():
        assert api.ok("GET", "/players", params={"search": search})["total"] == total, search


def test_each_graph_ends_at_the_winnings_in_its_unit(mixed):
    players = mixed.ok("GET", "/stats?mine=true")["players"]
    expected = {(p["site"], p["name"], w["unit"]): w for p in players for w in p["winnings"]}
    graphs = [one for one in mixed.ok("GET", "/winnings?mine=true")["graphs"] if one["step"] == "hand"]
    assert len(graphs) == len(expected) > len(players)
    for graph in graphs:
        won, ends = expected[graph["site"], graph["name"], graph["unit"]], graph["lines"]
        assert (graph["played"][-1], ends["net"][-1], ends["adjusted"][-1]) == pytest.approx(
            (won["hands"], won["net"], won["adjusted"])
        )


def test_a_long_graph_keeps_points_of_the_whole_one(mixed, monkeypatch):
    def longest():
        return max(mixed.ok("GET", "/winnings?mine=true")["graphs"], key=lambda graph: graph["played"][-1])

    whole = longest()
    monkeypatch.setattr(store_graphs, "POINTS", 10)
    thin = longest()
    assert len(thin["played"]) == 11 < thin["played"][-1] == len(whole["played"]) - 1
    assert thin["lines"] == {name: [line[n] for n in thin["played"]] for name, line in whole["lines"].items()}


@pytest.mark.parametrize("whose", ["mine=true", "player=Hero", "mine=true&position=BB,SB"])
@pytest.mark.parametrize("long", [1, 20])
def test_a_graph_by_days_has_points_of_that_by_hands(mixed, monkeypatch, whose, long):
    by_hands = mixed.ok("GET", f"/winnings?{whose}&split=true")["graphs"]
    monkeypatch.setattr(store_graphs, "LONG_HANDS", long)
    monkeypatch.setattr(store_graphs, "MOST_IN_A_DAY", 1)
    by_days = mixed.ok("GET", f"/winnings?{whose}")["graphs"]
    assert (
        sum(len(one["played"]) for one in by_days) < sum(len(one["played"]) for one in by_hands) or long > 1
    )
    for thin, whole in zip(by_days, by_hands, strict=True):
        names = ("net", "adjusted") if whole["step"] == "hand" else ("profit",)
        lines = {name: [whole["lines"][name][n] for n in thin["played"]] for name in names}
        assert thin == whole | {"played": thin["played"], "lines": lines}
        assert thin["played"][-1] == whole["played"][-1]


def test_a_graph_is_in_the_order_of_play_and_not_of_import(api):
    first, *hands = HANDS.read_text(encoding="utf-8").split("PokerStars Hand #")[:21]
    imported(api, "PokerStars Hand #".join([first, *reversed(hands)]).encode())
    stacks = [int(re.search(r"Hero \((\d+) in chips", hand)[1]) for hand in hands]
    [graph] = api.ok("GET", "/winnings?mine=true")["graphs"]
    assert graph["lines"]["net"][:-1] == [stack - stacks[0] for stack in stacks]
    assert api.ok("GET", "/winnings?mine=true&until=1999")["graphs"] == []


def test_refusals(mixed):
    assert "give `player` or `mine`" in mixed.refused("GET", "/stats", status=422)
    assert "sit" in mixed.refused("GET", "/players?sit=888", status=422)
    assert "no player" in mixed.refused("GET", "/winnings?player=nobody")
    assert "is not a date" in mixed.refused("GET", "/players?since=May")


def test_the_routes_do_without_numba():
    script = "import sys, tankfold.web.api.library; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
