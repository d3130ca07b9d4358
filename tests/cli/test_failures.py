import os
import struct
import subprocess
import sys
import tracemalloc
from pathlib import Path
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, LZMADecompressor, ZipFile

import pytest

import tankfold as tf
from tankfold.cfr import saving
from tankfold.vision import arrays

SHORT_OUTPUT = """
from tankfold.cli.failures import explaining, prepare_streams
from tankfold.cli.output import print_json
from typer import Exit

prepare_streams()
try:
    with explaining():
        print_json({})
except Exit as end:
    raise SystemExit(end.exit_code)
"""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs Linux's full device")
@pytest.mark.parametrize(
    ("redirection", "ending"),
    [("", (1, "")), (">/dev/full", (2, "Error: No space left on device\n")), (">&-", (0, ""))],
)
def test_output_that_is_unread_full_or_closed_gives_no_traceback(redirection, ending):
    reader, writer = os.pipe()
    os.close(reader)
    command = ["sh", "-c", f'"$@" {redirection}', "sh", sys.executable, "-c", SHORT_OUTPUT]
    with os.fdopen(writer) as unread:
        done = subprocess.run(command, stdout=unread, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr) == ending


@pytest.mark.parametrize(
    ("fault", "message"),
    [(MemoryError(), "not enough memory"), (OSError(5, "I/O error", "a.txt"), "cannot use a.txt: I/O error")],
)
def test_a_failure_of_the_system_is_named(cli, monkeypatch, fault, message):
    def fail(*_):
        raise fault

    monkeypatch.setattr("tankfold.cli.read.scan_with_progress", fail)
    assert message in cli.error("read", "a.txt")


def test_the_flop_table_replaces_no_file_unasked(cli, tmp_path):
    (path := tmp_path / "hands.txt").write_text("mine")
    assert "--force" in cli.error("flop-table", "--out", path)


def understated(path, name, method):
    """A zip that says that it holds 100 bytes, and holds 16 MB."""
    with ZipFile(path, "w", method) as archive:
        archive.writestr(name, bytes(2**24))
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 100)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("method", [ZIP_DEFLATED, ZIP_BZIP2])
@pytest.mark.parametrize("read", [tf.read_hands, lambda path: saving.Saved(path, ["cfr"])])
def test_a_zip_that_understates_its_size_is_not_unpacked_into_memory(tmp_path, method, read):
    path = understated(tmp_path / "a.zip", "header.json", method)
    tracemalloc.start()
    try:
        with pytest.raises(tf.InputError):
            read(path)
        assert tracemalloc.get_traced_memory()[1] < 2**23
    finally:
        tracemalloc.stop()


def test_hands_in_a_zip_packed_with_bzip2_are_read(tmp_path, data):
    with ZipFile(tmp_path / "a.zip", "w", ZIP_BZIP2) as archive:
        archive.write(file := data / "cases" / "stars-bounty.txt", "hands.txt")
    assert tf.read_hands(tmp_path / "a.zip").hands == tf.read_hands(file).hands


def test_a_zip_packed_with_lzma_is_expanded_a_little_at_a_time(tmp_path, data, monkeypatch):
    file, sizes, expand = data / "cases" / "stars-bounty.txt", [], LZMADecompressor.decompress
    with ZipFile(tmp_path / "a.zip", "w", ZIP_LZMA) as archive:
        archive.writestr("hands.txt", file.read_bytes() * 60)
        archive.writestr("noise", Random(1).randbytes(20_000))
    monkeypatch.setattr(
        LZMADecompressor, "decompress", lambda own, part: sizes.append(len(part)) or expand(own, part)
    )
    assert tf.read_hands(tmp_path / "a.zip").hands == tf.read_hands(file).hands * 60
    assert max(sizes) == 4096


def test_a_network_packed_with_bzip2_is_refused_unread(tmp_path, data):
    with ZipFile(data / "layouts/network-v1.npz") as old, ZipFile(tmp_path / "a.npz", "w", ZIP_BZIP2) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name))
    with (
        pytest.raises(tf.InputError, match="not a network"),
        arrays.opened(tmp_path / "a.npz", 1, "a network"),
    ):
        pass


def test_a_saved_solve_that_would_not_fit_in_memory_is_refused(data, monkeypatch):
    monkeypatch.setattr(saving, "free_bytes", lambda: 100)
    with pytest.raises(tf.InputError, match="more than is free"):
        saving.Saved(data / "cfr" / "kuhn-v1.cfr", ["cfr"])


def test_a_review_stops_reading_at_its_limit(cli, data, monkeypatch):
    monkeypatch.setattr("tankfold.study.review.MAX_HANDS", 3)
    assert "limit of 3 hands" in cli.error("review", data / "cases", "--budget", 0)


@pytest.mark.skipif(os.name == "nt", reason="it needs a device that is a path")
def test_a_device_is_no_store(cli):
    assert "a pipe or a device" in cli.error("stats", "--db", os.devnull)


def test_a_user_without_a_home_is_told_what_to_set(cli, monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.delenv("TANKFOLD_HOME")
    monkeypatch.setattr("platformdirs.user_data_dir", fail)
    assert "set TANKFOLD_HOME" in cli.error("stats")
