"""What a full disk or a kill leaves of work that writes several files."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import tankfold as tf
from tankfold.base.disposable import Disposable
from tankfold.base.files import write_text
from tankfold.solve.charts import files as charts
from tankfold.vision import own_layouts
from tankfold.vision.corners import taught_file
from tankfold.vision.teaching import NETWORKS

resource = pytest.importorskip("resource", reason="a limit on the size of files stands for the full disk")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TANKFOLD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@contextmanager
def room_for(size):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_charts_are_whole_and_a_second_export_adds_the_rest(home):
    with pytest.raises(tf.InputError, match="cannot write"), room_for(20_000):
        charts.export(home)
    assert set() < set(contents(home).items()) < set(charts.bundled_files().items())
    charts.export(home)
    assert contents(home) == charts.bundled_files()


def test_a_checkpoint_or_solved_hand_outlasts_a_failure_to_replace_it(home, caplog):
    files = Disposable("runs", ".json", "It is not kept")
    files.write(path := files.path("key"), "old")
    with room_for(1_000_000):
        files.write(path, "new" * 400_000)
    assert (files.read(path), list(contents(home))) == ("old", [path.name])
    assert "It is not kept" in caplog.text


def teach(text):
    with own_layouts.installing("mine", force=True) as path:
        shot = own_layouts.screenshots_folder(path) / "01.png"
        for file in (path, shot, *(taught_file(path, network) for network in NETWORKS)):
            write_text(file, text)


def test_a_full_disk_leaves_the_old_layout(home):
    teach("old")
    before = contents(home)
    with pytest.raises(tf.InputError, match="cannot write"), room_for(1_000_000):
        teach("new" * 400_000)
    assert contents(home) == before


def test_at_no_moment_is_a_layout_a_mix_of_two(home, monkeypatch):
    """A kill leaves what is on disk between two renames."""
    teach("old")
    names, rename, seen = contents(home).keys(), Path.replace, []

    def look_and_rename(source, target):
        if (home / "layouts" / "mine.toml").exists():
            seen.append({f.name: f.read_text("utf-8") for f in home.glob("layouts/mine*") if f.is_file()})
            seen[-1] |= {f.name: f.read_text("utf-8") for f in home.glob("layouts/mine.screenshots/*")}
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", look_and_rename)
    teach("new")
    assert seen
    assert all(state == dict.fromkeys(names, "old") for state in seen)
    assert contents(home) == dict.fromkeys(names, b"new")


BUSY_WORKER = """
import time
from tankfold.cli.flops_run import pool

with pool(1, 1) as executor:
    executor.submit(int).result()
    executor.submit(time.sleep, 200)
    print(flush=True)
    input()
"""


def test_the_workers_of_a_report_on_flops_end_with_a_killed_command():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", BUSY_WORKER], **pipes) as process:
        assert process.stdout.readline() == b"\n"
        process.kill()
        assert b"Traceback" not in process.communicate(timeout=100)[1]  # a worker would hold the pipes open
