from logs import edited


def test_json(cli, data):
    file = data / "cases" / "stars-truncated.txt"
    document = cli.json("read", file, data / "rules" / "odd-chip.phh")
    assert document["hands"] == [
        {
            "id": "900000000801",
            "site": "pokerstars",
            "net": {"Ansel": 0.15, "brindle": -0.05, "Corvo": -0.1},
            "rake": 0,
        },
        {"id": "odd-chip", "site": "phh", "net": {"p1": -1, "p2": 1, "p3": 0}, "rake": 0},
    ]
    (skipped,) = document["skipped"]
    assert "cut off" in skipped.pop("reason")
    assert skipped == {"id": "900000000802", "file": str(file), "line": 23, "rule": ""}
    assert isinstance(document["seconds"], float)


def test_text_reports_totals_and_each_skipped_hand(cli, data):
    text = cli.text("read", data / "cases" / "stars-cancelled.txt", data / "formats" / "summary.txt")
    assert "line 23, hand 900000000602: the hand was cancelled" in text
    assert "Tournament 8800000042: 6 players, prize pool 2,760.00 USD" in text
    assert ["Ansel", "pokerstars", "1", "+0.15", "USD"] in [line.split() for line in text.splitlines()]
    assert "Read 2 hands and 1 tournament summary; skipped 1." in text


def test_a_summary_alone_is_something_read(cli, data):
    (summary,) = cli.json("read", data / "formats" / "summary.txt")["summaries"]
    assert summary["finishes"][0] == {"name": "Jörunn", "place": 1, "prize": 1794}


def test_names_cannot_drive_the_terminal(cli, data, tmp_path):
    text = (data / "cases" / "stars-big-blind-ante.txt").read_text("utf-8")
    (tmp_path / "hand.txt").write_text(edited(text, ("xebec", "[red]\x1b[2J")))
    assert "[red]?[2J" in cli.text("read", tmp_path)


def test_unusable_input_is_exit_2(cli, tmp_path):
    assert "absent.txt" in cli.error("read", tmp_path / "absent.txt", "--json")
    (tmp_path / "notes.txt").write_text("Buy milk")
    assert "notes.txt, line 1: not a hand history" in cli.error("read", tmp_path, "--json")
