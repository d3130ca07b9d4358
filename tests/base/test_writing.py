"""What a kill, a full disk or an odd path does to a file that is being written."""

import os
import stat
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

import tankfold as tf
from tankfold.base import scratch
from tankfold.base.files import check_output, open_regular, replacing, write_text

posix = pytest.mark.skipif(os.name == "nt", reason="it needs links, modes, pipes or devices")

WRITER = """
import sys
from pathlib import Path
from tankfold.base.files import replacing
from tankfold.base.scratch import scratch_folder

with scratch_folder(Path()) as folder, replacing(Path("kept")) as stream:
    (folder / "part").touch()
    stream.write(b"new" * 9999)
    print(flush=True)
    sys.stdin.read()
"""


def test_the_next_run_removes_what_a_killed_one_left_but_not_what_a_live_one_uses(tmp_path):
    def files_after_a_new_run():
        scratch._sweep.cache_clear()
        write_text(tmp_path / "other", "")
        return sorted(file.suffix or file.name for file in tmp_path.iterdir())

    (tmp_path / "kept").write_text("old")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WRITER], cwd=tmp_path, **pipes) as process:
        process.stdout.readline()
        assert files_after_a_new_run() == [".tmp", ".tmp", "kept", "other"]
        process.kill()
    assert (tmp_path / "kept").read_text("utf-8") == "old"
    assert files_after_a_new_run() == ["kept", "other"]


def test_another_computers_temporary_file_goes_only_when_it_is_old(tmp_path):
    fresh, old = (tmp_path / f".tankfold-00000000-999999999-{digit * 12}.tmp" for digit in "12")
    for file in (fresh, old, users := tmp_path / ".tankfold-notes.tmp"):
        file.touch()
        os.utime(file, None if file == fresh else (0, 0))
    write_text(new := tmp_path / "new", "")
    assert set(tmp_path.iterdir()) == {fresh, users, new}


@posix
def test_the_file_of_another_users_process_stays(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    (theirs := tmp_path / f".tankfold-{scratch._computer()}-999999999-{'1' * 12}.tmp").touch()
    monkeypatch.setattr(os, "kill", refuse)
    write_text(tmp_path / "new", "")
    assert theirs.exists()


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (path := tmp_path / "mine").write_text("old")
    path.chmod(0o444)
    monkeypatch.setattr(os, "access", lambda file, _: os.stat(file).st_mode & 0o200)  # noqa: PTH116 - even for root
    with pytest.raises(tf.InputError, match="read-only"):
        check_output(path, force=True)
    with pytest.raises(tf.InputError, match="read-only"):
        write_text(path, "new")


@posix
def test_a_link_is_written_through_and_a_private_file_stays_private(tmp_path):
    (target := tmp_path / "target").touch(0o600)
    (link := tmp_path / "link").symlink_to(target)
    write_text(link, "new")
    assert (link.is_symlink(), target.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == (
        True,
        b"new",
        0o600,
    )


@posix
@pytest.mark.parametrize(
    ("name", "cause"), [("loop", "symbolic links"), ("file/below", "[Nn]ot a"), ("n" * 300, "too long")]
)
def test_a_name_that_cannot_be_written_is_refused_with_the_cause(tmp_path, name, cause):
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "file").touch()
    with pytest.raises(tf.InputError, match=cause):
        check_output(tmp_path / name, force=True)
    with pytest.raises(tf.InputError, match=cause):
        write_text(tmp_path / name, "")


@posix
def test_an_archive_can_be_thrown_away_on_the_null_device():
    with replacing(Path(os.devnull)) as stream, ZipFile(stream, "w") as archive:
        archive.writestr("a", "a" * 100)
    assert archive.getinfo("a").compress_size == 100
    assert Path(os.devnull).is_char_device()


@posix
def test_an_archive_is_not_read_from_a_pipe_or_a_device(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path / "pipe", Path("/dev/zero")):
        with pytest.raises(OSError, match="not a pipe or a device"):
            open_regular(path)
