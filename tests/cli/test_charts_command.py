from tankfold.solve.charts.files import bundled_files


def test_every_opening_range_of_a_table(cli):
    charts = cli.json("charts")["charts"]
    assert [chart["title"] for chart in charts] == [
        f"{name} unopened" for name in ("UTG", "HJ", "CO", "BTN", "SB")
    ]
    assert charts[0]["raise"] == cli.json("charts", "--seats", 9, "--position", "lj")["charts"][0]["raise"]
    assert charts[0]["raise"]["hands"]["AA"] == 1
    assert "72o" not in charts[0]["raise"]["hands"]


def test_grids(cli):
    text = cli.text(
        "charts", "--position", "BB", "--situation", "vs open", "--from", "btn", "--depth", "30bb", "--antes"
    )
    assert "BB vs open from BTN (25 bb, antes)" in text
    assert all(part in text for part in ("Raise: ", "Call: ", "AKs"))


def test_own_charts_are_checked_and_shown(cli, data, tmp_path):
    document = cli.json("charts", "--charts", data / "charts" / "mine-v1.txt")
    assert document["own_charts"] == 3
    assert [chart["bundled"] for chart in document["charts"]] == [False, True, True, True, True]
    (tmp_path / "bad.txt").write_text("version 1\nseats 6\ndepth 40\n[BB vs 4-bet]\ncall AA, KX+s")
    assert "bad.txt, line 5: unknown range token 'KX+s'" in cli.error("charts", "--charts", tmp_path)


def test_export_keeps_what_was_edited(cli, tmp_path):
    folder = tmp_path / "new" / "charts"
    assert len(cli.json("charts", "--export", folder)["written"]) == len(bundled_files())
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == bundled_files()
    edited = folder / "table-100bb.txt"
    edited.write_text("version 1\nseats 9\ndepth 100\n[BTN unopened]\nraise AA")
    (folder / "table-040bb.txt").unlink()
    assert "Wrote 1 file" in cli.text("charts", "--export", folder)
    (chart,) = cli.json("charts", "--charts", folder, "--position", "BTN")["charts"]
    assert chart["raise"]["hands"] == {"AA": 1}
    assert "cannot write" in cli.error("charts", "--export", edited)


def test_unusable_questions(cli):
    assert "no position 'CO' with 3 seats" in cli.error("charts", "--seats", 3, "--position", "CO")
    assert "unknown situation 'river'" in cli.error("charts", "--situation", "river")
    assert "no chart covers BB unopened" in cli.error("charts", "--position", "BB")
    assert "no chart covers" in cli.error("charts", "--situation", "vs open all-in")
    assert "no chart covers" in cli.error("charts", "--depth", 8)
    assert "'deep'" in cli.error("charts", "--depth", "deep")
