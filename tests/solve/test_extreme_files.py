"""Solution files and spots that are well formed, but that no solve could have made."""

import zipfile

import numpy as np
import pytest
from archives import zipped

import tankfold as tf


@pytest.mark.parametrize(("what", "number"), [("sums", 3e38), ("regrets", 1e28)])
def test_numbers_that_would_overflow_are_refused(data, tmp_path, what, number):
    with zipfile.ZipFile(data / "solver" / "turn-v1.tfs") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = max(members, key=lambda name: name.endswith(f"{what}.npy") * len(members[name]))
    members[name] = members[name][:-4] + np.float32(number).tobytes()
    (tmp_path / "a.tfs").write_bytes(zipped(members))
    with pytest.raises(tf.InputError, match="impossible numbers"):
        tf.Solution.load(tmp_path / "a.tfs")


def test_fields_that_are_nested_too_deeply_are_refused():
    nested = []
    for _ in range(5000):
        nested = [nested]
    with pytest.raises(tf.InputError, match="nested too deeply"):
        tf.Solution({"tree": nested})
