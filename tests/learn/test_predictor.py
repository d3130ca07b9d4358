"""The outcome predictor: its counts, its formulas, its dialogue and its advice."""

import shutil
import signal
import subprocess
import sys
from collections import Counter
from math import comb

import pytest
from made_hands import made_hand
from typer.testing import CliRunner

import tankfold as tf
from tankfold.cards.card import Cards
from tankfold.cli.app import app
from tankfold.learn.outcomes import history
from tankfold.learn.outcomes.calibration import calibrate
from tankfold.learn.outcomes.matches import RANKS, Course, matches_in, next_ranks, rank_of, simulate
from tankfold.learn.outcomes.predictor import PRIOR_MATCHES, Predictor
from tankfold.learn.outcomes.profits import Stakes, best, branches

MATCH = "Ah Kh\n3 2\nKd 7c 2h\n10\n9s\n\nAs\n40 20\n"
COURSE = Course(1, "0112", True)
SHOWDOWN = "call, check" + ", check, check" * 3


@pytest.fixture(autouse=True)
def _empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TANKFOLD_HOME", str(tmp_path / "home"))


def talk(lines, *flags):
    result = CliRunner().invoke(app, ["predict", *flags], input=lines, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_the_royal_flush_is_a_rank_of_its_own():
    hands = ("7c2d", "7c7d", "9hKhQhJhTh", "AhKhQhJhTh2c2d")
    assert [RANKS[rank_of(Cards.parse(cards))] for cards in hands] == ["high card", "pair", *RANKS[-2:]]


def test_the_simulated_history_has_the_known_odds():
    """From a pocket pair to the flop; draws, which are left out, tilt them a little."""
    following = {RANKS[one.rank]: one.chance for one in Predictor(1, {}).predict(0, 1).following}
    counts = {
        "pair": 14080,
        "two pair": 3168,
        "three of a kind": 2112,
        "full house": 192,
        "four of a kind": 48,
    }
    assert following == pytest.approx(
        {rank: count / comb(50, 3) for rank, count in counts.items()}, abs=0.004
    )
    exact = {RANKS[rank]: chance * comb(50, 3) for rank, chance in next_ranks(Cards.parse("7c7d")).items()}
    assert exact == pytest.approx(counts)
    assert Predictor(1, {}).base_rate == pytest.approx(0.5, abs=0.001)


def test_every_chance_is_a_probability_even_for_a_rank_never_seen():
    for opponents in (1, 9):
        predictor = Predictor(opponents, {Course(opponents, "0999", False): 1})
        for round in range(3):
            for rank in range(len(RANKS)):
                now = predictor.predict(round, rank)
                assert 0 < now.win < 1
                assert sum(one.chance for one in now.following) == pytest.approx(1)
                assert min(one.rank for one in now.following) >= rank


def test_own_matches_outweigh_the_simulated_ones_in_time():
    before, lost = Predictor(1, {}).predict(3, 2).win, Course(1, "0112", False)
    assert Predictor(1, {lost: PRIOR_MATCHES}).predict(3, 2).win == pytest.approx(before / 2)
    assert Predictor(1, {lost: 3000}).predict(0, 0).following[1].chance > 0.99
    assert Predictor(2, {lost: 3000}).predict(3, 2) == Predictor(2, {}).predict(3, 2)


def test_the_papers_figures_by_hand(monkeypatch):
    counts = {Course(1, "0112", True): 3, Course(1, "0011", False): 5, Course(1, "1111", True): 2}
    monkeypatch.setattr("tankfold.learn.outcomes.predictor.simulated", lambda: counts)
    predictor = Predictor(1, {})
    assert predictor.as_in_paper(0, 0).following == ((0, 0.5, 0), (1, 0.3, 0.2))
    assert predictor.as_in_paper(0, 0).win == pytest.approx(0.5 + 0 + 0.3 + 0.2)
    assert predictor.as_in_paper(3, 2).win == pytest.approx(0.3)


def test_profits_count_the_chips_at_risk():
    tree = branches(Stakes(100, 50, 75, 20), 2, 0.2, 0.2)
    assert [one.profit for one in tree] == pytest.approx([0, 20 - 40, 50 - 100])
    assert [one.in_paper for one in tree] == pytest.approx([-20, 20, 35])
    assert best(tree).action == "fold"
    assert [best(branches(Stakes(100), 1, win, 0)).action for win in (0, 0.49, 0.51)] == [
        "check",
        "check",
        "bet",
    ]


def test_it_is_calibrated_on_unseen_deals_and_beats_the_base_rate():
    unseen = {course: count for course, count in simulate(40_000, 5).items() if course.opponents in (1, 5)}
    for score in calibrate({}, unseen).rounds:
        assert score.calibration_error < 0.01
        assert score.brier < min(score.base_brier, score.paper_brier)
    upside_down = {course._replace(won=not course.won): count for course, count in unseen.items()}
    assert calibrate(upside_down, unseen).mean("calibration_error") > 0.3


def test_which_showdowns_count():
    def results(holes, actions=SHOWDOWN, **fields):
        return [match.won for match in matches_in(made_hand(actions, (200, 200), holes=holes, **fields))]

    assert results(("AcAd", "4c4d")) == [True, False]
    assert results(("Ac3d", "Ad3c")) == []
    assert results(("AcAd", "4c4d"), "raise 6, fold") == []
    assert results(("AcAd", None)) == []
    assert results(("AcAd", None), hero=0) == [True]


def test_learning_counts_a_hand_once_and_scoring_leaves_it_out(cli, tmp_path):
    hands = [made_hand(SHOWDOWN, (200, 200), id=str(number)) for number in range(3)]
    tf.write_hands(hands[:2], some := tmp_path / "some.phhs", to="phh")
    tf.write_hands(hands, every := tmp_path / "all.phhs", to="phh")
    assert cli.json("predict", "--learn", some) == {"added": 4, "duplicates": 0}
    result = cli.json("predict", "--score", every)
    win = cli.json("predict", "--cards", "AcAd")["win"]
    assert (result["matches"], result["rounds"][0]["brier"]) == (
        2,
        pytest.approx((win**2 + (1 - win) ** 2) / 2),
    )
    cli.text("import", every)
    assert cli.json("predict", "--learn") == {"added": 2, "duplicates": 4}
    cli.text("rebuild")
    assert history.stored(None) == {Course(1, "1111", won): 3 for won in (False, True)}
    assert "does not hold already" in cli.error("predict", "--score")


def test_a_history_of_version_1_opens(data, tmp_path):
    assert history.stored(shutil.copy(data / "store/v1.sqlite", tmp_path)) == {COURSE: 1}


def test_one_answer_and_the_plot(cli, tmp_path):
    answer = cli.json("predict", "--cards", "AhKh Kd7c2h", "--pot", 100, "--to-call", 50, "--paper")
    assert answer["win"] == pytest.approx(sum(one["chance"] * one["win"] for one in answer["next"]))
    assert answer["equity"] == tf.equity("AhKh", "random", board="Kd7c2h", exact=True).equity[0]
    assert answer["exact_next"] == {"pair": 36 / 47, "two pair": 9 / 47, "three of a kind": 2 / 47}
    assert answer["paper"]["profits"]["call"] == pytest.approx(100 * answer["paper"]["win"])
    cli.text("predict", "--score", "--deals", 500, "--seed", 1, "--plot", tmp_path / "plot.svg")
    assert "river: Brier" in (tmp_path / "plot.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--cards AhKhQh", "not 3 cards"),
        ("--cards AhKh --pot 5 --to-call 9", "must include"),
        ("--pot 5", "--pot needs --cards"),
        ("--learn --score", "not both"),
        ("--learn", "tankfold import"),
        ("--raise-by 0", "above 0"),
    ],
)
def test_unusable_options(flags, cause, cli):
    assert cause in cli.error("predict", *flags.split())


def test_a_mistyped_or_repeated_card_is_asked_for_again():
    wrong = "Ah Xx\nAh\nAh\nKh Qh\n" + "K" * 5000 + "\nK♥\n1,500\n0\n3 2\nKd 7c Kh\n"
    text = talk(wrong + MATCH.split("\n", 2)[2] + "maybe\nWon\n")
    causes = (
        "'Xx'",
        "Ah appears twice",
        "needs 1 card, not 2",
        "limit of 200",
        "'1,500'",
        "above 0",
        "Kh appears",
    )
    assert [cause for cause in (*causes, "'maybe' is not won") if cause not in text] == []
    assert "call 2:" in text
    assert history.stored(None) == {COURSE: 1}


def test_amounts_and_words_as_people_type_them():
    text = talk(
        "AhKh\n10 000\n12,5\ncall 3\nPot: $12.50, to call 4\nwon\n"
        "Kd7c2h\n\n9s\n100/25\nAs\n1.5k 30 to call\nWon!\n"
    )
    pots = [line.strip() for line in text.splitlines() if line.startswith("Pot ")]
    assert pots == [
        "Pot 12.5, 4 to call",
        "Pot 16.5, 0 to call",
        "Pot 100, 25 to call",
        "Pot 1,500, 30 to call",
    ]
    assert (text.count("is ambiguous"), text.count("Only a showdown")) == (2, 1)
    assert history.stored(None) == {COURSE: 1}


@pytest.mark.parametrize("ending", ["", "draw\n", "reset\nwon\n", "close\nwon\n", "won\nundo\n"])
def test_only_a_finished_match_is_kept(ending):
    talk(MATCH + "lost\n" + MATCH + ending)
    assert history.stored(None) == {COURSE._replace(won=False): 1}


def test_a_store_that_refuses_gets_another_try(tmp_path):
    (tmp_path / "file").write_text("")
    text = talk(MATCH + "won\n", "--db", str(tmp_path / "file/store.sqlite"))
    assert ("Cannot use the store" in text, text.count("Result (won"), "Kept as" in text) == (True, 2, False)


def test_reset_works_at_every_question_and_the_papers_figures_are_shown():
    answers = ["Ah Kh", "3 2", "1", "Kd7c2h", "10", "4"]
    text = talk("".join("\n".join([*answers[:count], "reset\n"]) for count in range(7)), "--paper")
    assert (text.count("is dropped"), text.count("fold: +0.00 (paper: -4.00)")) == (7, 1)
    assert history.stored(None) == Counter()


def test_a_kill_loses_no_finished_match():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-X", "utf8", "-m", "tankfold", "predict"], **pipes) as process:
        process.stdin.write(MATCH + "won\n2c2d\n")
        process.stdin.flush()
        next(line for line in process.stdout if "2c 2d is a pair" in line)
        process.kill()
    assert history.stored(None) == {COURSE: 1}


def test_ctrl_c_while_a_match_is_being_kept_waits_for_it(monkeypatch):
    keep = history.keep
    monkeypatch.setattr(history, "keep", lambda *given: (signal.raise_signal(signal.SIGINT), keep(*given)))
    assert "has gained 1 match" in talk(2 * (MATCH + "won\n"))
    assert history.stored(None) == {COURSE: 1}


def test_the_advisor_prices_each_action_and_reads_the_history():
    spot = tf.Spot.parse("9c9d", stacks="100,100", blinds="1/2", actions="raise 10")
    win = Predictor(1, {}).predict(0, 1).win
    advice = tf.advise(spot, advisor="predictor")
    assert [option.action.text() for option in advice.options] == ["fold", "call", "raise 20"]
    assert [option.ev for option in advice.options] == pytest.approx([98, 90 + 20 * win, 80 + 40 * win])
    assert (advice.options[2].probability, advice.doubt) == (1, "")
    hands = (made_hand(SHOWDOWN, (200, 200), holes=("4c4d", "Kc3d"), id=str(number)) for number in range(200))
    history.keep((match for hand in hands for match in matches_in(hand)), None)
    advice = tf.advise(spot, advisor="predictor")
    assert advice.options[0].probability == 1
    assert "equity favours another" in advice.doubt


def test_the_bot_plays_legally_and_beats_one_that_always_calls():
    assert (
        tf.match(["predictor", "random", "raise", "shark"], hands=100, strict=True, seed=1, threads=1).hands
        == 100
    )
    assert tf.match(["predictor", "call"], hands=600, seed=1, threads=1).results[0].interval[0] > 0
