import pickle
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from made_hands import made_hand
from servers import serving
from stores import execute

import tankfold as tf
from tankfold.base.errors import InputError
from tankfold.bots import cases as bot
from tankfold.bots.players import entrant
from tankfold.cases import library
from tankfold.cases.case import RAISE, pack, unpack
from tankfold.cases.starter import starter

SPOT = ("7h2d", "--stacks", "100,100", "--blinds", "0.5/1", "--advisor", "cases")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "store.sqlite"


@pytest.fixture
def wild(saved):
    """Ann raises the worst hand each time, and Bob folds."""
    table = {"stacks": (200, 200), "holes": ("7c2s", "9c4d"), "names": ("Ann", "Bob")}
    return saved(*(made_hand("raise 8, fold", id=str(number), **table) for number in range(12)))


def test_learning_changes_the_advice_and_learning_again_adds_nothing(cli, db, wild):
    def advised(*options):
        return max(cli.json("advise", *SPOT, *options)["actions"], key=lambda row: row["probability"])

    assert advised("--db", db)["action"] == "fold"
    limit = cli.text(
        "advise", "7h2d | stacks 50,50,50,50,50,50 | blinds 0.5/1 | limit fixed-limit", *SPOT[-2:]
    )
    assert "Fold, but fewer than 5 of these cases are close to this spot.\n" in limit
    runs = [cli.json("cases", "learn", wild, "--db", db) for _ in range(2)]
    assert [(run["cases"], run["added"]) for run in runs] == [(24, 24), (24, 0)]
    assert (advised("--db", db)["to"], advised()["action"]) == (4, "fold")
    assert "In the 24 most similar spots, Ann and Bob" in cli.text("advise", *SPOT, "--db", db)
    scored = cli.json("cases", "score", wild, "--db", db)
    assert [scored[name] for name in ("decisions", "agreement", "postflop_agreement", "learnt")] == [
        24,
        1,
        None,
        24,
    ]


def test_writers_at_once_lose_nothing_and_the_limit_holds(db):
    cases = starter().cases[::100]
    library.save(db, cases[:1], 1000)
    with ThreadPoolExecutor(4) as pool:
        saves = list(
            pool.map(lambda start: library.save(db, cases[start : start + 250], 1000), (0, 100, 200, 300))
        )
    assert sum(saved.added for saved in saves) == len(cases) - 1
    assert np.array_equal(np.sort(library.load(db).base.cases, order="key"), cases)
    assert library.save(db, cases, 100) == (100, len(cases), 0, len(cases) - 100, 0)
    assert len(library.load(db).base.cases) == 100


def test_a_large_base_is_not_thinned_unless_a_limit_is_given(file, monkeypatch):
    monkeypatch.setattr(library, "USUAL_LIMIT", 100)
    cases = starter().cases[::100]
    assert library.save(file, cases[:150], None).cases == 100
    assert library.save(file, cases[:300], 1000).cases == 300
    assert library.save(file, cases[300:], None).cases == 300


def test_learning_that_stops_while_it_rewrites_the_base_loses_nothing(db, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    cases = starter().cases[::100]
    library.save(db, cases[:100], 100)
    monkeypatch.setattr(library, "add_blocks", stop)
    with pytest.raises(KeyboardInterrupt):
        library.save(db, cases, 100)
    assert np.array_equal(library.load(db).base.cases, cases[:100])


def test_clients_share_a_base_that_is_learning(cli, db, wild):
    def ask(_):
        with tf.Client(server.port) as client:
            return client.advise("7h2d | stacks 100,100 | blinds 0.5/1", advisor="cases")

    with serving(db, threads=2) as server, ThreadPoolExecutor(8) as pool:
        before, meanwhile = ask(0), pool.map(ask, range(16))
        cli.text("cases", "learn", wild, "--db", db)
        after = ask(0)
        assert all(advice in (before, after) for advice in meanwhile)
    assert (before.best.action.kind, after.best.action.kind) == ("fold", "raise")


def test_chosen_players_are_learnt_shown_and_forgotten(cli, file, wild):
    assert "no cards of 'ann', only of 'Ann', 'Bob'" in cli.error(
        "cases", "learn", wild, "--player", "ann", "--db", file
    )
    assert not file.exists()
    assert cli.json("cases", "learn", wild, "--player", "Ann", "--db", file)["cases"] == 12
    cli.text("import", wild, "--db", file)
    assert "Added 12 cases; the base has 24." in cli.text("cases", "learn", "--db", file)
    assert cli.json("cases", "forget", "--player", "Ann", "--db", file) == {"cases": 12}
    (row,) = cli.json("cases", "show", "--db", file)["players"]
    assert (row["name"], row["cases"], row["fold"]) == ("Bob", 12, 1)
    assert "say what to forget" in cli.error("cases", "forget", "--db", file)
    cli.text("cases", "forget", "--all", "--db", file)
    assert "in the starter base" in cli.text("cases", "show", "--db", file)
    assert tf.stats(db=file).hands == 12


def test_own_play_is_stored_only_when_asked(cli, file, tmp_path):
    played = cli.json("cases", "play", "call", "--hands", 10, "--seed", 1, "--db", file)
    before = cli.json("cases", "show", "--db", file)
    assert before["own"] == played["cases"] >= 10
    tf.match([f"cases:{file}", "call"], hands=6, seed=1, strict=True)
    assert "Hands of cases" in cli.text(
        "cases", "curve", "--hands", 6, "--plot", tmp_path / "c.svg", "--db", file
    )
    assert "Big blinds won" in (tmp_path / "c.svg").read_text("utf-8")
    assert execute(str(file), "SELECT count(*) FROM case_blocks") == [(1,)]
    assert cli.json("cases", "forget", "--own", "--db", file) == {"cases": 0}


def test_another_process_plays_the_same_cases_or_refuses(cli, file, wild):
    with pytest.raises(InputError, match="there are no cases in"):
        entrant(f"cases:{file}")
    cli.text("cases", "learn", wild, "--player", "Ann", "--db", file)
    sent = pickle.loads(pickle.dumps(entrant(f"cases:{file}")))
    assert (
        sent.make()(tf.Spot.parse("7h2d", stacks=(200, 200), blinds="1/2"), random.Random(1)).kind == "raise"
    )
    cli.text("cases", "learn", wild, "--db", file)
    bot._base.cache_clear()
    with pytest.raises(InputError, match="not those that this run began with"):
        sent.make()


def test_cases_of_version_1_are_read(data, tmp_path):
    cases = library.load(shutil.copy(data / "store" / "v1.sqlite", tmp_path)).base.cases
    (raised,) = cases[cases["action"] == RAISE][["player", "hand", "size", "result"]].tolist()
    assert (len(cases), raised) == (2, (b"Ann", b"1", 1.5, 0.75))


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda block: block[:-3], "damaged"),
        (lambda block: block[:5], "damaged"),
        (lambda block: block[:30] + b"\xff\xff" + block[32:], "damaged"),
        (lambda block: block[:8] + b"\2" + block[9:], "newer Tankfold"),
    ],
)
def test_a_harmed_block_is_refused(harm, cause):
    with pytest.raises(InputError, match=cause):
        unpack(map(harm, pack(starter().cases[:50])), "the store")


@pytest.mark.parametrize(
    ("field", "value"),
    [("pool", 3), ("context", 8), ("action", 3), ("size", np.inf), ("result", np.nan), ("cards", 52)],
)
def test_an_impossible_case_is_refused(field, value):
    cases = starter().cases[:2].copy()
    cases[field][1] = value
    with pytest.raises(InputError, match="damaged"):
        unpack(pack(cases), "a store")
