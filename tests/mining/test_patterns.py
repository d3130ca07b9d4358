"""Itemsets, rules, trees and the report."""

import base64
import re
from dataclasses import replace
from itertools import combinations, islice

import duckdb
import numpy as np
import pandas as pd
import pytest
from mlxtend.frequent_patterns import apriori, association_rules

from tankfold import InputError
from tankfold.formats.reading import cut
from tankfold.mining import itemsets, tree
from tankfold.mining.attributes import paper_sets
from tankfold.mining.exports import write_df
from tankfold.mining.predictors import UNKNOWN, rich

SETS = paper_sets()
METRICS = ["support", "confidence", "lift", "leverage"]


def baskets(table, tmp_path, name):
    write_df(table, tmp_path / "rows.df", SETS[name])
    count, *lines = (tmp_path / "rows.df").read_text("utf-8").splitlines()
    assert int(count) == len(lines)
    return [set(map(int, line.split())) for line in lines]


def test_the_papers_example_lines():
    examples = {
        "cards": ({"hand1val": "'6'", "hand2val": "'A'", "hand1suit": "'h'", "hand2suit": "'h'"}, [4, 5, 9]),
        "stacks": ({"potsize": 200, "stack": 200, "action": "'call'", "all_in": False}, [1, 4]),
        "broad": (
            {"phase": "'flop'", "potsize": 60, "stack": 100, "activeplayers": 2, "inactiveplayers": 4}
            | {"allins": 0, "action": "'bet'", "all_in": True, "net": 5},
            [2, 5, 12, 13],
        ),
    }
    for name, (row, numbers) in examples.items():
        cells = ", ".join(f"{value} AS {column}" for column, value in row.items())
        ((items,),) = duckdb.connect().sql(f"WITH actions AS (SELECT {cells}) {SETS[name].query}").fetchall()
        assert items == sum(1 << number - 1 for number in numbers)


@pytest.mark.parametrize("name", SETS)
def test_itemsets_and_rules_equal_brute_force_and_mlxtend(cli, prepared, table, tmp_path, name):
    rows, numbers = baskets(table, tmp_path, name), range(1, len(SETS[name].attributes) + 1)
    found = cli.json("mine", "itemsets", prepared, "--set", name, "--support", "20")["sets"][name]
    ours = {frozenset(one["items"]): one["rows"] for one in found["itemsets"]}
    brute = {}
    for row in rows:
        for items in (frozenset(c) for size in numbers for c in combinations(row, size)):
            brute[items] = brute.get(items, 0) + 1
    assert ours == {items: count for items, count in brute.items() if count >= 20}
    assert (found["rows"], max(map(len, ours)) > 1) == (len(rows), True)

    frame = pd.DataFrame({str(number): [number in row for row in rows] for number in numbers})
    theirs = apriori(frame, 19.5 / len(rows), use_colnames=True)
    assert ours == {frozenset(map(int, s)): round(share * len(rows)) for share, s in theirs.to_numpy()}
    rules = {
        (frozenset(map(int, rule.antecedents)), *map(int, rule.consequents)): rule
        for rule in association_rules(theirs, min_threshold=0.5, return_metrics=METRICS).itertuples()
    }
    assert found["rules"]
    for rule in found["rules"]:
        peer = rules[frozenset(rule["given"]), rule["then"]]
        mine = (rule["confidence"], rule["lift"], rule["expected"])
        assert mine == pytest.approx((peer.confidence, peer.lift, peer.support - peer.leverage))
    simple = {key for key, rule in rules.items() if len(key[0]) == 1 == len(key) - 1 and rule.lift > 1.05}
    assert simple <= {(frozenset(rule["given"]), rule["then"]) for rule in found["rules"]}


def test_the_expected_frequency_is_the_papers():
    """Its 26,316 hands with two low cards, of 66,311: 38.4% were expected."""
    counts = {(1,): 41158, (2,): 41013, (1, 2): 26316}
    both = itemsets._itemset((1, 2), counts, 66311, ["", "a", "b"])
    assert (both.words, round(both.expected, 3), round(both.lift, 2)) == ("a and b", 0.384, 1.03)
    assert list(map(itemsets.percent, (1, 0.384, 0.01, 0.00034, 0))) == [
        "100.0%",
        "38.4%",
        "1.0%",
        "0.034%",
        "0.0%",
    ]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_own_attributes(cli, prepared, played, tmp_path, encoding):
    text = (
        "# mine\r\n\r\nthe caller's cliché: action = \u2018call\u2019\r\npot::INT > 3 OR player = 'a:b'\r\n"
    )
    (tmp_path / "own.txt").write_bytes(text.encode(encoding))
    arguments = ("--attributes", tmp_path / "own.txt", "--attribute", "paired: hand1val = hand2val")
    found = cli.json("mine", "itemsets", prepared, *arguments, "--support", "1")["sets"]["own"]
    assert found["attributes"] == ["the caller's cliché", "pot::INT > 3 OR player = 'a:b'", "paired"]
    seen = [move.action.kind for hand in played for move in hand.moves if hand.players[move.seat].hole]
    assert (found["rows"], found["unknown"]) == (len(seen), sum(len(h.moves) for h in played) - len(seen))
    assert [one["rows"] for one in found["itemsets"] if one["items"] == [1]] == [seen.count("call")]


def test_bad_attributes_are_named(cli, prepared, tmp_path, monkeypatch):
    (tmp_path / "own.txt").write_text("a: pot > 1\nb: pott > 1\n")
    assert re.search(
        r"line 2: .*pott", cli.error("mine", "itemsets", prepared, "--attributes", tmp_path / "own.txt")
    )
    for arguments, reason in (
        (["--attribute", "a: all_in"] * 2, "two attributes are called 'a'"),
        (["--attribute", "all_in"] * 63, "give 1 to 62"),
        (["--attribute", "player::INT > 1"], "cannot be worked out"),
        (["--set", "card"], "use cards, stacks, broad"),
    ):
        assert reason in cli.error("mine", "itemsets", prepared, *arguments)
    for text in ("0", "1.5", "-3", "nan", "x", "101%"):
        with pytest.raises(InputError, match="is not a support"):
            itemsets.parse_support(text)
    assert [itemsets.parse_support(text) for text in ("1", "5%", "0.05")] == [1, 0.05, 0.05]
    monkeypatch.setattr(itemsets, "MAX_ITEMSETS", 5)
    assert "raise --support" in cli.error("mine", "itemsets", prepared)


def test_the_tree_on_real_hands_gains_15_points(corpus, table_of):
    table = table_of(hands=islice(cut([corpus / "hands/pokerstars"]), 400))
    paper, richer = (tree.grow(table, features, threads=1) for features in tree.FEATURES)
    assert richer.gain > 0.15
    assert richer.accuracy > richer.legal_baseline > paper.accuracy


def test_no_predictor_sees_the_future(played, table_of):
    """Other results, no showdown, and a hand that stops after the action: the values stay the same."""
    hands = played[:40]
    stopped = [
        replace(
            hand,
            moves=hand.moves[:3],
            net=(0, 0, 0),
            boards=(),
            players=tuple(player._replace(hole=None, showed=False) for player in hand.players),
        )
        for hand in hands
    ]
    tables = table_of(hands=hands, where="step <= 3"), table_of(hands=stopped)
    whole, short = (tree.take_sample(table, rich(table), 0).values for table in tables)
    assert np.array_equal(whole, short)


def test_cards_count_for_the_hero_and_sizes_where_none_is_lost(played, data, table_of):
    def known(table, words):
        predictors = [predictor for predictor in rich(table) if predictor.words == words]
        return (tree.take_sample(table, predictors, 0).values != UNKNOWN).sum()

    shown = next(hand for hand in played if hand.players[2].showed and not hand.players[1].showed)
    assert known(table_of(hands=[shown]), "higher card") == 0
    assert known(table_of(hands=[replace(shown, hero=2)]), "higher card") == sum(
        m.seat == 2 for m in shown.moves
    )
    folded = next(hand for hand in played if not hand.players[2].showed)
    assert known(table_of(hands=[replace(hand, hero=2) for hand in (shown, folded)]), "higher card") == 0
    assert known(table_of(data / "formats/irc/no-limit.txt"), "pot in bb") == 0
    assert known(table_of(data / "formats/irc/limit.txt"), "pot in bb") > 20


def test_copies_of_a_hand_share_a_fold_and_a_sample_takes_whole_hands(played, table_of):
    table = table_of(hands=played[:100] * 2)
    number = rich(table)[0]._replace(formula="hand_id")
    sample = tree.take_sample(table, [number], 5, table.size // 2)
    ids = sample.values[:, 0].astype(int)
    assert sample.is_part
    assert 30 < len(set(ids)) == len(set(zip(ids, sample.hands, strict=True))) < 70
    assert all((ids == at).sum() == 2 * len(played[at].moves) for at in set(ids))


def test_a_tree_gains_nothing_by_learning_hands_by_heart(played, table_of, monkeypatch):
    """The hand's number tells its play, but only to a tree that has seen that hand."""
    table = table_of(hands=played[:60] * 6, where="step = 1")
    monkeypatch.setattr(tree, "PAPER", [tree.PAPER[0]._replace(formula="hand_id")])
    monkeypatch.setattr(tree, "_LEAF_ROWS", 1)
    assert tree.grow(table, "paper", threads=1).accuracy < 0.55


def test_the_tree_command(cli, prepared, data, tmp_path):
    found = cli.json("mine", "tree", prepared, "--plot", tmp_path / "tree.png", "--levels", "2")
    root = found["root"]
    assert found["baseline"] == pytest.approx(max(root["counts"].values()) / found["rows"], abs=0.02)
    assert [branch["test"] for branch in root["branches"]] == ["free to check", "facing a bet"]
    assert next(iter(found["importance"])) == "facing a bet"
    assert sum(found["importance"].values()) == pytest.approx(1)
    assert root["branches"][0]["counts"]["fold"] == root["branches"][1]["counts"]["check"] == 0
    assert (tmp_path / "tree.png").read_bytes().startswith(b"\x89PNG")
    assert "players out = 0" in cli.text("mine", "tree", prepared, "--features", "paper")
    assert "needs 5 different hands" in cli.error("mine", "tree", data / "formats/irc/limit.txt")


def test_the_report_is_one_escaped_page(cli, prepared, tmp_path):
    page, odd = tmp_path / "report.html", "<script>$x^{$</script>"
    (tmp_path / "R&D.txt").write_text(odd)
    own = ("--attribute", f"{odd}: facing_bet", "--attribute", "folds: action = 'fold'")
    arguments = (prepared, tmp_path / "R&D.txt", "--html", page, "--where", f"player <> '{odd}'", *own)
    found = cli.json("mine", "report", *arguments)
    text = page.read_text("utf-8")
    assert ("<script" in text, "R&D.txt" in text, "&lt;script&gt;" in text) == (False, False, True)
    assert f"<b>{found['trees']['rich']['accuracy']:.1%}</b>" in text
    assert all(one.title in text for one in SETS.values())
    links = re.findall(r'(?:src|href)="([^"]*)"', text)
    assert len(links) == 10
    assert all(b"<svg" in base64.b64decode(link.removeprefix("data:image/svg+xml;base64,")) for link in links)
    assert "would replace" in cli.error("mine", "report", prepared, "--html", tmp_path / "R&D.txt")


def test_a_report_on_few_hands_without_stacks(cli, data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mining-report.html").write_text("mine")
    cli.text("mine", "report", data / "formats/acpc/limit.log", "--where", "stack IS NULL")
    text = (tmp_path / "mining-report-2.html").read_text("utf-8")
    assert "too few hands" in text
    assert "No action has all" in text
