import ast
import os
import re
import runpy
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from tankfold.base import kernel_cache
from tankfold.base.jit import kernel
from tankfold.base.kernel_cache import KernelCache, fingerprint

PACKAGE = kernel_cache._PACKAGE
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


@pytest.mark.parametrize(
    "setting",
    [
        "numba.__version__",
        "llvmlite.__version__",
        "numpy.__version__",
        "numba.config.OPT",
        "numba.config.BOUNDSCHECK",
    ],
)
def test_the_key_follows_the_compiler(monkeypatch, setting):
    file = PACKAGE / "base" / "splitmix.py"
    before = fingerprint(file, PACKAGE)
    monkeypatch.setattr(setting, "other")
    assert fingerprint(file, PACKAGE) != before


def imported_by(file):
    """The package's files that this one imports, in any form and at any depth, by Python's own parser."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{file} has a relative import"
            for alias in node.names:
                module = getattr(node, "module", alias.name)
                if module.startswith("tankfold") and module != kernel_cache.__name__:
                    yield Path((spec := find_spec(module)).origin)
                    if spec.submodule_search_locations and (below := find_spec(f"{module}.{alias.name}")):
                        yield Path(below.origin)


def test_kernels_get_no_code_and_no_data_that_the_key_misses():
    compiling = re.compile(r"^from tankfold.base.jit import [^\n]*(kernel|inline|inner|\()", re.MULTILINE)
    kernels = [file for file in PACKAGE.rglob("*.py") if compiling.search(file.read_text("utf-8"))]
    used = {other for file in kernels for other in kernel_cache._used_by(file, PACKAGE)}
    for file in used:
        assert set(imported_by(file)) == set(kernel_cache._source(file, PACKAGE).imports), file
    reading = re.compile(r"importlib.resources|__file__|os.environ")
    readers = {
        file.relative_to(PACKAGE).as_posix() for file in used if reading.search(file.read_text("utf-8"))
    }
    # The key has the tables that the first reads. The others read nothing that a kernel holds.
    assert readers == {"cards/preflop.py", "base/home.py", "base/user_code.py", "expert/source.py"}


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel_cache, "_root", lambda: tmp_path / "cache")
    monkeypatch.setattr(KernelCache, "_can_write", True)
    return tmp_path / "cache"


@pytest.fixture
def run(tmp_path, root, monkeypatch):
    """Calls a kernel as a new process would, and tells whether it came from the cache."""
    (file := tmp_path / "first.py").write_text("def first(values):\n    return values[0]\n")
    monkeypatch.setattr(kernel_cache, "IMPORTED", time.time() + 1)
    kernel_cache._warn_once.cache_clear()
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


def test_code_for_another_processor_is_not_used(run, monkeypatch):
    run(7)
    monkeypatch.setattr("numba.core.codegen.JITCPUCodegen._get_host_cpu_name", lambda _: "other")
    assert run(7) == (7, False)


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


def test_code_is_not_kept_once_its_source_changes_under_the_program(run, root, tmp_path, monkeypatch):
    monkeypatch.setattr(kernel_cache, "IMPORTED", time.time() - 60)
    os.utime(tmp_path / "first.py", (0, 0))  # as an installer may leave it
    assert [run(7), run(7)] == [(7, False)] * 2


@pytest.mark.parametrize("part", ["_rebuild", "_reduce"])
def test_a_changed_private_part_of_numba_costs_only_the_cache(run, monkeypatch, caplog, part):
    monkeypatch.delattr(f"numba.core.compiler.CompileResult.{part}")
    assert [run(7), run(7), run(7)] == [(7, False)] * 3
    assert caplog.text.count("compiled code with Numba") == 1


def test_a_kernel_without_a_source_file_is_compiled_each_time(run, root, tmp_path):
    (tmp_path / "first.py").unlink()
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
