import json
import signal

import pytest

import tankfold as tf

# OOP holds the nuts or nothing, half and half, and may bet the pot. IP holds bluff-catchers.
POLARISED = {
    "oop_range": "AA,33",
    "ip_range": "JJ",
    "board": "Kc9d7h4s2c",
    "pot": 100,
    "stack": 100,
    "tree": {"river": {"oop": {"bet_pct": [100]}}},
}


@pytest.fixture(scope="module")
def polarised():
    return tf.postflop(POLARISED, target=0.001)


@pytest.fixture(scope="module")
def turn(data):
    return tf.postflop(data / "solver/turn.json", target=0.01, threads=1)


def test_a_polarised_range_gives_the_textbook_figures(polarised):
    assert polarised.ev == pytest.approx((75, 25), abs=0.01)
    root = polarised.at()
    assert (root.player, root.actions, root.reach, root.warning) == (0, ("check", "bet 100"), 1, "")
    nuts, air = root.classes().values()
    assert (nuts.equity, air.equity, nuts.combos, nuts.share) == pytest.approx((1, 0, 6, 0.5))
    assert (nuts.strategy["bet 100"], air.strategy["bet 100"]) == pytest.approx((1, 0.5), abs=0.01)
    assert nuts.action_ev == pytest.approx({"check": 100, "bet 100": 150}, abs=0.1)


def test_values_count_from_the_node(polarised):
    node = polarised.at("b 100")
    assert (node.line, node.pot, node.stacks, node.to_call) == ("bet 100", 200, (0, 100), 100)
    assert polarised.at("bet 100%").line == "bet 100"
    assert node.reach == pytest.approx(0.75, abs=0.01)
    caller = node.hands()["JsJh"]
    assert caller.action_ev["fold"] == 0
    assert (caller.ev, caller.action_ev["call"]) == pytest.approx((0, 0), abs=0.1)
    assert (caller.equity, caller.strategy["call"]) == pytest.approx((1 / 3, 0.5), abs=0.01)
    assert node.classes(0)["AA"].ev == pytest.approx(250, abs=0.1)
    assert node.classes(0)["AA"].strategy == {}
    assert [polarised.at("bet, fold").total(player).ev for player in (0, 1)] == [200, 0]
    assert polarised.at("bet, call").classes(0)["AA"].ev == 300


def test_rake_comes_out_of_the_values_at_a_node():
    solution = tf.postflop(POLARISED, rake_pct=10, rake_cap=25)
    assert solution.at("bet, call").classes(0)["AA"].ev == 275
    assert solution.at("bet, fold").total(0).ev == 190  # the bet that nobody called is not raked


def test_a_range_s_values_add_up_across_streets(turn):
    assert [turn.at().total(player).ev for player in (0, 1)] == pytest.approx(turn.ev, abs=0.03)
    for line in ("bet 50", "bet 50, call", "bet 50, call, 3h", "bet 50, call, Ad, check"):
        node = turn.at(line)
        assert node.total(0).ev + node.total(1).ev == pytest.approx(node.pot, rel=0.005)
        assert node.total(0).equity + node.total(1).equity == pytest.approx(1)


def test_equity_agrees_with_the_calculator(turn):
    spot, root = turn.spot, turn.at()
    for hands, figures in ((spot["oop_range"], root.total()), ("AA", root.classes()["AA"])):
        exact = tf.equity(hands, spot["ip_range"], board=spot["board"], exact=True)
        assert figures.equity == pytest.approx(exact.equity[0])
    assert root.hands()["7h6h"].combos == 0.5
    assert "AdAc" not in turn.at("check, check, Ad").hands()


def test_unreliable_lines_say_so(turn):
    rare = tf.postflop(POLARISED, locks=[{"strategy": {"bet": "AA:0.005"}, "rest": "check"}])
    assert "too rarely" in rare.at("bet").warning
    never = tf.postflop(POLARISED, locks=[{"rest": "check"}]).at("bet")
    assert "never" in never.warning
    assert (never.reach, never.hands(0), never.total(0).ev, never.total(1).ev) == (0, {}, None, None)
    assert "exploitable" in tf.Solution(turn.spot).at().warning


def test_keywords_a_dict_and_a_file_are_one_spot(tmp_path):
    (tmp_path / "spot.json").write_text(json.dumps(POLARISED))
    objects = {"board": tf.Cards.parse(POLARISED["board"]), "oop_range": tf.Range.parse("AA,33")}
    solutions = [
        tf.postflop(POLARISED),
        tf.postflop(**POLARISED | objects),
        tf.postflop(str(tmp_path / "spot.json")),
        tf.postflop(POLARISED | {"pot": 7}, pot=100),
    ]
    assert len({solution.ev for solution in solutions}) == 1


def test_solving_on_leaves_earlier_nodes_alone(data):
    solution = tf.postflop(data / "solver/turn.json", max_iterations=3, threads=1)
    node, gap = solution.at(), solution.exploitability
    before = node.hands()
    assert solution.solve(target=0.1).exploitability <= 0.1 < gap
    assert node.hands() == before != solution.at().hands()


def test_ctrl_c_leaves_a_solution_of_whole_iterations(data):
    def press(done, expected, gap):
        signal.raise_signal(signal.SIGINT)

    solution = tf.Solution(data / "solver/turn.json")
    with pytest.raises(KeyboardInterrupt):
        solution.solve(target=0, progress=press)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    whole = tf.postflop(solution.spot, target=0, max_iterations=solution.iterations, threads=1)
    assert (solution.ev, solution.exploitability) == (whole.ev, whole.exploitability)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": -1}, "from 0 to 100"),
        ({"target": float("nan")}, "from 0 to 100"),
        ({"max_iterations": 0}, "from 1 to 100,000"),
        ({"bits": 8}, "16 or 32"),
        ({"threads": 0}, "at least 1"),
        ({"memory": 10}, "the tree needs about"),
        ({"stak": 5}, "did you mean stack"),
    ],
)
def test_unusable_options(options, message):
    with pytest.raises(tf.InputError, match=message):
        tf.postflop(POLARISED, **options)


def test_unusable_questions(polarised):
    with pytest.raises(tf.InputError, match="the tree has check, bet 100"):
        polarised.at("bet 60")
    with pytest.raises(tf.InputError, match="nobody is to act"):
        polarised.at("bet, call").hands()
    with pytest.raises(tf.InputError, match="0 for OOP"):
        polarised.at().hands(-1)
