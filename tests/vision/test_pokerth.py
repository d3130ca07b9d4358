"""The shipped layouts and networks on frames that they were not trained on."""

import json
from dataclasses import asdict

import cv2
import numpy as np
import pytest

import tankfold as tf
from tankfold.vision import image, layout_file, reader
from tankfold.vision.glyphs import GlyphNetwork

# Each window size, deck and table style, and turns that are not the hero's.
FRAMES = ["002", "004", "025", "043", "087", "091", "104", "112", "117", "125", "127", "136"]


def frame(corpus, name):
    path = corpus / "screenshots" / "pokerth" / f"{name}.png"
    return path, json.loads(path.with_suffix(".json").read_text("utf-8"))


def fields(table):
    parts = ("name", "stack", "bet", "in_hand")
    seats = {(seat["seat"], part): seat[part] for seat in table["seats"] for part in parts}
    return seats | {key: table[key] for key in ("hero", "board", "hero_to_act", "dealer_seat", "pot")}


def unknown(reading, labels):
    """The fields that are None. All others must be right."""
    read, truth = fields(asdict(reading)), fields(labels)
    assert read.keys() == truth.keys()
    assert {key: truth[key] if value is None else value for key, value in read.items()} == truth
    return {key for key, value in read.items() if value is None}


def test_every_field_is_right(cli, corpus):
    paths, labels = zip(*(frame(corpus, name) for name in FRAMES), strict=True)
    tables = cli.json("scan", *paths)["tables"]
    assert [fields(table) for table in tables] == [fields(table) for table in labels]
    assert not any(table["warnings"] for table in tables)


@pytest.mark.parametrize("name", ["087", "125"])
@pytest.mark.parametrize(("scale", "quality"), [(1, 80), (0.75, 100), (1.3, 80), (2, 100)])
def test_scaled_and_compressed_on_a_desktop(corpus, name, scale, quality):
    path, labels = frame(corpus, name)
    pixels = cv2.resize(cv2.imread(str(path)), None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    desktop = cv2.copyMakeBorder(pixels, 91, 30, 203, 50, cv2.BORDER_CONSTANT, value=(160, 100, 10))
    data = cv2.imencode(".jpg", desktop, (cv2.IMWRITE_JPEG_QUALITY, quality))[1]
    doubts = unknown(tf.scan(cv2.imdecode(data, cv2.IMREAD_COLOR_RGB)), labels)
    assert len(doubts) <= (4 if scale < 1 else 2)  # an l and an I blur into one
    assert all(doubt[1] == "name" for doubt in doubts)


def test_a_later_frame_needs_no_search(corpus):
    window = reader.find(image.load(frame(corpus, "000")[0]))
    path, labels = frame(corpus, "002")
    reading = window.read(image.load(path), names=False)
    assert unknown(reading, labels) == {(seat, "name") for seat in range(10)}
    assert (reading.to_call, reading.to_raise, reading.warnings) == (30, 60, ())


@pytest.mark.parametrize("shade", [30, 245])
def test_a_covered_seat_is_unknown_and_not_empty(corpus, shade):
    path, labels = frame(corpus, "002")
    pixels = image.load(path)
    pixels[20:170, 205:405] = shade
    assert unknown(tf.scan(pixels), labels) == {(4, "name"), (4, "stack"), (4, "bet"), (4, "in_hand")}


def test_a_window_partly_off_the_screen(corpus):
    path, labels = frame(corpus, "002")
    reading = tf.scan(image.load(path)[:, :930])
    assert {doubt[0] for doubt in unknown(reading, labels)} == {7, 8}
    assert "seat 7's stack is outside the image" in reading.warnings


def test_the_networks_odds_back_a_drawing_that_barely_leads():
    face = GlyphNetwork.load(layout_file.SHIPPED / "pokerth/names.npz").typeface
    line = 0.56 * face.drawn("Big") + 0.44 * face.drawn("Blg")
    ink = np.pad(line, ((1, 2), (2, 20)))
    assert face.choose(ink, {"Big": 0.9, "Blg": 0.1}) == "Big"
    assert face.choose(ink, {"Big": 0.5, "Blg": 0.5}) is None
    assert face.choose(ink, {"Big": 0.001, "Blg": 0.999}) is None


def test_a_damaged_glyph_network_is_refused(tmp_path):
    (path := tmp_path / "a.npz").write_bytes((layout_file.SHIPPED / "pokerth/amounts.npz").read_bytes()[:-99])
    with pytest.raises(tf.InputError, match="is damaged"):
        GlyphNetwork.load(path)
    np.savez(path, version=2)
    with pytest.raises(tf.InputError, match="has version 2"):
        GlyphNetwork.load(path)
