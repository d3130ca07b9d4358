import gzip
import json
import random
from itertools import combinations, product
from math import prod
from pathlib import Path

import numpy as np
import pytest

import tankfold as tf
from tankfold.cards import by_board, by_deal, flops, sampling
from tankfold.cards.deals import match_up
from tankfold.cards.preflop import load_tables

CASES = json.loads((Path(__file__).parents[1] / "data/reference/equity.json").read_text("utf-8"))


def naive_equity(ranges, board, dead):
    shares = np.zeros(len(ranges))
    for holes in product(*ranges):
        used = [*board, *dead, *(card for hole in holes for card in hole)]
        if len(set(used)) == len(used):
            deck = [card for card in range(52) if card not in used]
            boards = np.array([(*board, *rest) for rest in combinations(deck, 5 - len(board))])
            values = np.array(
                [tf.evaluate_many(np.hstack([boards, np.tile(h, (len(boards), 1))])) for h in holes]
            )
            winners = values == values.max(0)
            shares += prod(r[h] for r, h in zip(ranges, holes, strict=True)) * (winners / winners.sum(0)).sum(
                1
            )
    return shares / shares.sum()


def matchup_of(*ranges, board=""):
    return match_up([tf.Range.parse(text) for text in ranges], tf.Cards.parse(board), tf.Cards())


@pytest.mark.parametrize("case", CASES, ids=lambda case: " v ".join(case["ranges"])[:40])
def test_reference(case):
    exact = tf.equity(*case["ranges"], board=case["board"], dead=case["dead"])
    assert exact.exact
    assert exact.equity == pytest.approx(case["equity"], abs=6e-7)
    sampled = tf.equity(*case["ranges"], board=case["board"], dead=case["dead"], trials=200_000, seed=1)
    assert not sampled.exact
    assert (abs(np.subtract(sampled.equity, case["equity"])) <= 2 * np.array(sampled.error)).all()


@pytest.mark.parametrize("seed", range(25))
def test_exact_agrees_with_plain_enumeration(seed):
    rng = random.Random(seed)
    size = rng.choice([0, 3, 4, 5])
    deck = (
        rng.sample(range(52), 52) if seed % 2 else sorted(range(52), key=lambda c: c % 4 + 2 * rng.random())
    )
    board, dead = deck[:size], deck[28:] if size == 0 else deck[-2:]
    hands = [str(tf.Cards(rng.sample(deck[size:28], 2))) for _ in range(8)]
    texts = [
        ",".join(f"{h}:{rng.choice([1, 0.3])}" for h in rng.sample(hands, 3))
        for _ in range(rng.randint(2, 3))
    ]
    ranges = [tf.Range.parse(text) for text in texts]
    expected = naive_equity(ranges, board, dead)
    assert tf.equity(*ranges, board=board, dead=dead, exact=True).equity == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("first", "second", "board"),
    [
        ("JTs,55:0.5", "AQ+,99", ""),
        ("AhKh,22", "QQ+,T9s", ""),
        ("15%", "40%", "9h8h7h"),
        ("30%", "Ax", "KsKd2s2d"),
    ],
)
def test_the_two_exact_methods_agree(first, second, board):
    matchup = matchup_of(first, second, board=board)
    one, other = by_deal.tally(matchup, None), by_board.tally(matchup, None)
    assert one / one.sum() == pytest.approx(other / other.sum(), abs=1e-10)


@pytest.mark.parametrize("ranges", [("AKs,QQ:0.2", "TT+,AQ+"), ("AA,KK:0.3", "AA,AKs", "KK,AQs", "QQ,AKs")])
def test_error_bars_cover_the_truth_about_95_times_in_100(ranges):
    truth = tf.equity(*ranges, exact=True).equity[0]
    results = [tf.equity(*ranges, trials=20_000, seed=seed) for seed in range(300)]
    covered = np.mean([abs(result.equity[0] - truth) <= result.error[0] for result in results])
    assert 0.91 <= covered <= 0.985


def test_ranges_that_nearly_always_clash_are_dealt_in_turn_without_bias():
    ranges = ("AA,KK:0.001", "AA,QQ:0.002", "AA,JJ:0.004", "random")
    assert sampling.make_plan(matchup_of(*ranges, board="7c8d2h")).dealer.in_turn
    sampled = tf.equity(*ranges, board="7c8d2h", trials=3_000_000, seed=1)
    truth = tf.equity(*ranges, board="7c8d2h", exact=True).equity
    assert (abs(np.subtract(sampled.equity, truth)) <= 2 * np.array(sampled.error)).all()


def test_ten_players_are_sampled_and_a_seed_fixes_the_answer_on_any_threads():
    one, two = (tf.equity(*["random"] * 10, trials=400_000, seed=5, threads=threads) for threads in (1, 2))
    assert one == two
    assert one.equity == pytest.approx([0.1] * 10, abs=0.003)
    assert not tf.equity(*["20%"] * 4).exact


@pytest.mark.parametrize(
    ("ranges", "options", "message"),
    [
        (["AhKh", "AhQd"], {}, "duplicate card: Ah"),
        (["AhKh", "QQ"], {"board": "Kh7c2d"}, "duplicate card: Kh"),
        (["AA", "QQ"], {"board": "AhAdAc"}, "no hand in the range 'AA'"),
        (["AA", "AA", "AA"], {}, "cannot be dealt together"),
        (["AA", "AA", "AA"], {"trials": 1000}, "cannot be dealt together"),
        (["Ax"] * 5, {}, "cannot be dealt together"),
        (["Ax"] * 10, {"exact": True}, "cannot be dealt together"),
        (["AA"], {}, "2 to 10 ranges"),
        (["random"] * 11, {}, "2 to 10 ranges"),
        (["random"] * 4, {"exact": True}, "too many deals"),
        (["AA", "KK"], {"board": "2c3c"}, "0, 3, 4 or 5 cards"),
        (["AA", "KK"], {"trials": 0}, "trials must be"),
        (["AA", "KK"], {"trials": 10, "exact": True}, "not both"),
    ],
)
def test_refusals(ranges, options, message):
    with pytest.raises(tf.InputError, match=message):
        tf.equity(*ranges, **options)


def test_starting_hands():
    against_nine = list(tf.starting_hands(opponents=9))
    assert (against_nine[:5], against_nine[-1], len(against_nine)) == (
        ["AA", "KK", "QQ", "AKs", "JJ"],
        "72o",
        169,
    )
    assert tf.starting_hands()["T8s"] == pytest.approx(tf.equity("T8s", "random").equity[0], abs=1e-6)
    sampled = tf.equity("55", *["random"] * 4, trials=2_000_000, seed=9).equity[0]
    assert tf.starting_hands(opponents=4)["55"] == pytest.approx(sampled, abs=0.0015)
    assert load_tables("two_way")["win"][0, 14] == pytest.approx(tf.equity("AA", "KK").win[0])


def test_flop_odds_follow_the_formula():
    hole, flop = tf.Cards.parse("7c8c"), tf.Cards.parse("6cThKc")
    rest = [card for card in range(52) if card not in hole + flop]
    others, shares = np.array(list(combinations(rest, 2))), []
    for run_out in others:
        free = others[~np.isin(others, run_out).any(1)]
        theirs = tf.evaluate_many(np.hstack([free, np.tile([*flop, *run_out], (990, 1))]))
        ours = tf.evaluate([*hole, *flop, *run_out])
        shares.append(((ours > theirs) + (ours == theirs) / 2).mean())
    for opponents in (1, 3, 9):
        assert tf.flop_odds(hole, flop, opponents=opponents) == pytest.approx(
            np.mean(np.power(shares, opponents))
        )


@pytest.mark.parametrize(("opponents", "excess"), [(1, 0), (3, 0.009), (9, 0.058)])
def test_flop_odds_run_high_against_many_as_the_manual_says(opponents, excess):
    truth = tf.equity("KcKd", *["random"] * opponents, board="AsAh2d", trials=500_000, seed=1).equity[0]
    assert tf.flop_odds("KcKd", "AsAh2d", opponents=opponents) - truth == pytest.approx(excess, abs=0.003)


def test_the_exported_flop_table(cli, tmp_path, monkeypatch):
    families = flops._families()
    assert (len(families), len({flop for twins in families.values() for flop in twins})) == (1755, 22_100)
    some = dict(random.Random(1).sample(sorted(families.items()), 40))  # the whole table takes long
    monkeypatch.setattr(flops, "_families", lambda: some)
    expected = {
        (hand, str(flop))
        for hand, cards in (("87s", "8s7s"), ("AKo", "AsKh"))
        for twins in some.values()
        for flop in twins
        if not set(flop) & set(tf.Cards.parse(cards))
    }
    path = tmp_path / "flops.csv.gz"
    document = cli.json("flop-table", "--out", path, "--hands", "87s,AKo", "--opponents", "1,3")
    header, *rows = (line.split(",") for line in gzip.decompress(path.read_bytes()).decode().splitlines())
    assert header == ["hand", "cards", "flop", "against_1", "against_3"]
    assert {(row[0], row[2]) for row in rows} == expected
    assert document["rows"] == len(rows) == len(expected)
    for _, cards, flop, one, three in random.Random(1).sample(rows, 12):
        assert float(one) == pytest.approx(tf.equity(cards, "random", board=flop).equity[0], abs=1e-6)
        assert float(three) == pytest.approx(tf.flop_odds(cards, flop, opponents=3), abs=1e-6)


def test_the_error_bar_holds_where_ranges_crowd_each_other_into_hands_of_little_weight():
    results = [tf.equity(*["AA,KK:0.001"] * 4, trials=5000, seed=seed, threads=1) for seed in range(40)]
    covered = [abs(e - 0.25) <= bar for r in results for e, bar in zip(r.equity, r.error, strict=True)]
    assert sum(covered) > 0.88 * len(covered)
