from zipfile import ZipFile

import numpy as np
import pytest

from tankfold.base.errors import InputError
from tankfold.vision.network import COLOURS, Network, Training, train


def bars(count, seed, names="abc"):
    """Noise with a bright bar, whose place is the label."""
    pictures = np.random.default_rng(seed).integers(0, 90, (count, 12, 12, 3), np.uint8)
    for at, picture in enumerate(pictures):
        picture[4 * (at % len(names)) :][:4] += 150
    return list(pictures), [names[at % len(names)] for at in range(count)]


@pytest.mark.parametrize("names", ["ab", "abc"])
@pytest.mark.parametrize("colours", COLOURS)
def test_learns_and_is_the_same_once_saved(tmp_path, colours, names):
    network = train(*bars(30, 0, names), Training(colours=colours, scale=0.5, iterations=25))
    pictures, labels = bars(12, 1, names)
    assert network.size == (6, 6)
    assert [guess.label for guess in network.classify(pictures)] == labels
    network.save(tmp_path / "n.npz")
    assert Network.load(tmp_path / "n.npz").classify(pictures) == network.classify(pictures)


def test_stops_at_the_target_error_or_after_the_iterations():
    early = train(*bars(30, 0), Training(target_error=0.3))
    late = train(*bars(30, 0), Training(target_error=0, iterations=40))
    assert early.iterations < late.iterations == 40
    assert late.error < early.error <= 0.3


def test_version_1_is_read(data):
    pictures, labels = bars(6, 2)
    guesses = Network.load(data / "layouts/network-v1.npz").classify(pictures)
    assert [guess.label for guess in guesses] == labels


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "has version 2"),
        ({"size": [5, 5]}, "damaged"),
        ({"labels": np.array([{}, {}, {}])}, "damaged"),
        *(({"output_bias": np.full(3, bias)}, "damaged") for bias in (np.nan, np.inf, 1e30, 1j, "1")),
    ],
)
def test_bad_files(data, tmp_path, change, message):
    with np.load(data / "layouts/network-v1.npz") as saved:
        np.savez(tmp_path / "n.npz", **{**saved, **change})
    with pytest.raises(InputError, match=message):
        Network.load(tmp_path / "n.npz")


@pytest.mark.filterwarnings("error")
def test_a_shape_that_overflows_is_refused_without_a_warning(tmp_path):
    with ZipFile(tmp_path / "n.npz", "w") as archive, archive.open("output.npy", "w") as stream:
        header = {"descr": "<f2", "fortran_order": False, "shape": (2**63, 3)}
        np.lib.format.write_array_header_1_0(stream, header)
    with pytest.raises(InputError, match="damaged"):
        Network.load(tmp_path / "n.npz")


@pytest.mark.parametrize("option", [{"scale": 0}, {"momentum": 1}, {"colours": "sepia"}, {"scale": np.nan}])
def test_bad_options(option):
    with pytest.raises(InputError, match=next(iter(option))):
        Training(**option)
