import pytest

import tankfold as tf

SPOT = "AhTd | stacks 850,3000,4500 | blinds 100/200"


@pytest.fixture
def rules(tmp_path):
    path = tmp_path / "mine.rgp"
    path.write_text("Fact: <b>Short; effective stack < 15\nAbstain; Postflop\nRaise; <b>Short, [22+, Ax]\n")
    return path


def test_advise_gives_the_proof(cli, rules):
    advice = cli.json("advise", SPOT, "--advisor", "expert", "--rules", rules)
    assert advice["actions"] == [{"action": "raise", "to": 850, "probability": 1, "ev": None}]
    assert advice["reasons"] == [
        f"Rule: Raise ({rules}, line 3)",
        f"  <b>Short ({rules}, line 1)",
        "    effective stack < 15 (effective stack: 4.25)",
        "  [22+, Ax] (you hold ATo)",
    ]
    assert cli.json("advise", SPOT, "--advisor", "expert")["advisor"] == "expert"
    assert "not for shark" in cli.error("advise", SPOT, "--advisor", "shark", "--rules", rules)
    assert "shipped are always-fold" in cli.error("advise", SPOT, "--rules", "nothing.rgp")


def test_labels_rate_the_opponents(cli, rules):
    rules.write_text("Raise; opponent rating = weak limper")
    spot = SPOT + " | actions call"
    actions = [
        cli.json("advise", spot, "--rules", rules, "--labels", text)["actions"]
        for text in ("grey,,", "lime,,")
    ]
    assert [found[0]["action"] for found in actions] == ["raise", "fold"]


def test_why_facts_and_show(cli, rules):
    why = cli.json("rules", "why", SPOT.replace("Ah", "Kh"), "--rules", rules)
    assert (why["action"], why["proof"]) == ("fold", [])
    assert [(step["text"], step["line"]) for step in why["closest"][0]] == [("Raise", 3), ("[22+, Ax]", None)]
    assert "All-in 850." in cli.text("rules", "why", SPOT, "--rules", rules)
    values = {row["names"][0]: row["value"] for row in cli.json("rules", "facts", SPOT)["quantities"]}
    assert (values["position"], values["stack"], values["made hand"]) == ("BTN", "4.25", None)
    assert "Open-ended" in cli.text("rules", "facts")
    rules.write_text(cli.text("rules", "show", "basic"))
    assert cli.json("rules", "check", rules) == cli.json("rules", "check", "basic")


def test_check_names_the_line(cli, rules):
    rules.write_text("Call; AA\nRaise; Suted")
    assert f"{rules}, line 2: unknown fact 'Suted'; did you mean 'suited'?" in cli.text(
        "rules", "check", rules
    )


def test_score_counts_as_table_4(cli, rules, tmp_path):
    facing = "stacks 10,10 | blinds 0.5/1 | actions all-in"
    lines = [f"{SPOT} => Raise", f"AhAd | {facing} => call", f"KhQh | {facing} => all-in", "# a comment"]
    lines += [f"7h2d | {facing} => fold", f"Ah2d | {facing} => FOLD", f"{SPOT} => call", f"{SPOT} => dance"]
    (tmp_path / "spots.txt").write_text("\n".join(lines))
    result = cli.json("rules", "score", tmp_path, "--rules", "always-fold", "--rules", rules)
    figures = [
        [one[name] for name in ("rules", "correct", "raises", "calls", "folds")]
        for one in result["strategies"]
    ]
    assert figures == [[0, [2, 6], [0, 3], [0, 1], [2, 2]], [3, [3, 6], [2, 3], [0, 1], [1, 2]]]
    (skipped,) = result["skipped"]
    assert (skipped["file"], skipped["line"]) == (str(tmp_path / "spots.txt"), 8)
    assert skipped["reason"].startswith("'dance' is not fold")
    assert "3/6 (50%)" in cli.text("rules", "score", tmp_path / "spots.txt", "--rules", rules)
    assert "line 1: a line is a spot, then =>" in cli.error("rules", "score", rules)


def test_a_review_shows_where_the_player_left_the_strategy(cli, rules, tmp_path):
    review = cli.json("review", "--example", "--rules", rules, "--html", tmp_path / "report.html")
    left = [one for one in review["decisions"] if one["verdict"] != "best"]
    assert 0 < len(left) < len(review["decisions"])
    for one in review["decisions"]:
        spot = tf.Spot.parse(one["spot"])
        pushes = spot.effective_stack < 15 * spot.setup.big_blind and spot.hole in tf.Range.parse("22+,Ax")
        assert (one["advisor"], one["loss"]) == ("expert", None)
        assert (one["best"] not in ("fold", "check")) == pushes
    assert all("abstains" in one["reason"] for one in review["ungraded"])
    assert "&lt;b&gt;Short" in (tmp_path / "report.html").read_text("utf-8")
    assert f"{len(left)} do" in cli.text("review", "--example", "--rules", rules)


def test_strategies_play_in_the_arena(cli, rules):
    def result(*bots):
        return cli.json("match", *bots, "--hands", 200, "--seed", 1, "--threads", 1)["results"][0][
            "bb_per_100"
        ]

    rules.write_text("Call")
    assert result("expert", "raise", "--rules", rules) == result("call", "raise")
    assert result("expert:always-fold", "raise") == result("fold", "raise")
    assert (
        cli.json("sng", "expert", "fold", "--games", 4, "--seed", 1, "--threads", 1)["results"][0]["roi"] > 0
    )
    assert "none of the bots" in cli.error("match", "call", "fold", "--rules", rules)
