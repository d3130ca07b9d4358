"""Compiling the postflop solver in a second process, while a first review compiles everything else."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tankfold.base.blocks import thread_count
from tankfold.base.kernel_cache import awaits_compiling

_SOLVE = (
    "import tankfold as tf; tf.postflop(oop_range='AA', ip_range='KK', board='2c3d7h9s', pot=2, stack=2, "
    "bits=16, threads=1).at().hands()"
)


@contextmanager
def compiling_solver(threads: int | None, *, wanted: bool) -> Iterator[None]:
    """The process only fills the cache, so it does not matter how far it gets."""
    if not (wanted and thread_count(threads) > 1 and awaits_compiling("solve.postflop.passes")):
        yield
        return
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [sys.executable, "-P", "-c", _SOLVE], stdin=quiet, stdout=quiet, stderr=quiet
    ) as process:
        try:
            yield
        finally:
            process.kill()
