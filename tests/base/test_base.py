import pytest

import tankfold as tf
from tankfold.base.blocks import run_blocks
from tankfold.base.files import replacing
from tankfold.base.jit import fingerprint


def test_the_cache_key_follows_every_file_with_kernels_and_no_other(tmp_path):
    (tmp_path / "kernels.py").write_text("from tankfold.base.jit import kernel\nLIMIT = 1\n")
    before = fingerprint(tmp_path)
    (tmp_path / "plain.py").write_text("WORDS = 2\n")
    assert fingerprint(tmp_path) == before
    (tmp_path / "kernels.py").write_text("from tankfold.base.jit import kernel\nLIMIT = 2\n")
    assert fingerprint(tmp_path) != before


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "kept").write_text("old")

    def write_until_the_disk_is_full():
        with replacing(path) as stream:
            stream.write(b"new")
            raise OSError(28, "No space left on device")

    with pytest.raises(tf.InputError, match="No space left"):
        write_until_the_disk_is_full()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kept", "old")]


@pytest.mark.parametrize("threads", [1, 2])
def test_blocks_keep_their_order_and_pass_on_errors(threads):
    assert list(run_blocks(lambda block: -block, range(100), threads)) == list(range(0, -100, -1))
    with pytest.raises(ZeroDivisionError):
        list(run_blocks(lambda block: 1 / (block - 50), range(100), threads))
