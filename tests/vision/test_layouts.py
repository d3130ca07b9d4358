"""The layout format and the search for a window, on a made-up client."""

import shutil

import cv2
import numpy as np
import pytest
from PIL import Image

import tankfold as tf
from tankfold.vision import drawing, layout_file, locating, reader
from tankfold.vision.reading import SeatReading

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
SEATS = (
    SeatReading(seat=0, name=None, stack=1420, bet=5, in_hand=True, label="rég"),
    SeatReading(seat=1, name=None, stack=5, bet=0, in_hand=False, label="fish"),
)


@pytest.fixture
def blocks(data):
    return data / "layouts" / "blocks-v1.toml"


def window(width=300):
    pixels, right, middle = np.full((200, width, 3), (0, 120, 0), np.uint8), width - 90, width // 2
    pixels[20:120, 10:90] = pixels[20:120, right : right + 80] = (0, 90, 0)
    pixels[160:190, middle - 50 : middle + 50] = (255, 128, 0)
    hero = {(20, 30): BLUE, (60, 30): RED, (20, 60): WHITE, (20, 90): (255, 0, 255)}
    other = {(right + 10, 30): RED, (right + 50, 60): WHITE, (right + 10, 90): (0, 255, 255)}
    for (x, y), colour in {**hero, **other, (middle - 10, 100): BLUE}.items():
        pixels[y : y + 12, x : x + 20] = colour
    return pixels


def edited(blocks, folder, old, new):
    text = blocks.read_text("utf-8")
    assert old in text
    (path := folder / "mine.toml").write_text(text.replace(old, new), "utf-8")
    return path


@pytest.mark.parametrize(("width", "scale"), [(300, 1), (532, 1), (700, 0.75), (410, 1.37), (300, 3)])
def test_a_window_is_found_at_any_width_scale_and_place(blocks, width, scale):
    pixels = cv2.resize(window(width), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    desktop = np.pad(pixels, ((71, 40), (133, 9), (0, 0)), constant_values=200)
    desktop[5:41, 5:125] = (255, 128, 0)  # a decoy for the anchor
    found = reader.find(desktop, blocks)
    place = found.placement
    assert (place.x, place.y, place.width * place.scale) == pytest.approx((133, 71, width * scale), abs=1.5)
    reading = found.read(desktop)
    assert (reading.pot, reading.dealer_seat, reading.seats) == (1425, 1, SEATS)
    assert locating.holds(desktop, found.layout, place)
    assert not locating.holds(np.roll(desktop, round(4 * scale), axis=0), found.layout, place)


def test_what_a_layout_lacks_is_unknown_and_said_once(blocks):
    reading = tf.scan(window(), layout=blocks)
    assert (reading.hero, reading.board, reading.hero_to_act) == (None, None, None)
    assert reading.warnings == ("the layout has no region for: hero, board, hero_to_act, name",)


def test_a_users_layout_is_chosen_by_itself_past_a_broken_one(blocks, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("TANKFOLD_HOME", str(tmp_path))
    (tmp_path / "layouts").mkdir()
    (tmp_path / "layouts/broken.toml").write_text("version = 1")
    (tmp_path / "layouts/mine.toml").write_bytes(
        blocks.read_text("utf-8").replace("\n", "\r\n").encode("utf-16")
    )
    reading = tf.scan(window())
    assert (reading.layout, reading.seats) == ("mine", SEATS)
    assert "broken.toml" in caplog.text


def test_shipping_a_layout_takes_one_file(blocks, cli, tmp_path, monkeypatch):
    shutil.copy(blocks, shutil.copytree(layout_file.SHIPPED, tmp_path / "shipped") / "club.toml")
    monkeypatch.setattr(layout_file, "SHIPPED", tmp_path / "shipped")
    Image.fromarray(window()).save(shot := tmp_path / "shot.png")
    assert "club" in [layout["name"] for layout in cli.json("layout", "list")["layouts"]]
    for choice in ((), ("--layout", "club")):
        table = cli.json("scan", shot, *choice)["tables"][0]
        assert (table["layout"], table["pot"]) == ("club", 1425)
    (mine := tmp_path / "mine.toml").write_text('version = 1\nextends = "club"')
    assert tf.scan(shot, layout=mine).seats == SEATS


def test_a_layout_extends_a_shipped_one(tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        'version = 1\nextends = "pokerth"\nregions.pot = { box = [1, 2, 30, 16], read = "amount" }'
    )
    mine, base = layout_file.load(path), layout_file.load("pokerth")
    assert mine.regions["pot"].box == (1, 2, 30, 16)
    assert (mine.seats, mine.regions["hero1"]) == (base.seats, base.regions["hero1"])
    assert mine.recognisers["name"].path("file").is_file()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "has version 2"),
        ("version = 1", "version = ", "line 2"),
        ("size = [300, 200]", "size = [300]", "'size' must be a list of 2 numbers"),
        ("widths = [300, 700]", "widths = [700, 300]", "must start at the layout's size and rise"),
        ("outlines =", "outline =", "did you mean outlines"),
        ("[210, 610]", "[210, 610, 3]", "'points.right.0' must be a list of 2"),
        ('at = "foot", box = [40', 'at = "head", box = [40', "'regions.pot.at' names 'head'"),
        ("[10, 10, 20, 12]", "[10, 10, 0, 12]", "'shapes.panel.stack.box' must be"),
        ("[10, 10, 20, 12]", "[10, nan, 20, 12]", "must be from"),
        ("[10, 10, 20, 12]", "[10, 10, 9000, 9000]", "above the limit"),
        ('read = "label"', 'read = "tag"', "not among the recognisers"),
        ('"#ff8000"', '"orange"', "'anchors.0.colour' must be a colour"),
        ('white = { kind = "colour"', 'white = { kind = "magic"', "'recognisers.white.kind' must be one of"),
        ("pot_includes_bets = false", 'extends = "nothing"', "'extends' must be one of"),
    ],
)
def test_a_faulty_layout_names_its_fault(blocks, tmp_path, old, new, message):
    with pytest.raises(tf.InputError, match=message) as raised:
        tf.scan(window(), layout=edited(blocks, tmp_path, old, new))
    assert "mine.toml" in str(raised.value)


def test_scan_prints_annotates_and_skips(cli, blocks, tmp_path):
    (shots := tmp_path / "shots").mkdir()
    Image.fromarray(window()).save(shots / "a.png")
    (shots / "b.png").write_bytes(b"not a picture")
    result = cli.json("scan", shots, "--layout", blocks, "--annotate", tmp_path / "out")
    assert [(table["file"], table["pot"]) for table in result["tables"]] == [(str(shots / "a.png"), 1425)]
    assert [each["file"] for each in result["skipped"]] == [str(shots / "b.png")]
    assert Image.open(tmp_path / "out/a-annotated.png").getpixel((20, 30)) == drawing.SURE
    assert "dealer, fish" in cli.text("scan", shots / "a.png", "--layout", blocks)
    assert "--force" in cli.error("scan", shots, "--layout", blocks, "--annotate", tmp_path / "out")
    cli.error("scan", shots / "a.png", "--layout", blocks, "--annotate", shots / "a.png", "--force")
    assert np.array_equal(Image.open(shots / "a.png"), window())


def test_scan_refuses_what_it_does_not_know(cli, tmp_path):
    Image.fromarray(window()).save(path := tmp_path / "a.png")
    assert "found no table of a known client" in cli.error("scan", path)
    assert "no table fits the layout pokerth" in cli.error("scan", path, "--layout", "pokerth")
    assert "choose from" in cli.error("scan", path, "--layout", "pokerht")


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 2), (300, 400)])
def test_noise_is_no_table(shape):
    with pytest.raises(tf.InputError, match="found no table"):
        tf.scan(np.random.default_rng(0).integers(256, size=(*shape, 3), dtype=np.uint8))
