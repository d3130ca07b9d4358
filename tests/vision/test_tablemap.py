import json
from dataclasses import replace

import made_client
import pytest

from tankfold.vision import labels, layout_file, reader, tablemap


def imported(cli, file, tmp_path, *options):
    return cli.json("layout", "import", file, "--name", tmp_path / "map.toml", *options)


def test_records(data):
    table_map = tablemap.read(data / "layouts/small.tm")
    assert table_map.areas["p0dealer"] == ((308, 68, 3, 3), (0xF0, 0xE0, 0x60), 5, "C")
    assert table_map.settings["sitename"] == "made up"
    assert table_map.pictures[0][1].tolist() == [[[255, 0, 0], [0, 0, 255]]]


def test_a_map_reads_its_client_anywhere_on_a_desktop(cli, data, tmp_path):
    first = made_client.save(tmp_path / "a.png", "AsKd", "", 30, 0)
    assert imported(cli, data / "layouts/small.tm", tmp_path, "--image", first)["hero_chair"] == 1
    other = made_client.save(tmp_path / "b.png", "9h4c", "", 1420, 1, at=(200, 90), scale=1.25)
    reading = reader.scan(other, layout=tmp_path / "map.toml")
    assert (reading.hero, reading.board, reading.pot, reading.dealer_seat) == ("9h4c", "", 1420, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it(data, tmp_path, encoding):
    clean = data / "layouts/small.tm"
    (tmp_path / "a.tm").write_text(clean.read_text("utf-8") + "// café\n", encoding, newline="\r\n")
    assert tablemap.read(tmp_path / "a.tm").areas == tablemap.read(clean).areas


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (".osdb2", "hello", "not an OpenHoldem table map"),
        ("172  96", "172  x", "line 13"),
        ("i$fold 2 1", "i$fold 2 2", "followed by 2 lines"),
        ("i$fold 2 1", "i$fold 99999 99999", "at most 400"),
        ("z$targetsize", "z$other", "lacks z$targetsize"),
        ("nchairs   2", "nchairs 99", "from 2 to 10"),
    ],
)
def test_bad_maps_leave_no_layout(cli, data, tmp_path, old, new, message):
    (tmp_path / "a.tm").write_text((data / "layouts/small.tm").read_text("utf-8").replace(old, new))
    assert message in cli.error("layout", "import", tmp_path / "a.tm", "--name", tmp_path / "map.toml")
    assert not (tmp_path / "map.toml").exists()


@pytest.mark.parametrize(
    ("name", "seats"), [("888", 6), ("DD", 10), ("Party", 6), ("PokerTH", 10), ("Win", 9)]
)
def test_real_maps_import(cli, corpus, tmp_path, name, seats):
    made = imported(cli, next((corpus / "protocols/tablemaps").glob(f"{name}*.tm")), tmp_path)
    assert (made["seats"], made["notes"][0]) == (seats, "no region, so always unknown: turn")


def test_the_pokerth_map_reads_the_cards(cli, corpus, tmp_path):
    imported(cli, next((corpus / "protocols/tablemaps").glob("PokerTH*.tm")), tmp_path)
    layout = layout_file.load(tmp_path / "map.toml")
    layout = replace(layout, seats=(), regions={k: v for k, v in layout.regions.items() if k != "pot"})
    known = {
        file: json.loads(file.read_text("utf-8"))
        for file in sorted(corpus.glob("screenshots/pokerth/*.json"))
    }
    files = [file for file, facts in known.items() if facts["size"] == [1024, 600]][::3]
    assert len(files) > 20
    for file in files:
        image = file.with_suffix(".png")
        pixels = reader.load(image)
        outcomes = labels.compare(labels.load(image), reader.find(pixels, layout).read(pixels))
        verdicts = {outcome.verdict for outcome in outcomes if outcome.field in ("hero", "board")}
        assert verdicts <= ({"right"} if known[file]["style"]["deck"] == "default" else {"right", "unknown"})
