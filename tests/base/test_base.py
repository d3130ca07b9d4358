import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import tankfold as tf
from tankfold.base import blocks, shell
from tankfold.base.blocks import run_blocks
from tankfold.base.files import check_output, replacing, write_text


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "kept").write_text("old")

    def write_until_the_disk_is_full():
        with replacing(path) as stream:
            stream.write(b"new")
            raise OSError(28, "No space left on device")

    with pytest.raises(tf.InputError, match="No space left"):
        write_until_the_disk_is_full()
    assert [(file.name, file.read_text("utf-8")) for file in tmp_path.iterdir()] == [("kept", "old")]


@pytest.mark.parametrize("threads", [1, 2])
def test_blocks_keep_their_order_and_pass_on_errors(threads):
    assert list(run_blocks(lambda block: -block, range(100), threads)) == list(range(0, -100, -1))
    with pytest.raises(ZeroDivisionError):
        list(run_blocks(lambda block: 1 / (block - 50), range(100), threads))


def test_a_file_that_is_briefly_held_open_is_still_replaced(tmp_path, monkeypatch):
    refusals, rename = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def as_on_windows(source, target):
        if refusals:
            raise refusals.pop()
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    write_text(tmp_path / "kept", "new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]


def test_an_input_under_another_name_is_not_replaced(tmp_path):
    (source := tmp_path / "hands").write_bytes(b"hands")
    (other := tmp_path / "other").hardlink_to(source)
    with pytest.raises(tf.InputError, match="also uses it"):
        check_output(other, force=True, inputs=[tmp_path / "absent", source])


def test_a_worker_with_other_code_refuses(monkeypatch):
    work = blocks.SameCode(abs)
    assert work(-2) == 2
    monkeypatch.setattr(blocks, "code_digest", lambda: "other")
    with pytest.raises(tf.InputError, match="another version of Tankfold"):
        work(-2)


def test_on_windows_only_wildcards_and_the_home_are_filled_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a1.txt", "a[1].txt", "b.txt"):
        Path(name).touch()
    plain = ["$$ace$$", "%PATH%", "$PATH", "~root", "a[1].txt", "SELECT * FROM actions"]
    assert list(shell.expanded(plain)) == plain
    assert list(shell.expanded(["a*", "a[1].*"])) == ["a1.txt", "a[1].txt", "a[1].txt"]
    assert Path(*shell.expanded(["~/hands"])) == Path.home() / "hands"


@pytest.mark.parametrize(
    ("system", "word", "expected"),
    [("linux", "my hands", "'my hands'"), ("win32", "my hands", '"my hands"'), ("win32", r"C:\a", r"C:\a")],
)
def test_a_command_to_paste_suits_the_shell(system, word, expected, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        shown = shell.quoted(word)
    assert shown == expected


SLOW_TO_STOP = """
import sys
try:
    print(flush=True)
    input()
except KeyboardInterrupt:
    print(sys.stdin.read())
"""


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one group of processes")
def test_run_py_lets_a_command_finish_after_ctrl_c(tmp_path):
    (tmp_path / "slow.py").write_text(SLOW_TO_STOP)
    code = "import run, sys; run.PYTHON = sys.executable; run.hand_over('slow')"
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "start_new_session": True}
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, env=environment, **options) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        time.sleep(0.5)  # `subprocess.call` would kill it after a quarter of a second
        assert (process.communicate(b"saved")[0], process.returncode) == (b"saved\n", 0)
