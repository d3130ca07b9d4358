"""What lies beside a layout: screenshots, their labels, and glyph networks."""

import json
import shutil

import numpy as np
import pytest

import tankfold as tf
from tankfold.vision import labels, listing
from tankfold.vision.glyphs import GlyphNetwork

KNOWN = {"hero": "Ah5c", "board": "8hTdKs", "dealer_seat": 3}


def test_labels_of_version_1_open_and_are_what_is_written(data, tmp_path):
    old = shutil.copy(data / "layouts/labels-v1.json", tmp_path / "01.json")
    assert labels.load(tmp_path / "01.png") == KNOWN | {"game": str(tmp_path / "01.png")}
    labels.save(tmp_path / "02.png", KNOWN)
    assert json.loads((tmp_path / "02.json").read_bytes()) == json.loads(old.read_bytes())


@pytest.mark.parametrize(("version", "cause"), [(2, "has version '2'"), ("1", "must be a whole number")])
def test_labels_of_another_version_are_refused(version, cause, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(KNOWN | {"version": version}))
    with pytest.raises(tf.InputError, match=cause):
        labels.load(tmp_path / "a.png")


def test_a_glyph_network_of_version_1_opens(data):
    network = GlyphNetwork.load(data / "layouts/glyphs-v1.npz")
    (odds,) = network.odds([np.array([[1, 0, 0], [0, 0, 1]], np.float32)])
    assert [network.labels[at] for at in odds.argmax(axis=1)] == ["'", "", "."]
    assert network.advances.tolist() == [0, 0.25, 0.5]


def test_a_folder_gives_its_images_in_the_order_of_their_numbers(tmp_path):
    with pytest.raises(tf.InputError, match="holds no images"):
        listing.listed([tmp_path])
    for name in ("10.png", "2.TIF", "2.json", ".1.png", "3.mp4"):
        (tmp_path / name).touch()
    assert [file.name for file in listing.listed([tmp_path, tmp_path / "b"])] == ["2.TIF", "10.png", "b"]


@pytest.mark.parametrize(
    "change",
    [
        {"advances": [0, np.nan, 0.5]},
        {"size": [60_000, 60_000]},
        {"glyphs": "ab", "bitmaps": np.zeros((1, 4, 1, 1), np.uint8), "steps": np.ones((2, 2))},
    ],
)
def test_a_glyph_network_that_cannot_be_used_is_refused(change, data, tmp_path):
    with np.load(data / "layouts/glyphs-v1.npz") as saved:
        np.savez(tmp_path / "a.npz", **{**saved, **change})
    with pytest.raises(tf.InputError, match="is damaged"):
        GlyphNetwork.load(tmp_path / "a.npz")


def test_a_network_packed_by_an_unknown_method_is_refused(data, tmp_path):
    packed = bytearray((data / "layouts/glyphs-v1.npz").read_bytes())
    packed[packed.index(b"PK\1\2") + 10] = 99
    (tmp_path / "a.npz").write_bytes(packed)
    with pytest.raises(tf.InputError, match="is damaged"):
        GlyphNetwork.load(tmp_path / "a.npz")


def test_labels_with_an_endless_number_are_refused(tmp_path):
    (tmp_path / "a.json").write_text(f'{{"pot": {"9" * 5000}}}')
    with pytest.raises(tf.InputError, match="is not JSON"):
        labels.load(tmp_path / "a.png")
