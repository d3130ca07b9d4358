from math import inf

import numpy as np
import pytest

from tankfold.cards.combos import CLASS_NAMES, CLASS_SIZES
from tankfold.cards.ranges import Range
from tankfold.expert.generating.cost import Cost, loss_per_100_hands, try_strategy
from tankfold.expert.generating.fitting import Examples, fit
from tankfold.expert.generating.tables import Span, Tables
from tankfold.expert.generating.writing import notation
from tankfold.expert.strategy import load_strategy
from tankfold.game.spot import Spot
from tankfold.solve.pushfold import pushfold

TWO = Span(2, 2)


def trials_of(decide, tables, spots, all_ins=(0, 1)):
    found = try_strategy(decide, tables, spots=spots, all_ins=Span(*all_ins), seed=5, threads=1)
    return [trial for of_table in found for trial in of_table]


@pytest.fixture(scope="module")
def shipped():
    return load_strategy("pushfold")


def test_the_fit_finds_planted_limits_and_spends_no_more_boxes():
    values = np.random.default_rng(0).uniform(0, 10, (600, 2))
    widths = np.where(values[:, 1] <= 4.5, 100, np.where(values[:, 0] <= 7, 30, 10))
    gains = np.where(np.arange(169) < widths[:, None], 1, -1).astype(np.float32)
    examples = Examples(values, gains, np.ones(600), [1, 0.5])
    assert [(box.bounds, box.hands.sum()) for box in fit([examples], 50)[0]] == [
        (((-inf, inf), (-inf, 4.5)), 100),
        (((-inf, 7), (4.5, inf)), 30),
        (((7, inf), (4.5, inf)), 10),
    ]
    light = examples._replace(weights=np.full(600, 0.01))
    assert [len(boxes) for boxes in fit([light, examples], 4)] == [1, 3]


def test_written_ranges_read_back():
    assert notation(Range.parse("22+, K9s+, K9o+, Q8s+, QJo")) == "22+, K9+, Q8s+, QJo"
    for grid in np.random.default_rng(0).random((30, 13, 13)):
        hands = Range.from_grid((grid + grid.T + grid / 4 < 1.3).ravel().astype(float))
        assert Range.parse(notation(hands)) == hands


def test_the_cost_of_always_folding_is_the_value_of_the_game():
    solution = pushfold([10, 10], "0.5/1")
    pushes = solution.range_for(0).percent / 100
    folding = (9.5, 9 * pushes + 10.5 * (1 - pushes))
    trials = trials_of(Spot.fold, Tables(count=1, players=TWO, depth=Span(10, 10)), 10_000)
    assert loss_per_100_hands(trials) == pytest.approx(100 * (20 - sum(folding)) / 2, rel=0.07)
    cost = Cost.of(trials)
    goes_in = (pushes + solution.range_for(1, [0]).percent / 100) / 2
    assert (cost.raises_matched, cost.too_loose) == (0, 0)
    assert cost.matches == pytest.approx(1 - goes_in, abs=0.015)


def test_labelled_spots_read_back_and_agree_with_a_solve_of_their_own():
    tables = Tables(count=1, players=Span(3, 3), ante=Span(0.125, 0.125), payouts=(65, 35))
    trials = trials_of(Spot.fold, tables, 60, (0, 2))
    solution = pushfold(trials[0].spot.setup.stacks, "100/200", ante=25, payouts="65,35")
    for trial in trials:
        text, answer = trial.labelled.split(" => ")
        spot = Spot.parse(text)
        found = solution.range_for(spot.seat, [m.seat for m in spot.moves if m.action.kind != "fold"])
        assert spot == trial.spot
        assert (answer == "raise") == (found.push_ev[spot.hole.name] > found.fold_ev[spot.hole.name])
    assert {trial.all_ins for trial in trials} == {0, 1, 2}


def test_only_entries_that_keep_chips_at_risk_are_unpriced():
    tables = Tables(count=2, players=Span(2, 3), depth=Span(5, 20))
    assert not any(trial.is_unpriced for trial in trials_of(Spot.all_in, tables, 30))
    assert all(trial.is_unpriced for trial in trials_of(Spot.check_or_call, tables, 30, (0, 0)))


@pytest.mark.parametrize(
    ("tables", "all_ins", "matches", "raises"),
    [
        (Tables(count=8), (0, 1), 0.97, 0.95),
        (Tables(count=5, players=Span(2, 6), ante=Span(0.125, 0.125)), (0, 1), 0.95, 0.93),
        (Tables(count=4, players=Span(3, 6)), (2, 2), 0.93, 0.75),
    ],
)
def test_the_shipped_strategy_is_close_to_the_equilibrium(shipped, tables, all_ins, matches, raises):
    cost = Cost.of(trials_of(lambda spot: shipped.decide(spot).action, tables, 150, all_ins))
    assert cost.matches > matches
    assert cost.raises_matched > raises


@pytest.mark.parametrize("depth", [1.5, 2, 3, 4.3, 5, 7.5, 10, 12.8, 15, 20])
def test_the_shipped_strategy_heads_up(shipped, depth):
    right = 0
    for found in pushfold([depth, depth], "0.5/1").ranges:
        for (name, often), size in zip(found.hands.items(), CLASS_SIZES, strict=True):
            cards = f"{name[0]}s{name[1]}{'s' if name.endswith('s') else 'h'}"
            spot = Spot.parse(cards, stacks=[depth, depth], blinds="0.5/1", actions="all-in" * found.seat)
            right += size * ((shipped.decide(spot).action.kind != "fold") == (often > 0.5))
    assert right / (2 * 1326) >= 0.98


@pytest.mark.parametrize(
    ("rest", "action"),
    [
        ("stacks 10,10,10,10,10,10,10,10,10,10", "raise"),
        ("stacks 0.7,40,40", "call"),
        ("stacks 90,90,12 | actions all-in, fold", "call"),
        ("stacks 5,6,7,8,9 | actions all-in, all-in, all-in", "raise"),
        ("stacks 10,10,10,10 | actions call, all-in", "call"),
        ("stacks 10,10,10,0.4", "raise"),
        ("stacks 21,21", "fold"),
        ("stacks 10,10,10 | actions call", "fold"),
        ("stacks 10,10,10 | actions raise 2", "fold"),
        ("stacks 10,10,10 | actions raise 2, all-in, fold", "fold"),
    ],
)
def test_the_shipped_strategy_plays_aces_in_its_own_spots_only(shipped, rest, action):
    assert shipped.decide(Spot.parse(f"AsAh | blinds 0.5/1 | {rest}")).action.kind == action


@pytest.mark.parametrize(
    "rest",
    [
        "stacks 10,10,0.8 | blinds 0.5/1 | actions fold",
        "stacks 1,10,10 | blinds 0.5/1 | actions all-in",
        "stacks 10,10,10,10 | blinds 0.5/1/2 | actions fold, fold, all-in",
    ],
)
def test_the_closing_folds_leave_odd_spots_to_later_rules(shipped, rest):
    assert shipped.decide(Spot.parse(f"AsAh | {rest}")).rule is None


def test_a_generated_file_is_sound_repeatable_and_cheap_to_follow(cli, tmp_path):
    file, spots = tmp_path / "mine.rgp", tmp_path / "spots.txt"
    game = ("--players", "2-3", "--depth", "5-12", "--payouts", "65,35")
    fitting = (*game, "--tables", 30, "--size", 25, "--seed", 1)
    made = cli.json("rules", "generate", file, *fitting)
    assert file.read_text("utf-8").count("\nRaise;") <= 25 < made["rules"]
    assert cli.text("rules", "generate", *fitting, "--threads", 1) == file.read_text("utf-8")
    assert "--force" in cli.error("rules", "generate", file)
    cli.text("rules", "check", file)
    trying = (*game, "--tables", 8, "--spots", 100, "--seed", 2)
    cost = cli.json("rules", "cost", file, *trying, "--save", spots)
    assert cost["matches"] > 0.9
    assert cost["loss"] < cli.json("rules", "cost", "always-fold", *trying)["loss"] / 10
    assert len(spots.read_text("utf-8").splitlines()) == cost["spots"] == 800
    for by in ("situation", "players", "position", "depth"):
        parts = cost["by"][by].values()
        assert sum(part["loss"] * part["spots"] for part in parts) == pytest.approx(800 * cost["loss"])
    assert set(cost["by"]["hand"]) <= set(CLASS_NAMES)
    few = (*game, "--tables", 2, "--spots", 1, "--seed")
    assert ["flatter" in cli.run("rules", "cost", file, *few, seed).stderr for seed in (1, 2)] == [
        True,
        False,
    ]
    assert f"{cost['matches']:.1%} of decisions" in cli.text("rules", "cost", file, *trying)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("cost --players 11", "players must be from 2 to 10"),
        ("cost --players 2.5", "whole"),
        ("cost --depth 20-3", "lower number first"),
        ("cost --depth deep", "'deep' is not a number"),
        ("cost --depth 2 --big-blind-ante 1", "leaves nothing"),
        ("cost --ante 25", "in big blinds"),
        ("cost --all-ins 2", "3 or more players"),
        ("cost --spots 1000000", "spots at each table"),
        ("generate --tables 3", "with one for each size, must be from 8"),
        ("cost --depth -3", "nor a span like 3-20"),
        ("generate --size 0", "size"),
        ("generate --payouts 50,50", "nothing to play for"),
    ],
)
def test_bad_options_are_refused(cli, arguments, cause):
    assert cause in cli.error("rules", *arguments.split())
