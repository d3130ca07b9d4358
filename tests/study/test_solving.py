from types import SimpleNamespace

import pytest

import tankfold as tf
from tankfold.bots.duel import duel_until
from tankfold.bots.solver import solve_duel
from tankfold.solve.charts import load_charts
from tankfold.study import solving

BOARD = ["d db Kc7d2h", "p1 cc", "p2 cc", "d db 9s", "p1 cc", "p2 cc", "d db 4s"]


def hand(number, cards, *river, raise_to=900):
    """The hero calls a 3-bet on the button. The hand is checked to the river."""
    dealt = [
        "d dh p1 ????",
        "d dh p2 AsAc",
        f"d dh p3 {cards}",
        "p3 cbr 250",
        "p1 f",
        f"p2 cbr {raise_to}",
        "p3 cc",
    ]
    later = [action.replace("p2", "p3").replace("p1", "p2") for action in BOARD]
    shown = ["p2 sm AsAc", f"p3 sm {cards}"] if river[-1].endswith("cc") else []
    return (
        f"[{number}]\nvariant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [50, 100, 0]\nmin_bet = 100\n"
        f"starting_stacks = [3000, 3000, 3000]\nplayers = ['Sam', 'Bea', 'Hero']\nhand = {number}\n"
        f"actions = {[*dealt, *later, *river, *shown]}\n"
    )


@pytest.fixture
def hands(tmp_path, monkeypatch):
    monkeypatch.setenv("TANKFOLD_HOME", str(tmp_path / "home"))
    texts = [
        hand(1, "QhJh", "p2 cbr 500", "p3 f", raise_to=700),
        hand(2, "KhKd", "p2 cbr 1000", "p3 f"),
        hand(3, "5c3d", "p2 cbr 2100", "p3 cc"),
        hand(4, "KhQd", "p2 cc", "p3 f", raise_to=800),
    ]
    (tmp_path / "hands.phhs").write_text("\n".join(texts))
    return tmp_path / "hands.phhs"


@pytest.fixture
def solves(monkeypatch):
    """The pot of each solve that is made. The clock stands still, and the lowest level is used."""
    pots = []

    def solve(duel, _level, *rest, **options):
        pots.append(duel.spot.pot)
        return solve_duel(duel, 0, *rest, **options)

    monkeypatch.setattr(solving, "solve_duel", solve)
    monkeypatch.setattr(solving, "Stopwatch", lambda: SimpleNamespace(seconds=0.0))
    return pots


def review(path, **options):
    return tf.review(path, hero="Hero", **{"budget": 0.01} | options)


def test_blunders_come_first_at_their_price(hands, solves):
    result = review(hands)
    worst = [(d.hand.id, d.street, d.played.kind, d.verdict) for d in result.decisions[:3]]
    assert worst == [
        ("2", "river", "fold", "mistake"),
        ("3", "river", "call", "mistake"),
        ("4", "river", "fold", "mistake"),
    ]
    assert result.decisions[0].loss >= 1850 + 1000 - 0.1
    assert result.decisions[1].loss == pytest.approx(2100, abs=5)
    assert solves == [3950, 2850, 1950, 1650]
    assert not [u for u in result.ungraded if u.street != "preflop"]


def test_a_later_blunder_is_not_charged_to_the_check_before_it():
    spot = "{} | stacks 3000,3000,3000 | blinds 50/100 | board Kc7d2h9s4s | actions {}"
    line = "raise 250, fold, raise 900, call, check, check, check, check, check, bet 1000"
    duel = duel_until(tf.Spot.parse(spot.format("5c3d", line)), tf.Action("raise", 2100))
    first = solve_duel(duel, 0, load_charts(), 1, tf.Range.parse("KK"))[8]
    assert first.option_for(tf.Action("check")).ev == pytest.approx(2100, abs=0.1)


def test_a_chart_gives_a_verdict_and_no_price(hands, cli):
    last = cli.json("review", hands, "--hero", "Hero", "--budget", 0)["decisions"]
    strays = [d for d in last if d["verdict"] == "off-chart"]
    assert {(d["hand"], d["loss"], d["advisor"]) for d in strays} == {("3", None, "chart")}
    report = hands.with_name("report.html")
    assert "the chart: fold" in cli.text("review", hands, "--hero", "Hero", "--budget", 0, "--html", report)
    assert "Off the preflop charts" in report.read_text("utf-8")


def test_a_user_s_charts_are_used(hands, cli, tmp_path):
    (tmp_path / "mine.txt").write_text("version 1\nseats 3\ndepth 30\n\n[BTN unopened]\nraise 53o\n")
    decisions = cli.json("review", hands, "--hero", "Hero", "--budget", 0, "--charts", tmp_path / "mine.txt")
    opens = [d for d in decisions["decisions"] if d["played"] == "raise"]
    assert {d["hand"] for d in opens if d["verdict"] == "best"} == {"3"}


def test_an_interrupted_review_resumes(hands, solves):
    def interrupt(_done, _total):
        if len(solves) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        review(hands, progress=interrupt)
    resumed = review(hands)
    assert solves == [3950, 2850, 2850, 1950, 1650]  # only the one that was stopped midway is solved again
    assert review(hands).decisions == resumed.decisions
    assert len(solves) == 5


def test_when_time_runs_out_the_small_pots_wait(hands, solves, monkeypatch):
    class Clock:
        @property
        def seconds(self):
            return 100.0 * (len(solves) == 2)

    monkeypatch.setattr(solving, "Stopwatch", Clock)
    result = review(hands)
    assert {d.hand.id for d in result.decisions if d.advice.advisor == "solver"} == {"2", "3"}
    assert "ran out before 2 hands" in result.assumptions[0]


def test_a_larger_budget_solves_again_and_a_smaller_one_does_not(hands, solves):
    for budget, made in ((0.01, 4), (500, 8), (0.01, 8), (0, 8)):
        assert len([d for d in review(hands, budget=budget).decisions if d.advice.advisor == "solver"]) == 12
        assert len(solves) == made


def test_hands_that_a_slow_computer_solved_coarsely_are_improved_next_time(hands, solves, monkeypatch):
    with monkeypatch.context() as slow:
        slow.setattr(solving, "Stopwatch", lambda: SimpleNamespace(seconds=574.999))
        review(hands, budget=500)
    assert len(solves) == 4
    for _ in range(2):
        review(hands, budget=500)
        assert len(solves) == 8


def test_a_damaged_or_unwritable_cache_costs_nothing(hands, solves, monkeypatch, caplog):
    first = review(hands)
    one, two, *_ = (hands.parent / "home/solved").iterdir()
    one.write_bytes(b"\xff\x00")
    two.write_text(two.read_text("utf-8").replace('"margin":', '"margin":1'))
    assert (review(hands).decisions, len(solves)) == (first.decisions, 6)
    monkeypatch.setenv("TANKFOLD_HOME", str(hands))
    assert review(hands).decisions == first.decisions
    assert caplog.text.count("are not kept") == 1
