import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from tankfold.base.errors import InputError
from tankfold.vision.image import load

PIXELS = np.random.default_rng(0).integers(256, size=(700, 400, 3), dtype=np.uint8)


@pytest.mark.parametrize("suffix", ["png", "bmp", "tiff", "ppm"])
def test_a_file_is_read_whatever_its_name(tmp_path, suffix):
    Image.fromarray(PIXELS).save(path := tmp_path / "shot.jpg", suffix)
    assert np.array_equal(load(path), PIXELS)


def test_transparency_is_dropped(tmp_path):
    clear = np.dstack([PIXELS, np.zeros_like(PIXELS[..., 0])])
    Image.fromarray(clear).save(path := tmp_path / "a.png")
    assert np.array_equal(load(path), PIXELS)
    assert np.array_equal(load(clear), PIXELS)


def test_sixteen_bits_are_scaled(tmp_path):
    Image.fromarray(PIXELS[..., 0].astype(np.uint16) * 257).save(path := tmp_path / "a.png")
    assert np.array_equal(load(path)[..., 2], PIXELS[..., 0])
    assert np.array_equal(load(PIXELS.astype(np.uint16) * 257), PIXELS)


def test_an_image_is_turned_as_its_exif_says(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(PIXELS)).save(path := tmp_path / "a.png", exif=exif)
    assert np.array_equal(load(path), PIXELS)


@pytest.mark.parametrize("suffix", ["png", "jpeg", "webp"])
def test_a_file_that_was_cut_off_is_refused(tmp_path, suffix):
    Image.fromarray(PIXELS[:100]).save(path := tmp_path / f"a.{suffix}")
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(InputError, match=f"a.{suffix} is damaged"):
        load(path)


@pytest.mark.parametrize("size", [(7000, 7000), (100_000, 100_000), (40_000, 1)])
def test_an_enormous_image_is_refused_by_its_header(tmp_path, size):
    Image.new("RGB", (1, 1)).save(path := tmp_path / "a.png")
    data = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", *size) + data[24:29]
    path.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(InputError, match="above the limit of 36,000,000 pixels"):
        load(path)


def test_what_is_no_image_is_named(tmp_path):
    (tmp_path / "empty.png").touch()
    for source, message in [
        (tmp_path / "empty.png", "is empty"),
        (tmp_path / "missing.png", "cannot read"),
        (tmp_path, "cannot read"),
        (PIXELS / 255, "float64"),
        (PIXELS[..., 0], "height x width x RGB"),
        (PIXELS[:0], "is empty"),
        (b"\x89PNG", "not bytes"),
    ]:
        with pytest.raises(InputError, match=message):
            load(source)
