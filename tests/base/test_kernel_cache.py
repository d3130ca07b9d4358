import os
import runpy
import time

import numpy as np
import pytest

from tankfold.base import kernel_cache
from tankfold.base.jit import kernel
from tankfold.base.kernel_cache import KernelCache, fingerprint

SOURCES = {
    "kernels.py": '"""Kernels."""\nfrom tankfold.cards import (\n    ranks,\n)\n',
    "cards/__init__.py": "",
    "cards/ranks.py": "from tankfold.sizes import LIMIT\n",
    "cards/suits.py": "from tankfold.kernels import first\n",
    "cards/tables/a.npz": "",
    "sizes.py": "from tankfold.cards import ranks\n",
}


@pytest.mark.parametrize("changed", SOURCES)
def test_the_key_follows_all_that_a_file_imports_and_nothing_else(tmp_path, changed):
    def key(copy, sources):
        (copy / "cards" / "tables").mkdir(parents=True)
        for name, text in sources.items():
            (copy / name).write_text(text)
        return fingerprint(copy / "kernels.py", copy)

    edited = SOURCES | {changed: SOURCES[changed] + "LIMIT = 2\n"}
    assert (key(tmp_path / "a", SOURCES) == key(tmp_path / "b", edited)) == (changed == "cards/suits.py")


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel_cache, "_root", lambda: tmp_path / "cache")
    monkeypatch.setattr(KernelCache, "_can_write", True)
    return tmp_path / "cache"


@pytest.fixture
def run(tmp_path, root):
    """Calls a kernel as a new process would, and tells whether it came from the cache."""
    (file := tmp_path / "first.py").write_text("def first(values):\n    return values[0]\n")
    os.utime(file, (0, 0))
    function = runpy.run_path(str(file), run_name=__name__)["first"]

    def call(value):
        first = kernel(function)
        return first(np.array([value])), bool(first.stats.cache_hits)

    return call


def test_code_is_used_only_for_the_signature_that_it_was_compiled_for(run, root):
    assert [run(7), run(0.5), run(7), run(0.5)] == [(7, False), (0.5, False), (7, True), (0.5, True)]
    one, other = root.glob("*/*")
    swapped = {one: other.read_bytes(), other: one.read_bytes()}
    for file, data in swapped.items():
        file.write_bytes(data)
    assert [run(7), run(0.5)] == [(7, False), (0.5, False)]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-99], lambda data: data[:-1] + b"x"])
def test_damaged_code_is_compiled_again(run, root, damage):
    run(7)
    (file,) = root.glob("*/*")
    file.write_bytes(damage(file.read_bytes()))
    assert [run(7), run(7)] == [(7, False), (7, True)]


def test_a_cache_that_cannot_be_written_costs_one_warning(run, root, caplog):
    root.touch()
    assert [run(7), run(7)] == [(7, False)] * 2
    assert caplog.text.count("Cannot keep compiled code") == 1


def test_code_is_not_kept_once_its_source_changes_under_the_program(run, root, tmp_path):
    os.utime(tmp_path / "first.py", (time.time(),) * 2)
    assert [run(7), run(7)] == [(7, False)] * 2


def test_only_unused_code_is_removed(run, root):
    run(7)
    (used,) = root.iterdir()
    for folder in (used, root / f"old-{'0' * 16}", root / "other"):
        folder.mkdir(exist_ok=True)
        os.utime(folder, (0, 0))
    kernel_cache._folder_in_use.cache_clear()
    kernel_cache._remove_unused.cache_clear()
    run(0.5)
    assert set(root.iterdir()) == {used, root / "other"}
